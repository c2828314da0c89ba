#include "runtime/sdl/ui/ui.h"

#include <cmath>
#include <utility>

namespace ssf::sdl {
namespace {

constexpr float kSmallestLabel = 0.72F;
constexpr float kRowRadius = 8;

}  // namespace

TextStyle Ui::font(float size) const {
    return {theme.fonts.menus, size, false, canvas.mirrored() ? Align::right : Align::left};
}

TextStyle Ui::heading(float size) const {
    TextStyle style = font(size).bolder();
    if (!theme.fonts.heading.empty()) style.family = theme.fonts.heading;
    style.line_height = 1.2F;
    return style;
}

float Ui::width_of(std::string_view text, const TextStyle& style) {
    return type.layout(plain_spans(text), style).width;
}

void Ui::label(const Rect& rect, std::string_view text, const TextStyle& style, Color color) {
    const float share = std::clamp(rect.w / std::max(width_of(text, style), 1.0F), kSmallestLabel, 1.0F);
    // Rounded down to a whole pixel, which is how fonts are sized.
    const float size = share < 1 ? std::floor(style.size * share * canvas.scale()) / canvas.scale() : style.size;
    const TextLayout& layout = type.layout(plain_spans(text), style.sized(size));
    const float spare = rect.w - layout.width;
    const bool from_right =
        style.align == Align::right || (style.align == Align::natural && layout.lines[0].right_to_left);
    const float x = from_right ? spare : style.align == Align::centre ? std::max(spare, 0.0F) / 2 : 0;
    const Rect line = rect.centred(rect.w, layout.lines[0].bottom).moved(canvas.mirrored() ? -x : x, 0);
    if (spare < 0) canvas.push_clip(rect);
    canvas.text(layout, line, color, {0, 1});
    if (spare < 0) canvas.pop_clip();
}

float Ui::paragraph(const Rect& rect, const Spans& text, const TextStyle& style, Color color) {
    const TextLayout& layout = type.layout(text, style, rect.w);
    const std::size_t lines = layout.page_end(0, rect.h);
    canvas.text(layout, rect, color, {0, lines});
    return layout.lines[lines - 1].bottom;
}

void Ui::box(const Rect& rect) {
    if (const auto image = theme.box.image.empty() ? nullptr : images.get(theme.box.image);
        image && !image->placeholder) {
        return canvas.nine_slice(image, rect, theme.box.slice, theme.box.slice * art_scale);
    }
    canvas.fill(rect, theme.colors.box, theme.box.radius);
    canvas.outline(rect, theme.colors.border, theme.box.radius);
}

void Ui::panel(const Rect& rect) {
    canvas.fill(rect, theme.colors.panel, theme.box.radius);
    canvas.outline(rect, theme.colors.border, theme.box.radius);
}

void Ui::button_face(const Rect& rect, bool lit) {
    const Theme::Button& look = theme.button;
    const auto plain = look.image.empty() ? nullptr : images.get(look.image);
    const auto hover = look.hover_image.empty() ? nullptr : images.get(look.hover_image);
    if (const auto& image = lit && hover ? hover : plain; image && !image->placeholder) {
        canvas.nine_slice(image, rect, look.slice, look.slice * art_scale);
        if (lit && !hover) canvas.outline(rect, theme.colors.accent, look.radius, 2);
        return;
    }
    canvas.fill(rect, lit ? theme.colors.button.opaque().mixed(theme.colors.text, 0.07F) : theme.colors.button,
                look.radius);
    canvas.outline(rect, lit ? theme.colors.accent : theme.colors.border, look.radius, lit ? 2 : 1);
}

void Ui::veil() { canvas.fill(canvas.bounds(), theme.colors.backdrop.faded(0.6F)); }

bool Ui::widget(Widget widget) {
    widget.rect = canvas.seen(widget.rect);
    widget.clip = canvas.seen(canvas.clip());
    widget.scroll = scrolling;
    return widgets.add(std::move(widget));
}

bool Ui::widget(std::string_view name, const Rect& rect, Action press) {
    Widget pressed;
    pressed.name = name;
    pressed.rect = rect;
    pressed.press = std::move(press);
    return widget(std::move(pressed));
}

void Ui::button(const Rect& rect, std::string_view text, Action press) {
    const bool lit = widget(text, rect, std::move(press));
    button_face(rect, lit);
    label(rect.inset(14, 0), text, font(19).aligned(Align::centre), button_text(lit));
}

void Ui::item(const Rect& rect, std::string_view text, float size, bool current, Action press) {
    const bool lit = widget(text, rect, std::move(press));
    const Color accent = theme.colors.accent;
    if (lit || current) canvas.fill(rect, lit ? accent.faded(0.2F) : theme.colors.text.faded(0.06F), kRowRadius);
    if (lit || current) canvas.fill(Rect{rect.x, rect.y, 3, rect.h}.inset(0, 10), accent, 1.5F);
    label(rect.inset(20, 0), text, font(size), lit || current ? accent : theme.colors.text);
}

void Ui::tab(const Rect& rect, std::string_view text, bool current, Action press) {
    const bool lit = widget(text, rect, std::move(press));
    canvas.fill(rect, current ? theme.colors.accent : theme.colors.button, rect.h);
    canvas.outline(rect,
                   !lit      ? theme.colors.border
                   : current ? theme.colors.text
                             : theme.colors.accent,
                   rect.h, lit ? 2 : 1);
    label(rect.inset(8, 0), text, font(17).aligned(Align::centre),
          current ? theme.colors.on_accent : theme.colors.text);
}

void Ui::toggle(const Rect& rect, std::string_view text, bool& value) {
    const bool lit = widget(text, rect, [&value] { value = !value; });
    if (lit) canvas.fill(rect, theme.colors.accent.faded(0.12F), kRowRadius);
    Rect row = rect.inset(12, 0);
    const Rect track = row.take_right(44).centred(44, 24);
    row.w -= 8;
    label(row, text, font(19), lit ? theme.colors.accent : theme.colors.text);
    canvas.fill(track, value ? theme.colors.accent : theme.colors.muted.faded(0.3F), 12);
    canvas.icon(Icon::disc, {track.x + (value ? 23.0F : 3.0F), track.y + 3, 18, 18},
                value ? theme.colors.on_accent : theme.colors.text);
}

void Ui::slider(const Rect& rect, std::string_view text, double& value) {
    Rect row = rect.inset(12, 0);
    const Rect grip = row.take_right(row.w * 0.48F);
    const Rect track = grip.centred(grip.w - 18, 4);
    const int forward = canvas.mirrored() ? -1 : 1;
    Widget slide;
    slide.name = text;
    slide.rect = rect;
    slide.nudge = [&value, forward](int by) {
        value = std::clamp(std::round(value * 20 + by * forward) / 20, 0.0, 1.0);
    };
    slide.covers = [area = canvas.seen(grip.inset(-12, 0))](Point p) { return area.contains(p); };
    slide.drag = [&value, forward, line = canvas.seen(track)](Point p) {
        const float along = (forward > 0 ? p.x - line.x : line.right() - p.x) / line.w;
        value = std::clamp(std::round(static_cast<double>(along) * 40) / 40, 0.0, 1.0);
    };
    const bool lit = widget(std::move(slide));
    if (lit) canvas.fill(rect, theme.colors.accent.faded(0.12F), kRowRadius);
    row.w -= 8;
    label(row, text, font(19), lit ? theme.colors.accent : theme.colors.text);
    const float filled = track.w * static_cast<float>(value);
    canvas.fill(track, theme.colors.muted.faded(0.3F), 2);
    canvas.fill({track.x, track.y, filled, track.h}, theme.colors.accent, 2);
    canvas.icon(Icon::disc, {track.x + filled - 9, track.y - 7, 18, 18}, lit ? theme.colors.text : theme.colors.accent);
}

void Ui::scroller(const Rect& rect, float height, Scroll& scroll, const std::function<void(Rect)>& draw) {
    const float most = std::max(height - rect.h, 0.0F);
    scroll.offset = std::clamp(scroll.offset, 0.0F, most);
    if (most < 1) return draw(rect);
    widgets.add(ScrollArea{canvas.seen(rect), &scroll, most});
    canvas.push_clip(rect.inset(-4, 0));
    scrolling = &scroll;
    draw({rect.x, rect.y - scroll.offset, rect.w, height});
    scrolling = nullptr;
    canvas.pop_clip();

    const Rect bar{rect.right() + 10, rect.y, 4, rect.h};
    const float thumb = std::min(std::max(rect.h * rect.h / height, 32.0F), rect.h / 1.1F);
    Widget grip;
    grip.rect = bar.inset(-8, 0);
    grip.pointer_only = true;
    grip.drag = [&scroll, bar, thumb, most](Point p) {
        scroll.offset = (p.y - bar.y - thumb / 2) / (bar.h - thumb) * most;
    };
    const bool lit = widget(std::move(grip));
    canvas.fill(bar, theme.colors.muted.faded(0.2F), 2);
    canvas.fill({bar.x, bar.y + (bar.h - thumb) * scroll.offset / most, bar.w, thumb},
                lit ? theme.colors.accent : theme.colors.muted, 2);
}

}  // namespace ssf::sdl
