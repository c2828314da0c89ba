#include <ssf/flags.h>
#include <ssf/headless.h>

#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/commands/serve.h"
#include "compiler/driver/play/commands/start_at.h"
#include "compiler/driver/play/commands/window.h"
#include "compiler/driver/play/terminal.h"
#include "compiler/driver/play/watcher.h"
#include "runtime/headless/standard_input.h"

namespace ssf::driver {
namespace {

// A browser keeps saves by the port, so it is the same each time.
constexpr std::int64_t kUsualPort = 8417;

PlayerFlags player_flags(const std::vector<std::string>& words) {
    std::vector<const char*> arguments = {"ssfc run"};
    for (const std::string& word : words) arguments.push_back(word.c_str());
    auto parsed = parse_flags(static_cast<int>(arguments.size()), arguments.data());
    if (const auto* exit = std::get_if<EarlyExit>(&parsed)) throw Exit{exit->report()};
    return std::get<PlayerFlags>(std::move(parsed));
}

int run_in_terminal(Playtest& playtest, Watcher& watcher, const PlayerFlags& flags, const std::string& save) {
    TerminalTheatre theatre(playtest, flags, write_to_stdout);
    if (!save.empty()) {
        theatre.player().game().load_from_bytes(save);
        theatre.player().print_pause();
    }
    TerminalOptions options;
    options.while_waiting = [&] {
        if ((watcher.take() & Watcher::scripts) != 0) theatre.console().reload_after_edit();
    };
    options.take_waker = [&](std::function<void()> wake) { watcher.on_change(std::move(wake)); };
    // A writer can fix the story and go on; a script must see what a built game does.
    options.stay_on_error = StandardInput::is_terminal();
    return play_on_terminal(theatre.player(), options);
}

}  // namespace

int run_command(CommandLine& line) {
    StoryOptions story;
    std::vector<std::string> rest;
    std::string at, target;
    std::int64_t port = kUsualPort;
    story.declare(line);
    BackendOption backend(line);
    line.option("--at", "FILE:LINE", at, "Start there, having come by a route that a player could take");
    line.option("--target", "SYSTEM", target, "web: serve it to a browser on this machine");
    line.one_of({"web"});
    line.option("--port", "N", port, "The port for that; 0 takes any that is free");
    line.keep_rest(rest, flags_help());
    line.parse();
    // In `--seed 7 story`, the 7 has been taken for the story.
    if (std::error_code unreadable; !rest.empty() && !std::filesystem::exists(story.path, unreadable)) {
        throw std::runtime_error("there is no story at `" + story.path +
                                 "`\n    the story goes before the player's flags");
    }
    if (!target.empty()) {
        if (!rest.empty() || !at.empty())
            throw std::runtime_error("`--target web` takes neither --at nor the player's flags");
        if (port < 0 || port > UINT16_MAX) throw std::runtime_error("a port is a number up to 65535");
        return serve_story(story, static_cast<int>(port));
    }
    const PlayerFlags flags = player_flags(rest);

    // Before the story is read, so that no edit falls between the two.
    Watcher watcher(story.path);
    Playtest playtest(story, backend.chosen());
    if (!flags.play.empty()) return play_headless(playtest.story(), flags);
    const std::string save = at.empty() ? "" : save_at(story, playtest.story(), flags, at);
    if (!flags.headless) {
        if (const auto status = run_in_window(story, playtest, watcher, flags, save)) return *status;
    }
    return run_in_terminal(playtest, watcher, flags, save);
}

}  // namespace ssf::driver
