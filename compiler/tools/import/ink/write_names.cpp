// What each thing is called, where it is declared, and how its visits are counted.

#include <algorithm>

#include "compiler/tools/import/ink/support.h"
#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {
namespace {

std::string top_name(Writer& to, std::string_view wanted) { return *to.top_level.insert(to.names.fresh(wanted)).first; }

std::string name_in(Writer& to, Flow& flow, std::string_view wanted) {
    while (true) {
        std::string name = room_of(to, flow).names.fresh(wanted);
        if (!to.top_level.contains(name)) return name;
    }
}

// Otherwise SSF's count of its action's runs is ink's count.
bool needs_counter(const Place& place) {
    return place.is_flow ? place.flow->entered_oddly || place.flow->is_function : !place.diverted_to;
}

void name_counters(Writer& to, Place& place) {
    const std::string stem = place.name.empty() ? "picked" : place.name;
    if (place.counted && needs_counter(place) && place.counter.empty()) {
        place.counter = add_variable(to, *place.flow, place.is_flow ? stem + "_visits" : stem, " = 0");
    }
    if (place.timed && place.last_turn.empty())
        place.last_turn = add_variable(to, *place.flow, stem + "_turn", " = -1");
}

void name_locals(Writer& to, Flow& flow) {
    for (Variable* local : flow.locals) {
        const Types type = type_of(local->shape);
        const std::string rest = fmt::format(": {} = {}", type_name(type), zero_of(type).text);
        local->spelt = flow.is_function ? name_in(to, flow, local->name) : add_variable(to, flow, local->name, rest);
        if (flow.is_function && local->by_reference && local != returned_reference(flow)) {
            local->copy = add_variable(to, flow, flow.place.name + '_' + local->name, rest);
        }
    }
}

}  // namespace

bool has_scene(const Flow& flow) { return flow.knot || (!flow.is_function && !flow.is_subroutine); }

Room& room_of(Writer& to, Flow& flow) { return to.rooms[&knot_of(flow)]; }

std::string local_name(Writer& to, std::string_view wanted) { return name_in(to, *to.flow, wanted); }

std::string add_variable(Writer& to, Flow& flow, std::string_view wanted, std::string_view rest) {
    std::string name = name_in(to, flow, wanted);
    if (!has_scene(flow)) {
        name = top_name(to, name);
        room_of(to, flow).names.reserve(name);
    }
    room_of(to, flow).declarations += fmt::format("var {}{}\n", name, rest);
    return name;
}

void name_everything(Writer& to) {
    Story& story = to.story;
    for (const std::string& name : support_names()) top_name(to, name);
    for (const char* name : {"ListItem", "ink_read_count", "ink_turns_since"}) top_name(to, name);
    for (Global& global : story.globals) global.variable->spelt = top_name(to, global.variable->name);
    for (Flow& flow : story.flows) {
        if (!flow.knot && !flow.place.name.empty()) flow.place.spelt = top_name(to, flow.place.name);
    }
    story.flows.front().place.spelt = top_name(to, "opening");
    for (const auto& [count, slots] : story.passed) {
        for (Variable* slot : slots) slot->spelt = top_name(to, slot->name);
    }
    for (Place* target : story.targets) {
        const Flow& flow = *target->flow;
        const auto is_watched = [](const Flow* one) { return one && (one->place.counted || one->place.timed); };
        if (is_watched(&flow) || is_watched(flow.knot) ||
            (target->is_flow && (flow.is_function || !flow.parameters.empty()))) {
            target->entry = top_name(to, "to_" + target->name);
        }
    }
    Names rows;
    for (Item& item : story.items) item.spelt = rows.fresh(item.name);
    // What has no scene puts its variables at top level, so it goes before the names that must not hide them.
    for (const bool in_scene : {false, true}) {
        for (Flow& flow : story.flows) {
            if (has_scene(flow) != in_scene) continue;
            if (flow.knot) flow.place.spelt = name_in(to, flow, flow.place.name);
            name_locals(to, flow);
            name_counters(to, flow.place);
        }
        for (Place& label : story.labels) {
            if (has_scene(*label.flow) != in_scene) continue;
            label.starts_action = label.diverted_to;
            if (label.diverted_to) label.spelt = name_in(to, *label.flow, label.name);
            name_counters(to, label);
        }
    }
}

std::string qualified(const Writer& to, Flow& flow, const std::string& name) {
    const bool is_near = !has_scene(flow) || (to.flow && &knot_of(flow) == &knot_of(*to.flow));
    return is_near ? name : knot_of(flow).place.spelt + '.' + name;
}

std::string name_of(const Writer& to, const Variable& variable) {
    return variable.flow ? qualified(to, *variable.flow, variable.spelt) : variable.spelt;
}

std::string action_of(Writer& to, Place& place) {
    Flow& flow = *place.flow;
    if (place.is_flow && !flow.knot) return has_scene(flow) ? place.spelt + ".come" : place.spelt;
    if (place.spelt.empty())
        place.spelt = name_in(to, flow, place.name.empty() ? flow.place.spelt + "_part" : place.name + "_part");
    place.starts_action = true;
    return qualified(to, flow, place.spelt);
}

Code count_of(Writer& to, Place& place) {
    place.counted = true;
    name_counters(to, place);
    if (needs_counter(place)) return {qualified(to, *place.flow, place.counter), kInt};
    return {fmt::format("visits({})", action_of(to, place)), kInt};
}

std::string turns_since(Writer& to, Place& place) {
    return fmt::format("if {0} < 0 then -1 else {1} - {0}", qualified(to, *place.flow, place.last_turn),
                       to.use("ink_turns"));
}

void count_visit(Writer& to, Place& place) {
    if (!place.counter.empty()) to.line("{} += 1", qualified(to, *place.flow, place.counter));
    if (place.timed) to.line("{} = {}", qualified(to, *place.flow, place.last_turn), to.use("ink_turns"));
}

}  // namespace ssf::import::ink
