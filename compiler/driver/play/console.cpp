#include "compiler/driver/play/console.h"

#include <fmt/core.h>
#include <ssf/headless.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "compiler/base/files.h"

namespace ssf::driver {
namespace {

// The parts of `:state`, and the help of each.
constexpr std::array<std::pair<const char*, const char*>, 4> kViews = {{
    {"vars", "print the variables"},
    {"tags", "print the tags that are set"},
    {"dialogs", "print the dialogs"},
    {"stage", "print the stage and the music"},
}};

// The part that a line of Game::describe() belongs to.
std::string_view view_of(std::string_view line) {
    if (line.substr(std::min(line.find(' '), line.size())).starts_with(" = ")) return "vars";
    if (line.starts_with("tag ")) return "tags";
    if (line.starts_with("dialog ")) return "dialogs";
    return line.starts_with("scene ") ? "" : "stage";
}

}  // namespace

Console::Console(Player& player, Playtest& playtest, Theatre& theatre)
    : player_(player), playtest_(playtest), theatre_(theatre) {
    add_viewing_commands();
    add_changing_commands();
    add_story_commands();
}

void Console::add_viewing_commands() {
    for (const auto& view : kViews) {
        player_.add_command(view.first, view.second, [this, &view](std::string_view) {
            bool any = false;
            for (const std::string& line : player_.game().describe()) {
                if (view_of(line) != view.first) continue;
                player_.print('[' + line + ']');
                any = true;
            }
            if (!any) player_.print("[none]");
        });
    }
    player_.add_command("record FILE", "write the playthrough so far as a .play file",
                        [this](std::string_view file) { record(file); });
}

void Console::add_changing_commands() {
    player_.add_command("step", "go on by one pause, and from now on wait at each", [this](std::string_view) {
        player_.set_step(true);
        if (!player_.game().advance()) player_.print_pause();
    });
    player_.add_command("continue", "go on to the next decision, and stop stepping",
                        [this](std::string_view) { player_.set_step(false); });
    player_.add_command("exec STATEMENT", "run a statement in the current scene", [this](std::string_view statement) {
        // A copy, since the story that holds the name is about to go.
        exec(std::string(player_.game().scene()), statement);
    });
    player_.add_command("jump SCENE", "enter a scene now, bringing the stage along",
                        [this](std::string_view scene) { exec({}, fmt::format("jump {}", scene)); });
    player_.add_command("goto SCENE", "enter a scene now, with its own stage", [this](std::string_view scene) {
        // A `goto` waits for the running action to end, and a `jump` ends that.
        exec({}, "jump " + add_statement({}, fmt::format("goto {}", scene)));
    });
    player_.add_command("reload", "read the story's files again", [this](std::string_view) { reload(true); });
}

void Console::add_story_commands() {
    for (const LiveStory::Command& command : playtest_.live_story().commands()) {
        player_.add_command(command.name + (command.takes_arguments ? " [ARGUMENTS]" : ""),
                            command.help.empty() ? fmt::format("run the action `{}`", command.action) : command.help,
                            [this, action = command.action](std::string_view arguments) {
                                exec(std::string(player_.game().scene()), fmt::format("{} {}", action, arguments));
                            });
    }
}

void Console::reload_after_edit() {
    try {
        reload(false);
    } catch (const std::exception& error) {
        player_.print_error(error.what());
    }
}

void Console::reload(bool asked) {
    const bool was_broken = std::exchange(broken_, true) || player_.story_error();
    const auto result = playtest_.reload(theatre_);
    if (!result) return player_.print_error("the story has errors, so the old one plays on");
    broken_ = false;
    add_story_commands();
    if (asked || was_broken || result->outcome != LoadResult::Outcome::exact) player_.print_loaded("reloaded", *result);
    player_.resume();
    playtest_.settle(theatre_);
}

std::string Console::add_statement(std::string_view scene, std::string_view statement) {
    if (player_.story_error()) throw std::invalid_argument("the story has stopped at an error; go `:back` first");
    return playtest_.add_statement(theatre_, scene, statement);
}

void Console::exec(std::string_view scene, std::string_view statement) {
    if (!player_.game().interject(add_statement(scene, statement))) {
        throw std::invalid_argument("nothing can be run at this pause");
    }
}

void Console::record(std::string_view file) {
    const Game& game = player_.game();
    const auto is_exec = [](const Input& input) {
        return input.kind == Input::Kind::action && LiveStory::is_statement(input.text);
    };
    if (const auto played = game.inputs(); played && std::ranges::any_of(played->second, is_exec)) {
        throw std::invalid_argument(
            "the console has altered this playthrough, and a test could not repeat that; use `--start` and `--set`");
    }
    std::filesystem::path path = file;
    if (path.extension() != ".play") path += ".play";
    if (std::filesystem::exists(path) && !recorded_.contains(path)) {
        throw std::invalid_argument(fmt::format("`{}` exists already; remove it, or pick another name", path.string()));
    }
    try {
        write_if_changed(path, write_playthrough(playtest_.story(), game));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(fmt::format("this playthrough cannot be recorded: {}", error.what()));
    }
    recorded_.insert(path);
    player_.print(fmt::format("[recorded {}]", path.string()));
}

}  // namespace ssf::driver
