#include <algorithm>

#include "compiler/parse/characters.h"
#include "compiler/tools/import/ink/parser.h"

namespace ssf::import::ink {
namespace {

using Form = Expression::Kind;
using Maybe = std::optional<Expression>;

constexpr unsigned kLongestChain = 150;

struct Operator {
    std::string_view written, meant;
    int binding;
};

// Ink binds `-` tighter than `+`, and `/` tighter than `*`; `and` is no tighter than `or`.
constexpr Operator kOperators[] = {
    {"&&", "and", 1}, {"||", "or", 1},    {"and", "and", 1}, {"or", "or", 1}, {"==", "==", 2}, {">=", ">=", 2},
    {"<=", "<=", 2},  {"<", "<", 2},      {">", ">", 2},     {"!=", "!=", 2}, {"?", "?", 3},   {"has", "?", 3},
    {"!?", "!?", 3},  {"hasnt", "!?", 3}, {"^", "^", 3},     {"+", "+", 4},   {"-", "-", 5},   {"*", "*", 6},
    {"/", "/", 7},    {"%", "%", 8},      {"mod", "%", 8},
};

const Operator* take_operator(Parser& in) {
    for (const Operator& one : kOperators) {
        const bool is_word = one.written[0] >= 'a' && one.written[0] <= 'z';
        if (is_word ? in.take_word(one.written) : in.take(one.written)) return &one;
    }
    return nullptr;
}

Maybe try_number(Parser& in) {
    const std::size_t start = in.at();
    while (parsing::is_digit(in.peek())) in.skip(1);
    if (in.at() == start) return std::nullopt;
    const std::size_t digits = in.at() - start;
    if (in.peek() != '.') {
        if (digits > 15) return std::nullopt;
        return expression_of(Form::integer, std::to_string(std::stoll(std::string(in.since(start)))));
    }
    in.skip(1);
    while (parsing::is_digit(in.peek())) in.skip(1);
    std::string number(in.since(start));
    if (digits > 38) return std::nullopt;
    return expression_of(Form::decimal, number.ends_with('.') ? number + '0' : number);
}

// After the `(`.
std::optional<std::vector<Expression>> try_arguments(Parser& in) {
    std::vector<Expression> arguments;
    if (in.take(")")) return arguments;
    do {
        Maybe argument = try_expression(in);
        if (!argument) return std::nullopt;
        arguments.push_back(std::move(*argument));
    } while (in.take(","));
    if (!in.take(")")) return std::nullopt;
    return arguments;
}

// `(a)` is left as a name, which may prove to be a list's item.
Maybe try_brackets(Parser& in) {
    auto inside = try_arguments(in);
    if (!inside) return std::nullopt;
    if (inside->size() == 1) return std::move(inside->front());
    if (!std::ranges::all_of(*inside, [](const Expression& one) { return one.kind == Form::name; }))
        return std::nullopt;
    return expression_of(Form::list, "", std::move(*inside));
}

Maybe try_operand(Parser& in) {
    const Cursor::Deeper deeper(in);
    in.skip_blanks();
    if (in.take("->")) {
        std::string path = in.take_path();
        return path.empty() ? Maybe() : expression_of(Form::target, std::move(path));
    }
    if (const bool minus = in.take("-"); minus || in.take("!") || in.take_word("not")) {
        Maybe operand = try_operand(in);
        if (!operand) return std::nullopt;
        std::vector<Expression> operands;
        operands.push_back(std::move(*operand));
        return expression_of(Form::unary, minus ? "-" : "not", std::move(operands));
    }
    if (in.take("(")) return try_brackets(in);
    if (in.take("\"")) {
        Expression string = expression_of(Form::string, "");
        string.pieces = take_text(in, Within::string);
        return in.take("\"") ? Maybe(std::move(string)) : std::nullopt;
    }
    std::string name = in.take_path();
    if (name.empty()) return try_number(in);
    if (name == "true" || name == "false") return expression_of(Form::boolean, name == "true" ? "on" : "off");
    if (!in.take("(")) return expression_of(Form::name, std::move(name));
    auto arguments = try_arguments(in);
    return arguments ? expression_of(Form::call, std::move(name), std::move(*arguments)) : Maybe();
}

Maybe try_chain(Parser& in, int looser) {
    Maybe left = try_operand(in);
    while (left) {
        const std::size_t start = in.at();
        const Operator* found = take_operator(in);
        if (!found || found->binding <= looser) {
            in.back_to(start);
            break;
        }
        Maybe right = try_chain(in, found->binding);
        if (!right) return std::nullopt;
        std::vector<Expression> operands;
        operands.push_back(std::move(*left));
        operands.push_back(std::move(*right));
        left = expression_of(Form::binary, std::string(found->meant), std::move(operands));
        if (left->depth > kLongestChain) in.refuse("this expression is too long");
    }
    return left;
}

}  // namespace

Expression expression_of(Form kind, std::string text, std::vector<Expression> operands) {
    Expression made;
    made.kind = kind;
    made.text = std::move(text);
    made.operands = std::move(operands);
    for (const Expression& operand : made.operands) made.depth = std::max(made.depth, operand.depth + 1);
    return made;
}

Maybe try_expression(Parser& in) { return try_chain(in, 0); }

Expression expect_expression(Parser& in) {
    Maybe found = try_expression(in);
    if (!found) in.refuse("a value is missing or unfinished here");
    return std::move(*found);
}

std::vector<Expression> take_arguments(Parser& in) {
    if (!in.take("(")) return {};
    auto arguments = try_arguments(in);
    if (!arguments) in.refuse("these arguments are unfinished");
    return std::move(*arguments);
}

}  // namespace ssf::import::ink
