#pragma once

// What can be done with a value of any type. Each is written once, and a new kind of type must be added to each.

#include <ssf/value.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/core/machine/program.h"

namespace ssf::core {

// As `${}` prints it; a text without its markup.
void print(const Program& program, abi::TypeId type, const Datum& value, std::string& out);
std::string print(const Program& program, abi::TypeId type, const Datum& value);
// The same, but with quotes around the strings in a collection or a record, so that parse() reads any value back.
std::string literal(const Program& program, abi::TypeId type, const Datum& value);
// The reverse of those; nothing if the text is no value of that type.
std::optional<Datum> parse(const Program& program, abi::TypeId type, std::string_view text);
// Throws StoryError past the limit.
void require_string_fits(std::size_t bytes);
// As a host sees it.
Value to_value(const Program& program, abi::TypeId type, const Datum& value);

// -1, 0 or 1. Strings go by their NFC, an enum's members in the order declared, and texts by no language's words.
// Collections and records go item by item.
int compare(const abi::Story& story, abi::TypeId type, const Datum& left, const Datum& right);

// Appends bytes that are the same just if the values are spelt the same, in one compiled story. A state's key is made
// of these.
void pack(const Box& box, std::string& out);
// Takes them from the front of `bytes`.
void unpack(std::string_view& bytes, Box& box);
// Of the same bytes, so it too holds for one compiled story.
std::uint64_t hash(const Datum& value);

inline void pack_number(std::uint64_t number, std::string& out) {
    for (; number >= 0x80; number >>= 7U) out += static_cast<char>(number | 0x80U);
    out += static_cast<char>(number);
}

inline std::uint64_t unpack_number(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes[0]);
        bytes.remove_prefix(1);
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return number;
    }
}

// The type's empty value if the operand is absent.
Datum constant_value(const Program& program, const abi::Operand& constant);
Datum starting_value(const Program& program, const abi::Variable& variable);
Datum get(const State& state, const abi::Variable& variable);
void set(State& state, const abi::Variable& variable, Datum value);

}  // namespace ssf::core
