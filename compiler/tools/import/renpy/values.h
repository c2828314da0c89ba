#pragma once

// Python's expressions as typed SSF. Each of these gives nothing where SSF cannot say the same.

#include "compiler/tools/import/renpy/types.h"

namespace ssf::import::renpy {

// `hint` is the type that a literal collection should take, if it can.
std::optional<Value> convert(Context& context, const Expr& expr, const Type& hint = {});
std::optional<Value> convert_binary(Context& context, const Expr& expr);
std::optional<Value> convert_call(Context& context, const Expr& call);
// Nothing for a list whose items may not have been converted.
std::optional<Value> convert_filled(Context& context, const Expr& expr);
// A value that is about to be stored in a variable, whose type it widens.
std::optional<Value> convert_for(Context& context, const Expr& expr, Variable& variable);
// The list of what a `for` goes over.
std::optional<Value> convert_sequence(Context& context, const Expr& expr);
// `"%d" % x`, or with `braces`, `"{}".format(x)`.
std::optional<Value> convert_template(Context& context, std::string_view text, std::span<const Expr> values,
                                      bool braces);

// The name of a global without `store.`, such as `persistent.wins`. Empty for anything else.
std::string global_name(const Expr& expr);
// Settings of the engine, which are no variables of the story's.
bool is_engine_name(std::string_view name);
// Makes it, if it is not there.
Variable& global(Context& context, const std::string& name);
Variable* find_field(Story& story, const Type& record, const std::string& name);

// Something that can be assigned to.
struct Target {
    std::string code;
    Type* type = nullptr;
    Variable* variable = nullptr;  // If it is the whole of a variable or a field.
    Variable* root = nullptr;      // The variable that it is part of.
    bool random = false;
};
// With `creates`, a name or a field that is not yet known comes into being.
std::optional<Target> find_target(Context& context, const Expr& expr, bool creates = false);

// A call of one of the game's own functions, methods or classes.
struct Invocation {
    Function* function = nullptr;
    Value value;            // `f(a, b=c)`
    std::string statement;  // `f a b=c`
    const Expr* self = nullptr;
};
std::optional<Invocation> invoke(Context& context, const Expr& call);
// Gives each argument's SSF, with any `name=` before it.
std::optional<std::vector<Value>> match_arguments(Context& context, const Expr& call, std::span<Variable> parameters);
std::string spell_parameters(Context& context, std::span<Variable> parameters);

}  // namespace ssf::import::renpy
