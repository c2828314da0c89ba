#pragma once

// Matches what a statement or call is given to what it takes.

#include "compiler/check/context.h"

namespace ssf::checking {

// Checks that there are `least` to `most` positional arguments and only those `named`; sorts them in that order.
std::optional<std::vector<const ast::Expr*>> sort_arguments(Context& context, std::string_view name,
                                                            Arguments arguments, Span span, std::size_t least,
                                                            std::size_t most,
                                                            const std::vector<std::string_view>& named = {});
// The same, by the parameters in the statement's row of builtins.def.
std::optional<std::vector<const ast::Expr*>> sort_arguments(Context& context, const ast::Builtin& builtin, Span span);
// One value for each parameter; absent where a command may go without.
std::vector<Typed> bind_arguments(Context& context, RunSymbol& symbol, Arguments arguments, Span span);
// The statement is wrong as a whole, but its strings may hold mistakes of their own.
void check_anyway(Context& context, Arguments arguments);
// The index of the word in `words`.
std::size_t one_of(Context& context, const ast::Expr& expr, std::initializer_list<std::string_view> words);

}  // namespace ssf::checking
