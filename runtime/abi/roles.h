#pragma once

// What ops.h declares operands with, and what follows from a declaration: reading, writing and listing them.
//
// An op is a struct of fields. A field is one operand, a group of fields, or last of all a Rest of either.
// In the story's table, an op's operands lie in the order of its fields.

#include <ssf/abi.h>

#include <span>
#include <string_view>
#include <type_traits>

#include "runtime/abi/exhaustive.h"

namespace ssf::op {

using abi::kNone;
using abi::Operand;
using abi::Word;

// A set of abi::Type.
using Kinds = Word;
constexpr Kinds only(abi::Type kind) { return Kinds{1} << static_cast<unsigned>(kind); }
inline constexpr Kinds kInt = only(abi::Type::integer), kFloat = only(abi::Type::real),
                       kBool = only(abi::Type::boolean), kString = only(abi::Type::string),
                       kText = only(abi::Type::text), kImage = only(abi::Type::image), kAudio = only(abi::Type::audio),
                       kEnum = only(abi::Type::enumeration), kList = only(abi::Type::list),
                       kRecord = only(abi::Type::record),
                       kCollection = kList | only(abi::Type::set) | only(abi::Type::map),
                       kComposite = kCollection | kRecord, kAny = ~only(abi::Type::none);

enum class Use : std::uint8_t {
    read,     // It can change the way that the story goes.
    shown,    // It is read, but reaches only the stage or the player.
    timed,    // It is read, and says how long something takes.
    written,  // Every time.
    updated,  // Read, then written.
    fixed,    // A constant.
    row,      // A constant index into a table.
};

enum class Rows : std::uint8_t {
    none,
    actions,
    scenes,
    characters,
    commands,
    choices,
    dialogs,
    patterns,
    draws,
    variables,
    screens
};

// What may run because of an op. An op's `Arguments` go to the action that it leads to.
enum class Edge : std::uint8_t {
    none,
    call,        // The action runs, and the op's own goes on after it.
    maybe_call,  // The same, or it does not run.
    fork,        // It runs beside the op's own.
    queue,       // It may run later.
    ambient,     // It runs on the screen alone, and changes nothing in the story.
    jump,        // It runs instead of every open action.
    enter,       // The scene becomes current.
    view,        // It makes a screen's elements whenever they are wanted, and changes nothing.
    press,       // It holds the blocks of a screen's controls, one of which may run at a pause.
};

struct Role {
    Use use;
    Kinds kinds;
    Rows rows = Rows::none;
    Edge edge = Edge::none;
    bool optional = false;
    bool is_argument = false;  // For a parameter of the action that the op leads to.

    constexpr bool writes() const { return use == Use::written || use == Use::updated; }
};

template <Role kOwn>
struct Field : Operand {
    static constexpr Role kRole = kOwn;

    constexpr Field() : Operand{} {}
    constexpr Field(const Operand& operand) : Operand(operand) {}
    // kNone leaves it out.
    constexpr Field(Word row) requires(kOwn.use == Use::row)
        : Operand(row == kNone ? Operand{} : make(abi::Place::constant, abi::Type::integer, 0, row)) {}

