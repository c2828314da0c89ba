#include "compiler/tools/import/renpy/look/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/value/markup.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

double bounded(double value) { return std::isnan(value) ? 0 : std::clamp(value, -1e6, 1e6); }

Expr integer_expr(double value) { return {Kind::integer, fmt::format("{}", std::lround(bounded(value))), {}}; }

Expr calculated(Expr expr) {
    const std::string& sign = expr.text;
    if (expr.kind == Kind::call && expr.items.size() == 2) {
        const std::string name = expr.callee();
        const std::optional<double> given = expr.items[1].number();
        if (given && is_among(name, "int absolute gui.scale")) return integer_expr(std::trunc(*given));
        if (given && name == "float") return real_expr(*given);
    }
    if (expr.kind == Kind::call && expr.callee() == "gui.preference" && expr.items.size() == 3) return expr.items[2];
    if (expr.kind != Kind::unary && expr.kind != Kind::binary) return expr;
    const Expr &left = expr.items.front(), &right = expr.items.back();
    if (sign == "+" && expr.kind == Kind::binary && left.kind == Kind::string && right.kind == Kind::string)
        return {Kind::string, left.text + right.text, {}};
    const std::optional<double> a = expr.kind == Kind::unary ? 0 : left.number(), b = right.number();
    if (!a || !b || !is_among(sign, "+ - * / //") || (sign[0] == '/' && *b == 0)) return expr;
    double value = sign == "+" ? *a + *b : sign == "-" ? *a - *b : sign == "*" ? *a * *b : *a / *b;
    if (sign == "//") value = std::floor(value);
    const bool whole = left.kind == Kind::integer && right.kind == Kind::integer && sign != "/";
    return whole ? integer_expr(value) : real_expr(value);
}

// `names` is how many more may be looked up, as definitions can go round in a circle.
Expr fold(const Context& context, const Expr& expr, const Bindings& bindings, int& names) {
    if (const std::string name = expr.dotted(); !name.empty()) {
        if (const auto bound = bindings.find(name); bound != bindings.end()) return bound->second;
        const Expr* value = context.defined(name.starts_with("store.") ? name.substr(6) : name);
        return value != nullptr && --names > 0 ? fold(context, *value, {}, names) : expr;
    }
    Expr result{expr.kind, expr.text, {}};
    for (const Expr& item : expr.items) {
        const bool is_callee = expr.kind == Kind::call && result.items.empty();
        result.items.push_back(is_callee ? item : fold(context, item, bindings, names));
    }
    return calculated(std::move(result));
}

std::size_t weight_of(const Expr& expr) {
    std::size_t weight = sizeof(Expr) + expr.text.size();
    for (const Expr& item : expr.items) weight += weight_of(item);
    return weight;
}

std::size_t find_word(std::string_view word, std::string_view words, char end) {
    for (std::size_t at = 0; !word.empty() && (at = words.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t after = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (after == words.size() ? ' ' : words[after]) == end) return after;
    }
    return std::string_view::npos;
}

}  // namespace

Expr folded(const Context& context, const Expr& expr, const Bindings& bindings) {
    // A value that is put into itself, as by a transform that uses itself, would grow without end.
    constexpr std::size_t kHeaviest = 50'000;
    int names = 32;
    Expr value = fold(context, expr, bindings, names);
    return weight_of(value) > kHeaviest ? Expr{Kind::comprehension, {}, {}} : value;
}

Expr folded(const Context& context, std::string_view source, const Bindings& bindings) {
    const std::optional<Expr> expr = parse_python(source);
    return expr ? folded(context, *expr, bindings) : Expr{};
}

Expr substituted(const Expr& expr, const Bindings& bindings) {
    if (expr.kind == Kind::name && bindings.contains(expr.text)) return bindings.at(expr.text);
    Expr result{expr.kind, expr.text, {}};
    for (const Expr& item : expr.items) result.items.push_back(substituted(item, bindings));
    return result;
}

bool varies(Context& context, const Expr& expr) {
    if (expr.dotted().empty())
        return std::ranges::any_of(expr.items, [&](const Expr& item) { return varies(context, item); });
    const std::optional<Value> value = context.value(expr);
    return value && !value->constant;
}

Expr setting(const Context& context, std::string_view name) {
    const Expr* value = context.defined(name);
    return value != nullptr ? folded(context, *value) : Expr{};
}

double number_or(const Expr* expr, double otherwise) {
    return expr != nullptr ? bounded(expr->number().value_or(otherwise)) : otherwise;
}

std::optional<std::string> string_of(const Expr* expr) { return expr != nullptr ? expr->string() : std::nullopt; }

bool is_true(const Expr* expr) {
    return expr != nullptr && (expr->kind == Kind::boolean ? expr->text == "True" : number_or(expr, 0) != 0);
}

std::optional<std::string> color_of(const Expr* expr) {
    if (expr == nullptr) return {};
    if (expr->callee() == "Color") return color_of(expr->argument(0, "color"));
    if (expr->kind == Kind::tuple && (expr->items.size() == 3 || expr->items.size() == 4)) {
        std::string color = "#";
        for (const Expr& part : expr->items) {
            if (part.kind != Kind::integer) return {};
            color += fmt::format("{:02x}", std::lround(std::clamp(number_or(&part, 0), 0.0, 255.0)));
        }
        return color;
    }
    std::string color = expr->string().value_or("");
    if (!color.starts_with('#')) color.insert(0, "#");
    return is_color(color) ? std::optional(color) : std::nullopt;
}

Expr real_expr(double value) { return {Kind::real, fmt::format("{:.8f}", bounded(value)), {}}; }

std::string decimal(double value) {
    std::string digits = fmt::format("{:.4f}", bounded(value));
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
    return digits == "-0" ? "0" : digits;
}

long milliseconds(double seconds) { return std::lround(std::max(bounded(seconds), 0.0) * 1000); }

bool is_among(std::string_view word, std::string_view words) {
    return word.find(' ') == std::string_view::npos && find_word(word, words, ' ') != std::string_view::npos;
}

std::string_view value_in(std::string_view word, std::string_view pairs) {
    const std::size_t equals = find_word(word, pairs, '=');
    if (equals == std::string_view::npos) return {};
    pairs.remove_prefix(equals + 1);
    return pairs.substr(0, pairs.find(' '));
}

}  // namespace ssf::import::renpy::looks
