#include "compiler/tools/import/renpy/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/tools/import/renpy/rows.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;
using Form = Expr::Kind;

// Some forms write an operand twice, which nesting would make exponential.
constexpr std::size_t kLongestCode = 1 << 20;

Value atom(std::string code, Kind kind) { return made(std::move(code), type_of(kind), Binding::atom, {}); }

std::optional<Value> convert_collection(Context& context, const Expr& expr, const Type& hint) {
    Type type = type_of(expr.kind == Form::dict ? Kind::map : expr.kind == Form::set ? Kind::set : Kind::list);
    type.parts.resize(expr.kind == Form::dict ? 2 : 1);
    if (hint.kind == type.kind) type = hint;
    std::vector<Value> items;
    std::unordered_set<std::string> seen;
    bool mixed = type.kind == Kind::list && is_row(*context.story, hint);
    for (const Expr& item : expr.items) {
        Type& part = type.parts[items.size() % type.parts.size()];
        auto value = convert(context, item, part);
        if (!value) return {};
        const auto both = mixed ? std::nullopt : joined(part, value->type);
        if (!both && (type.kind != Kind::list || hint.kind == Kind::list)) return {};
        mixed = !both;
        part = both.value_or(Type{});
        const bool repeats = expr.kind == Form::set && !value->random && !seen.insert(value->code).second;
        if (!repeats) items.push_back(std::move(*value));
    }
    if (mixed) return make_row(context, std::move(items), hint);
    Value whole = made("[", type, Binding::atom, {});
    for (std::size_t at = 0; at < items.size(); ++at) {
        const auto item = coerced(items[at], type.parts[at % type.parts.size()]);
        if (!item) return {};
        if (at > 0) whole.code += at % type.parts.size() == 1 ? ": " : ", ";
        whole = made(std::move(whole.code) += item->code, type, Binding::atom, {&whole, &*item});
    }
    whole.code += ']';
    return whole;
}

// Of a value that is no variable, such as what a func gives.
std::optional<Value> convert_part(Context& context, const Expr& expr) {
    const auto whole =
        expr.kind == Form::index ? convert_filled(context, expr.items[0]) : convert(context, expr.items[0]);
    if (!whole) return {};
    if (expr.kind == Form::attribute || is(*whole, Kind::record)) {
        const Variable* field = expr.kind == Form::index ? row_field(*context.story, whole->type, expr.items[1])
                                                         : find_field(*context.story, whole->type, expr.text);
        if (field == nullptr || field->type.kind == Kind::unknown) return {};
        return made(whole->argument() + '.' + field->name, field->type, Binding::atom, {&*whole});
    }
    const bool map = is(*whole, Kind::map);
    auto key = context.value(expr.items[1], map ? whole->type.parts[0] : type_of(Kind::integer));
    if (!key) return {};
    if (!map && expr.items[1].number().value_or(0) < 0) {
        if (whole->random) return {};
        key->code = "length(" + whole->code + ") - " + key->code.substr(1);
    }
    if (is(*whole, Kind::string) && !key->random) return applied("slice", whole->type, {&*whole, &*key, &*key});
    if (!map && !is(*whole, Kind::list)) return {};
    return made(whole->argument() + '[' + key->code + ']', whole->type.parts.back(), Binding::atom, {&*whole, &*key});
}

std::optional<Value> convert_reference(Context& context, const Expr& expr) {
    const std::string name = global_name(expr);
    // As they are in a released game, played on a desktop.
    for (const char* never : {"config.developer", "main_menu", "_in_replay", "renpy.mobile", "renpy.android",
                              "renpy.ios", "renpy.emscripten"}) {
        if (name == never) return atom("off", Kind::boolean);
    }
    if (is_engine_name(name)) {
        const Expr* setting = context.defined(name);
        if (setting == nullptr) return {};
        if (const auto words = setting->string()) return atom(literal(*words), Kind::string);
        return setting->items.empty() && setting->kind != Form::name ? convert(context, *setting) : std::nullopt;
    }
    // An item is tried the other way first, so that a chain of them is converted once.
    if (expr.kind != Form::index && !name.empty()) {
        if (const auto target = find_target(context, expr)) {
            context.story->read_hollow = context.story->read_hollow || target->root->hollow;
            if (target->type->kind == Kind::none) return atom("none", Kind::none);
            return Value{target->code, *target->type, Binding::atom, target->root->constant, false};
        }
    }
    if (const Character* who = context.character(name); who != nullptr && !who->name.empty()) {
        return atom(who->name, Kind::character);
    }
    return expr.kind == Form::name ? std::nullopt : convert_part(context, expr);
}

