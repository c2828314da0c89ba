// Python's binary operators, and its rules of truth.

#include <fmt/core.h>

#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;
using Form = Expr::Kind;

Binding tighter(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

Value infix(const Value& left, std::string_view sign, const Value& right, Type type, Binding binding) {
    const Binding least = binding == Binding::comparison ? Binding::sum : binding;
    return made(fmt::format("{} {} {}", operand(left, least), sign, operand(right, tighter(binding))), std::move(type),
                binding, {&left, &right});
}

Value compared(const Value& left, std::string_view sign, const Value& right) {
    return infix(left, sign, right, type_of(Kind::boolean), Binding::comparison);
}

Value logical(const Value& left, std::string_view sign, const Value& right) {
    return infix(left, sign, right, left.type, sign == "and" ? Binding::both : Binding::either);
}

Value plain(std::string code, const Type& type) { return made(std::move(code), type, Binding::atom, {}); }

Variable* variable_of(Context& context, const Expr& expr) {
    const auto target = expr.dotted().empty() ? std::nullopt : find_target(context, expr);
    return target ? target->variable : nullptr;
}

std::optional<Value> test_for_none(Context& context, const Expr& expr, bool equal) {
    Story& story = *context.story;
    Variable* variable = variable_of(context, expr);
    if (variable != nullptr && story.rehearsing) {
        story.learn(variable->tested);
        widen(story, *variable, type_of(Kind::none));
    }
    const auto value = convert(context, expr);
    if (!value || is(*value, Kind::character)) return {};
    if (variable == nullptr && value->type.kind < Kind::string) return {};
    const std::string none = variable != nullptr ? none_for(context, *variable) : zero(value->type);
    return compared(*value, equal ? "==" : "!=", plain(none, value->type));
}

std::optional<Value> comparison(Context& context, const Expr& expr, std::string_view sign) {
    const bool equality = sign == "==" || sign == "!=";
    if (equality && expr.items[1].kind == Form::none) return test_for_none(context, expr.items[0], sign == "==");
    auto left = convert(context, expr.items[0]);
    auto right = left ? convert(context, expr.items[1], left->type) : std::nullopt;
    if (!left || !right) return {};
    if (equality && is(*left, Kind::boolean) && expr.items[1].kind == Form::boolean) {
        return (right->code == "on") == (sign == "==") ? *left : negated(*left);
    }
    if (is_number(left->type) && is_number(right->type)) return compared(*left, sign, *right);
    if (const Variable* variable = variable_of(context, expr.items[0]); variable != nullptr && equality) {
        if (const auto alike = coerced(context, *right, *variable)) right = alike;
    }
    const auto type = joined(left->type, right->type);
    if (!type || (!equality && !is_number(*type))) return {};
    left = coerced(*left, *type);
    right = coerced(*right, *type);
    return left && right ? std::optional(compared(*left, sign, *right)) : std::nullopt;
}

std::optional<Value> membership(Context& context, const Expr& expr) {
    const bool range = expr.items[1].callee() == "range";
    const auto whole = range ? convert_sequence(context, expr.items[1]) : convert(context, expr.items[1]);
    auto item = convert(context, expr.items[0]);
    if (!whole || !item || (!is_collection(whole->type) && !is(*whole, Kind::string))) return {};
    item = coerced(*item, is_collection(whole->type) ? whole->type.parts[0] : whole->type);
    if (!item) return {};
    Value all = *whole;
    if (range) all.binding = Binding::atom;
    const Value test = compared(*item, "in", all);
    return expr.text == "in" ? test : negated(test);
}

// `a or b` is one of the two, and not only a bool.
std::optional<Value> either(Context& context, const Expr& expr) {
    auto left = convert(context, expr.items[0]);
    auto right = convert(context, expr.items[1]);
    const auto type = left && right ? joined(left->type, right->type) : std::nullopt;
    if (!type) return {};
    const auto test = truth(*left);
    left = coerced(*left, *type);
    right = coerced(*right, *type);
    if (!test || !left || !right) return {};
    if (type->kind == Kind::boolean) return logical(*left, expr.text, *right);
    if (left->random) return {};
    if (expr.text == "and") std::swap(left, right);
    return made(fmt::format("if {} then {} else {}", operand(*test, Binding::either), operand(*left, Binding::either),
                            right->code),
                *type, Binding::conditional, {&*left, &*right});
}

Value quotient(const Value& left, const Value& right, const Expr& divisor) {
    const Type real = type_of(Kind::real);
    if (is(left, Kind::real) || is(right, Kind::real)) return infix(left, "/", right, real, Binding::product);
    if (divisor.kind == Form::integer) return infix(left, "/", plain(right.code + ".0", real), real, Binding::product);
    return infix(infix(left, "*", plain("1.0", real), real, Binding::product), "/", right, real, Binding::product);
}

std::optional<Value> arithmetic(Context& context, const Expr& expr, const Value& left, const Value& right) {
    const Type type = type_of(std::max(left.type.kind, right.type.kind));
    const std::string& sign = expr.text;
    if (sign == "+" || sign == "-") return infix(left, sign, right, type, Binding::sum);
    if (sign == "*") return infix(left, sign, right, type, Binding::product);
    if (sign == "**") return applied("pow", type, {&left, &right});
    if (sign == "/" || sign == "//") {
        const Value exact = quotient(left, right, expr.items[1]);
        return sign == "/" ? exact : applied("floor", type_of(Kind::integer), {&exact});
    }
    if (sign != "%") return {};
    if (type.kind == Kind::real) {
        const std::string rest =
            support(context, "float_modulo", "func {}(a: float, b: float) -> float = a - b * floor(a / b)");
        return applied(rest, type, {&left, &right});
    }
    const std::string modulo = support(context, "modulo",
                                       "// As in Python, the result has the sign of `b`.\n"
                                       "func {}(a: int, b: int) -> int = (a % b + b) % b");
    return applied(modulo, type, {&left, &right});
}

std::optional<Value> combination(Context& context, const Expr& expr) {
    if (const auto text = expr.items[0].string(); text && expr.text == "%") {
        const Expr& values = expr.items[1];
        return convert_template(context, *text, values.kind == Form::tuple ? values.items : std::span(&values, 1),
                                false);
    }
    auto left = convert(context, expr.items[0]);
    auto right = left ? convert(context, expr.items[1], left->type) : std::nullopt;
    if (!left || !right) return {};
    if (is(*left, Kind::boolean) && is(*right, Kind::boolean) && (expr.text == "&" || expr.text == "|")) {
        return logical(*left, expr.text == "&" ? "and" : "or", *right);
    }
    for (auto* side : {&left, &right}) {
        if (is(**side, Kind::boolean)) *side = coerced(**side, type_of(Kind::integer));
    }
    if (is_number(left->type) && is_number(right->type)) return arithmetic(context, expr, *left, *right);
    const auto type = joined(left->type, right->type);
    if (!type || left->type.kind != right->type.kind) return {};
    const bool joins = expr.text == "+" && (type->kind == Kind::string || type->kind == Kind::list);
    const bool of_sets = (expr.text == "|" || expr.text == "-") && type->kind == Kind::set;
    if (!joins && !of_sets) return {};
    return infix(*left, expr.text == "-" ? "-" : "+", *right, *type, Binding::sum);
}

}  // namespace

