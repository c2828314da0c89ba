#pragma once

// A value that outlives the compiled story: a tree that describes itself, and holds names instead of indexes.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/core/machine/program.h"

namespace ssf::core {

struct Stored {
    // Files hold these numbers, so a new tag goes at the end.
    enum class Tag : std::uint8_t {
        none,     // Fits no type.
        integer,  // `scalar.i`
        real,     // `scalar.f`
        boolean,  // `scalar.i`
        member,   // `text` is its name.
        string,   // `text`
        words,    // A `text` value with no message: `text` is its marked words, and `children` follow them.
        image,    // `text`
        audio,    // `text`
        message,  // A `text` value: `text` is the marked source of its message, and `children` fill its holes.
        list,     // Or a set: `children`.
        map,      // `children` are its keys and values in turn.
        record,   // `text` is its name. `children` are each field's name, as a member, and its value.
    };
    static constexpr Tag kLastTag = Tag::record;

    Tag tag = Tag::none;
    Slot scalar{};
    std::string text{};
    std::vector<Stored> children{};

    bool operator==(const Stored& other) const {
        return tag == other.tag && scalar.i == other.scalar.i && text == other.text && children == other.children;
    }
};

struct Dropped {
    std::string printed;
    bool is_old_field = false;  // One that its record no longer has.
};

Stored store(const Program& program, abi::TypeId type, const Datum& value);
// Nothing if it does not fit the type, or is past a limit. An int fits a float. A message that the story no longer
// has keeps its old words, untranslated.
// An item or a field that no longer fits is left out, and named in `dropped`. A new field takes its default.
std::optional<Datum> restore(const Program& program, abi::TypeId type, const Stored& value,
                             std::vector<Dropped>* dropped = nullptr);
// Nothing if more would be left out than old fields.
std::optional<Datum> restore_whole(const Program& program, abi::TypeId type, const Stored& value);
// As literal() printed it.
std::string print(const Stored& value);
// What a player is told when a variable's value does not fit.
std::string changed_type_notice(std::string_view variable);

}  // namespace ssf::core
