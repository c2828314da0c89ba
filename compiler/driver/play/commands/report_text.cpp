#include <fmt/core.h>

#include "compiler/base/counted.h"
#include "compiler/driver/play/commands/report.h"

namespace ssf::driver {
namespace {

std::string heading(const Explored& explored, const Place& place) {
    return place.file.empty() ? "" : fmt::format("{}:{}: ", explored.path_of(place), place.line);
}

std::string ending_named(const Explored& explored, const std::string& name) {
    return explored.has_endings ? fmt::format("ending \"{}\"", name) : "the end";
}

std::string route_text(const Explored& explored, const explore::Route& route) {
    if (explored.paths.contains(&route)) return explored.paths.at(&route);
    constexpr std::size_t kMostInputs = 12;
    if (route.inputs.size() > kMostInputs || !route.draws.empty() || !route.waits.empty())
        return "`--out DIR` writes the walkthrough";
    std::string text;
    for (const std::string& input : route.inputs) text.append(text.empty() ? "> " : " > ") += input;
    return text.empty() ? "with no input" : text;
}

// In the manner of diagnostics, and where they go.
void print_finding(const Explored& explored, const explore::Finding& finding) {
    fmt::print(stderr, "{}error: {} [{}]\n", heading(explored, finding.place), finding.message,
               to_string(finding.kind));
    if (finding.route) fmt::print(stderr, "    to see it: {}\n", route_text(explored, *finding.route));
    for (const std::string& exclusion : finding.rests_on) fmt::print(stderr, "    this leaves out {}\n", exclusion);
}

void print_miss(const Explored& explored, const explore::Miss& miss) {
    fmt::print("{}note: not reached{}, but the search was not complete\n", heading(explored, miss.place),
               miss.lines == 1 ? "" : fmt::format(", with {} behind it", counted(miss.lines - 1, "line")));
    if (!miss.shortfall.empty()) fmt::print("    {}\n", miss.shortfall);
    if (miss.closest) fmt::print("    the closest route: {}\n", route_text(explored, *miss.closest));
}

void print_spread(std::string_view name, const explore::Spread& spread) {
    for (const double value : spread) fmt::print("{:>9.7g}", value);
    fmt::print("  {}\n", name);
}

void print_balance(const Explored& explored, const explore::Balance& balance) {
    using Kind = explore::Balance::Outcome::Kind;
    fmt::print("of {} at random:\n", counted(balance.plays, "playthrough"));
    if (balance.plays == 0) return;
    for (const auto& [kind, name, plays] : balance.outcomes) {
        fmt::print("{:8.1f}%  {}\n", 100 * static_cast<double>(plays) / static_cast<double>(balance.plays),
                   kind == Kind::ending  ? ending_named(explored, name)
                   : kind == Kind::error ? "a story error"
                                         : "no end");
    }
    fmt::print("{:>9}{:>9}{:>9}{:>9}{:>9}  at the end\n", "least", "10%", "median", "90%", "most");
    print_spread("(decisions)", balance.length);
    for (const explore::Balance::Number& number : balance.numbers) print_spread(number.name, number.at_end);
    for (const auto& [place, conditions, visits] : balance.unaffordable) {
        fmt::print("{}note: nobody could pick this option, in {} to its choice{}{}\n", heading(explored, place),
                   counted(visits, "visit"), conditions.empty() ? "" : ": it needs ", conditions);
    }
}

}  // namespace

void print_report(const Explored& explored) {
    const explore::Report& report = explored.report;
    for (const explore::Finding& finding : report.findings) print_finding(explored, finding);
    if (explored.balance) print_balance(explored, *explored.balance);
    for (const explore::Gap& gap : report.gaps) fmt::print("{}note: {}\n", heading(explored, gap.place), gap.message);
    for (const explore::Miss& miss : report.misses) print_miss(explored, miss);
    for (const explore::Ending& ending : report.endings) {
        fmt::print("{}: {}\n", ending_named(explored, ending.name),
                   ending.route
                       ? counted(ending.route->inputs.size(), "decision") + ", " + route_text(explored, *ending.route)
                   : ending.reachable ? "unreachable"
                                      : "not reached");
    }
    if (!report.cover.empty()) {
        fmt::print("every line reached is played by {}{}\n", explored.paths.at(&report.cover.front()),
                   report.cover.size() == 1 ? "" : " to " + explored.paths.at(&report.cover.back()));
    }
    fmt::print("{} search of {}{}: reached {} of {}, {}\n", report.complete() ? "complete" : "incomplete",
               counted(report.states, "state"), report.by_proof ? ", and a proof for the rest" : "",
               report.lines_reached, counted(report.lines, "line"), counted(report.findings.size(), "finding"));
}

}  // namespace ssf::driver