std::optional<Value> convert_binary(Context& context, const Expr& expr) {
    const std::string& sign = expr.text;
    if (sign == "and" || sign == "or") return either(context, expr);
    if (sign == "in" || sign == "not in") return membership(context, expr);
    if (sign == "is" || sign == "is not") return comparison(context, expr, sign == "is" ? "==" : "!=");
    if (sign.ends_with('=') || sign == "<" || sign == ">") return comparison(context, expr, sign);
    return combination(context, expr);
}

std::optional<Value> Context::condition(const Expr& expr) {
    if (expr.kind == Form::binary && (expr.text == "and" || expr.text == "or")) {
        const auto left = condition(expr.items[0]);
        const auto right = condition(expr.items[1]);
        return left && right ? std::optional(logical(*left, expr.text, *right)) : std::nullopt;
    }
    const auto found = convert(*this, expr);
    auto test = found ? truth(*found) : std::nullopt;
    const Variable* variable = test ? variable_of(*this, expr) : nullptr;
    if (variable == nullptr || !(variable->mixed || (variable->tested && is_number(variable->type)))) return test;
    const std::string other = variable->mixed ? "\"0\"" : none_for(*this, *variable);
    return logical(*test, "and", compared(*found, "!=", plain(other, found->type)));
}

}  // namespace ssf::import::renpy
