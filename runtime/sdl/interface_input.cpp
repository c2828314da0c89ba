// What a gesture means when no screen's control takes it.

#include "runtime/sdl/shell.h"

namespace ssf::sdl {

bool Interface::move_pointer(std::optional<Point> to) {
    const auto lit = [this] { return std::tuple(focus_.get(), tipped(), focus_.pointing(), map_prompt()); };
    const auto before = lit();
    return input_.move_pointer(to) || lit() != before;
}

void Interface::handle(const Gesture& gesture) {
    narrator_.hush();
    if (std::exchange(layers_.hidden, false)) return layers_.touch();
    if (gesture.kind == Gesture::down && narrator_.is_on()) return narrator_.step(gesture.amount);
    if (steer(gesture)) return;
    // A link may stand in a button.
    if (gesture.kind == Gesture::click && follow_link(gesture)) return;
    if (input_.handle(gesture) || (gesture.letter == 'k' && follow_link(gesture))) return;
    if (gesture.kind == Gesture::cancel) return go_back();
    const bool in_story = director_ && layers_.menu() == nullptr && layers_.story_runs();
    const bool needs_a_button = !in_story || director_->at(Pause::Kind::screen) || director_->at(Pause::Kind::end) ||
                                director_->at(Pause::Kind::error);
    if (gesture.kind == Gesture::accept && needs_a_button) {
        focus_.step({0, 1});
    } else if (gesture.kind == Gesture::help && layers_.menu() == nullptr) {
        open("player_help");
    } else if (in_story && !handle_on_map(gesture)) {
        handle_in_story(gesture);
    }
}

// By a click on it; or by the key, each in turn.
bool Interface::follow_link(const Gesture& gesture) {
    const std::optional<Point> pointer = focus_.pointer();
    std::vector<std::string> targets;
    for (const Canvas::Link& link : links_) {
        const bool is_meant = gesture.kind != Gesture::click || (pointer && link.rect.contains(*pointer));
        if (is_meant && std::ranges::count(targets, link.target) == 0) targets.push_back(link.target);
    }
    if (targets.empty()) return false;
    const std::string target = targets[next_link_++ % targets.size()];
    const std::size_t colon = target.find(':');
    std::vector<core::Datum> arguments;
    if (colon != std::string::npos) arguments.push_back({{}, core::Box(target.substr(colon + 1))});
    open(target.substr(0, colon), std::move(arguments));
    return true;
}

void Interface::go_back() {
    if (layers_.menu() != nullptr) return layers_.close_top();
    if (!director_) return;
    if (session_.game().close_screen()) return layers_.touch();
    // Enter goes on with the story again.
    const std::optional<Target> now = focus_.get();
    if (now && !focus_.pointing() && now->pane().tree().use == ScreenTree::Use::shown) return focus_.set({});
    open(session_.aside() ? "player_settings" : "player_save");
}

void Interface::handle_in_story(const Gesture& gesture) {
    if (gesture.kind == Gesture::hide) {
        layers_.hidden = true;
        session_.pacer().set_mode(Pacer::Mode::manual);
    }
    if (gesture.kind == Gesture::history) open("player_history");
    if (gesture.kind == Gesture::quick_save) shell_.saves().offer_save(kQuickSlot);
    if (gesture.kind == Gesture::quick_load) shell_.saves().offer_load(kQuickSlot);
    if (director_) director_->handle(gesture);
}

}  // namespace ssf::sdl
