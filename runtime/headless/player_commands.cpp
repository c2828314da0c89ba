// The `:` commands.

#include <ssf/player.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "runtime/headless/printing.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(" \t")); }

std::string bracket(std::string_view first, std::string_view second = {}) {
    return std::string("[").append(first).append(second) + "]";
}

std::string in_backticks(std::string_view text) { return std::string("`").append(text) + "`"; }

std::int64_t pause_count(std::string_view argument, std::int64_t if_absent) {
    if (argument.empty()) return if_absent;
    if (const auto count = parse_int(argument); count && *count >= 0) return *count;
    // More pauses than a number can hold still means all of them.
    if (argument.find_first_not_of("0123456789") == std::string_view::npos) {
        return std::numeric_limits<std::int64_t>::max();
    }
    throw std::invalid_argument(in_backticks(argument) + " is not a number of pauses");
}

std::string call_text(const CallInfo& call) { return call.action + " at " + place_text(call.place); }

}  // namespace

void Player::add_command(std::string usage, std::string help, Handler handler) {
    std::erase_if(commands_, [&](const CommandEntry& entry) { return first_word(entry.usage) == first_word(usage); });
    commands_.push_back({std::move(usage), std::move(help), std::move(handler)});
}

void Player::run_command(std::string_view line) {
    const std::string_view name = first_word(line);
    const std::string_view argument = trim(line.substr(name.size()));
    const auto entry = std::find_if(commands_.begin(), commands_.end(),
                                    [&](const CommandEntry& command) { return first_word(command.usage) == name; });
    if (entry == commands_.end()) {
        return print_error("no command is named " + in_backticks(name) + "; `:help` lists them, and `::` types a `:`");
    }
    const bool takes_argument = entry->usage != name;
    if (argument.empty() ? takes_argument && !entry->usage.ends_with(']') : !takes_argument) {
        return print_error("write it as `:" + entry->usage + "`");
    }
    try {
        // A copy, since a handler may add commands.
        Handler(entry->handler)(argument);
    } catch (const std::exception& error) {
        quiet_ = false;
        print_error(error.what());
    }
}

void Player::add_play_commands() {
    add_command("save NAME", "save the game", [this](std::string_view name) {
        game_->save(name);
        print(bracket("saved ", name));
    });
    add_command("load NAME", "load a save", [this](std::string_view name) {
        print_loaded(std::string("loaded ").append(name), game_->load(name));
    });
    add_command("back [N]", "roll back N pauses", [this](std::string_view count) {
        print(bracket("back ", std::to_string(game_->back(pause_count(count, 1)))));
        print_pause();
    });
    add_command("skip [N]", "pass up to N pauses that need no decision", [this](std::string_view count) {
        const std::int64_t pauses = pause_count(count, std::numeric_limits<std::int64_t>::max());
        quiet_ = true;
        advance_up_to(pauses);
        quiet_ = false;
        print_pause();
    });
    add_command("restart", "begin a new playthrough; persistent variables are kept",
                [this](std::string_view) { game_->start(); });
    add_command("timeout", "let a timed choice run out", [this](std::string_view) {
        if (game_->time_out()) return;
        const std::vector<ScreenTree> screens = game_->screens();
        for (auto screen = screens.rbegin(); screen != screens.rend(); ++screen) {
            const Element* soonest = nullptr;
            for (const Element& one : screen->elements) {
                if (one.kind == ElementKind::timer && one.can_press() &&
                    (soonest == nullptr || one.number() < soonest->number()))
                    soonest = &one;
            }
            if (soonest != nullptr && press(*soonest, {})) return;
        }
        print_error("the story is not at a timed choice");
    });
    add_command("walk X,Y", "walk to a cell of the map", [this](std::string_view place) {
        const std::size_t comma = std::min(place.find(','), place.size() - 1);
        const auto x = parse_int(trim(place.substr(0, comma))), y = parse_int(trim(place.substr(comma + 1)));
        if (!x || !y || place[comma] != ',') return print_error("write it as `:walk X,Y`");
        if (game_->walk_to({*x, *y})) return;
        print_error(game_->pause()->walks ? "no path leads to " + std::string(place)
                                          : "the story is not at a choice on a map");
    });
    add_command("random N,N...", "fix the next results of `random`",
                [this](std::string_view results) { game_->force_draws(parse_draws(results)); });
    add_command("do ACTION", "run an action, then come back to this pause", [this](std::string_view action) {
        if (!game_->interject(action)) print_error("no action " + in_backticks(action) + " can be run from here");
    });
}

void Player::add_inspection_commands() {
    add_command("get NAME", "print a variable", [this](std::string_view name) {
        const auto value = game_->get(to_nfc(name));
        if (!value) return print_error("no variable is named " + in_backticks(name));
        print(bracket(name, " = " + to_string(*value)));
    });
    add_command("state", "print every variable, tag and dialog, and the stage", [this](std::string_view) {
        for (const std::string& line : game_->describe()) print(bracket(line));
    });
    add_command("where", "print the call stack", [this](std::string_view) {
        const std::vector<TaskInfo> tasks = game_->tasks();
        if (tasks.empty() || tasks[0].name != "main" || tasks[0].calls.empty()) {
            return print(std::string("[where] no action is running in ").append(game_->scene()));
        }
        for (const CallInfo& call : tasks[0].calls) print("[where] " + call_text(call));
    });
    add_command("tasks", "print the running tasks", [this](std::string_view) {
        for (const TaskInfo& task : game_->tasks()) {
            print("[task] " + task.name + (task.calls.empty() ? "" : ": " + call_text(task.calls[0])));
        }
    });
    add_command("help", "print this list", [this](std::string_view) {
        for (const CommandEntry& entry : commands_) {
            std::string line = "[help] :" + entry.usage + "  ";
            line.resize(std::max<std::size_t>(line.size(), 24), ' ');
            print(line + entry.help);
        }
    });
}

}  // namespace ssf
