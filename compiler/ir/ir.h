#pragma once

// A checked story: the ABI's tables, and for each action the logic between its runs of ops.

#include <ssf/abi.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/base/source.h"
#include "runtime/abi/ops.h"

namespace ssf::ir {

enum class BlockId : std::uint32_t {};
// Counts from the action's first op, so an edit elsewhere leaves a function unchanged.
enum class OpId : std::uint32_t {};

// A scalar: a constant's bits, or the index of a slot in the frame or among the variables.
struct Value {
    abi::Place place = abi::Place::absent;
    std::int64_t bits = 0;
};

enum class Opcode : std::uint8_t { copy, to_float, add, subtract, multiply, divide, remainder };
constexpr bool divides(Opcode opcode) { return opcode == Opcode::divide || opcode == Opcode::remainder; }
// Whether it has a right side, and so can fail.
constexpr bool is_binary(Opcode opcode) { return opcode != Opcode::copy && opcode != Opcode::to_float; }

// target = left OP right, on floats if `real` (never for `remainder`).
// Overflow, or a float that is not finite, leaves `target` as it was and returns `fault`.
// A zero divisor returns `fault` + 1. The lowest int % -1 is 0.
struct Instruction {
    Opcode opcode = Opcode::copy;
    bool real = false;
    Value target, left, right;
    OpId fault{};
    std::uint32_t line = 0;
};

enum class Comparison : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };
constexpr std::string_view sign_of(Comparison one) {
    return std::array{"==", "!=", "<", "<=", ">", ">="}[static_cast<std::size_t>(one)];
}
constexpr bool tests_equality(Comparison one) { return one == Comparison::equal || one == Comparison::not_equal; }

struct Jump {
    BlockId target;
};
struct Branch {
    Comparison comparison;
    bool real;
    Value left, right;
    BlockId if_true, if_false;
    abi::Word test = abi::kNone;  // Among the function's.
};
// Goes round a loop: takes `steps` from the fuel, and returns `fault` if that leaves it below zero.
struct Repeat {
    BlockId target;
    OpId fault;
    std::uint32_t steps = 1;
    bool counted = false;  // The loop is a `for`, so it ends.
};
// Returns `first`. The function is resumed with `end`, and goes on at `next`.
struct Run {
    OpId first, end;
    BlockId next;
};
// Returns `first`. The run leaves the action, so the function is not resumed.
struct Finish {
    OpId first, end;
};
using Terminator = std::variant<Jump, Branch, Repeat, Run, Finish>;

struct Block {
    std::vector<Instruction> instructions;
    Terminator terminator;
    std::uint32_t line = 0;         // The terminator's.
    abi::Word offers = abi::kNone;  // The option whose tests have just passed, if its choice has no op::Offer.
};

// A branch as the writer wrote it, for reports. Its spans are good while the AST lives.
struct Test {
    Span whole{};                   // The condition that it is a part of.
    Span left{}, right{};           // A bool has no right side.
    abi::TypeId type{};             // Of both sides.
    bool negated = false;           // Its true side counts against `whole`.
    abi::Word option = abi::kNone;  // The one whose `if` or `needs` it is in.
};

// Starts at its first block. Some blocks may be unreachable.
struct Function {
    std::vector<Block> blocks;
    Span span;  // The declaration's name; good while the AST lives.
    std::vector<Test> tests{};

    // An action that is one run of ops needs no code.
    bool has_logic() const {
        return !blocks[0].instructions.empty() || !std::holds_alternative<Finish>(blocks[0].terminator);
    }
};

// Prose or a pattern, as a translator sees it.
struct Message {
    enum class Role : std::uint8_t { line, popup, prompt, option, name, pattern, hint, other, label };
    // What most lines lack, kept apart so that a long story's list stays small.
    struct Details {
        std::string voice;               // The recording's path, if the line has one.
        std::vector<std::string> holes;  // The source inside each `${}`.
        std::vector<abi::TypeId> hole_types;
        std::string subject;                    // For a table's cell, such as `Item.rope.name`.
        std::vector<std::string> plural_forms;  // For `plural`, the template of each. The first hole is the number.
        std::map<std::string, std::string> targets;  // Of its `[picture]`s and `[link]`s, by `name=value`.
    };

