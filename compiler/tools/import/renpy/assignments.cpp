// Python's simple statements: assignments, and calls that change something.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/loops.h"
#include "compiler/tools/import/renpy/rows.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;
using Form = Expr::Kind;

Expr name_of(std::string name) { return {Form::name, std::move(name), {}}; }

bool is_global(const Story& story, const Variable& variable) {
    const auto found = story.variables.find(variable.python);
    return found != story.variables.end() && &found->second == &variable;
}

void note_change(Context& context, const Target& target, bool in_place) {
    Story& story = *context.story;
    story.learn(target.root->assigned);
    Function* function = story.function;
    if (function == nullptr) return;
    if (is_global(story, *target.root)) return story.learn(function->acts);
    if (!in_place && target.variable == target.root) return;
    if (function->owner != nullptr && target.root == function->parameters.data())
        return story.learn(function->changes_self);
    if (story.rehearsing || context.out->source == nullptr) return;
    const auto is_root = [&](const Variable& parameter) { return &parameter == target.root; };
    if (std::ranges::any_of(function->parameters, is_root)) {
        context.lose(*context.out->source, Loss::Weight::story, "a change to an argument, which in SSF is a copy");
    }
}

// Gives `done`, once something has been stored in `place`, or has failed to be.
bool note_filling(Context& context, const Expr& place, bool done) {
    Story& story = *context.story;
    if (!story.rehearsing || (done && !story.read_hollow)) return done;
    const auto target = find_target(context, place);
    if (!target || !is_collection(*target->type)) return done;
    story.unfilled = true;
    if (story.types_final) story.learn(target->root->hollow);
    return done;
}

// `x =`, or `let x =` for a function's first assignment to a local.
std::string left_side(Context& context, const Target& target) {
    Story& story = *context.story;
    Variable& root = *target.root;
    const bool local = story.function != nullptr && story.function->locals.contains(root.python) &&
                       &story.function->locals.at(root.python) == &root;
    if (!local || root.declared || target.variable != &root) return target.code + " = ";
    root.declared = true;
    if (context.out->depth > story.function_depth) story.learn(root.hoisted);
    const bool evident = !is_collection(root.type) && root.type.kind != Kind::real;
    return "let " + root.name + (evident ? "" : ": " + root.type.spelling()) + " = ";
}

std::optional<Value> fitted(Context& context, const Target& target, const Value& value) {
    if (target.variable != nullptr) {
        widen(*context.story, *target.variable, value.type);
        return coerced(context, value, *target.variable);
    }
    widen(*context.story, *target.type, value.type);
    return coerced(value, *target.type);
}

// Python would share the value, so that a change through one name shows through the other.
void warn_of_sharing(Context& context, const Target& target, const Expr& value) {
    if (context.story->rehearsing || context.out->source == nullptr || target.variable != target.root) return;
    if (!is_collection(*target.type) && target.type->kind != Kind::record) return;
    const auto source = find_target(context, value);
    if (!source || !(target.root->changed_in_place || (source->root->changed_in_place && value.kind != Form::index)))
        return;
    context.lose(*context.out->source, Loss::Weight::story,
                 "a second name for a value that changes, which in SSF is a copy");
}

// The call of `renpy.input` at the root of `renpy.input(...).strip() or "Ann"`.
template <class Tree>
Tree* find_input(Tree& expr) {
    if (expr.callee() == "renpy.input") return &expr;
    const bool leads =
        expr.kind == Form::call || expr.kind == Form::attribute || (expr.kind == Form::binary && expr.text == "or");
    if (expr.kind == Form::call && expr.items[0].kind == Form::name && expr.items.size() == 2)
        return find_input(expr.items[1]);
    return leads ? find_input(expr.items[0]) : nullptr;
}

