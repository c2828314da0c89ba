// The part of Interface that walks on a map.

#include "runtime/sdl/shell.h"

namespace ssf::sdl {

// Self-voicing cannot say where things are, so it has the options as a list.
bool Interface::walks() const { return director_ && !shell_.settings().self_voicing && walker_.can_walk(); }

bool Interface::has_button_in_focus() const { return focus_.get() && !focus_.pointing(); }

bool Interface::may_walk() const {
    return walks() && !director_->reading() && layers_.menu() == nullptr && layers_.story_runs();
}

bool Interface::follow_walk() {
    const std::pair now(session_.serial(), walks());
    const auto before = std::exchange(walk_, now);
    if (now == before) return false;
    walker_.begin(before.second && !session_.restored());
    walker_.show_signs(now.second);
    return true;
}

bool Interface::walk(std::optional<core::Facing> held) {
    return may_walk() && !shell_.loading() &&
           walker_.update(has_button_in_focus() || input_.field() ? std::nullopt : held);
}

std::optional<Point> Interface::pointer_on_map() const {
    const std::optional<Point> at = focus_.pointing() && !focus_.under_pointer() ? focus_.pointer() : std::nullopt;
    const Rect stage = kit_.canvas.stage();
    if (!at || !stage.contains(*at)) return {};
    return kit_.stage.to_map({(at->x - stage.x) / stage.w, (at->y - stage.y) / stage.h});
}

std::optional<core::Walker::Prompt> Interface::map_prompt() const {
    if (!may_walk() || layers_.hidden || has_button_in_focus()) return {};
    const std::optional<Point> pointer = pointer_on_map();
    std::optional<core::Walker::Prompt> prompt = pointer ? walker_.prompt_at(*pointer) : std::nullopt;
    if (!prompt) prompt = walker_.prompt();
    const std::optional<Point> at = prompt ? kit_.stage.from_map(prompt->at) : std::nullopt;
    if (!prompt || !at) return {};
    const Rect stage = kit_.canvas.stage();
    prompt->at = {stage.x + at->x * stage.w, stage.y + at->y * stage.h};
    return prompt;
}

// Before any screen has it. The directions are the map's, until the player moves to the buttons.
bool Interface::steer(const Gesture& gesture) {
    if (!may_walk()) return false;
    // Neither mode means anything at a choice.
    if (gesture.kind == Gesture::toggle_skip || (gesture.kind == Gesture::toggle_auto && !gesture.way)) {
        const bool leaves_map = !has_button_in_focus();
        focus_.set({});
        if (leaves_map) focus_.step({0, 1});
        return true;
    }
    if (has_button_in_focus()) {
        if (gesture.kind == Gesture::cancel) focus_.set({});
        return gesture.kind == Gesture::cancel;
    }
    if (!gesture.way) return false;
    focus_.ignore_resting_pointer();
    focus_.set({});
    if (gesture.letter != 0 && input_.handle(gesture)) return true;
    if (!gesture.repeats) walker_.tap(*gesture.way);
    return true;
}

// When no screen has taken it.
bool Interface::handle_on_map(const Gesture& gesture) {
    // Else a step to the left, as a line comes up, would set the story going.
    if (gesture.way) return walker_.map_is_shown();
    if (!may_walk()) return false;
    if (gesture.kind == Gesture::accept) walker_.press();
    if (const std::optional<Point> at = gesture.kind == Gesture::click ? pointer_on_map() : std::nullopt) {
        walker_.go_to(*at);
    }
    const Pause* pause = session_.game().pause();
    const auto option = static_cast<std::size_t>(gesture.amount - 1);
    return gesture.kind == Gesture::accept || gesture.kind == Gesture::click ||
           (gesture.kind == Gesture::digit && option < pause->options.size() && !pause->options[option].object.empty());
}

}  // namespace ssf::sdl
