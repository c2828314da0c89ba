#include "compiler/tools/import/renpy/types.h"

#include <fmt/core.h>

#include <algorithm>

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;

// A line such as `x = [x]` would otherwise deepen a type for ever.
constexpr std::size_t kDeepestType = 6;

bool is_open(const Type& type) { return type.kind == Kind::unknown || type.kind == Kind::none; }

std::size_t depth_of(const Type& type) {
    std::size_t depth = 0;
    for (const Type& part : type.parts) depth = std::max(depth, depth_of(part));
    return depth + 1;
}

bool is_digits(std::string_view code) { return code.find_first_not_of("-0123456789") == std::string_view::npos; }

Value from_bool(const Value& test, std::string_view yes, std::string_view no, const Type& type) {
    if (test.code == "on" || test.code == "off") {
        return made(std::string(test.code == "on" ? yes : no), type, Binding::atom, {});
    }
    return made(fmt::format("if {} then {} else {}", operand(test, Binding::either), yes, no), type,
                Binding::conditional, {&test});
}

}  // namespace

bool operator==(const Type& a, const Type& b) { return a.kind == b.kind && a.parts == b.parts && a.record == b.record; }

std::string Type::spelling() const {
    switch (kind) {
        case Kind::none:
        case Kind::boolean:
            return "bool";
        case Kind::integer:
            return "int";
        case Kind::real:
            return "float";
        case Kind::unknown:
        case Kind::string:
            return "string";
        case Kind::character:
            return "character";
        case Kind::list:
            return "list<" + parts[0].spelling() + '>';
        case Kind::set:
            return "set<" + parts[0].spelling() + '>';
        case Kind::map:
            return "map<" + parts[0].spelling() + ", " + parts[1].spelling() + '>';
        case Kind::record:
            break;
    }
    return record;
}

std::string Value::argument() const { return operand(*this, Binding::atom); }

bool is_number(const Type& type) { return type.kind == Kind::integer || type.kind == Kind::real; }

bool is_collection(const Type& type) { return !type.parts.empty(); }

bool is_known(const Type& type) { return !is_open(type) && std::ranges::all_of(type.parts, is_known); }

std::optional<Type> joined(const Type& a, const Type& b) {
    if (is_open(a) || is_open(b)) return a.kind < b.kind ? b : a;
    if (a.kind <= Kind::real && b.kind <= Kind::real) return a.kind < b.kind ? b : a;
    if (a.kind != b.kind || a.record != b.record) return {};
    Type both = a;
    for (std::size_t at = 0; at < a.parts.size(); ++at) {
        const auto part = joined(a.parts[at], b.parts[at]);
        if (!part) return {};
        both.parts[at] = *part;
    }
    return both;
}

void widen(Story& story, Type& type, const Type& other) {
    if (!story.rehearsing || depth_of(other) > kDeepestType) return;
    const auto both = joined(type, other);
    if (!both || *both == type) return;
    // In place, since a caller may be pointing at a part.
    if (type.kind != both->kind) type = *both;
    for (std::size_t at = 0; at < type.parts.size(); ++at) widen(story, type.parts[at], both->parts[at]);
    story.changed = true;
}

void widen(Story& story, Variable& variable, const Type& other) {
    if (!story.rehearsing) return;
    const auto [least, most] = std::minmax(variable.type.kind, other.kind);
    if (most == Kind::string && least >= Kind::boolean && least < Kind::string) {
        if (least != Kind::boolean) story.learn(variable.mixed);
        story.changed = story.changed || variable.type.kind != Kind::string;
        variable.type = type_of(Kind::string);
    }
    widen(story, variable.type, other);
    // True, False and None are three values.
    if (variable.tested && variable.type.kind == Kind::boolean) widen(story, variable.type, type_of(Kind::integer));
}

void settle(Story& story, Type& type) {
    if (type.kind == Kind::none) widen(story, type, type_of(Kind::boolean));
    for (Type& part : type.parts) {
        if (part.kind == Kind::unknown) widen(story, part, type_of(Kind::string));
        settle(story, part);
    }
}

