// Pressing a screen's controls.

#include <ssf/player.h>

#include <algorithm>

#include "runtime/headless/printing.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

// By its number among those that can be pressed, or by its words.
const Element* control_named(const ScreenTree& screen, std::string_view typed) {
    std::vector<const Element*> controls;
    for (const Element& one : screen.elements) {
        if (one.can_press()) controls.push_back(&one);
    }
    const auto number = typed.starts_with('+') ? std::nullopt : parse_int(typed);
    if (number && *number >= 1 && *number <= std::ssize(controls))
        return controls[static_cast<std::size_t>(*number - 1)];
    const std::string wanted = to_nfc(typed);
    const auto found = std::ranges::find_if(controls, [&](const Element* one) {
        const std::string words = to_nfc(trim(words_of(*one)));
        return !wanted.empty() && (words == wanted || (one->kind == ElementKind::toggle &&
                                                       words + ": " + to_string(one->value) == wanted));
    });
    return found != controls.end() ? *found : nullptr;
}

}  // namespace

bool Player::press(const Element& control, const Value& value) {
    if (!game_->press(control.id, value)) return false;
    // A decision leads to a pause, which prints itself.
    if (!control.decides) print_pause();
    return true;
}

bool Player::press(const ScreenTree& screen, std::string_view typed) {
    if (const Element* control = control_named(screen, typed))
        return control->kind != ElementKind::field && press(*control, {});
    for (std::size_t sign = typed.find('='); sign != std::string_view::npos; sign = typed.find('=', sign + 1)) {
        if (const Element* control = control_named(screen, trim(typed.substr(0, sign))))
            return press(*control, std::string(trim(typed.substr(sign + 1))));
    }
    return false;
}

void Player::add_screen_commands() {
    add_command("screen NAME", "print a screen that is shown or open", [this](std::string_view name) {
        const std::vector<ScreenTree> screens = game_->screens();
        const auto found = std::find_if(screens.rbegin(), screens.rend(),
                                        [&](const ScreenTree& one) { return one.name == to_nfc(name); });
        if (found == screens.rend()) return print_error(std::string("no screen `").append(name) + "` is up");
        append_screen(pending_, *found);
        write_pending();
    });
    add_command(
        "press WORDS", "press a control of such a screen; `WORDS = VALUE` sets one", [this](std::string_view words) {
            game_->finish_act();
            const std::vector<ScreenTree> screens = game_->screens();
            const std::string_view first = words.substr(0, words.find(' '));
            for (const bool named : {true, false}) {
                for (auto screen = screens.rbegin(); screen != screens.rend(); ++screen) {
                    if (named ? screen->name == to_nfc(first) && press(*screen, trim(words.substr(first.size())))
                              : press(*screen, words))
                        return;
                }
            }
            print_error(std::string("no control `").append(words) + "` can be pressed here");
        });
    add_command("close", "close the screen that was opened last",
                [this](std::string_view) { game_->close_screen() ? print_pause() : print_error("no screen is open"); });
}

}  // namespace ssf
