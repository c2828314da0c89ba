// Calls of Python's and Ren'Py's own functions, and of the methods of strings and collections.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/player.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;
using Form = Expr::Kind;
using Values = std::vector<Value>;

Value drawn(Value value) {
    value.random = true;
    value.constant = false;
    return value;
}

Value as_list(Value value) {
    if (is(value, Kind::map)) return applied("keys", {Kind::list, {value.type.parts[0]}}, {&value});
    if (is(value, Kind::set)) return applied("sort", {Kind::list, value.type.parts}, {&value});
    return value;
}

std::optional<Value> of_chance(std::string_view name, const Values& given) {
    const Type integer = type_of(Kind::integer);
    const Type real = type_of(Kind::real);
    const Value fraction = drawn(made("random(0, 999999) / 1000000.0", real, Binding::product, {}));
    if (name == "random" && given.empty()) return fraction;
    if (given.empty() || given.size() > 2) return {};
    const Value& first = given[0];
    const Value& last = given.back();
    if (name == "choice" && given.size() == 1 && is(first, Kind::list)) {
        return drawn(applied("pick", first.type.parts[0], {&first}));
    }
    if (name == "sample" && is(first, Kind::list) && is(last, Kind::integer)) {
        const std::string code = fmt::format("slice(shuffled({}), 0, {} - 1)", first.code, operand(last, Binding::sum));
        return drawn({code, first.type});
    }
    if (name == "uniform" && given.size() == 2 && is_number(first.type) && is_number(last.type) && !first.random) {
        return drawn({fmt::format("{0} + ({1} - {0}) * {2}", first.argument(), last.argument(), fraction.code), real,
                      Binding::sum});
    }
    if (!is(first, Kind::integer) || !is(last, Kind::integer)) return {};
    if (name == "randint" && given.size() == 2) return drawn(applied("random", integer, {&first, &last}));
    if (name != "randrange") return {};
    return drawn({fmt::format("random({}, {} - 1)", given.size() == 2 ? first.code : "0", operand(last, Binding::sum)),
                  integer});
}

std::optional<Value> of_number(Context& context, std::string_view name, const Value& value) {
    const Type integer = type_of(Kind::integer);
    const Type real = type_of(Kind::real);
    if (name == "abs") return applied(name, value.type, {&value});
    if (name == "sqrt") return applied("sqrt", real, {&value});
    if (name == "float") return made(operand(value, Binding::product) + " * 1.0", real, Binding::product, {&value});
    if (name != "int" && name != "round" && name != "floor" && name != "ceil") return {};
    if (is(value, Kind::integer)) return value;
    if (name != "round") return applied(name, integer, {&value});
    const std::string rounded =
        support(context, "round_even",
                "// As in Python, a half goes to the even number.\n"
                "func {}(x: float) -> int = if x - floor(x) == 0.5 then 2 * round(x / 2) else round(x)");
    return applied(rounded, integer, {&value});
}

std::optional<Value> of_collection(Context& context, std::string_view name, const Value& value) {
    if (name == "set" && is(value, Kind::set)) return value;
    const Value list = as_list(value);
    const Type& item = list.type.parts[0];
    if (name == "list" || name == "tuple") return list;
    if (name == "set" && !is_collection(item)) {
        const std::string code = fmt::format(
            "func {{}}(items: list<{0}>) -> set<{0}> {{\n    let all: set<{0}> = []\n"
            "    for item in items {{ all += item }}\n    return all\n}}",
            item.spelling());
        return applied(support(context, "set_of_" + item.spelling(), code), {Kind::set, {item}}, {&list});
    }
    if (name == "sorted" || name == "reversed")
        return applied(name == "sorted" ? "sort" : "reverse", list.type, {&list});
    if (name == "sum" && is_number(item)) return applied(name, item, {&list});
    if (name == "min") return Value{"sort(" + list.code + ")[0]", item, Binding::atom, false, list.random};
    if (name == "max") return Value{"reverse(sort(" + list.code + "))[0]", item, Binding::atom, false, list.random};
    if (item.kind != Kind::boolean || (name != "any" && name != "all")) return {};
    const Value test =
        made((name == "any" ? "on in " : "off in ") + operand(list, Binding::sum), item, Binding::comparison, {&list});
    return name == "any" ? test : negated(test);
}

