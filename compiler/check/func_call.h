#pragma once

// The handlers that the SSF_FUNC rows of builtins.def name.

#include "compiler/check/context.h"

namespace ssf::checking {

struct FuncCall {
    std::span<const ast::Expr* const> given;  // As many as its row asks for.
    Span span;
    TypeId hint;  // What is wanted of its result, or kWrong.

    const ast::Expr& operator[](std::size_t at) const { return *given[at]; }
};

#define SSF_FUNC(word, handler, ...) Typed handler(Context& context, const FuncCall& call);
#include "grammar/builtins.def"

}  // namespace ssf::checking
