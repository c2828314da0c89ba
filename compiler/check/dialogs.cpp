#include "compiler/check/dialogs.h"

#include "compiler/check/arguments.h"
#include "compiler/check/calls.h"
#include "compiler/check/choices.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/markup_reports.h"
#include "compiler/check/prose.h"
#include "compiler/check/variables.h"
#include "runtime/match/match.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

// A group of a dialog's pattern is a use of the parameter that it fills.
void note_groups(World& world, const RunSymbol& action, Span pattern) {
    if (!world.index.wanted()) return;
    for (const ParameterSymbol& parameter : action.parameters) {
        const Span group = narrowed(pattern, fmt::format("<{}>", parameter.name));
        if (group == pattern) continue;
        world.index.note_use(NameIndex::Role::parameter, parameter.name, action.scope, parameter.span,
                             {group.source, group.begin + 1, group.end - 1}, world.types.name(parameter.type));
    }
}

// Adds the pattern's row. Returns it with the names of its groups, or kNone if it is wrong.
std::pair<Word, std::vector<std::string>> add_pattern(Context& context, const ast::Expr& regex) {
    const auto source = constant_string(context, regex);
    if (!source) return {kNone, {}};
    const auto compiled = match::Pattern::compile(*source);
    if (const auto* problem = std::get_if<match::PatternError>(&compiled)) {
        context.diagnostics.error(Kind{"bad-pattern"}, regex.span, problem->message, problem->hint);
        return {kNone, {}};
    }
    const abi::Str text = count_of(context.world.out.text);
    context.world.out.text.append(*source) += '\0';
    context.fingerprints.note_prose(regex.span, 0);
    context.prose.role = ir::Message::Role::pattern;
    list_message(context, text, regex.span);
    context.prose = {};
    context.out.patterns.push_back(count_of(context.world.out.patterns));
    context.world.out.patterns.push_back({kNone, text, 0, kNone, 0, 0});
    return {context.out.patterns.back(), std::get<match::Pattern>(compiled).group_names()};
}

}  // namespace

void lower_ask(Context& context, const ast::Builtin& builtin, Span span) {
    note_pause(context, builtin.keyword_span, "asks the player");
    const auto given = sort_arguments(context, builtin, span);
    if (!given) return;
    const auto use = context.names.name_in(*(*given)[0], "a string variable");
    Word persistent = kNone;
    const Typed target = use ? writable(context, *use, false, persistent) : Typed{};
    if (!target.wrong() && target.type != kString) {
        context.diagnostics.error(
            Kind{"wrong-type"}, (*given)[0]->span,
            fmt::format("this is {}, but `ask` fills a string", context.world.types.a(target.type)),
            "ask into a string; `int(…)` makes a number of it");
    }
    if ((*given)[3] != nullptr) context.fingerprints.version = version_number(context, *(*given)[3]);
    context.out.add(op::Settle{});
    const Typed prompt = lower_shown(context, *(*given)[1], ir::Message::Role::prompt);
    const Word pattern_row = (*given)[2] != nullptr ? add_pattern(context, *(*given)[2]).first : kNone;
    const Typed fallback = (*given)[4] != nullptr ? expect(context, *(*given)[4], kString) : Typed{};
    const Word op = context.out.add(op::Ask{.answer = context.out.use(target),
                                            .prompt = context.out.use(prompt),
                                            .pattern = pattern_row,
                                            .fallback = context.out.use(fallback)},
                                    source_key(*(*given)[1]));
    if (pattern_row != kNone) context.world.out.patterns[pattern_row].op = op;
    wrote(context, persistent);
}

void lower_add_dialog(Context& context, const ast::Builtin& builtin, Span span) {
    const auto given = sort_arguments(context, builtin, span);
    if (!given) return;
    const auto [pattern_row, groups] = add_pattern(context, *(*given)[0]);
    const std::string name = to_nfc(constant_string(context, *(*given)[1]).value_or(""));
    const DialogSymbol* dialog = context.scope.find(&Scope::dialogs, name);
    const Callee target = context.names.action_named(*(*given)[2]);
    const Typed enabled = expect(context, *(*given)[3], kBool);
    context.prose.role = ir::Message::Role::hint;
    const Typed hint = (*given)[4] != nullptr ? constant_value(context, *(*given)[4], kText) : Typed{};
    context.prose = {};
    note_effect(context, Effect::writes, builtin.keyword_span, "adds the dialog", name);
    if (dialog == nullptr || target.symbol == nullptr) return;
    context.world.index.note_use(NameIndex::Role::dialog, name, &context.scope, dialog->span, (*given)[1]->span);
    context.world.action(*target.symbol, *target.scope);
    if (pattern_row == kNone) return;
    const Word action = with_defaults(context, target, groups, (*given)[2]->span,
                                      "add the group (?<{}>…) to the pattern, or give the parameter a default");
    add_edge(context, Edge::How::later, action, span);
    note_groups(context.world, *target.symbol, (*given)[0]->span);
    abi::Pattern& added = context.world.out.patterns[pattern_row];
    added = {dialog->row, added.regex, static_cast<abi::Str>(hint.bits), action, context.out.next_op(), 0};
    context.world.dialog_actions.emplace_back(pattern_row, context.world.action(*target.symbol, *target.scope));
    context.out.add(op::AddDialog{.pattern = pattern_row, .enabled = context.out.use(enabled)});
}

void report_late_pass(Context& context, Span span) {
    context.diagnostics.error(Kind{"misplaced-pass"}, span,
                              "the dialog may have done something by the time that it passes",
                              "only tests and `let`s may come before `pass`; move it up");
}

void lower_pass(Context& context, const ast::Builtin& builtin, Span span) {
    if (runs_own_name(context, builtin, span)) return;
    if (context.flow.acted) report_late_pass(context, span);
    if (!context.flow.acted) context.world.passing_actions.try_emplace(context.action, span);
    context.passes.push_back(span);
    context.out.add(op::Pass{});
    context.out.add(op::Leave{});
    leave_action(context);
}

void settle_passes(World& world) {
    if (world.passing_actions.empty()) return;
    std::set<Word> of_dialogs, go_betweens;
    for (const auto& [pattern, action] : world.dialog_actions) {
        world.out.patterns[pattern].may_pass = world.passing_actions.contains(action) ? 1 : 0;
        of_dialogs.insert(action);
        if (world.out.patterns[pattern].action != action) go_betweens.insert(world.out.patterns[pattern].action);
    }
    for (Word caller = 0; caller < world.summaries.size(); ++caller) {
        for (const Edge& edge : world.summaries[caller].edges) {
            if (edge.how != Edge::How::later && !go_betweens.contains(caller)) of_dialogs.erase(edge.target);
        }
    }
    for (const auto& [action, span] : world.passing_actions) {
        if (of_dialogs.contains(action)) continue;
        world.diagnostics.error(Kind{"misplaced-pass"}, span,
                                "`pass` belongs in an action that only `add_dialog` names",
                                "a block that is to do nothing can stay empty, and `return` leaves an action");
    }
}

void lower_switch_dialog(Context& context, const ast::Builtin& builtin, Span span) {
    note_effect(context, Effect::writes, span, "switches a dialog");
    const ast::Expr& named = builtin.arguments[0].value;
    const auto name = constant_string(context, named);
    const Word dialog = name ? context.names.dialog(*name, named.span) : kNone;
    const Typed enabled = expect(context, builtin.arguments[1].value, kBool);
    context.out.add(op::SwitchDialog{.dialog = dialog, .enabled = context.out.use(enabled)});
}

}  // namespace ssf::checking