bool assign_input(Context& context, const Expr& place, Expr value) {
    Expr* input = find_input(value);
    const Expr call = *input;
    Variable& typed = global(context, "typed line");
    const bool direct = input == &value && place.kind == Form::name && context.story->function == nullptr;
    const auto target = direct ? find_target(context, place, true) : Target{typed.name, &typed.type, &typed, &typed};
    if (!target || !fitted(context, *target, {"", type_of(Kind::string)})) return false;
    note_change(context, *target, false);
    Output both;
    both.source = context.out->source;
    both.depth = context.out->depth;
    Output* const out = std::exchange(context.out, &both);
    *input = name_of(typed.python);
    const bool done =
        write_input(context, call, target->code) && (direct || write_assignment(context, place, "", value));
    context.out = out;
    const std::size_t depth = std::exchange(out->depth, 0);
    if (done) out->append(both);
    out->depth = depth;
    return done;
}

// xs = [f(x) for x in ys if t]  =>  xs = []; for x in ys { if t { xs += f(x) } }
bool assign_comprehension(Context& context, const Target& target, const Expr& value) {
    const auto over = convert_sequence(context, value.items[2]);
    if (!over) return false;
    const std::string name = context.push_local(value.items[1].text, over->type.parts[0]);
    const bool map = value.text == "dict";
    const auto item = context.value(map ? value.items[0].items[1] : value.items[0]);
    const auto key = map ? context.value(value.items[0].items[0]) : Value{};
    const auto test = value.items.size() > 3 ? context.condition(value.items[3]) : Value{};
    context.pop_local();
    if (!item || !key || !test) return false;
    const Type type = map ? Type{Kind::map, {key->type, item->type}}
                          : Type{value.text == "set" ? Kind::set : Kind::list, {item->type}};
    if (!fitted(context, target, {"[]", type}) || target.type->kind != type.kind) return false;
    if (over->code.starts_with("keys(") && type.kind == Kind::list && !context.story->rehearsing &&
        context.out->source != nullptr) {
        context.lose(*context.out->source, Loss::Weight::story,
                     "a loop over a dict, which in SSF goes in the order of its keys");
    }
    const std::string found = context.story->rehearsing ? "found" : context.story->names.fresh("found");
    Output& out = *context.out;
    out.line(fmt::format("let {}: {} = []", found, target.type->spelling()));
    out.open("for " + name + " in " + over->code);
    const std::string add = found + (map ? '[' + key->code + "] = " : " += ") + item->code;
    out.line(test->code.empty() ? add : "if " + test->code + " { " + add + " }");
    out.close();
    out.line(left_side(context, target) + found);
    return true;
}

// Python counts a negative index from the end.
std::string index_in(const std::string& list, const Expr& index, const std::string& code) {
    const double number = index.number().value_or(0);
    return number < 0 ? fmt::format("length({}) - {:.0f}", list, -number) : code;
}

// x = xs.pop()  =>  x = xs[length(xs) - 1]; xs = remove_at(xs, length(xs) - 1)
std::optional<std::pair<Value, std::string>> read_pop(Context& context, const Expr& call) {
    if (call.kind != Form::call || call.items[0].kind != Form::attribute || call.items[0].text != "pop") return {};
    const auto list = find_target(context, call.items[0].items[0]);
    if (!list || list->root->hollow || list->type->kind != Kind::list || call.items.size() > 2) return {};
    std::string index = "length(" + list->code + ") - 1";
    if (call.items.size() == 2) {
        const auto given = context.value(call.items[1], type_of(Kind::integer));
        if (!given || given->random) return {};
        index = index_in(list->code, call.items[1], given->code);
    }
    note_change(context, *list, true);
    return std::pair(Value{list->code + '[' + index + ']', list->type->parts[0]},
                     fmt::format("{0} = remove_at({0}, {1})", list->code, index));
}

