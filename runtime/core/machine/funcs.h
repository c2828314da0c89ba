#pragma once

// The built-in funcs that need no op of their own.

#include "runtime/abi/funcs.h"
#include "runtime/core/machine/context.h"

namespace ssf::core {

struct Argument {
    abi::TypeId type{};
    Datum value{};

    std::string_view chars() const { return value.box.chars(); }
    std::int64_t integer() const { return value.scalar.i; }
    double real() const { return value.scalar.f; }
};

// Arguments that the func does not take are empty. Throws StoryError.
Datum apply_func(Context& context, op::Func func, const Argument& first, const Argument& second, const Argument& third);

// Throws StoryError unless the index is below `end`. `count` is for the report.
std::size_t require_index(std::int64_t index, std::size_t end, std::size_t count);

}  // namespace ssf::core
