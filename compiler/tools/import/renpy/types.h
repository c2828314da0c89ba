#pragma once

// The one SSF type that serves for all the Python values that a variable is given.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

using Binding = Value::Binding;

inline Type type_of(Type::Kind kind) { return {kind}; }
inline bool is(const Value& value, Type::Kind kind) { return value.type.kind == kind; }
bool is_number(const Type& type);
bool is_collection(const Type& type);
// Whether nothing in it is still to be found out.
bool is_known(const Type& type);

// None fits any type, a bool fits an int, and an int a float.
std::optional<Type> joined(const Type& a, const Type& b);
// In rehearsal, makes `type` hold `other` too, if it can.
void widen(Story& story, Type& type, const Type& other);
// The same, but a variable that is given strings and numbers becomes a string.
void widen(Story& story, Variable& variable, const Type& other);
// Chooses for what only ever held None, or an empty collection.
void settle(Story& story, Type& type);

// What None becomes, and what a variable holds before it is assigned.
std::string zero(const Type& type);
std::string none_for(Context& context, const Variable& variable);

std::optional<Value> coerced(Value value, const Type& wanted);
std::optional<Value> coerced(Context& context, Value value, const Variable& variable);
std::optional<Value> truth(const Value& value);

// Its code, in brackets if it binds more loosely than `least`.
std::string operand(const Value& value, Binding least);
// A value worked out from others, and so constant or random if they are.
Value made(std::string code, Type type, Binding binding, std::initializer_list<const Value*> from);
// A call of a built-in func.
Value applied(std::string_view func, Type type, std::initializer_list<const Value*> arguments);
Value negated(const Value& test);
// What stands between the quotes of a literal to show it as Python would.
std::optional<std::string> shown(const Value& value);

}  // namespace ssf::import::renpy
