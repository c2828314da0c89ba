#include "compiler/tools/import/ink/scopes.h"

#include <fmt/core.h>

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

template <typename Thing>
Thing* find_in(const std::unordered_map<std::string, Thing*>& things, const std::string& name) {
    const auto found = things.find(name);
    return found == things.end() ? nullptr : found->second;
}

}  // namespace

Scopes::Scopes(Story& story) : story_(story), top_(story.flows.front()) {
    declare_globals();
    for (Flow& flow : story.flows) declare_flow(flow);
    for (Flow& flow : story.flows) {
        declare_locals(flow);
        declare_labels(flow);
    }
}

void Scopes::declare_globals() {
    // Ink lets a constant be declared again, with the same value.
    std::erase_if(story_.globals, [&](const Global& global) {
        const Variable& variable = *global.variable;
        const auto [entry, is_new] = globals_.try_emplace(variable.name, global.variable);
        if (!is_new && (variable.kind != Variable::Kind::constant || entry->second->kind != variable.kind)) {
            story_.refuse(variable.where, fmt::format("`{}` is declared twice", variable.name));
        }
        return !is_new;
    });
    for (const Item& item : story_.items) {
        const std::string& list = story_.lists[static_cast<std::size_t>(item.list)];
        lists_[list] = item.list;
        items_[list + '.' + item.name] = &item;
        if (!items_.try_emplace(item.name, &item).second) ambiguous_.insert(item.name);
    }
}

void Scopes::declare_flow(Flow& flow) {
    if (&flow == &top_) return;
    const auto [entry, is_new] =
        scopes_[flow.knot ? flow.knot : &top_].places.try_emplace(flow.place.name, &flow.place);
    if (is_new) return;
    Flow& other = *entry->second->flow;
    if (!flow.is_function || !other.is_function || (!flow.is_external && !other.is_external)) {
        story_.refuse(flow.where, fmt::format("`{}` is declared twice", flow.place.name));
    }
    if (!flow.is_external) entry->second = &flow.place;
    Flow& external = flow.is_external ? flow : other;
    story_.lose(external.where,
                fmt::format("EXTERNAL `{}`: the ink function of that name runs instead", flow.place.name));
    external.place.name.clear();
}

void Scopes::declare_locals(Flow& flow) {
    Scope& scope = scopes_[&flow];
    const auto add_local = [&](Variable& local) {
        local.flow = &flow;
        flow.locals.push_back(&local);
        if (!scope.variables.try_emplace(local.name, &local).second)
            story_.refuse(local.where, fmt::format("`{}` is declared twice", local.name));
    };
    for (Variable* parameter : flow.parameters) {
        parameter->mentioned = true;
        add_local(*parameter);
    }
    each_statement(flow.body, [&](Statement& statement) {
        if (statement.kind == Kind::assign && statement.declares && !scope.variables.contains(statement.text)) {
            Variable& local = story_.variables.emplace_back();
            local.kind = Variable::Kind::temporary;
            local.name = statement.text;
            local.where = statement.where;
            add_local(local);
        }
        if (statement.kind == Kind::give_back && !statement.values.empty()) flow.gives_value = true;
    });
    flow.result.kind = Variable::Kind::result;
    flow.result.name = flow.place.name;
    flow.result.where = flow.where;
}

void Scopes::declare_labels(Flow& flow) {
    Scope& scope = scopes_[&flow];
    Place* gather_above = nullptr;
    unsigned depth_above = 0;
    each_statement(flow.body, [&](Statement& statement) {
        if (statement.kind != Kind::label && statement.kind != Kind::comment) gather_above = nullptr;
        if (statement.kind != Kind::label) return;
        Place& label = story_.labels.emplace_back();
        label.name = statement.text;
        label.flow = &flow;
        statement.place = &label;
        if (statement.depth > 0 && gather_above && statement.depth == depth_above) label.opens = gather_above;
        if (!label.opens) gather_above = statement.depth > 0 && !label.name.empty() ? &label : nullptr;
        depth_above = statement.depth;
        if (label.name.empty()) return;
        if (!scope.places.try_emplace(label.name, &label).second) {
            story_.refuse(statement.where, fmt::format("`{}` is declared twice", label.name));
        }
        if (flow.knot) scopes_[flow.knot].in_stitches.try_emplace(label.name, &label);
    });
}

Place* Scopes::child(Flow& flow, const std::string& name) {
    const Scope& scope = scopes_[&flow];
    Place* found = find_in(scope.places, name);
    return found ? found : find_in(scope.in_stitches, name);
}

Place* Scopes::place(Flow& from, const std::string& path) {
    std::size_t dot = path.find('.');
    const std::string first = path.substr(0, dot);
    Place* found = nullptr;
    for (Flow* flow : {&from, from.knot, &top_}) {
        if (found || !flow) continue;
        // Only a knot or a stitch has parts.
        found = first == flow->place.name ? &flow->place : child(*flow, first);
        if (found && dot != std::string::npos && !found->is_flow) found = nullptr;
    }
    while (found && dot != std::string::npos) {
        const std::size_t start = dot + 1;
        dot = path.find('.', start);
        found = found->is_flow ? child(*found->flow, path.substr(start, dot - start)) : nullptr;
    }
    return found;
}

Variable* Scopes::variable(const Flow& from, const std::string& name) {
    Variable* local = find_in(scopes_[&from].variables, name);
    return local ? local : find_in(globals_, name);
}

const Item* Scopes::item(Where where, const std::string& name) const {
    if (ambiguous_.contains(name)) story_.refuse(where, fmt::format("`{}` is in more than one list", name));
    return find_in(items_, name);
}

int Scopes::list(const std::string& name) const {
    const auto found = lists_.find(name);
    return found == lists_.end() ? Shape::kNoList : found->second;
}

}  // namespace ssf::import::ink