std::optional<Value> of_one(Context& context, std::string_view name, const Value& value) {
    const Type integer = type_of(Kind::integer);
    if (name == "_" || name == "__" || name == "copy" || name == "deepcopy") return value;
    if (name == "bool") return truth(value);
    if (name == "str" || name == "unicode") {
        const auto hole = shown(value);
        if (!hole || is(value, Kind::string)) return hole ? std::optional(value) : std::nullopt;
        return Value{'"' + *hole + '"', type_of(Kind::string), Binding::atom, false, value.random};
    }
    if (name == "len" && (is_collection(value.type) || is(value, Kind::string)))
        return applied("length", integer, {&value});
    if (name == "int" && is(value, Kind::string)) return applied(name, integer, {&value});
    if (name == "int" && is(value, Kind::boolean)) return coerced(value, integer);
    if (is_number(value.type)) return of_number(context, name, value);
    return is_collection(value.type) ? of_collection(context, name, value) : std::nullopt;
}

// `format(x, "02d")` and `format(x, ".1f")`.
std::optional<Value> with_format(Context& context, const Value& value, std::string_view quoted) {
    const std::string_view spec = quoted.substr(1, quoted.size() - 2);
    if (spec.empty() || spec == "s") return value;
    if (!is_number(value.type)) return {};
    auto whole = of_number(context, "int", value);
    if (spec == "d") return whole;
    if (!whole || spec.size() != 3 || spec[1] < '0' || spec[1] > '9') return {};
    const Value digits = made(std::string(1, spec[1]), whole->type, Binding::atom, {});
    if (spec[0] == '.' && spec[2] == 'f') return applied("fixed", type_of(Kind::string), {&value, &digits});
    if (spec[0] != '0' || spec[2] != 'd') return {};
    const std::string padded = support(context, "zero_padded",
                                       "func {}(n: int, width: int) -> string {\n"
                                       "    let digits = \"${abs(n)}\"\n"
                                       "    let sign = if n < 0 then \"-\" else \"\"\n"
                                       "    while length(sign + digits) < width { digits = \"0\" + digits }\n"
                                       "    return sign + digits\n"
                                       "}");
    return applied(padded, type_of(Kind::string), {&*whole, &digits});
}

std::optional<Value> builtin(Context& context, std::string_view name, const Values& given) {
    if (name == "format" && given.size() == 2 && given[1].code.starts_with('"') && given[1].constant)
        return with_format(context, given[0], given[1].code);
    if (name == "renpy.variant" && given.size() == 1 && given[0].code.starts_with('"')) {
        const bool desktop = given[0].code == "\"pc\"" || given[0].code == "\"large\"";
        return made(desktop ? "on" : "off", type_of(Kind::boolean), Binding::atom, {});
    }
    // These may have been imported by name.
    for (const std::string_view module : {"math.", "copy."}) {
        if (name.starts_with(module)) name.remove_prefix(module.size());
    }
    for (const std::string_view prefix : {"renpy.random.", "random."}) {
        if (name.starts_with(prefix)) return of_chance(name.substr(prefix.size()), given);
    }
    if (given.empty()) {
        if (name == "dict") return made("[]", {Kind::map, {{}, {}}}, Binding::atom, {});
        if (name != "set" && name != "list") return {};
        return made("[]", {name == "set" ? Kind::set : Kind::list, {{}}}, Binding::atom, {});
    }
    if (given.size() == 1) return of_one(context, name, given[0]);
    if (name != "min" && name != "max" && !(name == "pow" && given.size() == 2)) return {};
    Value all = given[0];
    for (std::size_t at = 1; at < given.size(); ++at) {
        if (!is_number(all.type) || !is_number(given[at].type)) return {};
        all = made(all.code + ", " + given[at].code, type_of(std::max(all.type.kind, given[at].type.kind)),
                   Binding::atom, {&all, &given[at]});
    }
    return applied(name, all.type, {&all});
}

std::optional<Value> string_method(std::string_view name, const Value& self, const Values& given) {
    const Type& string = self.type;
    if (given.empty()) {
        if (name == "strip" || name == "lower" || name == "upper")
            return applied(name == "strip" ? "trim" : name, string, {&self});
        const Value small = applied("lower", string, {&self});
        return name == "capitalize" ? std::optional(applied(name, string, {&small})) : std::nullopt;
    }
    const Value& first = given[0];
    if (name == "join" && is(first, Kind::list)) return applied(name, string, {&first, &self});
    if (!is(first, Kind::string) || !is(given.back(), Kind::string)) return {};
    if (name == "replace" && given.size() == 2) return applied(name, string, {&self, &first, &given[1]});
    if (given.size() != 1) return {};
    if (name == "split") return applied(name, {Kind::list, {string}}, {&self, &first});
    Value place = applied("index_of", type_of(Kind::integer), {&self, &first});
    if (name == "find" || name == "index") return place;
    if (name == "startswith") return made(place.code + " == 0", type_of(Kind::boolean), Binding::comparison, {&place});
    if (name != "endswith" || place.random) return {};
    return made(fmt::format("slice({0}, max(length({0}) - length({1}), 0), length({0}) - 1) == {2}", self.code,
                            first.code, operand(first, Binding::sum)),
                type_of(Kind::boolean), Binding::comparison, {&place});
}