bool assign_plainly(Context& context, const Expr& place, const Expr& value) {
    Story& story = *context.story;
    const auto target = find_target(context, place, true);
    if (!target) return false;
    story.blame = {};
    note_change(context, *target, false);
    if (target->variable != target->root) story.learn(target->root->changed_in_place);
    if (value.kind == Form::comprehension) return assign_comprehension(context, *target, value);
    const auto pop = read_pop(context, value);
    auto converted = pop ? pop->first : convert(context, value, *target->type);
    if (!converted) {
        const auto action = invoke(context, value);
        if (!action || action->function == nullptr || is(action->value, Kind::unknown)) return false;
        if (action->function->changes_self && action->self != nullptr) return false;
        if (story.function != nullptr && action->function->acts) story.learn(story.function->acts);
        converted = action->value;
    }
    converted = fitted(context, *target, *converted);
    if (!converted) return false;
    warn_of_sharing(context, *target, value);
    context.out->line(left_side(context, *target) + converted->code);
    if (pop) context.out->line(pop->second);
    return true;
}

bool uses_any(const Expr& value, std::span<const Expr> places) {
    if (value.kind == Form::call) return true;
    const auto same = [&](const Expr& place) {
        return place.dotted().empty() || global_name(place) == global_name(value);
    };
    return std::ranges::any_of(places, same) ||
           std::ranges::any_of(value.items, [&](const Expr& item) { return uses_any(item, places); });
}

// a, b = 1, 2  =>  a = 1; b = 2, where no value depends on an earlier target.
bool assign_several(Context& context, const Expr& places, const Expr& values) {
    if (!values.dotted().empty()) return assign_several(context, places, unpacked(values, places.items.size()));
    if (values.kind != Form::tuple || values.items.size() != places.items.size()) return false;
    for (std::size_t at = 0; at < values.items.size(); ++at) {
        const auto value = convert(context, values.items[at]);
        const auto target = find_target(context, places.items[at], true);
        if (!value || !target || (at > 0 && uses_any(values.items[at], std::span(places.items).first(at))) ||
            !fitted(context, *target, *value))
            return false;
    }
    for (std::size_t at = 0; at < values.items.size(); ++at)
        assign_plainly(context, places.items[at], values.items[at]);
    return true;
}

std::optional<std::string> changed_by(Context& context, const Target& self, const std::string& method,
                                      std::span<const Expr> given) {
    Type& type = *self.type;
    const std::string& code = self.code;
    const bool list = type.kind == Kind::list;
    if (given.empty()) {
        if (method == "clear") return code + " = []";
        if (!list || (method != "sort" && method != "reverse" && method != "shuffle")) return {};
        return fmt::format("{0} = {1}({0})", code, method == "shuffle" ? "shuffled" : method);
    }
    const bool whole = method == "extend" || method == "update";
    auto value = convert(context, given.back(), whole ? type : type.parts[0]);
    if (!value || given.size() != (method == "insert" ? 2U : 1U)) return {};
    const bool adds = whole || method == "append" || method == "add";
    if (adds || method == "insert") widen(*context.story, whole ? type : type.parts[0], value->type);
    value = coerced(*value, whole ? type : type.parts[0]);
    if (!value) return {};
    if (adds) return code + " += " + value->code;
    if (method == "remove" || method == "discard" || (method == "pop" && !list)) return code + " -= " + value->code;
    const auto index = method == "insert" && list ? context.value(given[0], type_of(Kind::integer)) : std::nullopt;
    if (!index) return {};
    return fmt::format("{0} = insert({0}, {1}, {2})", code, index_in(code, given[0], index->code), value->code);
}

bool write_change(Context& context, const Expr& place, const std::string& method, std::span<const Expr> given) {
    const auto self = find_target(context, place);
    if (!self || !is_collection(*self->type) || self->random) return false;
    context.story->read_hollow = false;
    const auto code = changed_by(context, *self, method, given);
    if (!note_filling(context, place, code.has_value()) || !code) return false;
    note_change(context, *self, true);
    context.story->learn(self->root->changed_in_place);
    if (method == "shuffle" && context.story->function != nullptr) context.story->learn(context.story->function->acts);
    context.out->line(*code);
    return true;
}

