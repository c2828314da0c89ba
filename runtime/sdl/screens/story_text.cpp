#include "runtime/sdl/screens/story_parts.h"

namespace ssf::sdl {
namespace {

constexpr float kPanelGap = 12;
constexpr float kFramePadding = 2 * StoryLayout::kVerticalPadding;

void draw_go_on_sign(Ui& ui, const Rect& frame) {
    ui.canvas.icon(Icon::down, {frame.right() - 32, frame.bottom() - 28, 14, 14}, ui.theme.colors.accent);
}

// Returns how far the plate stands above the box.
float draw_speaker(Ui& ui, const StoryLayout& layout, const Rect& box, const Passage& passage) {
    const TextLayout& name = ui.type.layout(passage.speaker, layout.speaker, layout.speaker_width());
    const float height = name.height() + 8;
    const float rise = height - 14;
    if (passage.speaker.empty()) return 0;
    const Color color = ui.theme.speaker_color(passage.color);
    const Rect plate{box.x + layout.plate_indent(), box.y - rise, name.width + 2 * StoryLayout::kPlateSides, height};
    const float radius = std::min(ui.theme.box.radius, 10.0F);
    ui.canvas.fill(plate, ui.theme.colors.panel, radius);
    ui.canvas.outline(plate, color.faded(0.55F), radius);
    ui.canvas.text(name, plate.centred(layout.speaker_width(), name.height()), color);
    return rise;
}

}  // namespace

void draw_text_box(Ui& ui, const StoryLayout& layout, Rect& room, const Passage& passage, Reader& reader, bool snug,
                   bool waiting) {
    const Rect usual = layout.inside(layout.box);
    const float used = reader.fit(ui.type, layout.prose, usual.w, usual.h);
    const Rect box = room.take_bottom((snug ? used : std::max(used, usual.h)) + kFramePadding);
    ui.box(box);
    reader.draw(ui, layout.inside(box), layout.prose);
    room.take_bottom(draw_speaker(ui, layout, box, passage) + kPanelGap);
    if (!reader.revealing() && (waiting || !reader.on_last_page())) draw_go_on_sign(ui, box);
}

void draw_nvl_page(Ui& ui, const StoryLayout& layout, Rect& room, float reserved, Reader& reader, bool waiting) {
    const Rect frame = room;
    Rect text = layout.inside(frame).inset(0, 8);
    reader.fit(ui.type, layout.page_prose, text.w, text.h);
    room = text.take_bottom(reader.done() ? std::min(reserved, text.h * 0.7F) : 0);
    ui.box(frame);
    reader.draw(ui, text, layout.page_prose);
    if (!reader.revealing() && (waiting || !reader.on_last_page())) draw_go_on_sign(ui, frame);
}

void draw_popup(Ui& ui, const StoryLayout& layout, const Rect& room, const Passage& passage, Reader& reader) {
    constexpr float kMargin = StoryLayout::kPopupMargin;
    const TextStyle style = layout.prose.aligned(Align::centre);
    const float width = StoryLayout::popup_text(room).w;
    const auto color = parse_color(passage.image);
    const auto image = passage.image.empty() || color ? nullptr : ui.images.get(passage.image);
    Rect picture{0, 0, color ? 160.0F : 0, color ? 120.0F : 0};
    if (image) {
        const Rect natural{0, 0, image->size.x * ui.art_scale, image->size.y * ui.art_scale};
        picture = natural.within({0, 0, width, room.h * 0.5F}).fitted(image->size);
    }
    const float gap = picture.h > 0 && !passage.text.empty() ? 24 : 0;
    float text_height = reader.fit(ui.type, style, width, room.h - picture.h - gap - 2 * kMargin);
    if (passage.text.empty()) text_height = 0;
    const float widest = std::max({ui.type.layout(reader.text(), style, width).width, picture.w, 280.0F});

    const Rect card = room.centred(widest + 2 * kMargin, picture.h + gap + text_height + 2 * kMargin);
    ui.panel(card);
    Rect inside = card.centred(width, card.h - 2 * kMargin);
    picture = inside.take_top(picture.h).centred(picture.w, picture.h);
    if (image) ui.canvas.picture(image, picture);
    if (color) ui.canvas.fill(picture, *color, 8);
    reader.draw(ui, inside.take_bottom(text_height), style);
    draw_go_on_sign(ui, card);
}

void draw_standing_text(Ui& ui, const StoryLayout& layout, Rect& room, const Spans& text, bool low, Scroll& scroll) {
    if (text.empty()) return;
    const TextLayout& lines = ui.type.layout(text, layout.prose, layout.inside(room).w);
    const float height = std::min(lines.height() + 36, std::max(room.h * 0.5F, 80.0F));
    const Rect frame = low ? room.take_bottom(height) : room.take_top(height);
    low ? room.take_bottom(kPanelGap) : room.take_top(kPanelGap);
    ui.box(frame);
    ui.scroller(frame.inset(layout.padding, 18), lines.height(), scroll,
                [&](const Rect& sheet) { ui.canvas.text(lines, sheet, ui.theme.colors.text); });
}

}  // namespace ssf::sdl