// Python cuts an end that is out of range down to size.
std::optional<Value> convert_slice(Context& context, const Expr& expr) {
    const auto whole = convert(context, expr.items[0]);
    if (!whole || whole->random || (!is(*whole, Kind::list) && !is(*whole, Kind::string))) return {};
    const std::string size = "length(" + whole->code + ')';
    std::vector<Value> ends = {atom("0", Kind::integer), atom(size, Kind::integer)};
    for (std::size_t at = 0; at < 2; ++at) {
        const Expr& end = expr.items[at + 1];
        if (end.kind == Form::none) continue;
        const auto value = context.value(end, type_of(Kind::integer));
        if (!value) return {};
        ends[at] = *value;
        ends[at].code = end.number().value_or(0) < 0 ? fmt::format("max({} - {}, 0)", size, value->code.substr(1))
                                                     : fmt::format("min({}, {})", value->code, size);
    }
    ends[1].code += " - 1";
    return applied("slice", whole->type, {&*whole, ends.data(), &ends[1]});
}

std::optional<Value> convert_unary(Context& context, const Expr& expr) {
    if (expr.text == "not") {
        const auto test = context.condition(expr.items[0]);
        return test ? std::optional(negated(*test)) : std::nullopt;
    }
    auto value = convert(context, expr.items[0]);
    if (!value || !is_number(value->type) || expr.text == "~") return {};
    if (expr.text == "+") return value;
    return made('-' + value->argument(), value->type, Binding::sign, {&*value});
}

std::optional<Value> convert_conditional(Context& context, const Expr& expr, const Type& hint) {
    const auto test = context.condition(expr.items[0]);
    auto yes = convert(context, expr.items[1], hint);
    auto no = convert(context, expr.items[2], hint);
    const auto type = test && yes && no ? joined(yes->type, no->type) : std::nullopt;
    if (!type) return {};
    yes = coerced(*yes, *type);
    no = coerced(*no, *type);
    if (!yes || !no) return {};
    return made(
        fmt::format("if {} then {} else {}", operand(*test, Binding::either), operand(*yes, Binding::either), no->code),
        *type, Binding::conditional, {&*test, &*yes, &*no});
}

std::optional<Value> convert_format(Context& context, const Expr& expr) {
    Value whole{"\"", type_of(Kind::string)};
    for (const Expr& item : expr.items) {
        if (item.kind == Form::string) {
            whole.code += escaped(item.text);
            continue;
        }
        const auto value = convert(context, item);
        const auto hole = value ? shown(*value) : std::nullopt;
        if (!hole) return {};
        whole.code += *hole;
        whole.random = whole.random || value->random;
    }
    whole.code += '"';
    return whole;
}

std::optional<Value> convert_form(Context& context, const Expr& expr, const Type& hint) {
    switch (expr.kind) {
        case Form::none:
            return atom("none", Kind::none);
        case Form::boolean:
            return atom(expr.text == "True" ? "on" : "off", Kind::boolean);
        case Form::integer:
            return atom(expr.text, Kind::integer);
        case Form::real:
            return atom(expr.text, Kind::real);
        case Form::string:
            return atom(literal(expr.text), Kind::string);
        case Form::format:
            return convert_format(context, expr);
        case Form::name:
        case Form::attribute:
        case Form::index:
            return convert_reference(context, expr);
        case Form::slice:
            return convert_slice(context, expr);
        case Form::call:
            return convert_call(context, expr);
        case Form::unary:
            return convert_unary(context, expr);
        case Form::binary:
            return convert_binary(context, expr);
        case Form::conditional:
            return convert_conditional(context, expr, hint);
        case Form::list:
        case Form::tuple:
        case Form::set:
        case Form::dict:
            return convert_collection(context, expr, hint);
        case Form::keyword:
        case Form::comprehension:
            break;
    }
    return {};
}