std::string zero(const Type& type) {
    if (is_collection(type)) return "[]";
    if (type.kind == Kind::record) return type.record + "()";
    if (is_number(type)) return type.kind == Kind::real ? "0.0" : "0";
    return type.kind == Kind::boolean || type.kind == Kind::none ? "off" : "\"\"";
}

std::string none_for(Context& context, const Variable& variable) {
    if (variable.type.kind == Kind::character) {
        // SSF has no empty character, so any will do.
        for (const auto& [name, who] : context.story->characters) {
            if (!who.name.empty()) return who.name;
        }
    }
    if (!variable.tested || !is_number(variable.type)) return zero(variable.type);
    return support(context, "no_number", "// What a number holds where the game had None.\nconst {} = -999999999");
}

std::optional<Value> coerced(Value value, const Type& wanted) {
    if (value.type == wanted && !is(value, Kind::none)) return value;
    if (wanted.kind == Kind::unknown || is(value, Kind::unknown)) return {};
    if (is(value, Kind::none)) {
        if (wanted.kind == Kind::character) return {};
        return made(zero(wanted), wanted, Binding::atom, {});
    }
    if (is(value, Kind::boolean) && is_number(wanted)) return from_bool(value, "1", "0", wanted);
    if (is(value, Kind::boolean) && wanted.kind == Kind::string) return from_bool(value, "\"True\"", "\"\"", wanted);
    const bool to_real = is(value, Kind::integer) && wanted.kind == Kind::real;
    const bool empty = value.code == "[]" && is_collection(wanted);
    const bool unsettled = value.type.kind == wanted.kind && !is_known(value.type) && joined(value.type, wanted);
    if (!to_real && !empty && !unsettled) return {};
    if (to_real && is_digits(value.code)) value.code += ".0";
    value.type = wanted;
    return value;
}

std::optional<Value> coerced(Context& context, Value value, const Variable& variable) {
    if (is(value, Kind::none) && is_number(variable.type)) {
        return made(none_for(context, variable), variable.type, Binding::atom, {});
    }
    if (variable.mixed && is_number(value.type)) {
        return made(is_digits(value.code) ? '"' + value.code + '"' : "\"${" + value.code + "}\"", variable.type,
                    Binding::atom, {&value});
    }
    return coerced(std::move(value), variable.type);
}

std::optional<Value> truth(const Value& value) {
    const Type boolean = type_of(Kind::boolean);
    if (is(value, Kind::boolean)) return value;
    if (is(value, Kind::none)) return made("off", boolean, Binding::atom, {});
    if (is(value, Kind::unknown) || is(value, Kind::character)) return {};
    if (is_collection(value.type))
        return made("length(" + value.code + ") > 0", boolean, Binding::comparison, {&value});
    return made(operand(value, Binding::sum) + " != " + zero(value.type), boolean, Binding::comparison, {&value});
}

std::string operand(const Value& value, Binding least) {
    return value.binding < least ? '(' + value.code + ')' : value.code;
}

Value made(std::string code, Type type, Binding binding, std::initializer_list<const Value*> from) {
    Value value{std::move(code), std::move(type), binding, true, false};
    for (const Value* part : from) {
        value.constant = value.constant && part->constant;
        value.random = value.random || part->random;
    }
    return value;
}

Value applied(std::string_view func, Type type, std::initializer_list<const Value*> arguments) {
    std::string code = std::string(func) + '(';
    for (const Value* argument : arguments) code.append(code.ends_with('(') ? "" : ", ").append(argument->code);
    Value value = made(code + ')', std::move(type), Binding::atom, arguments);
    value.constant = false;
    return value;
}

Value negated(const Value& test) {
    return made("not " + operand(test, Binding::sum), test.type, Binding::negation, {&test});
}

std::optional<std::string> shown(const Value& value) {
    if (is(value, Kind::boolean)) return "${" + from_bool(value, "\"True\"", "\"False\"", value.type).code + '}';
    if (!is(value, Kind::string) && !is_number(value.type)) return {};
    return "${" + value.code + '}';
}

}  // namespace ssf::import::renpy
