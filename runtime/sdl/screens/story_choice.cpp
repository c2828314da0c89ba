#include "runtime/sdl/screens/story_parts.h"

namespace ssf::sdl {
namespace {

constexpr float kOptionPadding = 12;
constexpr float kOptionSides = StoryLayout::kOptionSides;
constexpr float kOptionGap = 12;
constexpr float kTimerHeight = 22;
constexpr std::size_t kGreyed = SIZE_MAX;  // In place of an option's index.

}  // namespace

ChoiceView::ChoiceView(Shell& shell, Ui& ui, const StoryLayout& layout, const Pause& pause)
    : shell_(shell), ui_(ui), layout_(layout), pause_(pause), height_(pause.timeout_ms >= 0 ? kTimerHeight : 0) {
    const auto add_button = [&](std::size_t option, const Text& words) {
        const TextLayout& label = ui.type.layout(words.spans(), layout.option, layout.option_text_width());
        buttons_.emplace_back(option, &label);
        height_ += label.height() + 2 * kOptionPadding + kOptionGap;
    };
    auto greyed = pause.greyed.begin();
    for (std::size_t i = 0; i <= pause.options.size(); ++i) {
        for (; greyed != pause.greyed.end() && greyed->before == i; ++greyed) add_button(kGreyed, greyed->label);
        if (i == pause.options.size()) break;
        const Option& option = pause.options[i];
        // An option whose sprite is not on screen is a button, so that it can still be picked.
        if (auto outline = option.sprite.empty() ? std::nullopt : shell.stage().outline(option.sprite)) {
            sprites_.emplace_back(i, std::move(*outline));
            continue;
        }
        add_button(i, option.label);
    }
    std::stable_sort(sprites_.begin(), sprites_.end(),
                     [](const auto& a, const auto& b) { return a.second.depth < b.second.depth; });
}

Action ChoiceView::pick(std::size_t option) const {
    return [&shell = shell_, option] { shell.game().choose(option); };
}

void ChoiceView::draw_sprites() {
    const Rect screen = ui_.canvas.bounds();
    const Theme::Colors& colors = ui_.theme.colors;
    for (const auto& [option, outline] : sprites_) {
        const Rect& part = outline.bounds;
        const Rect rect = ui_.canvas.seen({part.x * screen.w, part.y * screen.h, part.w * screen.w, part.h * screen.h});
        const std::string label = pause_.options[option].label.plain();
        Widget widget;
        widget.name = label;
        widget.rect = rect;
        widget.press = pick(option);
        widget.covers = [screen, covers = outline.covers](Point p) { return covers({p.x / screen.w, p.y / screen.h}); };
        if (!ui_.widget(std::move(widget))) {
            // A small mark shows what can be clicked.
            ui_.canvas.icon(Icon::disc, rect.centred(22, 22), colors.backdrop.faded(0.55F));
            ui_.canvas.outline(rect.centred(22, 22), colors.accent, 11, 2);
            ui_.canvas.icon(Icon::disc, rect.centred(8, 8), colors.accent);
            continue;
        }
        ui_.canvas.outline(rect.inset(-6, -6), colors.accent, 12, 2);
        Rect tip =
            rect.centred(std::min(ui_.width_of(label, layout_.option) + 40, screen.w - 24), layout_.option.size + 22);
        tip.x = std::clamp(tip.x, 12.0F, std::max(screen.w - tip.w - 12, 12.0F));
        tip.y = std::max(rect.y - tip.h - 14, 12.0F);
        ui_.button_face(tip, true);
        ui_.label(tip.inset(12, 0), label, layout_.option, colors.text);
    }
}

void ChoiceView::draw_timer(const Rect& bar) {
    const auto left = static_cast<float>(shell_.session().pacer().time_left_ms().value_or(0));
    const float share = std::clamp(left / static_cast<float>(std::max<std::int64_t>(pause_.timeout_ms, 1)), 0.0F, 1.0F);
    ui_.canvas.fill(bar.inset(-2, -2), ui_.theme.colors.box, 5);
    ui_.canvas.fill(bar.centred(bar.w * share, bar.h), ui_.theme.colors.accent, 3);
}

void ChoiceView::draw_buttons(const Rect& room, Scroll& scroll) {
    // Low on the screen, where they hide no faces.
    Rect column = room.centred(layout_.option_width, room.h).take_bottom(std::min(height_, room.h));
    float height = height_;
    if (pause_.timeout_ms >= 0) {
        draw_timer(column.take_bottom(kTimerHeight).centred(column.w, 6));
        height -= kTimerHeight;
    }
    ui_.scroller(column, height, scroll, [&](Rect list) {
        for (const auto& [option, label] : buttons_) {
            const Rect button =
                list.take_top(label->height() + 2 * kOptionPadding + kOptionGap).inset(0, kOptionGap / 2);
            if (option == kGreyed) {
                ui_.canvas.fill(button, ui_.theme.colors.box.faded(0.7F), ui_.theme.button.radius);
                ui_.canvas.text(*label, button.inset(kOptionSides, kOptionPadding), ui_.theme.colors.muted.faded(0.6F));
                continue;
            }
            const bool lit = ui_.widget(pause_.options[option].label.plain(), button, pick(option));
            ui_.button_face(button, lit);
            ui_.canvas.text(*label, button.inset(kOptionSides, kOptionPadding), ui_.button_text(lit));
            ui_.label(Rect(button).take_left(kOptionSides), option < 9 ? std::to_string(option + 1) : "",
                      ui_.font(15).aligned(Align::centre),
                      lit ? ui_.theme.colors.accent : ui_.theme.colors.muted.faded(0.7F));
        }
    });
}

}  // namespace ssf::sdl
