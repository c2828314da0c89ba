#include "compiler/check/actions.h"

#include "compiler/check/declare.h"
#include "compiler/check/dialogs.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/funcs.h"
#include "compiler/check/habits.h"
#include "compiler/check/messages.h"
#include "compiler/check/prose.h"
#include "compiler/check/screens.h"
#include "compiler/check/statements.h"

namespace ssf::checking {
namespace {

void declare_parameters(Context& context, RunSymbol& symbol) {
    context.names.home = symbol.scope;
    context.routine = &symbol;
    context.out.line = symbol.span.line();
    for (const ParameterSymbol& parameter : parameters_of(context.world, symbol)) {
        Typed slot = context.out.new_slot(parameter.type);
        slot.carrier = parameter.carrier;
        context.out.add_parameter(parameter.name, slot, parameter.fallback.value_or(Typed{}));
        if (!context.names.has_own_local(parameter.name))
            context.names.declare_local({parameter.name, parameter.span}, slot, Resolver::Sort::parameter);
    }
}

void lower_routine(Context& context, RunSymbol& symbol) {
    if (symbol.is_action() && context.world.has_screens) context.rules.push_back(&kActionRule);
    if (context.action == (context.scope.scene == kNone ? context.world.out.header.init
                                                        : context.world.out.scenes[context.scope.scene].init))
        context.rules.push_back(&kInitRule);
    if (symbol.routine != nullptr && symbol.routine->is_hook) context.rules.push_back(&kHookRule);
    if (!symbol.is_action()) {
        context.rules = {&kFuncRule, &kFuncBodyRule};
        context.unvarying = "a func";
    } else if (const Typed visits = visits_of(context.world, symbol); !visits.wrong()) {
        note_effect(context, Effect::writes, symbol.span, "is counted by", "visits");
        context.flow.acted = false;
        context.out.compute(ir::Opcode::add, visits, visits, int_constant(1));
    }
    if (symbol.is(RunSymbol::Role::screen)) return lower_running(context, symbol);
    if (!symbol.is_action() && symbol.routine->value) {
        const Typed result = expect(context, *symbol.routine->value, symbol.result);
        context.world.types.flow(result, symbol.result_carrier);
        return finish_action(context, result);
    }
    const ast::Block& body = symbol.is_action() ? *symbol.body : symbol.routine->body;
    lower_block(context, body, 0);
    if (body.span.source != nullptr && body.span.end > 0)
        context.out.line = symbol.span.source->line_of(body.span.end - 1);
    if (symbol.result != kWrong && context.flow.reachable && body.span.source != nullptr) {
        context.diagnostics.error(Kind{"missing-result"}, {body.span.source, body.span.end - 1, body.span.end},
                                  fmt::format("`{}` can come to its end without giving {}", symbol.name,
                                              context.world.types.a(symbol.result)),
                                  "end every way through it with `return VALUE`");
    }
    finish_action(context);
}

void lower_name(Context& context, const ast::Expr& shown, Word character) {
    context.out.line = shown.span.line();
    context.rules.push_back(&kFuncRule);
    finish_action(context, lower_shown(context, shown, ir::Message::Role::name, character));
}

// An action that the runtime starts by its name.
Word entry_action(World& world, Scope& scope, std::string_view name) {
    RunSymbol* symbol = scope.find(&Scope::runs, name);
    if (symbol == nullptr || !symbol->is_action()) return kNone;
    const auto& parameters = parameters_of(world, *symbol);
    const bool unmatched = name == "unmatched";
    const bool takes_line = parameters.size() == 1 && (parameters[0].type == kString || parameters[0].type == kWrong);
    if (!parameters.empty() && !(unmatched && takes_line)) {
        world.diagnostics.error(
            Kind{"entry-parameters"}, parameters.back().span,
            unmatched ? "`unmatched` takes at most one parameter, a string"
                      : fmt::format("`{}` cannot have parameters", name),
            unmatched ? "write `action unmatched(line: string)`" : "the story runs it with none; remove them");
    }
    return world.action(*symbol);
}

void queue_entries(World& world, Scope& scope) {
    const Word init = entry_action(world, scope, "init");
    if (scope.scene == kNone) {
        world.out.header.init = init;
        world.out.header.unmatched = entry_action(world, scope, "unmatched");
    } else {
        world.out.scenes[scope.scene].init = init;
        world.out.scenes[scope.scene].first_come = entry_action(world, scope, "first_come");
        world.out.scenes[scope.scene].come = entry_action(world, scope, "come");
        world.out.scenes[scope.scene].unmatched = entry_action(world, scope, "unmatched");
    }
    for (RunSymbol* symbol : scope.routines) {
        if (symbol->is(RunSymbol::Role::handler)) world.action(*symbol);
        if (symbol->name_func == kNone) continue;
        Context context(world, scope, symbol->name_func);
        lower_name(context, symbol->character->shown, symbol->row);
    }
}

void lower_queued(World& world) {
    const auto queue_values = [&] {
        for (RunSymbol* symbol : std::exchange(world.action_values, {})) world.action(*symbol);
    };
    for (queue_values(); !world.jobs.empty(); world.jobs.pop_front(), queue_values()) {
        const Job job = world.jobs.front();
        Context context(world, *job.scope, job.action);
        declare_parameters(context, *job.symbol);
        job.is_view ? lower_view(context, *job.symbol) : lower_routine(context, *job.symbol);
    }
}

// SL never looks at an action until it runs, and a library scene may hold some that only suit other callers.
void forgive(World& world, std::size_t first_report, Word first_action) {
    bool forgave = false;
    for (Diagnostic& report : std::span(world.diagnostics.all()).subspan(first_report)) {
        if (report.severity != Severity::error) continue;
        report.severity = Severity::warning;
        forgave = true;
    }
    for (Word action = first_action; forgave && action < world.out.actions.size(); ++action) {
        world.out.actions[action].broken = 1;
    }
}

void list_samples(World& world) {
    for (RunSymbol* symbol : world.top.routines) {
        if (!symbol->is(RunSymbol::Role::extern_func)) continue;
        for (const ast::Expr& sample : symbol->routine->samples) {
            const Word command = world.command(*symbol);
            Typed value = constant_value(world, world.top, sample, symbol->result);
            world.out.samples.push_back({command, value.bits, std::move(value.chars)});
        }
    }
}

}  // namespace

void lower_actions(World& world) {
    for (auto& [name, message] : world.messages) check_handlers(world, name, message);
    for (auto& [name, hook] : world.hooks) check_hook(world, name, hook);
    std::vector<Scope*> scopes{&world.top};
    for (Scope& scene : world.scenes) scopes.push_back(&scene);
    for (Scope* scope : scopes) {
        queue_entries(world, *scope);
        lower_queued(world);
    }
    // These are about to be run, so nothing in them is forgiven.
    for (RunSymbol* symbol : world.additions) world.action(*symbol);
    lower_queued(world);
    list_samples(world);
    queue_player_screens(world);
    lower_queued(world);
    if (!world.diagnostics.has_errors()) {
        for (Scope* scope : scopes) warn_of_misspelt_entries(world, *scope);
    }
    const std::size_t first_report = world.diagnostics.all().size();
    const Word first_unreached = count_of(world.out.actions);
    for (Scope* scope : scopes) {
        for (RunSymbol* symbol : scope->routines) {
            if (symbol->is(RunSymbol::Role::screen) || symbol->is(RunSymbol::Role::style)) {
                world.screen(*symbol);
            } else if (symbol->copies.empty() && (symbol->is_action() || symbol->is(RunSymbol::Role::func))) {
                world.action(*symbol);
            }
        }
        lower_queued(world);
    }
    if (world.uses_call_extern) forgive(world, first_report, first_unreached);
    finish_dispatches(world);
    settle_passes(world);
}

}  // namespace ssf::checking