std::optional<Value> collection_method(std::string_view name, const Value& self, const Values& given) {
    if (given.empty()) {
        if (name == "copy") return self;
        if (!is(self, Kind::map) || (name != "keys" && name != "values")) return {};
        return applied(name, {Kind::list, {self.type.parts[name == "keys" ? 0 : 1]}}, {&self});
    }
    const auto key = coerced(given[0], self.type.parts[0]);
    if (!key) return {};
    if (name == "index" && is(self, Kind::list)) return applied("index_of", type_of(Kind::integer), {&self, &*key});
    if (name != "get" || !is(self, Kind::map) || key->random || self.random) return {};
    const Value item = made(self.argument() + '[' + key->code + ']', self.type.parts[1], Binding::atom, {&self, &*key});
    if (given.size() == 1) return item;
    const auto other = coerced(given[1], item.type);
    if (!other) return {};
    return made(fmt::format("if {} in {} then {} else {}", operand(*key, Binding::sum), self.argument(), item.code,
                            other->code),
                item.type, Binding::conditional, {&item, &*other});
}

bool is_module(std::string_view name) {
    return name.starts_with("renpy.") || name.starts_with("random.") || name.starts_with("math.") ||
           name.starts_with("copy.");
}

}  // namespace

std::optional<Value> convert_call(Context& context, const Expr& call) {
    Story& story = *context.story;
    const Expr& called = call.items[0];
    const std::string name = global_name(called);
    const bool is_method = called.kind == Form::attribute && !is_module(name) && name != called.text;
    if (const auto text = is_method ? called.items[0].string() : std::nullopt; text && called.text == "format") {
        return convert_template(context, *text, std::span(call.items).subspan(1), true);
    }
    if ((name == "defaultdict" || name == "collections.defaultdict") && call.items.size() == 2 &&
        call.items[1].text == "int") {
        return made("[]", {Kind::map, {{}, type_of(Kind::integer)}}, Binding::atom, {});
    }
    if (const auto row = name == "achievement.has" ? achievement_in(context, call) : std::nullopt) {
        return Value{"achieved(" + *row + ')', type_of(Kind::boolean)};
    }
    if (name == "set" && call.items.size() == 2 && call.items[1].kind == Form::list) {
        return convert(context, {Form::set, "", call.items[1].items});
    }
    if (name == "dict" && call.items.size() > 1) {
        Expr pairs{Form::dict, "", {}};
        for (const Expr& argument : std::span(call.items).subspan(1)) {
            if (argument.kind != Form::keyword || argument.text.starts_with('*')) return {};
            pairs.items.push_back({Form::string, argument.text, {}});
            pairs.items.push_back(argument.items[0]);
        }
        return convert(context, pairs);
    }
    const auto self = is_method ? convert(context, called.items[0]) : std::nullopt;
    if (is_method && !self) return {};
    if (is_method ? is(*self, Kind::record) : story.functions.contains(name) || story.classes.contains(name)) {
        const auto invocation = invoke(context, call);
        if (!invocation) return {};
        // Only a statement can run an action.
        const Function* function = invocation->function;
        if (function == nullptr) return invocation->value;
        if (function->acts || (function->changes_self && invocation->self != nullptr) ||
            is(invocation->value, Kind::unknown)) {
            story.blame = {function->line, "the result of `" + function->python + "`, inside an expression"};
            return {};
        }
        return invocation->value;
    }
    Values given;
    for (const Expr& argument : std::span(call.items).subspan(1)) {
        const bool named = argument.kind == Form::keyword && argument.text == "seq";
        auto value = name.ends_with("random.choice") ? convert_filled(context, named ? argument.items[0] : argument)
                                                     : convert(context, argument);
        if (!value) return {};
        given.push_back(std::move(*value));
    }
    if (!is_method) return builtin(context, name, given);
    if (is(*self, Kind::string)) return string_method(called.text, *self, given);
    return is_collection(self->type) ? collection_method(called.text, *self, given) : std::nullopt;
}

}  // namespace ssf::import::renpy
