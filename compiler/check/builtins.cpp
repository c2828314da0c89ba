#include "compiler/check/builtins.h"

#include "compiler/check/arguments.h"
#include "compiler/check/calls.h"
#include "compiler/check/commands.h"
#include "compiler/check/counters.h"
#include "compiler/check/dialogs.h"
#include "compiler/check/expressions.h"
#include "compiler/check/habits.h"
#include "compiler/check/jumps.h"
#include "compiler/check/messages.h"
#include "compiler/check/prose.h"
#include "compiler/check/statements.h"
#include "compiler/check/tags.h"
#include "compiler/check/tasks.h"
#include "runtime/value/hash.h"

namespace ssf::checking {

using ast::Keyword;

namespace {

constexpr std::array<std::string_view, 39> kKeywordNames = {
    "load_image",  "load_audio", "set_text",    "set_background", "play",   "stop_all", "show",        "tag",
    "if_tag",      "if_tag_n",   "add_dialog",  "switch_dialog",  "goto",   "call",     "call_extern", "counter_set",
    "counter_add", "if_counter", "show_motion", "animate",        "extend", "pause",    "ask",         "jump",
    "ending",      "send",       "untag",       "join",           "kill",   "wait",     "break",       "return",
    "fork",        "spawn",      "with",        "choice",         "while",  "let",      "if"};

// How many positional arguments each takes; kOwn where its lowering sorts them itself.
constexpr std::size_t kOwn = 99;
constexpr std::array<std::size_t, 35> kArity = {2, 2,    1, kOwn, 2, 0, 3, 1, 1,    1,    kOwn, 2,
                                                1, 1,    2, 2,    2, 3, 9, 6, kOwn, 0,    kOwn, 1,
                                                1, kOwn, 1, 0,    1, 1, 0, 0, kOwn, kOwn, kOwn};

static_assert(kArity.size() == static_cast<std::size_t>(Keyword::with) + 1);

}  // namespace

std::span<const std::string_view> keyword_names() { return kKeywordNames; }

void lower_builtin(Context& context, const ast::Builtin& builtin, Span span) {
    const auto which = static_cast<std::size_t>(builtin.keyword);
    if (kArity[which] != kOwn &&
        !sort_arguments(context, kKeywordNames[which], builtin.arguments, span, kArity[which], kArity[which])) {
        if (builtin.body) lower_block(context, *builtin.body, 0);
        if (builtin.else_body) lower_block(context, *builtin.else_body, 0);
        context.flow.reachable = true;
        return;
    }
    if (report_foreign_use(context, builtin)) return;
    const auto argument = [&](std::size_t at) -> const ast::Expr& { return builtin.arguments[at].value; };
    switch (builtin.keyword) {
        case Keyword::load_image:
        case Keyword::load_audio:
            return;  // declare_sl_names() has seen to them.
        case Keyword::set_text:
        case Keyword::set_background:
        case Keyword::play:
        case Keyword::stop_all:
        case Keyword::show_motion:
        case Keyword::animate:
            return lower_stage_operator(context, builtin, span);
        case Keyword::show:
            return lower_popup(context, builtin, span);
        case Keyword::tag:
        case Keyword::untag:
            return set_tag(context, argument(0), builtin.keyword == Keyword::tag, span);
        case Keyword::if_tag:
        case Keyword::if_tag_n:
            return lower_if_tag(context, builtin);
        case Keyword::add_dialog:
            return lower_add_dialog(context, builtin, span);
        case Keyword::switch_dialog:
            return lower_switch_dialog(context, builtin, span);
        case Keyword::go_to:
            return lower_goto(context, argument(0), span);
        case Keyword::call: {
            const Callee target = context.names.action_named(argument(0));
            return target.symbol != nullptr ? call_action(context, target, {}, span) : void();
        }
        case Keyword::call_extern:
            return lower_call_extern(context, builtin, span);
        case Keyword::counter_set:
        case Keyword::counter_add:
            return lower_counter(context, builtin, span);
        case Keyword::if_counter:
            return lower_if_counter(context, builtin);
        case Keyword::extend:
            return lower_line(context, nullptr, builtin.arguments, span, true);
        case Keyword::pause:
            note_pause(context, span, "pauses");
            return void(context.out.op(abi::OpKind::pause, {}, key_of("pause")));
        case Keyword::ask:
            return lower_ask(context, builtin, span);
        case Keyword::jump:
            return lower_jump(context, argument(0), span);
        case Keyword::ending:
            return lower_ending(context, argument(0), span);
        case Keyword::send:
            return lower_send(context, builtin, span);
        case Keyword::join:
            return void(context.out.op(abi::OpKind::join, {}));
        case Keyword::kill:
            return lower_kill(context, argument(0), span);
        case Keyword::wait:
            note_effect(context, Effect::waits, span, "waits");
            return void(context.out.op(abi::OpKind::wait, {expect(context, argument(0), kInt)}));
        case Keyword::break_loop:
            return lower_break(context, span);
        case Keyword::return_early:
            end_withs(context, 0);
            context.out.op(abi::OpKind::leave, {});
            return leave_action(context);
        case Keyword::fork:
        case Keyword::spawn:
            return lower_task(context, builtin, span);
        case Keyword::with:
            return lower_with(context, builtin);
    }
}

}  // namespace ssf::checking
