#include "compiler/tools/import/ink/effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;
using Visit = std::function<void(const Expression&, Where)>;
using Callers = std::map<const Flow*, std::vector<Flow*>>;

constexpr std::pair<std::string_view, std::size_t> kBuiltins[] = {
    {"CHOICE_COUNT", 0}, {"TURNS", 0},      {"TURNS_SINCE", 1}, {"READ_COUNT", 1}, {"RANDOM", 2},   {"SEED_RANDOM", 1},
    {"MIN", 2},          {"MAX", 2},        {"POW", 2},         {"FLOOR", 1},      {"CEILING", 1},  {"INT", 1},
    {"FLOAT", 1},        {"LIST_VALUE", 1}, {"LIST_COUNT", 1},  {"LIST_MIN", 1},   {"LIST_MAX", 1}, {"LIST_ALL", 1},
    {"LIST_INVERT", 1},  {"LIST_RANGE", 3}, {"LIST_RANDOM", 1},
};

void each_value(const Expression& value, Where where, const Visit& visit) {
    visit(value, where);
    for (const Expression& operand : value.operands) each_value(operand, where, visit);
    ink::each_value(value.pieces, visit);
}

void spread(Story& story, Callers& callers, bool Flow::*effect) {
    std::vector<const Flow*> pending;
    for (const Flow& flow : story.flows) {
        if (flow.*effect) pending.push_back(&flow);
    }
    while (!pending.empty()) {
        const Flow* callee = pending.back();
        pending.pop_back();
        for (Flow* caller : callers[callee]) {
            if (!std::exchange(caller->*effect, true)) pending.push_back(caller);
        }
    }
}

void find_own_effects(Story& story, Flow& function) {
    bool acting = function.is_external || !function.gives_value || function.place.counted || function.place.timed ||
                  std::ranges::any_of(function.parameters, &Variable::by_reference);
    each_statement(function.body, [&](const Statement& statement) {
        const Kind kind = statement.kind;
        function.prints = function.prints || kind == Kind::text || kind == Kind::value || kind == Kind::glue;
        story.functions_glue = story.functions_glue || kind == Kind::glue;
        acting = acting || kind == Kind::tag || kind == Kind::sequence || kind == Kind::label ||
                 (kind == Kind::assign && !statement.variable->flow);
        each_expression(statement, [&](const Expression& value) { acting = acting || acts(value); });
    });
    function.acts = acting || function.prints;
}

// A `ref` is copied in and back, which shows only if the function reaches the variable some other way.
void check_references(Story& story, Callers& callers) {
    std::map<const Variable*, std::vector<const Flow*>> users;
    for (const Flow& flow : story.flows) {
        if (!flow.is_function) {
            for (const Variable* parameter : flow.parameters) {
                if (parameter->by_reference) story.lose(flow.where, "a knot's `ref` parameter: it is passed by value");
            }
            continue;
        }
        each_value(flow.body, [&](const Expression& value, Where) { users[value.variable].push_back(&flow); });
        each_statement(flow.body, [&](const Statement& statement) { users[statement.variable].push_back(&flow); });
    }
    std::map<const Variable*, std::set<const Flow*>> reaching;
    const auto reaches = [&](const Flow* function, const Variable* global) {
        std::set<const Flow*>& found = reaching[global];
        for (std::vector<const Flow*>& pending = users[global]; !pending.empty();) {
            const Flow* user = pending.back();
            pending.pop_back();
            if (found.insert(user).second) pending.insert(pending.end(), callers[user].begin(), callers[user].end());
        }
        return found.contains(function);
    };
    for (const Flow& flow : story.flows) {
        each_value(flow.body, [&](const Expression& call, Where where) {
            std::set<const Variable*> passed;
            for (std::size_t at = 0; call.function && at < call.operands.size(); ++at) {
                if (!call.function->parameters[at]->by_reference) continue;
                const Variable* given = call.operands[at].variable;
                if (passed.insert(given).second && (given->flow || !reaches(call.function, given))) continue;
                story.lose(where,
                           fmt::format("`ref` to `{}`, which the function also reaches by another name", given->name));
            }
        });
    }
}

}  // namespace

std::optional<std::size_t> arguments_of_builtin(std::string_view name) {
    for (const auto& [builtin, count] : kBuiltins) {
        if (builtin == name) return count;
    }
    return std::nullopt;
}

void each_value(const Block& block, const Visit& visit) {
    each_statement(block, [&](const Statement& statement) {
        each_expression(statement, [&](const Expression& value) { each_value(value, statement.where, visit); });
        each_value(statement.pieces, visit);
        for (const Branch& branch : statement.branches) each_value(branch.shown, visit);
    });
}

void find_effects(Story& story) {
    Callers callers;
    for (Flow& flow : story.flows) {
        if (!flow.is_function) continue;
        find_own_effects(story, flow);
        each_value(flow.body, [&](const Expression& value, Where) {
            if (value.function) callers[value.function].push_back(&flow);
        });
    }
    spread(story, callers, &Flow::prints);
    spread(story, callers, &Flow::acts);
    check_references(story, callers);
}

bool acts(const Expression& value) {
    const bool draws = value.kind == Expression::Kind::call && (value.text == "RANDOM" || value.text == "LIST_RANDOM");
    return draws || (value.function && value.function->acts) || std::ranges::any_of(value.operands, acts) ||
           !std::ranges::all_of(value.pieces, is_plain);
}

bool prints(const Expression& value) {
    return (value.function && value.function->prints) || std::ranges::any_of(value.operands, prints);
}

bool is_plain(const Statement& piece) {
    if (piece.kind == Kind::text) return true;
    if (piece.kind == Kind::value) return !acts(piece.values[0]);
    if (piece.kind != Kind::conditional || !piece.values.empty() || piece.branches.size() > 2) return false;
    return std::ranges::all_of(piece.branches, [](const Branch& branch) {
        return std::ranges::none_of(branch.conditions, acts) && std::ranges::all_of(branch.body, is_plain);
    });
}

}  // namespace ssf::import::ink