    constexpr Word row() const requires(kOwn.use == Use::row) { return !kOwn.optional || given() ? low : kNone; }
};

template <Kinds kKinds>
using In = Field<Role{Use::read, kKinds}>;
template <Kinds kKinds>
using Shown = Field<Role{Use::shown, kKinds}>;
using Duration = Field<Role{Use::timed, kInt}>;
template <Kinds kKinds>
using Out = Field<Role{Use::written, kKinds}>;
template <Kinds kKinds>
using InOut = Field<Role{Use::updated, kKinds}>;
template <Kinds kKinds>
using Fixed = Field<Role{Use::fixed, kKinds}>;
template <Rows kRows>
using Row = Field<Role{Use::row, kInt, kRows}>;
template <Edge kEdge>
using To = Field<Role{Use::row, kInt, kEdge == Edge::enter ? Rows::scenes : Rows::actions, kEdge}>;

constexpr Role made_optional(Role role) {
    role.optional = true;
    return role;
}
template <class Plain>
using Maybe = Field<made_optional(Plain::kRole)>;

// Lists a struct's fields. The binding fails to compile if one is missing.
#define SSF_FIELDS(...)                                      \
    static constexpr std::string_view kNames = #__VA_ARGS__; \
    template <class Visit>                                   \
    constexpr void fields(const Visit& visit) {              \
        visit(__VA_ARGS__);                                  \
    }                                                        \
    template <class Visit>                                   \
    constexpr void fields(const Visit& visit) const {        \
        visit(__VA_ARGS__);                                  \
        [[maybe_unused]] const auto& [__VA_ARGS__] = *this;  \
    }

template <class Part>
concept IsField = requires {
    Part::kRole;
};
template <class Part>
concept IsGroup = requires {
    Part::kNames;
};
template <class Part>
concept IsRest = requires {
    typename Part::Repeated;
};

// Fills `part` from the operands at `next`, and moves that on.
template <class Part>
constexpr void decode(Part& part, const Operand*& next, [[maybe_unused]] const Operand* end) {
    if constexpr (IsField<Part>) {
        part = *next++;
    } else if constexpr (IsRest<Part>) {
        part.operands = {next, end};
    } else if constexpr (IsGroup<Part>) {
        part.fields([&](auto&... field) { (decode(field, next, end), ...); });
    }
}

// Calls `visit(role)` for each field that a part has, in order; for those of a Rest once.
template <class Part, class Visit>
constexpr void each_role([[maybe_unused]] const Visit& visit, [[maybe_unused]] bool with_rest = true) {
    if constexpr (IsField<Part>) {
        visit(Part::kRole);
    } else if constexpr (IsRest<Part>) {
        if (with_rest) each_role<typename Part::Repeated>(visit);
    } else if constexpr (IsGroup<Part>) {
        Part{}.fields([&]<class... Fields>(const Fields&...) { (each_role<Fields>(visit, with_rest), ...); });
    }
}

template <class Part, class Test>
constexpr Word count_roles(const Test& test, bool with_rest = true) {
    Word count = 0;
    each_role<Part>([&](const Role& role) { count += test(role) ? 1 : 0; }, with_rest);
    return count;
}

// How many operands a part has before its Rest, and how many each item of that adds.
template <class Part>
inline constexpr Word kWidth = count_roles<Part>([](const Role&) { return true; }, false);
template <class Part>
inline constexpr Word kRestWidth = count_roles<Part>([](const Role&) { return true; }) - kWidth<Part>;

// Any number of items. It only refers to their operands.
template <class Each>
struct Rest {
    using Repeated = Each;
    std::span<const Operand> operands{};

    constexpr Word size() const { return static_cast<Word>(operands.size()) / kWidth<Repeated>; }
    constexpr Repeated operator[](Word index) const {
        Repeated item{};
        const Operand* next = operands.data() + std::size_t{index} * kWidth<Repeated>;
        decode(item, next, nullptr);
        return item;
    }
    // The items, if each is one operand.
    constexpr auto begin() const requires IsField<Repeated> { return operands.begin(); }
    constexpr auto end() const requires IsField<Repeated> { return operands.end(); }
};

using Arguments = Rest<Field<Role{Use::read, kAny, Rows::none, Edge::none, false, true}>>;

// Calls `visit(field)` for each operand, in the order of the table. A field is an Operand with a `kRole`.
template <class Part, class Visit>
constexpr void each_operand([[maybe_unused]] const Part& part, [[maybe_unused]] const Visit& visit) {
    if constexpr (IsField<Part>) {
        visit(part);
    } else if constexpr (IsRest<Part>) {
        for (Word at = 0; at < part.size(); ++at) each_operand(part[at], visit);
    } else if constexpr (IsGroup<Part>) {
        part.fields([&](const auto&... field) { (each_operand(field, visit), ...); });
    }
}

template <class Part, class Operands>
void append_operands(const Part& part, Operands& out) {
    each_operand(part, [&](const Operand& one) { out.push_back(one); });
}

}  // namespace ssf::op
