#pragma once

// Scenes, actions and characters as values, and pictures that are named by a value.
//
// What such a statement does depends on the members that can get there, which is known only once every action is
// lowered. So it calls an action that is written last.

#include <functional>
#include <optional>

#include "compiler/check/context.h"

namespace ssf::checking {

// Nothing if there is no such thing by that name.
std::optional<Typed> name_as_value(Context& context, const Use& use, Named sort);

// The value of what follows `jump`, `goto` or `call`. Nothing if that is a plain name, of whatever sort.
std::optional<Typed> place_as_value(Context& context, const ast::Expr& expr, Named hint);

// Runs `arm` for the value's member, with the result that it returns. A `key` lets saves find the call.
using DispatchArm = std::function<Typed(Context& body, Word member)>;
Typed dispatch(Context& context, std::string_view verb, const Typed& value, Span span, TypeId result, DispatchArm arm,
               Word key = 0);

// The image or sound that `name` gives for the members that those enums have.
using FileNamer = std::function<std::string(std::span<const Word> members)>;
Typed file_by_members(Context& context, TypeId type, std::vector<Typed> values, Span span, FileNamer name);

void finish_dispatches(World& world);

}  // namespace ssf::checking
