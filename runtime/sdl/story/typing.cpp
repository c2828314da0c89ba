#include "runtime/sdl/story/typing.h"

namespace ssf::sdl {
namespace {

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

Typing::Typing(Game& game) : game_(game) {
    field_.on_enter = [this] { submit(); };
    field_.on_edit = [this] {
        refused_.reset();
        reach_prompt();
    };
    field_.on_tab = [this] {
        if (!asked_ || asked_->hints.empty()) return;
        const std::string hint = asked_->hints[next_hint_++ % asked_->hints.size()].plain();
        field_.set_text(unfinished(hint).value_or(hint));
    };
}

void Typing::follow(const Pause* asked) {
    asked_ = asked != nullptr ? std::optional(*asked) : std::nullopt;
    refused_.reset();
    if (asked == nullptr || !asked->fallback.empty()) field_.select(asked != nullptr ? asked->fallback : "");
}

void Typing::submit() {
    const Pause* pause = game_.pause();
    const bool at_reply = pause == nullptr || !pause->needs_decision();
    if ((at_reply && field_.text().empty()) || !reach_prompt()) return click();
    const bool at_prompt = asked_ && asked_->kind == Pause::Kind::prompt;
    const std::string line = field_.take();
    next_hint_ = 0;
    if (game_.type(line) || (line.empty() && at_prompt)) return;
    // An answer is worth mending; a command is quicker typed again, or recalled.
    if (!at_prompt) field_.set_text(line);
    refused_ = line;
}

void Typing::use_hint(const std::string& hint) {
    const auto start = unfinished(hint);
    field_.set_text(start.value_or(hint));
    if (!start) submit();
}

}  // namespace ssf::sdl