    Role role = Role::other;
    bool can_take_voice = false;  // It is the whole of a line that has no `voice=`.
    bool has_new_markup = false;
    abi::Str text = 0;  // Its template in Story::text. No two messages share one.
    abi::Word action = abi::kNone;
    abi::Word character = abi::kNone;
    Span span;
    std::shared_ptr<Details> own_details{};

    const Details& details() const {
        static const Details kEmpty;
        return own_details ? *own_details : kEmpty;
    }
    Details& add_details() { return *(own_details ? own_details : own_details = std::make_shared<Details>()); }
};

// A result that the writer expects of an `extern func`.
struct Sample {
    abi::Word command = abi::kNone;
    std::int64_t bits = 0;  // A scalar's.
    std::string chars;
};

struct Story {
    abi::Header header{};
    std::string text = std::string(1, '\0');
#define SSF_FIELD(Row, name) std::vector<abi::Row> name;
    SSF_TABLES(SSF_FIELD)
#undef SSF_FIELD
    std::vector<Function> functions;  // One for each action.
    std::vector<std::string> assets;  // The files that the story uses, sorted.
    std::vector<Message> messages;    // Only when asked for: see CheckOptions.
    std::vector<Sample> samples;
    // Rows of `parameters`: those of commands that decide when something happens, and those for which some values
    // are a story error.
    std::set<abi::Word> timing_parameters, refusing_parameters;
    std::map<std::vector<abi::Word>, abi::TypeId> type_ids;  // By all that intern_type() was given.

    // The one id of the type that has this kind, name and parts. A part's type must have been interned first.
    abi::TypeId intern_type(abi::Type kind, abi::Str name, std::span<const abi::TypePart> parts) {
        std::vector<abi::Word> key = {static_cast<abi::Word>(kind), name};
        for (const abi::TypePart& part : parts) key.insert(key.end(), {part.name, static_cast<abi::Word>(part.type)});
        const auto [entry, added] =
            type_ids.try_emplace(std::move(key), abi::type_id(kind, static_cast<abi::Word>(types.size())));
        if (added) {
            types.push_back(
                {entry->second, name, static_cast<abi::Word>(type_parts.size()), static_cast<abi::Word>(parts.size())});
            type_parts.insert(type_parts.end(), parts.begin(), parts.end());
        }
        return entry->second;
    }

    std::string_view str(abi::Str offset) const { return text.c_str() + offset; }

    // An op that is known to be of that kind, with its operands by name.
    template <class Op>
    Op read(abi::Word at) const {
        return op::read<Op>(ops[at], operands.data());
    }
    // Returns `visitor(declared)` for the op as its struct.
    template <class Visitor>
    auto visit(abi::Word at, const Visitor& visitor) const {
        return op::visit(ops[at], operands.data(), visitor);
    }
    template <class Found>
    void each_edge(abi::Word at, const Found& found) const {
        op::each_edge(ops[at], operands.data(), found);
    }

    // Empty if the story has no such setting.
    std::string_view setting(std::string_view key) const {
        for (const abi::Setting& one : settings) {
            if (str(one.key) == key) return str(one.value);
        }
        return {};
    }

    // The tables as the runtime reads them, with no code. Good until this story changes or moves.
    abi::Story view() const {
        abi::Story story{};
        story.header = header;
        story.text = text.c_str();
#define SSF_VIEW(Row, name) story.name = {(name).data(), static_cast<abi::Word>((name).size())};
        SSF_TABLES(SSF_VIEW)
#undef SSF_VIEW
        return story;
    }
};

}  // namespace ssf::ir
