#pragma once

// Values on their way in and out of a story.

#include <ssf/value.h>

#include <optional>
#include <string>
#include <string_view>

#include "runtime/core/machine/program.h"

namespace ssf::core {

// As `${}` prints it.
void append_scalar(const Program& program, abi::FullType type, Slot value, std::string& out);
std::string print(const Program& program, abi::FullType type, const Datum& value);
// The reverse of print(); nothing if the text is no value of that type.
std::optional<Datum> parse(const Program& program, abi::FullType type, std::string_view text);
Value to_value(const Program& program, abi::FullType type, const Datum& value);

Datum starting_value(const Program& program, const abi::Variable& variable);
Datum get(const State& state, const abi::Variable& variable);
void set(State& state, const abi::Variable& variable, Datum value);

// A value that outlives the compiled story: an enum's member is held by name.
struct Stored {
    abi::Type type = abi::Type::none;
    std::string text;
};
Stored store(const Program& program, abi::FullType type, const Datum& value);
// Nothing if the type has changed.
std::optional<Datum> restore(const Program& program, abi::FullType type, const Stored& value);
// What a player is told when it has.
std::string changed_type_notice(const Program& program, const abi::Variable& variable);

}  // namespace ssf::core
