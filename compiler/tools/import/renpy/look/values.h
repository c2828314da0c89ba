#pragma once

// Python values that are known without running anything.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/tools/import/renpy/context.h"

namespace ssf::import::renpy::looks {

// A transform's parameters.
using Bindings = std::map<std::string, Expr>;

// With parameters and `define`d names put in, and arithmetic done. An int stays one, as a position in pixels must.
Expr folded(const Context& context, const Expr& expr, const Bindings& bindings = {});
// `none` if the source is not an expression.
Expr folded(const Context& context, std::string_view source, const Bindings& bindings = {});
// With only the parameters put in.
Expr substituted(const Expr& expr, const Bindings& bindings);
// Whether it reads a variable that the story changes. A `define` may be one.
bool varies(Context& context, const Expr& expr);
// `none` if it is not defined.
Expr setting(const Context& context, std::string_view name);

// These take null, for an argument that was not given.
double number_or(const Expr* expr, double otherwise);
std::optional<std::string> string_of(const Expr* expr);
bool is_true(const Expr* expr);
// As in "#f80".
std::optional<std::string> color_of(const Expr* expr);

Expr real_expr(double value);
// In SSF, to four places.
std::string decimal(double value);
long milliseconds(double seconds);

// A table of `key=value` or of single words, with blanks between.
bool is_among(std::string_view word, std::string_view words);
std::string_view value_in(std::string_view word, std::string_view pairs);

}  // namespace ssf::import::renpy::looks
