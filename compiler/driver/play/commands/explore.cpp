#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/commands/report.h"
#include "compiler/driver/play/commands/searching.h"
#include "compiler/driver/play/playable.h"
#include "compiler/tools/graph/graph.h"
#include "runtime/explore/deadline.h"

namespace ssf::driver {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::int64_t kUsualPlays = 1000, kMostPlays = 100'000;
constexpr double kShareOfBalance = 0.25;

std::string page_for(const Explored& explored, const StoryOptions& options, const ir::Story& checked,
                     const abi::Story& story) {
    Json json = report_json(explored, [&](Json& entry, const explore::Route& route) {
        entry["decisions"] = route.inputs.size();
        entry["transcript"] = explore::walkthrough(story, route);
    });
    const std::string title(checked.setting("quest_name"));
    json["title"] = title.empty() ? options.name() : title;
    json["graph"] =
        Json::parse(graph::to_json(graph::map_of(checked, {explored.report.reached, explored.report.complete(), {}})));
    return graph::page_of(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int explore_command(CommandLine& line) {
    StoryOptions story;
    explore::Options options;
    std::string out, html;
    std::int64_t plays = -1;
    bool as_json = false, with_balance = false;
    story.declare(line);
    line.option("-o,--out", "DIR", out,
                "Write .play files there: endings, findings, and a suite that plays every line");
    line.flag("--json", as_json, "Print the report as JSON");
    line.flag("--balance", with_balance, "Also report how random playthroughs go");
    line.option("--plays", "N", plays, fmt::format("The same, from this many ({})", kUsualPlays));
    line.option("--html", "FILE", html, "Write the report, the balance and the graph as one page");
    declare_limits(line, options.limits);
    BackendOption backend(line);
    line.parse();
    check_limits(options.limits);
    if (plays != -1 && (plays < 1 || plays > kMostPlays))
        throw std::runtime_error(fmt::format("--plays must be from 1 to {}", kMostPlays));
    if (!html.empty()) guard_story(html);

    story.check.list_messages = !html.empty();
    const Compiled compiled = compile_or_exit(story);
    const ir::Story& checked = *compiled.story;
    const Playable playable = make_playable(checked, backend.chosen());
    const Study study = study_of(checked);
    std::optional<explore::Balance> balance;
    if (with_balance || plays != -1 || !html.empty()) {
        const explore::Deadline deadline(options.limits.seconds);
        balance = explore::balance(*playable, study.facts, *study.guide,
                                   static_cast<std::size_t>(plays != -1 ? plays : kUsualPlays),
                                   options.limits.seconds * kShareOfBalance);
        options.limits.seconds = std::max(deadline.seconds_left(), options.limits.seconds / 2);
    }
    options.cover = !out.empty();
    const explore::Report report = search_story(*playable, study, options);
    const Explored explored{report, balance, !checked.endings.empty(), story.folder(),
                            out.empty() ? WalkthroughPaths() : write_walkthroughs(*playable, report, out)};
    if (!html.empty()) write_if_changed(html, page_for(explored, story, checked, *playable));
    if (as_json) {
        fmt::print("{}\n", report_json(explored).dump(2, ' ', false, Json::error_handler_t::replace));
    } else {
        print_report(explored);
    }
    return report.findings.empty() ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
