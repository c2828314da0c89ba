#include "compiler/check/elements.h"

#include <fmt/format.h>

#include "compiler/ast/walk.h"
#include "compiler/base/counted.h"
#include "compiler/check/arguments.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/presses.h"
#include "compiler/check/properties.h"
#include "compiler/check/prose.h"
#include "compiler/check/screens.h"
#include "compiler/check/statements.h"
#include "runtime/value/settings.h"

namespace ssf::checking {
namespace {

constexpr std::array<std::string_view, 3> kRangeWords = {"min", "max", "step"};

const ast::Expr* named_argument(const ast::Element& node, std::string_view name) {
    const auto found = std::ranges::find_if(
        node.arguments, [&](const ast::Argument& one) { return one.name && one.name->text == name; });
    return found != node.arguments.end() ? &found->value : nullptr;
}

bool has_content(const ast::Block& block) {
    bool found = false;
    const ast::Visitor visitor{[](const ast::Expr&) {},
                               [&](const ast::Block& inner) { found = found || has_content(inner); }};
    for (const ast::Statement& statement : block.statements) {
        const auto* element = std::get_if<ast::Element>(&statement.node);
        if (element != nullptr && element->name.text == "content") return true;
        ast::visit_children(statement, visitor);
    }
    return found;
}

void open_element(Context& context, ElementKind kind, const Typed& text = {}, const Typed& value = {}) {
    Builder& out = context.out;
    out.add(op::Open{.kind = out.use(int_constant(static_cast<std::int64_t>(kind))),
                     .key = out.use(int_constant(++context.screen->elements)),
                     .text = out.use(text),
                     .value = out.use(value)});
}

void close_element(Context& context, bool lends) { context.out.add(op::Close{context.out.use(bool_constant(lends))}); }

void refuse_needs(Context& context, const ast::Element& node) {
    if (!node.needs) return;
    context.diagnostics.error(Kind{"extra-argument"}, node.needs->span,
                              fmt::format("`{}` is no control, so it cannot be greyed", node.name.text),
                              "put `needs` on a `button` or a `press`, or this in an `if`");
}

void refuse_block(Context& context, const ast::Element& node, std::string hint) {
    if (!node.body) return;
    context.diagnostics.error(Kind{"extra-argument"},
                              {node.body->span.source, node.body->span.begin, node.body->span.begin + 1},
                              fmt::format("`{}` takes no block", node.name.text), std::move(hint));
}

// What stands before the properties. Nothing, having said why, if there are too many or too few.
std::optional<std::vector<const ast::Expr*>> own_arguments(Context& context, const ast::Element& node,
                                                           const ElementInfo& info, Span span) {
    std::vector<const ast::Expr*> given;
    for (const ast::Argument& one : node.arguments) {
        if (!one.name) given.push_back(&one.value);
    }
    const auto most =
        static_cast<std::size_t>(info.arguments.empty() ? 0 : 1 + std::ranges::count(info.arguments, ' '));
    // The story's own line needs no words, and what is typed to it no variable.
    const bool spares_one = info.arguments.ends_with(']') || ((info.name == "field" || info.name == "label") &&
                                                              named_argument(node, "typed") != nullptr);
    const std::string hint = fmt::format("write `{}{}{}`, then properties as `name=value`, with a calculation in ( )",
                                         info.name, most > 0 ? " " : "", info.arguments);
    if (given.size() > most) {
        context.diagnostics.error(Kind{"extra-argument"}, given[most]->span,
                                  fmt::format("this is more than `{}` takes", info.name), hint);
    } else if (given.size() + (spares_one ? 1 : 0) < most) {
        context.diagnostics.error(Kind{"missing-argument"}, span,
                                  fmt::format("`{}` needs {}", info.name, counted(most, "argument")), hint);
    } else {
        given.resize(2);
        return given;
    }
    return {};
}

// Any value that can be printed will do.
Typed lower_words(Context& context, const ast::Expr& expr) {
    const Looking looking(context);
    context.prose.role = ir::Message::Role::label;
    Typed words = lower_expression(context, expr, kText);
    context.prose = {};
    if (words.wrong() || fits(context.world, words, kText)) return convert(context, std::move(words), kText, expr.span);
    if (!can_print(context, words.type, expr.span)) return {};
    return convert(context, join_parts(context, {words}, expr.span), kText, expr.span);
}

Typed lower_amount(Context& context, const ast::Expr& expr) {
    Typed value = lower_expression(context, expr);
    return is_number(value.type) ? value : convert(context, std::move(value), kFloat, expr.span);
}

Typed lower_key(Context& context, const ast::Expr& expr) {
    Typed name = expect(context, expr, kString);
    if (!name.constant() || is_key_name(name.chars)) return name;
    context.diagnostics.error(
        Kind{"unknown-word"}, expr.span, fmt::format("no key is named \"{}\"", name.chars),
        fmt::format("write a small letter, a digit, or one of \"{}\"", fmt::join(kKeyNames, "\", \"")));
    return {};
}

// Its words and its value.
std::pair<Typed, Typed> lower_own(Context& context, ElementKind kind, const ast::Expr* first, const ast::Expr* second) {
    if (first == nullptr) return {};
    if (kind == ElementKind::key || kind == ElementKind::timer) {
        Typed value = kind == ElementKind::key ? lower_key(context, *first) : expect(context, *first, kInt);
        return {second != nullptr ? lower_words(context, *second) : Typed{}, std::move(value)};
    }
    if (kind == ElementKind::picture || kind == ElementKind::bar) {
        const Looking looking(context);
        return {{}, kind == ElementKind::bar ? lower_amount(context, *first) : expect(context, *first, kImage)};
    }
    Typed words = lower_words(context, *first);
    if (second == nullptr) return {std::move(words), Typed{}};
    return {std::move(words), kind == ElementKind::slider
                                  ? lower_amount(context, *second)
                                  : expect(context, *second, kind == ElementKind::toggle ? kBool : kString)};
}

void lower_range(Context& context, const ast::Element& node, TypeId type) {
    std::array<Typed, kRangeWords.size()> bounds = {float_constant(0), float_constant(type == kInt ? 100 : 1),
                                                    float_constant(0)};
    for (std::size_t at = 0; at < bounds.size(); ++at) {
        if (const ast::Expr* given = named_argument(node, kRangeWords[at]))
            bounds[at] = expect(context, *given, kFloat);
    }
    context.out.add(op::Range{context.out.use(bounds[0]), context.out.use(bounds[1]), context.out.use(bounds[2])});
}

// row gap=8 { B }  =>  open row; set gap; B; close
void lower_built_in(Context& context, const ast::Element& node, const ElementInfo& info, Span span) {
    const auto kind = static_cast<ElementKind>(&info - kElements.data());
    const auto given = own_arguments(context, node, info, span);
    if (!given) check_anyway(context, node.arguments);
    const Builder::Slots slots = context.out.top;
    const auto [text, value] = given ? lower_own(context, kind, (*given)[0], (*given)[1]) : std::pair<Typed, Typed>();
    const abi::Str words = context.fingerprints.take_words();
    open_element(context, kind, text, value);
    const bool has_range = kind == ElementKind::bar || kind == ElementKind::slider;
    lower_properties(context, node.arguments, has_range ? std::span(kRangeWords) : std::span<const std::string_view>());
    if (has_range) lower_range(context, node, value.type);
    if (is_control(kind)) {
        const bool takes_value =
            kind == ElementKind::toggle || kind == ElementKind::slider || kind == ElementKind::field;
        if (given)
            add_control(context,
                        {&node, words, {}, takes_value ? value.type : kWrong, takes_value ? (*given)[1] : nullptr});
    } else {
        refuse_needs(context, node);
    }
    context.out.top = slots;
    if (is_container(kind) && node.body) lower_block(context, *node.body, 0);
    if (!is_container(kind) && !is_control(kind))
        refuse_block(context, node, "put this in a container such as `row`; a `press` there makes that a button");
    close_element(context, false);
}

// part A { B }  =>  open; B; close and lend; enter; call the view of part with A; exit
void lower_part(Context& context, const ast::Element& node, RunSymbol& found, Span span) {
    Builder& out = context.out;
    RunSymbol* own = compiled_screen(context, found);
    RunSymbol& symbol = own != nullptr ? *own : *context.world.library.find(&Scope::runs, found.name);
    refuse_needs(context, node);
    if (node.body && !has_content(*symbol.body)) {
        refuse_block(context, node, "write `content` in that screen, where the block is to go");
    } else if (node.body) {
        open_element(context, ElementKind::column);
        lower_block(context, *node.body, 0);
        close_element(context, true);
    }
    // The player's parts make no decisions, so nothing that they are given can reach one.
    const bool was_look = std::exchange(context.is_look, own == nullptr);
    context.prose.role = ir::Message::Role::label;
    const std::vector<abi::Operand> arguments = out.use_all(bind_arguments(context, symbol, node.arguments, span));
    context.prose = {};
    context.is_look = was_look;
    out.add(op::Enter{.key = out.use(int_constant(unique_key(context, key_of(symbol.name)))),
                      .is_part = out.use(bool_constant(true))});
    if (own == nullptr) {
        out.add(op::Borrow{.name = out.use(string_constant(std::string(symbol.name))),
                           .opens = out.use(bool_constant(false)),
                           .arguments = {arguments}});
    } else {
        const Word row = context.world.screen(*own), view = context.world.out.screens[row].view;
        const bool always =
            std::ranges::find(context.screen->unconditional, &node) != context.screen->unconditional.end();
        context.world.screens[context.screen->row].parts.push_back({row, node.name.span, always});
        if (context.routine->result_carrier != kNone && own->result_carrier != kNone)
            context.world.types.carriers.flow(own->result_carrier, context.routine->result_carrier);
        add_edge(context, Edge::How::call, view, span);
        out.add(op::Call{.action = view, .arguments = {arguments}});
    }
    out.add(op::Exit{});
}

void report_unknown_element(Context& context, const ast::Element& node, const RunSymbol* other) {
    Nearest nearest(node.name.text);
    for (const ElementInfo& one : kElements) nearest.consider(one.name);
    for (const Scope* scope = &context.scope; scope != nullptr; scope = scope->outer) {
        for (const RunSymbol* one : scope->routines) {
            if (one->is(RunSymbol::Role::screen)) nearest.consider(one->name);
        }
    }
    context.world.name_errors.unknown(
        Kind{"unknown-element"}, node.name.span, fmt::format("no element or screen is named `{}`", node.name.text),
        other != nullptr ? Nearest("") : nearest,
        other != nullptr ? std::string(kScreenRule.hint) : "the manual's page on screens lists the elements");
    check_anyway(context, node.arguments);
}

}  // namespace

void lower_element(Context& context, const ast::Element& node, Span span) {
    // A syntax error may have left it outside its screen.
    if (context.making != Context::Making::elements) return;
    if (const ElementInfo* info = element_named(node.name.text)) return lower_built_in(context, node, *info, span);
    if (node.name.text == "content") {
        refuse_needs(context, node);
        refuse_block(context, node, "it stands for the block that this screen is given as a part");
        if (sort_arguments(context, "content", node.arguments, span, 0, 0)) context.out.add(op::Content{});
        return;
    }
    const Use use{{}, node.name.text, {}, node.name.span};
    RunSymbol* found = context.names.peek_runnable(use);
    // An action of the story's hides no screen of the library's.
    if (found != nullptr && !found->is(RunSymbol::Role::screen) && context.world.library.runs.contains(use.name))
        found = context.world.library.find(&Scope::runs, use.name);
    if (found == nullptr || !found->is(RunSymbol::Role::screen)) return report_unknown_element(context, node, found);
    if (&context.scope != &context.world.library) context.world.index.note_use(*found, node.name.span);
    lower_part(context, node, *found, span);
}

void in_turn(Context& context, Word key, std::span<const LoopVariable> variables, const std::function<void()>& turn) {
    Builder& out = context.out;
    std::vector<LoopVariable>& loops = context.screen->loops;
    // The words of a text change with the language, so such a turn goes by its place.
    const bool is_named = !context.world.types.holds_text(variables[0].slot.type);
    const abi::Operand value = out.use(variables[0].slot);
    out.add(op::Enter{.key = out.use(int_constant(unique_key(context, key))),
                      .is_part = out.use(bool_constant(false)),
                      .values = {{&value, is_named ? 1U : 0U}}});
    loops.push_back(variables[0]);
    turn();
    loops.pop_back();
    out.add(op::Exit{});
}

}  // namespace ssf::checking
