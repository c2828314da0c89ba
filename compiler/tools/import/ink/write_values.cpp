// Expressions and strings.

#include <algorithm>

#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {
namespace {

using Binding = Code::Binding;
using Form = Expression::Kind;
using Kind = Statement::Kind;

Code infix(const Code& left, const std::string& sign, const Code& right, Types type, Binding binding) {
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    const std::string first = bound(left, binding == Binding::comparison ? tighter : binding);
    return {fmt::format("{} {} {}", first, sign, bound(right, tighter)), type, binding};
}

Code negated(Writer& to, const Code& code) {
    if (code.type == kInt) return {bound(code, Binding::sum) + " == 0", kBool, Binding::comparison};
    return {"not " + atom(converted(to, code, kBool)), kBool, Binding::negation};
}

bool is_list_literal(const Code& code) {
    return code.type == kList && code.text.starts_with('[') && code.binding == Binding::atom;
}

Code list_binary(Writer& to, const std::string& sign, Code left, const Code& right) {
    const auto call = [&](const char* name, const Code& first, const Code& second, Types type) {
        return Code{fmt::format("{}({}, {})", to.use(name), first.text, second.text), type};
    };
    const bool is_one_item = is_list_literal(right) && right.text != "[]" && right.text.find(',') == std::string::npos;
    if (is_list_literal(left)) left.text = fmt::format("{}({})", to.use("ink_list"), left.text);
    if (right.type != kList) {
        Code step = converted(to, right, kInt);
        if (sign == "-") step.text = '-' + atom(step);
        return call("ink_shift", left, step, kList);
    }
    if (sign == "?" && is_one_item) {
        return infix({right.text.substr(1, right.text.size() - 2)}, "in", left, kBool, Binding::comparison);
    }
    if (sign == "?") return call("ink_has", left, right, kBool);
    if (sign == "^") return call("ink_common", left, right, kList);
    if (sign == ">" || sign == ">=") return call(sign == ">" ? "ink_above" : "ink_no_lower", left, right, kBool);
    if (sign == "<" || sign == "<=") return call(sign == "<" ? "ink_above" : "ink_no_lower", right, left, kBool);
    if (sign == "==" || sign == "!=") return infix(left, sign, right, kBool, Binding::comparison);
    if (sign != "+" && sign != "-") to.story.refuse(to.where, fmt::format("`{}` cannot be used on lists", sign));
    return infix(left, sign, right, kList, Binding::sum);
}

bool may_be_either(const Expression& value, Types one, Types other) {
    return (value.shape.types & (one | other)) == (one | other);
}

Code binary_of(Writer& to, const Expression& value) {
    const Expression& left = value.operands[0];
    const Expression& right = value.operands[1];
    if (value.text == "/" && may_be_either(value, kInt, kFloat)) {
        to.lose("mixed types: this divides floats, where ink would drop the fraction of two ints");
    }
    const bool joins = value.text == "+" && type_of(value.shape) == kString;
    if (joins && (may_be_either(left, kBool, kInt) || may_be_either(right, kBool, kInt)))
        to.lose("mixed types: a bool prints as a number here");
    std::vector<Code> sides = values_of(to, value.operands);
    return binary(to, value.text, std::move(sides[0]), std::move(sides[1]));
}

Code list_literal(const Expression& list) {
    std::string text;
    for (const Item* item : list.items) text += (text.empty() ? "ListItem." : ", ListItem.") + item->spelt;
    return {'[' + text + ']', kList, Binding::atom, true};
}

bool may_return_nothing(const Block& body) {
    const auto always_returns = [](const Statement& one) {
        if (one.kind == Kind::give_back) return !one.values.empty();
        const bool is_total = one.kind == Kind::conditional
                                  ? one.branches.back().conditions.empty()
                                  : one.kind == Kind::sequence && one.order != Statement::Order::once;
        return is_total && std::ranges::none_of(one.branches, may_return_nothing, &Branch::body);
    };
    return std::ranges::none_of(body, always_returns);
}

std::string printed(Writer& to, const Expression& value) {
    if (may_be_either(value, kBool, kInt)) to.lose("mixed types: a bool prints as a number here");
    if (value.function && value.function->gives_value && may_return_nothing(value.function->body)) {
        to.lose(fmt::format("`{}` may end with no result: it then prints a zero of its type", value.text));
    }
    if (type_of(value.shape) == kFloat && value.kind != Form::decimal) {
        to.story.lose(to.where, "a float that is printed: it may show more digits than in ink", Loss::Weight::looks);
    }
    const Code code = value_of(to, value);
    if (value.kind == Form::unary && type_of(value.operands[0].shape) == kList)
        return hole(to, converted(to, code, kInt));
    // A literal in a hole would be shown with its markup.
    if (value.kind == Form::string && code.text.starts_with('"')) return code.text.substr(1, code.text.size() - 2);
    return hole(to, code);
}

std::string branches_of(Writer& to, const Statement& piece) {
    const auto words = [&](const Branch& branch) { return '"' + inside_of_string(to, branch.body) + '"'; };
    if (piece.kind == Kind::conditional) {
        const Branch& first = piece.branches[0];
        if (first.conditions.empty()) return inside_of_string(to, first.body);
        const std::string test = bound(value_as(to, first.conditions[0], kBool), Binding::either);
        const std::string otherwise = piece.branches.size() > 1 ? words(piece.branches[1]) : "\"\"";
        return fmt::format("${{if {} then {}{}}}", test, words(first), otherwise == "\"\"" ? "" : " else " + otherwise);
    }
    if (piece.shuffled) to.draw();
    std::string parts;
    for (const Branch& branch : piece.branches) parts += (parts.empty() ? "" : ", ") + words(branch);
    const char* order = piece.shuffled ? "shuffle" : piece.order == Statement::Order::cycle ? "cycle" : "sequence";
    return fmt::format("${{{}({})}}", order, parts);
}

}  // namespace

