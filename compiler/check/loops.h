#pragma once

// `while` and `for`, and the ways out of them.

#include <functional>

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_while(Context& context, const ast::Arm& loop);
void lower_for(Context& context, const ast::For& node);
void lower_break(Context& context, const ast::Builtin& builtin, Span span);
void lower_continue(Context& context, const ast::Builtin& builtin, Span span);

// A name that a `for` gives a value to. A map's value is told by its key, so it does not name the turn.
struct LoopVariable {
    ast::Name name;
    Typed slot;
    bool names_turn = true;
};

// Runs `body` for each turn, with the variables in scope.
void each_turn(Context& context, const ast::LoopHead& head,
               const std::function<void(std::span<const LoopVariable>)>& body);

void declare_loop_variable(Context& context, const LoopVariable& variable);

Word loop_key(const ast::LoopHead& head);

}  // namespace ssf::checking