// The value that `{0}`, `{name}` or the next `{}` or `%s` stands for.
const Expr* template_value(std::span<const Expr> values, std::string_view name, std::size_t& next) {
    for (const Expr& value : values) {
        if (value.kind == Form::keyword && value.text == name) return value.items.data();
    }
    const std::size_t place = name.empty()       ? next++
                              : name.size() == 1 ? static_cast<std::size_t>(name[0] - '0')
                                                 : values.size();
    return place < values.size() ? &values[place] : nullptr;
}

}  // namespace

std::optional<Value> convert(Context& context, const Expr& expr, const Type& hint) {
    auto value = convert_form(context, expr, hint);
    if (!value || value->code.size() > kLongestCode || is(*value, Kind::unknown)) return {};
    if (value->random && context.story->function != nullptr) context.story->learn(context.story->function->acts);
    return value;
}

std::optional<Value> convert_filled(Context& context, const Expr& expr) {
    const bool before = std::exchange(context.story->read_hollow, false);
    auto value = convert(context, expr);
    const bool hollow = context.story->read_hollow;
    context.story->read_hollow = before || hollow;
    return value && hollow && is(*value, Kind::list) ? std::nullopt : value;
}

std::optional<Value> convert_for(Context& context, const Expr& expr, Variable& variable) {
    const auto value = convert(context, expr, variable.type);
    if (!value) return {};
    widen(*context.story, variable, value->type);
    return coerced(context, *value, variable);
}

std::optional<Value> convert_sequence(Context& context, const Expr& expr) {
    const Type numbers{Kind::list, {type_of(Kind::integer)}};
    if ((expr.callee() == "range" || expr.callee() == "xrange") && (expr.items.size() == 2 || expr.items.size() == 3)) {
        const auto first =
            expr.items.size() == 2 ? atom("0", Kind::integer) : context.value(expr.items[1], numbers.parts[0]);
        const auto end = context.value(expr.items.back(), numbers.parts[0]);
        if (!first || !end) return {};
        const bool plain = expr.items.back().kind == Form::integer;
        const std::string last =
            plain ? std::to_string(std::stoll(end->code) - 1) : operand(*end, Binding::sum) + " - 1";
        return made(operand(*first, Binding::sum) + ".." + last, numbers, Binding::comparison, {&*first, &*end});
    }
    auto whole = convert(context, expr);
    if (!whole || !is_collection(whole->type)) return {};
    if (is(*whole, Kind::map)) return applied("keys", {Kind::list, {whole->type.parts[0]}}, {&*whole});
    return whole;
}

std::optional<Value> convert_template(Context& context, std::string_view text, std::span<const Expr> values,
                                      bool braces) {
    Expr format{Form::format, "", {{Form::string, "", {}}}};
    std::size_t next = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        const bool doubled = braces ? pair == "{{" || pair == "}}" : pair == "%%";
        if (doubled || text[at] != (braces ? '{' : '%')) {
            format.items.back().text += text[doubled ? at++ : at];
            continue;
        }
        const std::size_t end = braces ? text.find('}', at) : text.find_first_not_of(".0123456789", at + 1);
        if (end == std::string_view::npos) return {};
        const std::string_view inside = text.substr(at + 1, end - at - (braces ? 1 : 0));
        const std::size_t colon = braces ? std::min(inside.find(':'), inside.size()) : 0;
        const Expr* value = template_value(values, inside.substr(0, colon), next);
        if (value == nullptr) return {};
        const std::string spec(inside.substr(braces && colon < inside.size() ? colon + 1 : colon));
        format.items.push_back({Form::call, "", {{Form::name, "format", {}}, *value, {Form::string, spec, {}}}});
        format.items.push_back({Form::string, "", {}});
        at = end;
    }
    return convert_format(context, format);
}

std::optional<Value> Context::value(const Expr& expr) {
    auto found = convert(*this, expr);
    return found && is(*found, Kind::none) ? std::nullopt : found;
}

std::optional<Value> Context::value(const Expr& expr, const Type& wanted) {
    const auto found = convert(*this, expr, wanted);
    return found ? coerced(*found, wanted) : std::nullopt;
}

}  // namespace ssf::import::renpy