Code binary(Writer& to, const std::string& sign, Code left, Code right) {
    if (sign == "!?") return negated(to, binary(to, "?", std::move(left), std::move(right)));
    if (sign == "and" || sign == "or") {
        return infix(converted(to, left, kBool), sign, converted(to, right, kBool), kBool,
                     sign == "or" ? Binding::either : Binding::both);
    }
    const bool is_sum = sign == "+" || sign == "-";
    if (left.type == kList && (right.type == kList || (is_sum && right.type <= kInt)))
        return list_binary(to, sign, left, right);
    const bool is_equality = sign == "==" || sign == "!=";
    Types type = std::max(left.type, right.type);
    if (type == kList) type = std::min(left.type, right.type) == kString ? kString : kInt;
    if (type < kInt && !(is_equality && type == kBool)) type = kInt;
    const bool fits = type == kTarget   ? is_equality
                      : type == kString ? is_equality || sign == "+" || sign == "?"
                                        : sign != "?" && sign != "^";
    if (!fits) {
        to.lose(fmt::format("`{}` on a {}, which is an error in ink: it gives false or 0", sign, type_name(type)));
        return zero_of(sign.find_first_of("+-*/%^") == std::string::npos ? kBool : kInt);
    }
    // An int serves as a float already.
    for (Code* side : {&left, &right})
        *side = converted(to, *side, type == kFloat && side->type != kFloat ? kInt : type);
    if (sign == "?") return infix(right, "in", left, kBool, Binding::comparison);
    if (is_sum) return infix(left, sign, right, type, Binding::sum);
    if (sign == "*" || sign == "/" || sign == "%") return infix(left, sign, right, type, Binding::product);
    return infix(left, sign, right, kBool, Binding::comparison);
}

Code value_of(Writer& to, const Expression& value) {
    const Types type = type_of(value.shape);
    switch (value.kind) {
        case Form::variable:
            return {name_of(to, *value.variable), type, Binding::atom,
                    value.variable->kind == Variable::Kind::constant};
        case Form::count:
            return count_of(to, *value.place);
        case Form::list:
            return list_literal(value);
        case Form::string:
            return string_of(to, value.pieces);
        case Form::target:
            return {value.place->entry.empty() ? action_of(to, *value.place) : value.place->entry, kTarget,
                    Binding::atom, true};
        case Form::binary:
            return binary_of(to, value);
        case Form::call: {
            Code result = call_of(to, value, true);
            return acts(value) ? held(to, std::move(result), "result") : result;
        }
        case Form::unary: {
            const Code operand = value_of(to, value.operands[0]);
            if (value.text == "not") return negated(to, operand);
            const Code number = converted(to, operand, operand.type == kFloat ? kFloat : kInt);
            return {'-' + atom(number), number.type, Binding::sign, number.is_fixed};
        }
        case Form::integer:
        case Form::decimal:
        case Form::boolean:
        case Form::name:
            break;
    }
    return {value.text, type, Binding::atom, true};
}

Code value_as(Writer& to, const Expression& value, Types type) { return converted(to, value_of(to, value), type); }

// Ink works out every operand, from left to right.
std::vector<Code> values_of(Writer& to, const std::vector<Expression>& values) {
    std::size_t last_acting = 0;
    for (std::size_t at = 0; at < values.size(); ++at) last_acting = acts(values[at]) ? at : last_acting;
    std::vector<Code> codes;
    for (const Expression& value : values) {
        Code code = value_of(to, value);
        codes.push_back(codes.size() < last_acting ? held(to, std::move(code)) : std::move(code));
    }
    return codes;
}

std::string inside_of_string(Writer& to, const Block& pieces) {
    std::string inside;
    for (const Statement& piece : pieces) {
        inside += piece.kind == Kind::text    ? escaped(piece.text)
                  : piece.kind == Kind::value ? printed(to, piece.values[0])
                                              : branches_of(to, piece);
    }
    return inside;
}

Code string_of(Writer& to, const Block& pieces) {
    if (std::ranges::all_of(pieces, is_plain)) {
        const bool is_fixed =
            std::ranges::all_of(pieces, [](const Statement& piece) { return piece.kind == Kind::text; });
        return {'"' + inside_of_string(to, pieces) + '"', kString, Binding::atom, is_fixed};
    }
    to.line("{}", to.use("ink_begin_string"));
    ++to.open_strings;
    write_block(to, pieces, nullptr);
    --to.open_strings;
    return held(to, {to.use("ink_end_string") + "()", kString}, "words");
}

}  // namespace ssf::import::ink
