#include <nlohmann/json.hpp>

#include "compiler/driver/play/commands/report.h"

namespace ssf::driver {
namespace {

using Json = nlohmann::ordered_json;

Json with_place(const Explored& explored, Json json, const Place& place) {
    json["file"] = place.file.empty() ? Json() : Json(explored.path_of(place));
    if (!place.file.empty()) json["line"] = place.line;
    return json;
}

Json places(const Explored& explored, const std::vector<Place>& all) {
    Json list = Json::array();
    for (const Place& place : all) list.push_back(with_place(explored, {}, place));
    return list;
}

Json spread_json(const explore::Spread& spread) {
    return {{"min", spread[0]}, {"p10", spread[1]}, {"median", spread[2]}, {"p90", spread[3]}, {"max", spread[4]}};
}

Json balance_json(const Explored& explored, const explore::Balance& balance) {
    using Kind = explore::Balance::Outcome::Kind;
    Json json = {{"plays", balance.plays},
                 {"endings", Json::object()},
                 {"errors", 0},
                 {"unfinished", 0},
                 {"length", spread_json(balance.length)},
                 {"lengths", balance.lengths},
                 {"numbers", Json::object()},
                 {"unaffordable", Json::array()}};
    for (const auto& [kind, name, plays] : balance.outcomes)
        (kind == Kind::ending ? json["endings"][name] : json[kind == Kind::error ? "errors" : "unfinished"]) = plays;
    for (const explore::Balance::Number& number : balance.numbers) {
        Json& entry =
            json["numbers"][number.name] = {{"at_end", spread_json(number.at_end)}, {"over_time", Json::array()}};
        for (const auto& [decisions, plays, spread] : number.over_time) {
            entry["over_time"].push_back({{"decisions", decisions}, {"plays", plays}});
            entry["over_time"].back().update(spread_json(spread));
        }
    }
    for (const auto& [place, conditions, visits] : balance.unaffordable)
        json["unaffordable"].push_back(with_place(explored, {{"conditions", conditions}, {"visits", visits}}, place));
    return json;
}

}  // namespace

Json report_json(const Explored& explored, const AddRoute& add_route) {
    const explore::Report& report = explored.report;
    const auto with_route = [&](Json json, const std::optional<explore::Route>& route) {
        if (route && explored.paths.contains(&*route)) json["walkthrough"] = explored.paths.at(&*route);
        if (route && add_route) add_route(json, *route);
        return json;
    };
    Json json = {{"complete", report.complete()},
                 {"by_proof", report.by_proof},
                 {"states", report.states},
                 {"endings", Json::object()}};
    for (const explore::Ending& ending : report.endings) {
        (explored.has_endings ? json["endings"][ending.name] : json["end"]) =
            with_route({{"reachable", ending.reachable ? Json(*ending.reachable) : Json()}}, ending.route);
    }
    for (const char* list : {"findings", "gaps", "not_reached", "cover"}) json[list] = Json::array();
    for (const explore::Finding& finding : report.findings) {
        Json entry = with_place(explored, {{"kind", to_string(finding.kind)}}, finding.place);
        entry["message"] = finding.message;
        if (!finding.region.empty()) entry["region"] = places(explored, finding.region);
        if (!finding.rests_on.empty()) entry["rests_on"] = finding.rests_on;
        json["findings"].push_back(with_route(std::move(entry), finding.route));
    }
    for (const explore::Gap& gap : report.gaps)
        json["gaps"].push_back(with_place(explored, {{"message", gap.message}}, gap.place));
    for (const explore::Miss& miss : report.misses) {
        const Json entry = {{"lines", miss.lines}, {"endings", miss.endings}, {"shortfall", miss.shortfall}};
        json["not_reached"].push_back(with_route(with_place(explored, entry, miss.place), miss.closest));
    }
    for (const explore::Route& route : report.cover) json["cover"].push_back(explored.paths.at(&route));
    json["lines_missed"] = places(explored, report.lines_missed);
    json["lines"] = report.lines;
    json["lines_reached"] = report.lines_reached;
    if (explored.balance) json["balance"] = balance_json(explored, *explored.balance);
    return json;
}

}  // namespace ssf::driver
