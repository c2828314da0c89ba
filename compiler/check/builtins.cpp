#include "compiler/check/builtins.h"

#include "compiler/check/arguments.h"
#include "compiler/check/calls.h"
#include "compiler/check/commands.h"
#include "compiler/check/counters.h"
#include "compiler/check/dialogs.h"
#include "compiler/check/habits.h"
#include "compiler/check/jumps.h"
#include "compiler/check/lines.h"
#include "compiler/check/loops.h"
#include "compiler/check/messages.h"
#include "compiler/check/prose.h"
#include "compiler/check/statements.h"
#include "compiler/check/tags.h"
#include "compiler/check/tasks.h"

namespace ssf::checking {

namespace {

using StatementHandler = void (*)(Context& context, const ast::Builtin& builtin, Span span);

// declare_sl_names() has seen to `load_image` and `load_audio`.
void lower_load(Context&, const ast::Builtin&, Span) {}

constexpr auto kStatementHandlers = std::to_array<StatementHandler>({
#define SSF_STATEMENT(word, shape, look, id, handler, ...) &(handler),
#include "grammar/builtins.def"
});

}  // namespace

void lower_builtin(Context& context, const ast::Builtin& builtin, Span span) {
    if (!ast::info_of(builtin.keyword).handler_counts && !sort_arguments(context, builtin, span)) {
        if (builtin.body) lower_block(context, *builtin.body, 0);
        if (builtin.else_body) lower_block(context, *builtin.else_body, 0);
        context.flow.reachable = true;
        return;
    }
    if (report_foreign_use(context, builtin)) return;
    kStatementHandlers[static_cast<std::size_t>(builtin.keyword)](context, builtin, span);
}

}  // namespace ssf::checking
