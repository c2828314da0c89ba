#pragma once

// The story that is being verified, and the rules that every part of it shares.

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "runtime/abi/bytecode.h"
#include "runtime/abi/ops.h"

namespace ssf::verifying {

using abi::kNone;
using abi::Operand;
using abi::Word;

struct Flaw {
    std::string where_and_why;
};

class Subject {
public:
    Subject(const abi::Story& tables, std::size_t text_bytes, const bytecode::Logic& code)
        : story(tables), text_size(text_bytes), logic(code) {}

    const abi::Story& story;
    const std::size_t text_size;
    const bytecode::Logic& logic;

    // What the next flaw is said to be in: a row of a table, or an op or instruction of an action.
    void look_at(const char* table, Word row) { place_ = {kNone, table, row}; }
    void look_at(Word action, const char* part, Word index) { place_ = {action, part, index}; }

    // These throw Flaw.
    void require(bool holds, const char* breach) const {
        if (!holds) fail(breach);
    }
    [[noreturn]] void fail(const char* breach) const;

    template <class... Each>
    void require_text(Each... offsets) const {
        require(((offsets < text_size) && ...), "a string lies outside the text");
    }
    void require_row(Word row, Word count) const { require(row < count, "a row lies outside its table"); }
    void require_row_or_none(Word row, Word count) const {
        if (row != kNone) require_row(row, count);
    }
    void require_rows(Word first, std::uint64_t count, Word size) const {
        require(first + count <= size, "its rows lie outside their table");
    }
    // The same for rows that have one owner and will each be looked at. `claimed` counts all that were.
    void claim_rows(Word first, Word count, Word size, std::uint64_t& claimed) const {
        require_rows(first, count, size);
        require((claimed += count) <= size, "its rows are another's");
    }
    void require_type(abi::TypeId type) const;
    // `banks` is an action or the header.
    template <class Banks>
    void require_slot(const Banks& banks, bool scalar, Word slot) const {
        require(slot < (scalar ? banks.scalars : banks.boxes), "a slot lies outside its bank");
    }
    // Unless it is in a slot. One that is absent may be read as an empty string.
    void require_constant_in_text(const Operand& one) const;

private:
    void require_sound_items(std::string_view items, std::size_t depth) const;

    mutable std::set<std::pair<Word, Word>> sound_constants_;
    struct {
        Word action = kNone;
        const char* part = "header";
        Word index = 0;
    } place_;
};

// Each relies on those above it.
void verify_tables(Subject& subject);
void verify_maps(Subject& subject);
void verify_ops(Subject& subject);
void verify_calls(Subject& subject);
void verify_logic(Subject& subject);

}  // namespace ssf::verifying
