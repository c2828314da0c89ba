#include "compiler/check/screens.h"

#include "compiler/check/markup_reports.h"
#include "runtime/value/unicode.h"

#include <fmt/format.h>

#include "compiler/check/arguments.h"
#include "compiler/check/collections.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/old_names.h"
#include "compiler/check/presses.h"
#include "compiler/check/statements.h"
#include "compiler/check/variables.h"

namespace ssf::checking {
namespace {

constexpr std::string_view kPlayerPrefix = "player_";

Names<RunSymbol> Scope::*names_for(const RunSymbol& symbol) {
    return symbol.is(RunSymbol::Role::style) ? &Scope::styles : &Scope::runs;
}

bool is_screen_or_style(const RunSymbol& symbol) {
    return symbol.is(RunSymbol::Role::screen) || symbol.is(RunSymbol::Role::style);
}

void find_unconditional(const ast::Block& block, std::vector<const ast::Element*>& found) {
    for (const ast::Statement& statement : block.statements) {
        const auto* element = std::get_if<ast::Element>(&statement.node);
        if (element == nullptr) continue;
        found.push_back(element);
        if (element->body) find_unconditional(*element->body, found);
    }
}

// The player gives it the arguments of its own.
void check_replacement(World& world, RunSymbol& own, RunSymbol& standard) {
    const auto& wanted = parameters_of(world, standard);
    if (own.routine->damaged ||
        (std::ranges::equal(parameters_of(world, own), wanted, {}, &ParameterSymbol::type, &ParameterSymbol::type) &&
         !own.gives_result()))
        return;
    std::string list;
    for (const ParameterSymbol& one : wanted)
        list += fmt::format("{}{}: {}", list.empty() ? "(" : ", ", one.name, world.types.name(one.type));
    world.diagnostics.error(
        Kind{"wrong-type"}, own.span,
        fmt::format("this takes the place of the player's `{}`, so it must take the same", own.name),
        fmt::format("write `screen {}{}{} {{ … }}`", own.name, list, list.empty() ? "" : ")"));
}

void warn_of_misspelt_screen(World& world, const RunSymbol& own) {
    Nearest nearest(own.name);
    for (const auto& [name, other] : world.library.*names_for(own)) {
        if (is_standard(world, other)) nearest.consider(name);
    }
    if (own.screen != kNone || nearest.best().empty()) return;
    world.diagnostics
        .warning(Kind{"misspelt-screen"}, own.span,
                 fmt::format("the player has no `{}`, and nothing uses this", own.name), "")
        .did_you_mean(nearest.best());
}

RunSymbol* screen_named(Context& context, const RunSymbol& command, Arguments arguments, Span span) {
    if (arguments.empty() || arguments[0].name) {
        context.diagnostics.error(Kind{"missing-argument"}, span, fmt::format("`{}` needs a screen", command.name),
                                  "write its name after it");
        return nullptr;
    }
    const auto use = context.names.name_in(arguments[0].value, "a screen");
    RunSymbol* found = use ? context.names.peek_runnable(*use) : nullptr;
    if (found != nullptr && found->is(RunSymbol::Role::screen)) return context.names.runnable(*use, false).symbol;
    if (!use) return nullptr;
    Nearest nearest(use->name);
    for (const Scope* scope = &context.scope; scope != nullptr; scope = scope->outer) {
        for (const RunSymbol* one : scope->routines) {
            if (one->is(RunSymbol::Role::screen)) nearest.consider(one->name);
        }
    }
    context.world.name_errors.unknown(Kind{"unknown-screen"}, use->name_span,
                                      fmt::format("no screen is named `{}`", use->name), nearest,
                                      fmt::format("declare it with `screen {} {{ … }}`", use->name));
    return nullptr;
}

}  // namespace

void lower_view(Context& context, RunSymbol& symbol) {
    const bool is_style = symbol.is(RunSymbol::Role::style);
    ScreenDraft draft{symbol.screen};
    find_unconditional(symbol.routine->body, draft.unconditional);
    context.screen = &draft;
    context.making = is_style ? Context::Making::properties : Context::Making::elements;
    context.is_look = is_style;
    context.rules = {is_style ? &kStyleRule : &kScreenRule};
    context.unvarying = is_style ? "a style" : "a screen";
    lower_block(context, symbol.routine->body, 0);
    finish_action(context);
    if (!draft.presses.empty()) lower_presses(context.world, draft);
}

// screen S(a) -> T { … }  =>  action S(a) -> T { return the pause at S(a) }
void lower_running(Context& context, RunSymbol& symbol) {
    World& world = context.world;
    const Word row = world.screen(symbol), view = world.out.screens[row].view;
    world.screens[row].is_run = true;
    std::vector<Typed> arguments;
    for (const ParameterSymbol& one : symbol.parameters)
        arguments.push_back(context.names.peek_local({{}, one.name, {}, {}})->slot);
    note_pause(context, symbol.span, "waits for a press");
    add_edge(context, Edge::How::later, view, symbol.span);
    const Typed result = symbol.result != kWrong ? context.out.new_slot(symbol.result) : Typed{};
    context.out.add(op::Settle{});
    const Span nothing{symbol.span.source, symbol.span.begin, symbol.span.begin};
    context.fingerprints.begin_statement(nothing);
    context.out.add(op::Screen{.result = context.out.use(result),
                               .screen = row,
                               .view = view,
                               .arguments = {context.out.use_all(arguments)}},
                    key_of(symbol.name));
    context.fingerprints.end_statement(nothing);
    finish_action(context, result);
}

bool is_standard(const World& world, const RunSymbol& symbol) {
    return symbol.scope == &world.library && is_screen_or_style(symbol) && symbol.name.starts_with(kPlayerPrefix);
}

void refuse_standard(Context& context, const RunSymbol& symbol, Span span) {
    context.diagnostics.error(Kind{"player-screen"}, span, fmt::format("`{}` is the player's own screen", symbol.name),
                              fmt::format("write `open_screen {}`, or use it as a part of a screen", symbol.name));
}

std::string link_to_screen(Context& context, std::string_view written, Span span) {
    World& world = context.world;
    const std::size_t colon = std::min(written.find(':'), written.size());
    const std::string name = to_nfc(written.substr(0, colon));
    const Span name_span = narrowed(span, written.substr(0, colon));
    RunSymbol* symbol = world.top.find(&Scope::runs, name);
    if (symbol == nullptr || !symbol->is(RunSymbol::Role::screen)) {
        Nearest nearest(name);
        for (const RunSymbol* one : world.top.routines) {
            if (one->is(RunSymbol::Role::screen)) nearest.consider(one->name);
        }
        world.name_errors.unknown(Kind{"unknown-screen"}, name_span,
                                  fmt::format("no screen of the top level is named `{}`", name), nearest);
        return {};
    }
    world.index.note_use(*symbol, name_span);
    const auto& parameters = parameters_of(world, *symbol);
    if (parameters.size() != (colon < written.size() ? 1U : 0U) ||
        (!parameters.empty() && parameters[0].type != kString)) {
        world.diagnostics.error(
            Kind{"bad-link"}, span, fmt::format("this does not give `{}` what it takes", name),
            "`[link=name]` opens a screen with no parameters, and `[link=name:words]` one that takes a string");
    }
    const Word screen = world.screen(*symbol);
    world.screens[screen].is_linked = true;
    return name + std::string(written.substr(colon));
}

void queue_player_screens(World& world) {
    if (!world.has_screens) return;
    for (RunSymbol* one : world.options.standard_screens ? world.library.routines : std::vector<RunSymbol*>()) {
        if (is_standard(world, *one)) world.screen(*one);
    }
    for (RunSymbol* own : world.top.routines) {
        if (!is_screen_or_style(*own) || !own->name.starts_with(kPlayerPrefix)) continue;
        RunSymbol* standard = world.library.find(names_for(*own), own->name);
        if (standard == nullptr || !is_standard(world, *standard)) {
            warn_of_misspelt_screen(world, *own);
            continue;
        }
        check_replacement(world, *own, *standard);
        world.screen(*own);
    }
}

RunSymbol* compiled_screen(Context& context, RunSymbol& found) {
    World& world = context.world;
    RunSymbol* symbol = &found;
    RunSymbol* own = world.top.find(names_for(found), found.name);
    if (found.scope == &world.library && own != nullptr && is_screen_or_style(*own)) symbol = own;
    // One that takes the place of the library's can use that, by the name that they share.
    RunSymbol* replaced = symbol == context.routine ? world.library.find(names_for(found), found.name) : nullptr;
    if (replaced != nullptr && is_screen_or_style(*replaced)) symbol = replaced;
    return is_standard(world, *symbol) ? nullptr : symbol;
}

bool report_stray_statement(Context& context, const ast::Statement& statement) {
    const auto& node = statement.node;
    const bool is_story = std::holds_alternative<ast::Run>(node) || std::holds_alternative<ast::Builtin>(node) ||
                          std::holds_alternative<ast::Choice>(node) || std::holds_alternative<ast::While>(node);
    if (!is_story || context.making == Context::Making::presses) return false;
    const auto* run = std::get_if<ast::Run>(&node);
    const bool is_style = context.making == Context::Making::properties;
    const bool is_line = run != nullptr && run->target.name.text.empty();
    const std::string_view text = statement.span.text();
    context.diagnostics.error(
        Kind{"not-in-screen"}, statement.span,
        fmt::format("{} cannot stand {}",
                    is_line ? "a line" : fmt::format("`{}`", text.substr(0, text.find_first_of(" \t\r\n{("))),
                    is_style ? "in a style" : "among a screen's elements"),
        std::string(is_style                                   ? kStyleRule.hint
                    : is_line                                  ? "write `label \"words\"`"
                    : std::holds_alternative<ast::While>(node) ? "a screen repeats with `for`, which always ends"
                                                               : kScreenRule.hint));
    return true;
}

// var x = V  =>  let x = if this use of the screen is in the map then its value there else V
void lower_view_state(Context& context, const ast::Let& node) {
    World& world = context.world;
    Builder& out = context.out;
    lower_let(context, node);
    const Builder::Slots slots = out.top;
    const Typed local = context.names.peek_local({{}, node.name.text, {}, {}})->slot;
    if (local.wrong()) return;
    if (world.types.holds_text(local.type)) {
        context.diagnostics.error(
            Kind{"text-in-variable"}, node.name.span, "a variable cannot hold text, which changes with the language",
            "keep a string, an enum or a table's row here, and turn that into text when it is shown");
        return;
    }
    const TypeId type = world.types.collection(Type::map, std::array{kInt, local.type}, node.name.span);
    if (type == kWrong) return;
    const Word variable = count_of(world.out.variables);
    const Typed map = hidden_variable(context, node.name.text, 0, {type, Place::constant});
    world.out.variables[variable].role = abi::Variable::view;
    context.captured.push_back({local, variable});

    const Typed instance = out.new_slot(kInt);
    out.add(op::Instance{out.use(instance)});
    const ir::BlockId is_set = out.new_block(), end = out.new_block();
    out.branch(ir::Comparison::not_equal, apply(context, op::Func::contains, kBool, {map, instance}),
               bool_constant(false), is_set, end);
    out.enter(is_set);
    out.add(op::Item{.result = out.use(local),
                     .whole = out.use(map),
                     .key = out.use(instance),
                     .can_fail = out.use(bool_constant(false))});
    out.jump(end);
    out.enter(end);
    out.top = slots;
}

void lower_mounting(Context& context, RunSymbol& command, Arguments arguments, Span span) {
    const bool opens = command.name == "open_screen", closes = command.name == "close_screen";
    note_effect(context, opens || closes ? Effect::steers : Effect::texts, span, "runs", command.name);
    if (closes) {
        if (sort_arguments(context, command.name, arguments, span, 0, 0)) context.out.add(op::Unmount{});
        return;
    }
    RunSymbol* found = screen_named(context, command, arguments, span);
    if (found == nullptr) return check_anyway(context, arguments);
    if (is_standard(context.world, *found) && !opens) return refuse_standard(context, *found, arguments[0].value.span);
    if (command.name == "hide_screen") {
        if (sort_arguments(context, command.name, arguments, span, 1, 1))
            context.out.add(op::Unmount{context.world.screen(*found)});
        return;
    }
    const std::vector<abi::Operand> values =
        context.out.use_all(bind_arguments(context, *found, arguments.subspan(1), span));
    const abi::Operand how = context.out.use(bool_constant(opens));
    const RunSymbol* standard = context.world.library.find(&Scope::runs, found->name);
    // The player puts up its own screens, and so too those that take their place.
    if (opens && standard != nullptr && is_standard(context.world, *standard) && found->scope->scene == kNone) {
        context.out.add(op::Borrow{
            .name = context.out.use(string_constant(std::string(found->name))), .opens = how, .arguments = {values}});
        return;
    }
    const Word row = context.world.screen(*found), view = context.world.out.screens[row].view;
    add_edge(context, Edge::How::later, view, span);
    context.out.add(op::Mount{.opens = how, .screen = row, .view = view, .arguments = {values}});
}

Typed lower_player_call(Context& context, RunSymbol& symbol, Arguments arguments, Span span) {
    const std::vector<Typed> values = bind_arguments(context, symbol, arguments, span);
    if (!symbol.gives_result()) {
        note_effect(context, Effect::steers, span, "runs", symbol.name);
    } else if (!context.is_look) {
        note_effect(context, Effect::senses, span, "asks the player for", symbol.name);
    }
    Typed result = symbol.result != kWrong ? context.out.new_slot(symbol.result) : Typed{};
    if (context.action == kNone) return result;
    context.out.add(op::Player{.result = context.out.use(result),
                               .command = context.world.command(symbol),
                               .arguments = {context.out.use_all(values)}});
    return result;
}

}  // namespace ssf::checking
