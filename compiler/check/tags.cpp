#include "compiler/check/tags.h"

#include "compiler/check/expressions.h"
#include "compiler/check/statements.h"

namespace ssf::checking {

void lower_tag(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& name = builtin.arguments[0].value;
    const bool on = builtin.keyword == ast::Keyword::tag;
    const auto chars = constant_string(context, name);
    if (!chars) return;
    Tag& tag = context.world.tag(*chars, name.span);
    tag.is_set = tag.is_set || on;
    note_effect(context, Effect::writes, span, "changes the tag", *chars);
    context.out.move({kBool, Place::variable, tag.slot}, bool_constant(on));
}

Typed tested_tag(Context& context, const ast::Expr& name) {
    const auto chars = constant_string(context, name);
    if (!chars) return {};
    Tag& tag = context.world.tag(*chars, name.span);
    tag.tests.push_back(name.span);
    return {kBool, Place::variable, tag.slot};
}

void lower_if_tag(Context& context, const ast::Builtin& builtin, Span) {
    const ir::BlockId if_true = context.out.new_block();
    const ir::BlockId if_false = context.out.new_block();
    context.out.branch(ir::Comparison::equal, tested_tag(context, builtin.arguments[0].value),
                       bool_constant(builtin.keyword == ast::Keyword::if_tag), if_true, if_false);
    lower_two_ways(context, builtin, if_true, if_false);
}

}  // namespace ssf::checking
