#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/commands/searching.h"
#include "compiler/driver/play/commands/walkthroughs.h"
#include "compiler/driver/play/playable.h"
#include "compiler/tools/analyze/analyze.h"

namespace ssf::driver {
namespace {

using explore::Finding;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class ReportPrinter {
public:
    ReportPrinter(const explore::Report& report, const Compiled& compiled, const StoryOptions& story,
                  WalkthroughPaths paths)
        : report_(report), compiled_(compiled), folder_(story.folder()), paths_(std::move(paths)) {}

    void print_json() const {
        Json json = {{"complete", report_.complete()}, {"states", report_.states}, {"endings", Json::object()}};
        for (const explore::Ending& ending : report_.endings) {
            Json& entry = compiled_.story->endings.empty() ? json["end"] : json["endings"][ending.name];
            entry["reachable"] = ending.reachable ? Json(*ending.reachable) : Json();
            add_route(entry, ending.route);
        }
        for (const char* list : {"findings", "gaps", "lines_missed", "cover"}) json[list] = Json::array();
        for (const Finding& finding : report_.findings) {
            Json entry = with_place({{"kind", to_string(finding.kind)}}, finding.place);
            entry["message"] = finding.message;
            add_route(entry, finding.route);
            json["findings"].push_back(std::move(entry));
        }
        for (const explore::Gap& gap : report_.gaps)
            json["gaps"].push_back(with_place({{"message", gap.message}}, gap.place));
        for (const Place& place : report_.lines_missed) json["lines_missed"].push_back(with_place({}, place));
        for (const explore::Route& route : report_.cover) json["cover"].push_back(paths_.at(&route));
        json["lines"] = report_.lines;
        json["lines_reached"] = report_.lines_reached;
        fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
    }

    void print_text() const {
        print_findings();
        for (const explore::Gap& gap : report_.gaps) fmt::print("{}note: {}\n", heading(gap.place), gap.message);
        each_run(report_.lines_missed, [&](const Place& first, std::uint32_t last) {
            fmt::print("{}note: not reached{}, but the search was not complete\n", heading(first),
                       down_to(first, last));
        });
        for (const explore::Ending& ending : report_.endings) print_ending(ending);
        if (!report_.cover.empty()) {
            fmt::print("every line reached is played by {}{}\n", paths_.at(&report_.cover.front()),
                       report_.cover.size() == 1 ? "" : " to " + paths_.at(&report_.cover.back()));
        }
        fmt::print("{} search of {}: reached {} of {}, {}\n", report_.complete() ? "complete" : "incomplete",
                   counted(report_.states, "state"), report_.lines_reached, counted(report_.lines, "line"),
                   counted(report_.findings.size(), "finding"));
    }

private:
    using Json = nlohmann::ordered_json;

    std::string path_of(const Place& place) const { return (folder_ / place.file).lexically_normal().generic_string(); }
    std::string heading(const Place& place) const {
        return place.file.empty() ? "" : fmt::format("{}:{}: ", path_of(place), place.line);
    }
    static std::string down_to(const Place& first, std::uint32_t last) {
        return last == first.line ? "" : fmt::format(", down to line {}", last);
    }

    Json with_place(Json json, const Place& place) const {
        json["file"] = place.file.empty() ? Json() : Json(path_of(place));
        if (!place.file.empty()) json["line"] = place.line;
        return json;
    }

    void add_route(Json& json, const std::optional<explore::Route>& route) const {
        if (route && paths_.contains(&*route)) json["walkthrough"] = paths_.at(&*route);
    }

    // Calls `visit(first, last line)` for each run of lines that follow one another.
    template <class Visit>
    static void each_run(const std::vector<Place>& places, const Visit& visit) {
        for (std::size_t first = 0, at = 0; at < places.size(); ++at) {
            if (at + 1 < places.size() && places[at + 1].file == places[at].file &&
                places[at + 1].line == places[at].line + 1)
                continue;
            visit(places[first], places[at].line);
            first = at + 1;
        }
    }

    std::string route_text(const explore::Route& route) const {
        if (paths_.contains(&route)) return paths_.at(&route);
        constexpr std::size_t kMostInputs = 12;
        if (route.inputs.size() > kMostInputs || !route.draws.empty() || !route.waits.empty())
            return "`--out DIR` writes the walkthrough";
        std::string text;
        for (const std::string& input : route.inputs) text.append(text.empty() ? "> " : " > ") += input;
        return text.empty() ? "with no input" : text;
    }

    // In the manner of diagnostics, and where they go.
    void print_findings() const {
        const auto print = [&](const Finding& finding, std::string_view more) {
            fmt::print(stderr, "{}error: {}{} [{}]\n", heading(finding.place), finding.message, more,
                       to_string(finding.kind));
            if (finding.route) fmt::print(stderr, "    to see it: {}\n", route_text(*finding.route));
        };
        std::vector<Place> lines;
        for (const Finding& finding : report_.findings) {
            if (finding.kind == Finding::Kind::unreachable_line) {
                lines.push_back(finding.place);
            } else {
                print(finding, "");
            }
        }
        // They come last.
        std::size_t at = report_.findings.size() - lines.size();
        each_run(lines, [&](const Place& first, std::uint32_t last) {
            print(report_.findings[at], last == first.line ? "" : fmt::format(", or anything down to line {}", last));
            at += last - first.line + 1;
        });
    }

    void print_ending(const explore::Ending& ending) const {
        const std::string name =
            compiled_.story->endings.empty() ? "the end" : fmt::format("ending \"{}\"", ending.name);
        if (ending.route) {
            fmt::print("{}: {}, {}\n", name, counted(ending.route->inputs.size(), "decision"),
                       route_text(*ending.route));
        } else {
            fmt::print("{}: {}\n", name, ending.reachable ? "unreachable" : "not reached");
        }
    }

    const explore::Report& report_;
    const Compiled& compiled_;
    const std::filesystem::path folder_;
    const WalkthroughPaths paths_;
};

}  // namespace

int explore_command(CommandLine& line) {
    StoryOptions story;
    explore::Options options;
    std::string out;
    bool as_json = false;
    story.declare(line);
    line.option("-o,--out", "DIR", out,
                "Write .play files there: endings, findings, and a suite that plays every line");
    line.flag("--json", as_json, "Print the report as JSON");
    declare_limits(line, options.limits);
    BackendOption backend(line);
    line.parse();

    const Compiled compiled = compile_or_exit(story);
    const Playable playable = make_playable(*compiled.story, backend.chosen());
    options.cover = !out.empty();
    const explore::Report report = search_story(*playable, analyze(*compiled.story), options);
    const ReportPrinter printer(report, compiled, story,
                                out.empty() ? WalkthroughPaths() : write_walkthroughs(*playable, report, out));
    if (as_json) {
        printer.print_json();
    } else {
        printer.print_text();
    }
    return report.findings.empty() ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
