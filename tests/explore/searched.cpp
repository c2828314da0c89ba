#include "tests/explore/searched.h"

#include <ssf/headless.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "compiler/tools/guide/guide.h"

namespace ssf::testing {
namespace {

std::string replayed(const abi::Story& story, const explore::Route& route, std::vector<bool>* reached = nullptr) {
    std::string file = explore::walkthrough(story, route);
    PlayOptions options;
    options.setup = [&](Game& game) { game.record_coverage(reached); };
    INFO(file);
    CHECK(play_transcript(story, file, options).failure.empty());
    CHECK(file.find("[no match]") == std::string::npos);
    CHECK(file.find("[error]") == std::string::npos);
    return file;
}

}  // namespace

Searched::Searched(std::string_view text, explore::Limits limits) : story(compile_story(text)) {
    const ir::Story checked = check_story(text);
    const Study study = study_of(checked);
    report = explore::explore(*story, study.facts, *study.guide, {limits, {}, true, {}});
    for (const explore::Ending& ending : report.endings) {
        const std::string end = ending.name.empty() ? "[end]\n" : "[end " + ending.name + "]\n";
        if (ending.route) CHECK_THAT(replayed(*story, *ending.route), Catch::EndsWith(end));
    }
    for (const explore::Finding& finding : report.findings) {
        const bool fails = finding.kind == explore::Finding::Kind::story_error;
        const std::string error = "story.ssf:" + std::to_string(finding.place.line) + ": " + finding.message + '\n';
        if (finding.route) CHECK_THAT(replayed(*story, *finding.route), Catch::EndsWith(fails ? error : ""));
    }
    for (const explore::Miss& miss : report.misses) {
        if (miss.closest) replayed(*story, *miss.closest);
    }
    std::vector<bool> reached(story->ops.count);
    for (const explore::Route& route : report.cover) replayed(*story, route, &reached);
    CHECK(std::equal(reached.begin(), reached.end(), report.reached.begin()));
}

std::string Searched::findings() const {
    std::string all;
    for (const explore::Finding& finding : report.findings) {
        all.append(all.empty() ? "" : ", ").append(to_string(finding.kind)) += ' ' + std::to_string(finding.place.line);
    }
    return all;
}

std::string Searched::inputs_to(std::string_view ending) const {
    const auto found = std::ranges::find(report.endings, ending, &explore::Ending::name);
    REQUIRE(found != report.endings.end());
    if (!found->route) return found->reachable ? "unreachable" : "unknown";
    std::string all;
    for (const std::string& input : found->route->inputs) all.append(all.empty() ? "" : ", ") += input;
    return all;
}

}  // namespace ssf::testing
