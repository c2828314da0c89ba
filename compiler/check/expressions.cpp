#include "compiler/check/expressions.h"

#include <utility>

#include "compiler/base/overloaded.h"
#include "compiler/check/arithmetic.h"
#include "compiler/check/calls.h"
#include "compiler/check/collections.h"
#include "compiler/check/constants.h"
#include "compiler/check/fold.h"
#include "compiler/check/prose.h"
#include "compiler/check/records.h"
#include "compiler/check/variables.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"

namespace ssf::checking {
namespace {

// One expression is bounded by the parser; this bounds constants that name constants further down.
constexpr int kDeepestEvaluation = 1500;
// Working out a constant takes as much stack as this many operators.
constexpr int kDepthOfConstant = 5;

bool type_fits(const Types& types, TypeId from, bool constant, TypeId wanted) {
    if (from == wanted || (from == kInt && wanted == kFloat)) return true;
    if (from == kString) return wanted == kText || (constant && is_resource(wanted));
    if (!constant || !is_collection(from) || !is_collection(wanted)) return false;
    if (types.part(from) == kWrong) return true;
    const bool alike =
        abi::kind_of(from) == abi::kind_of(wanted) || (abi::kind_of(from) == Type::list && !is_map(wanted));
    return alike && type_fits(types, types.part(from), true, types.part(wanted)) &&
           type_fits(types, types.part(from, 1), true, types.part(wanted, 1));
}

Typed convert_items(Context& context, const Typed& constant, TypeId wanted, Span span) {
    std::vector<Typed> items = items_of(context.world, constant);
    for (Word at = 0; at < items.size(); ++at)
        items[at] =
            convert(context, std::move(items[at]), context.world.types.part(wanted, is_map(wanted) ? at % 2 : 0), span);
    return constant_of(context.world, wanted, items, span);
}

std::string conversion_hint(Context& context, const Typed& value, TypeId wanted) {
    if (value.type == kText) return "text changes with the language, so it can only be shown";
    if (wanted == kString || wanted == kText) return "put it in a string, as in \"${…}\"";
    if (wanted == kBool)
        return is_number(value.type) ? "compare it, as in `… > 0`" : "compare it with `==`, or write `on` or `off`";
    if (is_resource(wanted) && value.type == kString) {
        return fmt::format(
            "files are checked before the story runs: give this the type `{}`, or choose with `if … then \"a\" else "
            "\"b\"`",
            context.world.types.name(wanted));
    }
    if (is_resource(wanted)) return "write the name of a file, in quotes";
    if (wanted == kInt && value.type == kFloat) return "write a whole number, or drop the fraction with `int(…)`";
    if (is_number(wanted) && value.type == kString) return "write the number without quotes, or read it with `int(…)`";
    if (context.world.types.is_named(wanted)) return "write the name of one, with no quotes";
    if (abi::kind_of(wanted) == Type::record)
        return fmt::format("make one with `{}(…)`", context.world.types.name(wanted));
    if (is_collection(wanted) && is_collection(value.type))
        return "start with an empty one of that type, and add to it with `+=`";
    if (is_collection(wanted)) return is_map(wanted) ? "write one like [key: value]" : "write one like [a, b]";
    if (abi::kind_of(wanted) == Type::enumeration)
        return fmt::format("write one like `{}.NAME`", context.world.types.name(wanted));
    return "write a number";
}

Typed lower_conditional(Context& context, const ast::Conditional& node, TypeId hint) {
    const std::vector<ir::BlockId> blocks = {context.out.new_block(), context.out.new_block()};
    const std::optional<bool> known = lower_test(context, *node.condition, blocks[0], blocks[1]);
    const std::array<const ast::Expr*, 2> arms = {node.if_true.get(), node.if_false.get()};
    return lower_alternatives(context, arms, blocks, hint,
                              known ? std::optional<std::size_t>(*known ? 0 : 1) : std::nullopt);
}

Typed lower_binary(Context& context, const ast::Binary& node, Span span, TypeId hint) {
    Typed left = lower_expression(context, *node.left, is_collection(hint) ? hint : kWrong);
    const bool adds = node.op == ast::BinaryOp::add;
    if (!is_collection(left.type) || (!adds && node.op != ast::BinaryOp::subtract))
        return lower_arithmetic(context, node.op, std::move(left), lower_expression(context, *node.right), span);
    left = require_known(context, std::move(left), node.left->span);
    if (left.wrong()) return left;
    Typed part = lower_expression(context, *node.right, change_hint(context, left.type, *node.right, adds));
    Typed result = context.out.new_slot(left.type, {});
    context.out.move(result, left);
    change(context, result, std::move(part), adds, node.right->span);
    return result;
}

Typed lower_range(Context& context, const ast::Range& node, Span span) {
    constexpr std::int64_t kLongestFolded = 10'000;
    const Typed first = expect(context, *node.first, kInt), last = expect(context, *node.last, kInt);
    const TypeId type = context.world.types.list_of(kInt, span);
    const std::optional<std::int64_t> length = checked_subtract(last.bits, first.bits);
    if (!first.constant() || !last.constant() || length.value_or(kLongestFolded) >= kLongestFolded)
        return apply(context, op::Func::range, type, {first, last});
    std::vector<Typed> numbers;
    for (std::int64_t step = 0; step <= *length; ++step) numbers.push_back(int_constant(first.bits + step));
    return constant_of(context.world, type, numbers, span);
}

// A and B  =>  if A and B { result = on } else { result = off }
Typed lower_truth(Context& context, const ast::Expr& expr) {
    const std::array<ir::BlockId, 2> blocks = {context.out.new_block(), context.out.new_block()};
    const std::size_t reports = context.diagnostics.all().size();
    const std::optional<bool> known = lower_test(context, expr, blocks[1], blocks[0]);
    Typed result = context.out.new_slot(kBool);
    const ir::BlockId after = context.out.new_block();
    for (std::size_t at = 0; at < 2; ++at) {
        context.out.enter(blocks[at]);
        context.out.move(result, bool_constant(at == 1));
        context.out.jump(after);
    }
    context.out.enter(after);
    // A constant that has a mistake in it is not reported for being no constant as well.
    if (!known && context.action == kNone && context.diagnostics.all().size() > reports) return {};
    return known ? bool_constant(*known) : result;
}

Typed node_value(Context& context, const ast::Expr& expr, TypeId hint) {
    return std::visit(Overloaded{
                          [](const ast::Invalid&) { return Typed{}; },
                          [&](const ast::None&) {
                              if (is_resource(hint)) return string_constant("", hint);
                              if (context.world.types.is(hint, Named::action)) return Typed{hint, Place::constant, 0};
                              context.diagnostics.error(Kind{"misplaced-none"}, expr.span,
                                                        "`none` stands only for no image, sound or action",
                                                        "use 0, `off` or \"\" for an empty value");
                              return Typed{};
                          },
                          [](const ast::Int& node) { return int_constant(node.value); },
                          [](const ast::Float& node) { return float_constant(node.value); },
                          [](const ast::Bool& node) { return bool_constant(node.value); },
                          [&](const ast::String& node) {
                              return is_resource(hint) && !node.holes.empty()
                                         ? lower_file_name(context, node, expr.span, hint)
                                         : lower_string(context, node, expr.span, hint == kText);
                          },
                          [&](const ast::Reference& node) { return read_value(context, use_of(*node.path), hint); },
                          [&](const ast::Call& node) { return call_func(context, node, expr.span, false, hint); },
                          [&](const ast::Unary& node) {
                              return node.op == ast::UnaryOp::negate
                                         ? lower_negation(context, lower_expression(context, *node.operand), expr.span)
                                         : lower_truth(context, expr);
                          },
                          [&](const ast::Binary& node) {
                              return operation_of(node.op).opcode ? lower_binary(context, node, expr.span, hint)
                                                                  : lower_truth(context, expr);
                          },
                          [&](const ast::Conditional& node) { return lower_conditional(context, node, hint); },
                          [&](const ast::List& node) { return lower_list(context, node, expr.span, hint); },
                          [&](const ast::Index& node) { return lower_index(context, node, hint); },
                          [&](const ast::Member& node) {
                              return read_field(context, lower_expression(context, *node.object), *node.name);
                          },
                          [&](const ast::Range& node) { return lower_range(context, node, expr.span); },
                          [&](const ast::Contains& node) { return lower_contains(context, node, expr.span); },
                      },
                      expr.node);
}

}  // namespace

Typed constant_value(Context& context, const ast::Expr& expr, TypeId wanted) {
    // Whatever code it would need goes to a builder that is thrown away.
    Context scratch(context, kNone, {});
    scratch.prose = context.prose;
    context.world.expression_depth += kDepthOfConstant;
    Typed value = expect(scratch, expr, wanted);
    context.world.expression_depth -= kDepthOfConstant;
    if (value.wrong() || value.constant()) return value;
    context.diagnostics.error(Kind{"not-constant"}, expr.span, "this must be known before the story runs",
                              "use only literals and `const`s here, not variables or funcs");
    return {};
}

Typed constant_value(World& world, Scope& scope, const ast::Expr& expr, TypeId wanted) {
    Context context(world, scope);
    return constant_value(context, expr, wanted);
}

std::optional<std::string> constant_string(Context& context, const ast::Expr& expr) {
    const auto* string = std::get_if<ast::String>(&expr.node);
    Typed value = string != nullptr && string->holes.empty() ? lower_string(context, *string, expr.span, false)
                                                             : constant_value(context, expr, kString);
    if (value.wrong()) return {};
    return std::move(value.chars);
}

std::optional<std::string> constant_string(World& world, Scope& scope, const ast::Expr& expr) {
    Context context(world, scope);
    return constant_string(context, expr);
}

bool is_too_deep(World& world, Span span) {
    if (world.expression_depth < kDeepestEvaluation) return false;
    if (std::exchange(world.went_too_deep, true)) return true;
    world.diagnostics.error(Kind{"constants-too-deep"}, span, "too many constants depend on ones declared after them",
                            "declare each above the constants that use it");
    return true;
}

Typed lower_expression(Context& context, const ast::Expr& expr, TypeId hint) {
    if (is_too_deep(context.world, expr.span)) return {};
    ++context.world.expression_depth;
    Typed value = node_value(context, expr, hint);
    --context.world.expression_depth;
    return value;
}

Typed expect(Context& context, const ast::Expr& expr, TypeId wanted) {
    return convert(context, lower_expression(context, expr, wanted), wanted, expr.span);
}

bool fits(World& world, const Typed& value, TypeId wanted) {
    return type_fits(world.types, value.type, value.constant(), wanted);
}

TypeId common_type(World& world, const Typed& first, const Typed& second) {
    if (first.wrong() || second.wrong()) return kWrong;
    return fits(world, first, second.type) || (first.type == kString && is_resource(second.type)) ? second.type
                                                                                                  : first.type;
}

Typed lower_alternatives(Context& context, std::span<const ast::Expr* const> arms, std::vector<ir::BlockId> blocks,
                         TypeId hint, std::optional<std::size_t> known) {
    std::vector<Typed> values;
    for (std::size_t at = 0; at < arms.size(); ++at) {
        context.out.enter(blocks[at]);
        Typed value = arms[at] == nullptr ? string_constant("")
                      : is_resource(hint) ? expect(context, *arms[at], hint)
                                          : lower_expression(context, *arms[at], hint);
        if (arms.back() == nullptr && !value.wrong() && value.type != kText)
            value =
                can_print(context, value.type, arms[0]->span) ? join_parts(context, {value}, arms[0]->span) : Typed{};
        values.push_back(std::move(value));
        blocks[at] = context.out.here();
    }
    // Only now is the result's type known, so each arm is taken up again to deliver it.
    Typed widest = values[0];
    for (const Typed& one : values) widest = common_type(context.world, widest, one) == widest.type ? widest : one;
    Typed result = context.out.new_slot(widest.type, {});
    const ir::BlockId after = context.out.new_block();
    for (std::size_t at = 0; at < arms.size(); ++at) {
        context.out.enter(blocks[at]);
        values[at] = convert(context, values[at], widest.type, arms[arms[at] != nullptr ? at : 0]->span);
        context.out.move(result, values[at]);
        context.out.jump(after);
    }
    context.out.enter(after);
    if (std::ranges::any_of(values, &Typed::wrong)) return {};
    return known && values[*known].constant() ? values[*known] : result;
}

void report_open_type(World& world, Span span) {
    world.diagnostics.error(Kind{"untyped-collection"}, span, "nothing says what this empty collection is to hold",
                            "give it a type, as in `var bag: list<string> = []`");
}

Typed require_known(Context& context, Typed value, Span span) {
    if (!context.world.types.is_open(value.type)) return value;
    report_open_type(context.world, span);
    return {};
}

bool can_print(Context& context, TypeId type, Span span) {
    if (!is_composite(type) || !context.world.types.holds_text(type)) return true;
    context.diagnostics.error(Kind{"wrong-type"}, span, "this has text inside, so it cannot be printed whole",
                              "show one part of it, or write `join(items, \", \")`");
    return false;
}

Typed convert(Context& context, Typed value, TypeId wanted, Span span) {
    if (value.wrong() || wanted == kWrong) return value;
    if (value.type == kString && is_resource(wanted) && value.constant())
        value = context.names.resource(wanted, value.chars, span);
    if (value.type == wanted) {
        if (is_resource(wanted) && value.constant() && !value.chars.empty() && !is_color(value.chars)) {
            const std::vector<abi::Str>& files = context.world.assets.files_of(context.world, value.chars);
            context.summary.assets.insert(context.summary.assets.end(), files.begin(), files.end());
        }
        return value;
    }
    if (is_collection(wanted) && fits(context.world, value, wanted)) return convert_items(context, value, wanted, span);
    if (value.type == kInt && wanted == kFloat) {
        if (value.divided) {
            context.diagnostics.warning(Kind{"int-division"}, span,
                                        "dividing one int by another drops the fraction before it becomes a float",
                                        "write one of them as a float, as in `1.0 / 3`");
        }
        if (value.constant())
            return {kFloat, Place::constant, fold(ir::Opcode::to_float, true, value.bits).value_or(0)};
        Typed real = context.out.new_slot(kFloat);
        context.out.compute(ir::Opcode::to_float, real, value);
        return real;
    }
    if (value.type == kString && wanted == kText) {
        if (value.constant()) return {kText, Place::constant, context.world.intern(value.chars)};
        Typed text = context.out.new_slot(kText);
        context.out.add(op::Plain{.result = context.out.use(text), .string = context.out.use(value)});
        return text;
    }
    context.diagnostics.error(
        Kind{"wrong-type"}, span,
        fmt::format("this is {}, but {} is wanted", context.world.types.a(value.type), context.world.types.a(wanted)),
        conversion_hint(context, value, wanted));
    return {};
}

static std::optional<bool> lower_part(Context& context, const ast::Expr& expr, ir::BlockId if_true,
                                      ir::BlockId if_false, ir::Test test) {
    const auto* unary = std::get_if<ast::Unary>(&expr.node);
    if (unary != nullptr && unary->op == ast::UnaryOp::logical_not) {
        test.negated = !test.negated;
        const auto known = lower_part(context, *unary->operand, if_false, if_true, test);
        return known ? std::optional(!*known) : known;
    }
    const auto* binary = std::get_if<ast::Binary>(&expr.node);
    if (binary != nullptr && (binary->op == ast::BinaryOp::logical_or || binary->op == ast::BinaryOp::logical_and)) {
        const bool either = binary->op == ast::BinaryOp::logical_or;
        const ir::BlockId second = context.out.new_block();
        const auto left =
            lower_part(context, *binary->left, either ? if_true : second, either ? second : if_false, test);
        context.out.enter(second);
        const auto right = lower_part(context, *binary->right, if_true, if_false, test);
        return !left || *left == either ? left : right;
    }
    if (binary != nullptr && operation_of(binary->op).comparison) {
        const ir::Comparison comparison = operation_of(binary->op).comparison.value();
        Typed left = lower_expression(context, *binary->left);
        Typed right = lower_expression(
            context, *binary->right,
            is_resource(left.type) || is_collection(left.type) || context.world.types.is_named(left.type) ? left.type
                                                                                                          : kWrong);
        test.left = binary->left->span;
        test.right = binary->right->span;
        return lower_comparison(context, comparison, std::move(left), std::move(right), expr.span, if_true, if_false,
                                test);
    }
    test.left = expr.span;
    return lower_comparison(context, ir::Comparison::not_equal, expect(context, expr, kBool), bool_constant(false),
                            expr.span, if_true, if_false, test);
}

std::optional<bool> lower_test(Context& context, const ast::Expr& expr, ir::BlockId if_true, ir::BlockId if_false) {
    const Unvarying unvarying(context, "a condition");
    return lower_part(context, expr, if_true, if_false, {.whole = expr.span});
}

std::optional<bool> lower_comparison(Context& context, ir::Comparison comparison, Typed left, Typed right, Span span,
                                     ir::BlockId if_true, ir::BlockId if_false, ir::Test test) {
    World& world = context.world;
    TypeId type = common_type(world, left, right);
    const bool unordered = type == kBool || is_resource(type) || is_composite(type) ||
                           world.types.is(type, Named::scene) || world.types.is(type, Named::action);
    if (!can_compare(context, type, span)) {
        type = kWrong;
    } else if (type != kWrong &&
               (type != common_type(world, right, left) || (unordered && !ir::tests_equality(comparison)))) {
        context.diagnostics.error(Kind{"cannot-compare"}, span,
                                  fmt::format("{} cannot be compared with {} this way",
                                              context.world.types.a(left.type), context.world.types.a(right.type)),
                                  left.type == right.type ? "use `==` or `!=`" : "both sides must be of one type");
        type = kWrong;
    }
    left = convert(context, std::move(left), type, span);
    right = convert(context, std::move(right), type, span);
    if (type != kWrong && left.constant() && right.constant()) {
        const bool outcome = is_scalar(type)
                                 ? fold(comparison, type == kFloat, left.bits, right.bits)
                                 : fold(comparison, false, compare_constants(as_item(left), as_item(right)), 0);
        context.out.jump(outcome ? if_true : if_false);
        return outcome;
    }
    if (!is_scalar(type)) {
        Typed sign = context.out.new_slot(kInt);
        context.out.add(
            op::Compare{.sign = context.out.use(sign), .left = context.out.use(left), .right = context.out.use(right)});
        left = sign;
        right = int_constant(0);
    }
    test.type = type;
    context.out.branch(comparison, left, right, if_true, if_false, test);
    return {};
}

}  // namespace ssf::checking
