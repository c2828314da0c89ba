#include "compiler/check/commands.h"

#include <algorithm>

#include "compiler/base/file_kinds.h"
#include "compiler/check/arguments.h"
#include "compiler/check/calls.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/prose.h"
#include "compiler/check/statements.h"
#include "runtime/value/hash.h"
#include "runtime/value/markup.h"

namespace ssf::checking {
namespace {

void check_word(World& world, const Typed& value, std::span<const std::string_view> words, Span span) {
    if (!value.constant() || std::find(words.begin(), words.end(), value.chars) != words.end()) return;
    std::string list;
    for (const std::string_view word : words) list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", word);
    world.diagnostics.error(Kind{"unknown-word"}, span, fmt::format("\"{}\" means nothing here", value.chars),
                            "write one of " + list);
}

// A command that plays a video takes as long as that, unless it is told otherwise.
void add_video_length(World& world, const RunSymbol& symbol, std::vector<Typed>& values) {
    constexpr std::int64_t kPlaceholderMs = 1000;
    if (values.empty() || !symbol.parameters[0].is(ParameterKind::Role::video) || values.back().place != Place::absent)
        return;
    const std::int64_t ms = world.ast.file_kinds ? world.ast.file_kinds->of(values[0].chars).ms : 0;
    values.back() = int_constant(ms > 0 ? ms : kPlaceholderMs);
}

}  // namespace

void check_color(World& world, const Typed& value, Span span) {
    if (!value.constant() || is_color(value.chars)) return;
    world.diagnostics.error(Kind{"bad-color"}, span, fmt::format("`{}` is not a colour", value.chars),
                            "write it like \"#f80\" or \"#ff8800\"");
}

void lower_command(Context& context, RunSymbol& symbol, std::vector<Typed> values, Span span, Word callback) {
    add_video_length(context.world, symbol, values);
    note_effect(context, symbol.has_trait("story_only") ? Effect::texts : Effect::draws, span, "runs", symbol.name);
    check_kinds(context, symbol, values, span);
    std::vector<abi::Operand> given;
    for (Word at = 0; at < values.size(); ++at) {
        if (values[at].place != Place::absent) given.push_back(context.world.operand(values[at], at));
    }
    const op::Command command{.command = context.world.command(symbol), .arguments = {given}};
    if (callback == kNone) return void(context.out.add(command));
    add_edge(context, Edge::How::motion, callback, span).motion = context.out.add(
        op::Motion{.callback = callback, .ambient = context.out.use(bool_constant(false)), .run = command});
}

void check_kinds(Context& context, const RunSymbol& symbol, const std::vector<Typed>& values, Span span) {
    using Role = ParameterKind::Role;
    const bool has_image = std::any_of(values.begin(), values.end(),
                                       [](const Typed& one) { return one.type == kImage || one.type == kText; });
    if (&context.scope == &context.world.library) {
        // Such as "rain", which the story may then hide.
        if (symbol.name == "particles") context.world.sprites.made.insert(values[0].chars);
        return;
    }
    for (std::size_t at = 0; at < values.size(); ++at) {
        const ParameterSymbol& parameter = symbol.parameters[at];
        const Typed& value = values[at];
        if (parameter.is(Role::word)) check_word(context.world, value, parameter.kind->words, span);
        if (parameter.is(Role::color)) check_color(context.world, value, span);
        if (value.wrong() || !parameter.names_sprite()) continue;
        const bool shows = parameter.is(Role::new_sprite) && has_image;
        if (shows && value.constant()) {
            context.world.sprites.made.insert(value.chars);
        } else if (shows) {
            context.world.sprites.makes_unknown = true;
        } else if (value.constant() && !value.chars.empty() && value.chars != "background" &&
                   value.chars != "curtain") {
            context.world.sprites.used.emplace_back(value.chars, span);
        }
    }
}

void lower_stage_operator(Context& context, const ast::Builtin& builtin, Span span) {
    RunSymbol& symbol = context.world.library.runs.at(ast::info_of(builtin.keyword).name);
    const Arguments arguments = builtin.arguments;
    if (builtin.keyword == ast::Keyword::show_motion) {
        const std::vector<Typed> values = bind_arguments(context, symbol, arguments.first(8), span);
        return lower_command(context, symbol, values, span, callback_action(context, arguments[8].value));
    }
    if (builtin.keyword == ast::Keyword::animate) {
        parameters_of(context.world, symbol);
        const std::vector<Typed> values = {
            expect(context, arguments[0].value, kString),
            bool_constant(one_of(context, arguments[1].value, {"h_motion", "v_motion"}) == 1),
            expect(context, arguments[2].value, kFloat), expect(context, arguments[3].value, kInt),
            expect(context, arguments[4].value, kBool)};
        const Word called = callback_action(context, arguments[5].value);
        context.world.index.note_sprite(arguments[0].value);
        return lower_command(context, symbol, values, span,
                             values[4].constant() && values[4].bits != 0 ? kNone : called);
    }
    if (builtin.keyword == ast::Keyword::play) {
        parameters_of(context.world, symbol);
        return lower_command(context, symbol,
                             {expect(context, arguments[0].value, kAudio),
                              bool_constant(one_of(context, arguments[1].value, {"once", "loop"}) == 1)},
                             span);
    }
    lower_command(context, symbol, bind_arguments(context, symbol, arguments, span), span);
}

void lower_popup(Context& context, const ast::Builtin& builtin, Span span) {
    note_effect(context, Effect::queues, builtin.keyword_span, "shows a pop-up");
    const ast::Expr& words = builtin.arguments[0].value;
    const auto* string = std::get_if<ast::String>(&words.node);
    const RunSymbol* named =
        string != nullptr && string->holes.empty() ? context.world.top.find(&Scope::runs, string->head) : nullptr;
    if (named != nullptr && named->character != nullptr) {
        context.diagnostics.warning(
            Kind{"show-for-sprite"}, builtin.keyword_span,
            fmt::format("this shows a pop-up that reads \"{}\"", named->name),
            fmt::format("to put the character on stage, write `sprite \"{}\" IMAGE`", named->name));
    }
    const Typed text = lower_shown(context, words, ir::Message::Role::popup);
    const Typed image = expect(context, builtin.arguments[1].value, kImage);
    const Word called = callback_action(context, builtin.arguments[2].value);
    if (called != kNone) add_edge(context, Edge::How::later, called, span);
    context.summary.popups.emplace_back(context.out.next_op(), builtin.keyword_span);
    context.out.add(op::Popup{.text = context.out.use(text), .image = context.out.use(image), .callback = called},
                    source_key(words));
}

// with fade=T { B }  =>  with_begin; B; with_end T
void lower_with(Context& context, const ast::Builtin& builtin, Span) {
    const auto given = sort_arguments(context, builtin, builtin.keyword_span);
    // Held in slots, since the block may change what they were worked out from.
    const auto held = [&](const ast::Expr* expr, TypeId type) {
        Typed value = expr != nullptr ? expect(context, *expr, type) : Typed{};
        if (value.wrong() || value.constant()) return value;
        Typed slot = context.out.new_slot(type);
        context.out.move(slot, value);
        return slot;
    };
    Typed time = held(given ? (*given)[0] : nullptr, kInt);
    Typed mask = held(given ? (*given)[1] : nullptr, kImage), by = held(given ? (*given)[2] : nullptr, kString);
    if (given && (*given)[2] != nullptr) check_word(context.world, by, kTransitions, (*given)[2]->span);
    context.withs.push_back({std::move(time), std::move(mask), std::move(by)});
    note_effect(context, Effect::draws, builtin.keyword_span, "changes the stage");
    context.out.add(op::WithBegin{});
    context.rules.push_back(&kWithRule);
    if (builtin.body) lower_block(context, *builtin.body, key_of("with"));
    context.rules.pop_back();
    end_withs(context, context.withs.size() - 1);
    context.withs.pop_back();
}

void end_withs(Context& context, std::size_t kept) {
    for (std::size_t at = context.withs.size(); at > kept; --at) {
        const auto& [ms, mask, by] = context.withs[at - 1];
        context.out.add(
            op::WithEnd{.ms = context.out.use(ms), .mask = context.out.use(mask), .by = context.out.use(by)});
    }
}

}  // namespace ssf::checking