bool write_invocation(Context& context, const Invocation& invocation) {
    Story& story = *context.story;
    const Function* function = invocation.function;
    if (function == nullptr) return false;
    const bool runs = function->acts || is(invocation.value, Kind::unknown);
    if (story.function != nullptr && (function->acts || (runs && story.settled))) story.learn(story.function->acts);
    if (function->changes_self && invocation.self != nullptr) {
        const auto self = find_target(context, *invocation.self);
        if (!self || self->random) return false;
        note_change(context, *self, true);
        story.learn(self->root->changed_in_place);
        context.out->line(self->code + " = " + invocation.value.code);
    } else if (runs) {
        context.out->line(invocation.statement);
    } else {
        context.out->comment("This changes nothing: " + invocation.value.code);
    }
    return true;
}

}  // namespace

bool write_assignment(Context& context, const Expr& place, const std::string& sign, const Expr& value) {
    if (place.kind == Form::tuple) return sign.empty() && assign_several(context, place, value);
    if (sign.empty()) {
        if (value.callee() == "renpy.display_menu") return assign_from_menu(context, place, value);
        if (find_input(value) != nullptr) return assign_input(context, place, value);
        context.story->read_hollow = false;
        return note_filling(context, place, assign_plainly(context, place, value));
    }
    const auto target = find_target(context, place);
    if (!target || target->random) return false;
    if (is_collection(*target->type) && sign != "-")
        return write_change(context, place, sign == "+" || sign == "|" ? "extend" : "", {&value, 1});
    note_change(context, *target, false);
    if (target->variable != target->root) context.story->learn(target->root->changed_in_place);
    const auto whole = convert(context, {Form::binary, sign, {place, value}});
    const auto result = whole ? fitted(context, *target, *whole) : std::nullopt;
    if (!result) return false;
    const auto right = sign == "+" || sign == "-" || sign == "*" ? context.value(value, *target->type) : std::nullopt;
    context.out->line(right ? fmt::format("{} {}= {}", target->code, sign, right->code)
                            : target->code + " = " + result->code);
    return true;
}

bool write_expression(Context& context, const Expr& expr) {
    if (expr.kind != Form::call) return false;
    const std::string name = expr.callee();
    if ((name == "renpy.random.shuffle" || name == "random.shuffle") && expr.items.size() == 2) {
        return write_change(context, expr.items[1], "shuffle", {});
    }
    if (name == "renpy.input") return context.assign(name_of("typed line"), expr);
    if (write_engine_call(context, expr)) return true;
    if (const auto invocation = invoke(context, expr)) return write_invocation(context, *invocation);
    if (const auto pop = read_pop(context, expr)) {
        context.out->line(pop->second);
        return true;
    }
    const Expr& called = expr.items[0];
    return called.kind == Form::attribute &&
           write_change(context, called.items[0], called.text, std::span(expr.items).subspan(1));
}

bool Context::assign(const Expr& target, const Expr& value) { return write_assignment(*this, target, "", value); }

bool Context::python(std::string_view statement) {
    Cursor in(statement);
    if (in.keyword("del")) {
        const auto item = parse_python(in.rest());
        if (!item || item->kind != Form::index) return false;
        return write_expression(*this, {Form::call, "", {{Form::attribute, "pop", {item->items[0]}}, item->items[1]}});
    }
    const auto assignment = read_assignment(statement);
    if (!assignment) {
        const auto expr = parse_python(statement);
        return expr && write_expression(*this, *expr);
    }
    const auto& targets = assignment->targets;
    if (targets.size() == 1) return write_assignment(*this, targets[0], assignment->sign, assignment->value);
    return assign_several(*this, {Form::tuple, "", targets},
                          {Form::tuple, "", std::vector(targets.size(), assignment->value)});
}

}  // namespace ssf::import::renpy
