#include "runtime/sdl/screens/story_parts.h"

namespace ssf::sdl {
namespace {

constexpr float kHintRow = 42;

// A hint such as "Ask about…" only begins a line.
std::optional<std::string> unfinished(const std::string& hint) {
    for (const std::string_view dots : {"…", "..."}) {
        if (!hint.ends_with(dots)) continue;
        const std::string start = hint.substr(0, hint.size() - dots.size());
        return start.ends_with(' ') ? start : start + " ";
    }
    return {};
}

}  // namespace

TypingBar::TypingBar(Shell& shell) : shell_(shell) {
    field_.on_enter = [this] { submit(); };
    field_.on_edit = [this] {
        refused_.reset();
        reach_prompt();
    };
    field_.on_tab = [this] {
        if (hints_.empty()) return;
        const std::string hint = hints_[next_hint_++ % hints_.size()];
        field_.set_text(unfinished(hint).value_or(hint));
    };
}

void TypingBar::follow(const Pause* asked) {
    shown_ = asked != nullptr;
    refused_.reset();
    hints_.clear();
    if (!shown_) return field_.set_text("");
    kind_ = asked->kind;
    function_ = asked->name;
    for (const Text& hint : asked->hints) hints_.push_back(hint.plain());
}

void TypingBar::submit() {
    const Pause* pause = shell_.game().pause();
    const bool at_reply = pause == nullptr || !pause->needs_decision();
    if ((at_reply && field_.text().empty()) || !reach_prompt()) return click();
    const std::string line = field_.take();
    next_hint_ = 0;
    if (shell_.game().type(line) || (line.empty() && kind_ == Pause::Kind::prompt)) return;
    // An answer is worth mending; a command is quicker typed again, or recalled.
    if (kind_ != Pause::Kind::prompt) field_.set_text(line);
    refused_ = line;
}

void TypingBar::use_hint(const std::string& hint) {
    const auto start = unfinished(hint);
    field_.set_text(start.value_or(hint));
    if (!start) submit();
}

void TypingBar::draw(Ui& ui, const StoryLayout& layout, Rect& room) {
    const Theme::Colors& colors = ui.theme.colors;
    const TextStyle style = layout.prose.sized(std::max(layout.prose.size * 0.92F, 18.0F)).aligned(ui.font(0).align);
    Rect bar = room.take_bottom(style.size * 1.5F + 18);
    ui.canvas.fill(bar, colors.box.opaque().faded(0.95F), ui.theme.button.radius);
    ui.canvas.outline(bar, colors.accent.faded(0.75F), ui.theme.button.radius);
    ui.canvas.icon(Icon::forward, bar.take_left(std::max(layout.padding, 30.0F)).centred(12, 12), colors.accent);
    bar.take_right(18);
    if (refused_) {
        const std::string& notice = ui.word("That was not understood.");
        ui.label(bar.take_right(ui.width_of(notice, ui.font(17)) + 16), notice, ui.font(17).aligned(ui.end()),
                 colors.accent);
    }
    field_.draw(ui, bar, style,
                kind_ == Pause::Kind::external ? function_ + "()"
                : kind_ == Pause::Kind::ask    ? ui.word("Type your answer")
                                               : refused_.value_or(ui.word("What do you do?")));
    room.take_bottom(6);
    draw_hints(ui, room);
    room.take_bottom(6);
}

void TypingBar::draw_hints(Ui& ui, Rect& room) {
    if (hints_.empty()) return;
    std::vector<Rect> places;
    Point next;
    for (const std::string& hint : hints_) {
        const float width = std::min(ui.width_of(hint, ui.font(17)) + 36, room.w);
        if (next.x + width > room.w) next = {0, next.y + kHintRow};
        places.push_back({next.x, next.y + 4, width, kHintRow - 8});
        next.x += width + 8;
    }
    const float height = next.y + kHintRow;
    ui.scroller(room.take_bottom(std::min(height, 3 * kHintRow)), height, scroll_, [&](const Rect& sheet) {
        for (std::size_t i = 0; i < hints_.size(); ++i) {
            ui.tab(places[i].moved(sheet.x, sheet.y), hints_[i], false, [this, hint = hints_[i]] { use_hint(hint); });
        }
    });
}

}  // namespace ssf::sdl
