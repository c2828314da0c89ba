#include "compiler/driver/play/commands/searching.h"

#include <fmt/core.h>

#include "compiler/base/process.h"

namespace ssf::driver {

void declare_limits(CommandLine& line, explore::Limits& limits) {
    const explore::Limits usual;
    line.option("--max-states", "N", limits.states,
                fmt::format("Stop the search at this many states ({})", usual.states));
    line.option("--max-depth", "N", limits.depth,
                "Or at routes of this many decisions (10000, and 10 for each choice)");
    line.option("--max-memory", "MB", limits.megabytes,
                fmt::format("Or when its states take this much ({})", usual.megabytes));
    line.option("--max-time", "SECONDS", limits.seconds,
                fmt::format("Or after this long, steering included ({})", usual.seconds));
}

void check_limits(const explore::Limits& limits) {
    if (limits.states < 1 || limits.depth < 0 || limits.megabytes < 1 || !(limits.seconds > 0)) {
        throw std::runtime_error("a limit on the search must be above 0");
    }
}

explore::Report search_story(const abi::Story& story, const Study& study, explore::Options options) {
    check_limits(options.limits);
    constexpr std::string_view kClearLine = "\r\x1b[K";
    if (errors_go_to_terminal()) {
        options.progress = [&](const explore::Progress& now) {
            fmt::print(stderr, "{}{} states, {}; {} of {} lines reached", kClearLine, now.states,
                       now.waiting == 0 ? "steering" : fmt::format("{} to go on from", now.waiting), now.lines_reached,
                       now.lines);
        };
    }
    explore::Report report = explore::explore(story, study.facts, *study.guide, options);
    if (options.progress) fmt::print(stderr, "{}", kClearLine);
    return report;
}

}  // namespace ssf::driver
