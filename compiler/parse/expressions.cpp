#include <fmt/core.h>

#include <charconv>

#include "compiler/base/digits.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/parse.h"
#include "compiler/parse/strings.h"
#include "compiler/parse/tree_builder.h"

namespace ssf::parsing {
namespace {

static_assert(static_cast<int>(ast::BinaryOp::remainder) - static_cast<int>(ast::BinaryOp::equal) ==
              Grammar::PERCENT - Grammar::EQUAL);

ast::BinaryOp binary_op(std::uint32_t type) {
    if (type == Grammar::OR) return ast::BinaryOp::logical_or;
    if (type == Grammar::AND) return ast::BinaryOp::logical_and;
    return static_cast<ast::BinaryOp>(type - Grammar::EQUAL + static_cast<std::uint32_t>(ast::BinaryOp::equal));
}

std::unique_ptr<ast::Expr> on_heap(ast::Expr expr) { return std::make_unique<ast::Expr>(std::move(expr)); }

ast::Expr joined(Span whole, std::uint32_t op, std::unique_ptr<ast::Expr> left, std::unique_ptr<ast::Expr> right) {
    if (op == Grammar::IN) return {whole, ast::Contains{std::move(left), std::move(right)}};
    if (op == Grammar::RANGE) return {whole, ast::Range{std::move(left), std::move(right)}};
    return {whole, ast::Binary{binary_op(op), std::move(left), std::move(right)}};
}

}  // namespace

Span TreeBuilder::span(const Context& context) const {
    const Lexeme& first = lexeme_of(context.start);
    return {&source_, first.begin,
            context.stop != nullptr ? std::max(first.begin, lexeme_of(context.stop).end) : first.end};
}

ast::Name TreeBuilder::name(const Lexeme& word) {
    const Span written = span(word);
    if (is_ascii(written.text())) return {written.text(), written};
    std::string normal = normalized(written.text());
    return {normal == written.text() ? written.text() : file_.cooked.emplace_back(std::move(normal)), written};
}

ast::Path TreeBuilder::path(const antlr4::Token* first, const antlr4::Token* second) {
    return second != nullptr ? ast::Path{name(first), name(second)} : ast::Path{{}, name(first)};
}

ast::Expr TreeBuilder::value(const Grammar::ExpressionContext* context, const Context& owner) {
    return context != nullptr ? expression(*context) : ast::Expr{span(lexeme_of(owner.start)), ast::Invalid{}};
}

// A chain of operators makes a tree as deep as it is long.
bool TreeBuilder::count_operator(const antlr4::Token* op) {
    if (++operators_ == kMostOperators + 1) {
        diagnostics_.error(Kind{"expression-too-long"}, span(lexeme_of(op)),
                           fmt::format("this expression has more than {} operators", kMostOperators),
                           "work out a part of it first, with `let`");
    }
    return operators_ <= kMostOperators;
}

template <class Chain>
ast::Expr TreeBuilder::chain(const Chain& context) {
    ast::Expr left = term(*context.terms[0]);
    for (std::size_t at = 0; at < context.ops.size(); ++at) {
        if (!count_operator(context.ops[at])) return {span(context), ast::Invalid{}};
        const Span whole{&source_, lexeme_of(context.start).begin, span(*context.terms[at + 1]).end};
        auto first = on_heap(std::move(left));
        left = joined(whole, lexeme_of(context.ops[at]).type, std::move(first), on_heap(term(*context.terms[at + 1])));
    }
    return left;
}

ast::Expr TreeBuilder::expression(const Grammar::ExpressionContext& context) {
    if (open_expressions_++ == 0) operators_ = 0;
    ast::Expr made = context.condition == nullptr
                         ? chain(context)
                         : ast::Expr{span(context), ast::Conditional{on_heap(expression(*context.condition)),
                                                                     on_heap(expression(*context.ifTrue)),
                                                                     on_heap(expression(*context.ifFalse))}};
    --open_expressions_;
    return made;
}

ast::Expr TreeBuilder::term(const Grammar::ConjunctionContext& context) { return chain(context); }
ast::Expr TreeBuilder::term(const Grammar::RangeContext& context) { return chain(context); }
ast::Expr TreeBuilder::term(const Grammar::SumContext& context) { return chain(context); }
ast::Expr TreeBuilder::term(const Grammar::ProductContext& context) { return chain(context); }

ast::Expr TreeBuilder::term(const Grammar::NegationContext& context) {
    return prefixed(ast::UnaryOp::logical_not, context.ops, chain(*context.term));
}

ast::Expr TreeBuilder::term(const Grammar::UnaryContext& context) {
    return prefixed(ast::UnaryOp::negate, context.ops, atom(*context.term));
}

ast::Expr TreeBuilder::prefixed(ast::UnaryOp op, const std::vector<antlr4::Token*>& ops, ast::Expr operand) {
    for (auto sign = ops.rbegin(); sign != ops.rend(); ++sign) {
        const Span whole{&source_, lexeme_of(*sign).begin, operand.span.end};
        if (!count_operator(*sign)) return {whole, ast::Invalid{}};
        operand = {whole, ast::Unary{op, on_heap(std::move(operand))}};
    }
    return operand;
}

ast::Expr TreeBuilder::atom(const Grammar::AtomContext& context) {
    if (context.asString != nullptr) return string(*context.asString);
    if (context.asReference != nullptr)
        return suffixed(reference(*context.asReference, context.suffixes.empty()), context.suffixes);
    if (context.asList != nullptr) return suffixed(list(*context.asList), context.suffixes);
    if (context.number != nullptr) return number(span(context), lexeme_of(context.number));
    ast::Expr inner = expression(*context.grouped);
    if (!context.suffixes.empty()) {
        ast::Expr whole = suffixed(std::move(inner), context.suffixes);
        whole.span = span(context);
        return whole;
    }
    // A string's span starts at its quote; that of a calculation takes in its ( ).
    if (std::holds_alternative<ast::Binary>(inner.node) || std::holds_alternative<ast::Conditional>(inner.node)) {
        inner.span = span(context);
    }
    return inner;
}

ast::Expr TreeBuilder::suffixed(ast::Expr object, const std::vector<Grammar::SuffixContext*>& suffixes) {
    if (suffixes.empty()) return object;
    if (open_expressions_++ == 0) operators_ = 0;
    for (const auto* one : suffixes) {
        const Span whole{&source_, object.span.begin, span(*one).end};
        auto inner = on_heap(std::move(object));
        if (!count_operator(one->start)) {
            object = {whole, ast::Invalid{}};
        } else if (one->index != nullptr) {
            object = {whole, ast::Index{std::move(inner), on_heap(expression(*one->index))}};
        } else {
            object = {whole, ast::Member{std::move(inner), std::make_unique<ast::Name>(name(one->field))}};
        }
    }
    --open_expressions_;
    return object;
}

ast::Expr TreeBuilder::list(const Grammar::ListLiteralContext& context) {
    ast::List made{{}, !context.items.empty() && context.items[0]->second != nullptr};
    // Items stand side by side, so each has the operators that were left for the list.
    const std::size_t before = open_expressions_ > 0 ? operators_ : 0;
    std::size_t most = before;
    for (const auto* one : context.items) {
        if ((one->second != nullptr) != made.has_keys) {
            diagnostics_.error(Kind{"mixed-literal"}, span(*one),
                               made.has_keys ? "this has no key, and the first item has one"
                                             : "this has a key, and the first item has none",
                               "write a list like [1, 2], and a map like [\"a\": 1, \"b\": 2]");
            return {span(context), ast::Invalid{}};
        }
        operators_ = before;
        made.items.push_back(expression(*one->first));
        if (made.has_keys) made.items.push_back(expression(*one->second));
        most = std::max(most, operators_);
    }
    operators_ = most;
    return {span(context), std::move(made)};
}

ast::Expr TreeBuilder::operand(const Grammar::AtomContext& context, bool names_something) {
    if (context.asReference != nullptr && context.suffixes.empty())
        return reference(*context.asReference, !names_something);
    const Lexeme* first = &lexeme_of(context.start);
    if (first->type != Grammar::MINUS) return atom(context);
    // `count a - 1` would otherwise pass two arguments.
    const Lexeme& before = first[-1];
    if (first->end == first[1].begin && (before.end != first->begin || before.assigns())) return atom(context);
    diagnostics_.error(Kind{"loose-minus"}, span(*first), "this minus sign stands between two arguments",
                       "put a calculation in ( ), or write a negative number like ` -1`");
    return {span(context), ast::Invalid{}};
}

ast::Expr TreeBuilder::number(Span whole, const Lexeme& digits) {
    const std::string text = (whole.begin != digits.begin ? "-" : "") + std::string(span(digits).text());
    if (std::int64_t value = 0; digits.type == Grammar::INTEGER && read_digits(text, value))
        return {whole, ast::Int{value}};
    if (double value = 0; digits.type == Grammar::DECIMAL && read_digits(text, value))
        return {whole, ast::Float{value}};
    diagnostics_.error(Kind{"number-out-of-range"}, whole, "this number has too many digits",
                       digits.type == Grammar::INTEGER ? "the largest int is 9223372036854775807" : "");
    return {whole, ast::Invalid{}};
}

ast::Expr TreeBuilder::reference(const Grammar::ReferenceContext& context, bool literals) {
    const std::uint32_t type = lexeme_of(context.start).type;
    if (literals && context.start == context.stop) {
        if (type == Grammar::ON || type == Grammar::TRUE_WORD) return {span(context), ast::Bool{true}};
        if (type == Grammar::OFF || type == Grammar::FALSE_WORD) return {span(context), ast::Bool{false}};
        if (type == Grammar::NONE) return {span(context), ast::None{}};
    }
    auto named = std::make_unique<ast::Path>(path(context.start, context.inner));
    if (context.call == nullptr) return {span(context), ast::Reference{std::move(named)}};
    ast::Call call{std::move(named), {}};
    call.arguments.reserve(context.arguments.size());
    for (const auto* one : context.arguments) {
        call.arguments.push_back(
            {one->label != nullptr ? std::make_unique<ast::Name>(name(one->label)) : nullptr, expression(*one->value)});
    }
    if (call.callee->name.text == "visits" && call.arguments.size() == 1) {
        if (const auto* place = std::get_if<ast::Reference>(&call.arguments[0].value.node))
            file_.visited.push_back(*place->path);
    }
    return {span(context), std::move(call)};
}

ast::Expr TreeBuilder::string(const Grammar::StringContext& context) {
    const Lexeme& first = lexeme_of(context.start);
    if (first.type == Grammar::DAMAGED) return {span(first), ast::Invalid{}};
    ast::String made{piece(first), {}, first.type == Grammar::RAW_STRING};
    made.holes.reserve(context.holes.size());
    for (const auto* hole : context.holes)
        made.holes.push_back({this->hole(*hole), piece((&lexeme_of(hole->stop))[1])});
    return {span(context), std::move(made)};
}

ast::Expr TreeBuilder::hole(const Grammar::HoleContext& context) {
    if (context.value != nullptr) return expression(*context.value);
    ast::Conditional made{on_heap(expression(*context.condition)), on_heap(expression(*context.ifTrue)), nullptr};
    if (context.ifFalse != nullptr) made.if_false = on_heap(expression(*context.ifFalse));
    return {span(context), std::move(made)};
}

std::string_view TreeBuilder::piece(const Lexeme& lexeme) {
    const bool raw = lexeme.type == Grammar::RAW_STRING;
    const bool opens_hole = lexeme.type == Grammar::STRING_HEAD || lexeme.type == Grammar::STRING_MIDDLE;
    return cook({&source_, lexeme.begin + (raw ? 2 : 1), lexeme.end - (opens_hole ? 2 : 1)}, raw, file_, diagnostics_);
}

}  // namespace ssf::parsing
