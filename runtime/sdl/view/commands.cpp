// What screens tell the window.

#include "runtime/sdl/shell.h"
#include "runtime/value/numbers.h"

namespace ssf::sdl {
namespace {

// Each argument as `${}` prints it, so that one of the wrong type, from a damaged story image, does no harm.
struct Told {
    Shell& shell;
    std::string first, second;

    std::int64_t number() const { return parse_int(first).value_or(0); }
    bool flag() const { return second == to_string(Value(true)); }
};

void leave(const Told& told, MenuLabel question, const Action& yes) {
    Shell& shell = told.shell;
    const Pause* pause = shell.session().pause();
    const bool loses_nothing =
        !shell.session().playing() || shell.session().aside() || (pause != nullptr && pause->is_over());
    loses_nothing ? yes() : shell.ui().confirm(question, shell.words()("Your place is saved."), yes);
}

void answer_yes(const Told& told) {
    const Layer* asking = told.shell.ui().layers().menu();
    const Action yes = asking != nullptr ? asking->on_yes : nullptr;
    told.shell.ui().layers().close_top();
    if (yes) yes();
}

void go_back_to(const Told& told) {
    Game& game = told.shell.game();
    if (!told.shell.session().playing() || told.number() < game.earliest_pause()) return;
    told.shell.ui().confirm("Go back to this line?", "",
                            [&game, &layers = told.shell.ui().layers(), wanted = told.number()] {
                                game.finish_act();
                                if (const Pause* now = game.pause(); now != nullptr && now->number > wanted)
                                    game.back(now->number - wanted);
                                layers.close_menus();
                            });
}

void change_setting(const Told& told) {
    bool known = false;
    visit_settings(told.shell.settings(), [&]<class Type>(const char* name, Type& value) {
        if (name != told.first) return;
        known = true;
        if constexpr (std::is_same_v<Type, bool>) {
            value = told.flag();
        } else {
            value = std::clamp(parse_float(told.second).value_or(value), 0.0, 1.0);
        }
    });
    if (!known) told.shell.report("the player has no setting named `" + told.first + "`");
}

void set_language(const Told& told) {
    told.shell.settings().language = told.first;
    told.shell.session().set_language(told.first);
}

void play_track(const Told& told) {
    const bool stops = told.shell.ui().layers().track() == told.first;
    for (Layer* one : told.shell.ui().layers().all()) one->track.clear();
    const std::vector<Layer*> top = told.shell.ui().focus().in_order();
    const auto own = std::ranges::find_if(top, [](const Layer* one) { return one->sheet.root.has_value(); });
    if (!stops && !top.empty()) (own != top.end() ? *own : top.front())->track = told.first;
}

using Obey = void (*)(const Told&);

constexpr std::pair<std::string_view, Obey> kCommands[] = {
    {"start_game",
     [](const Told& told) {
         told.shell.saves().unless_play_is_lost("Start", [&shell = told.shell] { shell.start_game(); });
     }},
    {"continue_game",
     [](const Told& told) {
         told.shell.saves().unless_play_is_lost("Continue", [&shell = told.shell] { shell.saves().load_newest(); });
     }},
    {"save_game", [](const Told& told) { told.shell.saves().offer_save(told.first); }},
    {"load_game", [](const Told& told) { told.shell.saves().offer_load(told.first); }},
    {"delete_save", [](const Told& told) { told.shell.saves().offer_remove(told.first); }},
    {"quit_game", [](const Told& told) { leave(told, "Leave the game?", [&shell = told.shell] { shell.quit(); }); }},
    {"leave_game",
     [](const Told& told) { leave(told, "Go to the title screen?", [&shell = told.shell] { shell.leave_game(); }); }},
    {"export_saves",
     [](const Told& told) {
         told.shell.keep_all();
         told.shell.platform().export_saves();
     }},
    {"import_saves", [](const Told& told) { told.shell.platform().pick_saves(); }},
    {"answer_yes", answer_yes},
    {"go_back_to", go_back_to},
    {"set_level", change_setting},
    {"set_option", change_setting},
    {"set_language", set_language},
    {"play_voice", [](const Told& told) { told.shell.sounds().speak(told.first, told.second); }},
    {"set_voice_level",
     [](const Told& told) {
         told.shell.settings().voices[told.first] = std::clamp(parse_float(told.second).value_or(1), 0.0, 1.0);
     }},
    {"play_track", play_track},
    {"play_scene", [](const Told& told) { told.shell.play_aside(told.first, told.flag()); }},
};

// These need a story to be playing.
constexpr std::pair<std::string_view, Obey> kStoryCommands[] = {
    {"pick_option",
     [](const Told& told) { told.shell.ui().director()->pick(static_cast<std::size_t>(told.number()) - 1); }},
    {"use_hint", [](const Told& told) { told.shell.ui().director()->typing().use_hint(told.first); }},
    {"roll_back", [](const Told& told) { told.shell.ui().director()->roll_back(); }},
    {"toggle_skip", [](const Told& told) { told.shell.ui().director()->toggle(Pacer::Mode::fast_forward); }},
    {"toggle_auto", [](const Told& told) { told.shell.ui().director()->toggle(Pacer::Mode::automatic); }},
};

}  // namespace

void ShellView::tell(std::string_view command, const Arguments& arguments) {
    const Told told{shell_, arguments.empty() ? "" : to_string(arguments[0]),
                    arguments.size() > 1 ? to_string(arguments[1]) : ""};
    for (const auto& one : kCommands) {
        if (one.first == command) told_.emplace_back([told, obey = one.second] { obey(told); });
    }
    for (const auto& one : kStoryCommands) {
        if (one.first != command) continue;
        told_.emplace_back([told, obey = one.second] {
            if (told.shell.ui().director() != nullptr) obey(told);
        });
    }
}

void ShellView::open(std::string_view screen, std::span<const core::Datum> arguments) {
    told_.emplace_back([this, name = std::string(screen), given = std::vector(arguments.begin(), arguments.end())] {
        shell_.ui().open(name, given);
    });
}

void ShellView::close() {
    told_.emplace_back([this] { shell_.ui().layers().close_top(); });
}

bool ShellView::obey() {
    const std::deque<Action> told = std::exchange(told_, {});
    for (const Action& one : told) one();
    return !told.empty();
}

}  // namespace ssf::sdl
