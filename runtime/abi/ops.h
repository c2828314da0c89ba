#pragma once

// Every op, declared once: its operands, what else it reads and writes, and where control goes.
// The builder, the readers, the dump, the verifier and the explorer's default analysis all follow from this.
//
// To add one, write its struct and list it in SSF_OPS. The build then fails until it has a handler in
// runtime/core/machine/handlers, and, if the default cannot be sound for it, a rule in compiler/tools/analyze.

#include <cstdlib>

#include "runtime/abi/funcs.h"
#include "runtime/abi/roles.h"

// clang-format off
#define SSF_OPS(X) \
    X(PlainLine, line) X(Say, say) X(Pause, pause) X(Choice, choice) X(Ask, ask) X(External, external) \
    X(Popup, popup) X(Call, call) X(Ending, ending) X(Leave, leave) X(Fail, fail) X(CallInScene, call_in_scene) \
    X(Jump, jump) X(GoTo, go_to) X(Settle, settle) X(Fork, fork) X(Join, join) X(Spawn, spawn) X(Kill, kill) \
    X(Wait, wait) X(WithBegin, with_begin) X(WithEnd, with_end) X(Command, command) X(Motion, motion) \
    X(AddDialog, add_dialog) X(SwitchDialog, switch_dialog) X(Move, move) X(Format, format) X(Append, append) \
    X(Message, message) X(Plain, plain) X(Compare, compare) X(Lower, lower) X(Length, length) X(ToInt, to_int) \
    X(Remainder, remainder) X(Random, random) X(Visits, visits) X(Recall, recall) X(Remember, remember) \
    X(Restart, restart) X(Build, build) X(Item, item) X(Put, put) X(Change, change) X(Apply, apply) X(Pick, pick) \
    X(Turn, turn) X(Deal, deal) X(Offer, offer) X(Glue, glue) X(Pass, pass) X(Screen, screen) X(Dismiss, dismiss) \
    X(Mount, mount) X(Unmount, unmount) X(Open, open) X(Set, set) X(Range, range) X(Control, control) X(Close, close) \
    X(Enter, enter) X(Exit, exit) X(Content, content) X(Instance, instance) X(Borrow, borrow) X(Player, player) \
    X(Reach, reach)
// clang-format on

namespace ssf::abi {

#define SSF_KIND(Name, kind) kind,
enum class OpKind : std::uint8_t { SSF_OPS(SSF_KIND) };
#undef SSF_KIND

}  // namespace ssf::abi

namespace ssf::op {

using abi::OpKind;

enum class Source : std::uint8_t {
    keyed,      // A statement that a save can find by its key. With key 0, the writer did not write it as one.
    statement,  // Any other that the writer wrote.
    compiler,   // Part of an expression, or what stands at a closing brace.
};

// What follows in the op's own action.
enum class Then : std::uint8_t { goes_on, pauses, leaves };

// Parts of a playthrough besides slots. An op reads one if its results or what runs next depend on it.
using Parts = Word;
inline constexpr Parts kNothing = 0, kStage = 1, kTasks = 2, kQueue = 4, kDialogs = 8, kScene = 16, kVisits = 32,
                       kMarks = 64,  // The variables of `once` options.
    kTurns = 256,                    // How often each `sequence` and its like has run.
    kOutside = 128;                  // The player, the host, draws and persistent values.

struct Traits {
    // So that none can be left out.
    constexpr Traits(Source from, Then next, Parts read, Parts written)
        : source(from), then(next), reads(read), writes(written) {}

    Source source;
    Then then;
    Parts reads, writes;
};

// Pauses.

// Most of a story is these, so it has no operands: it lies in the op's own words.
struct PlainLine {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kNothing, kNothing};
    Word character;  // Or kNone.
    abi::Str message;

    static constexpr PlainLine unpack(const abi::Op& op) { return {op.count() - 1, op.data}; }
    constexpr Word count() const { return character + 1; }
    constexpr Word data() const { return message; }
};

// A choice may have none of it.
struct Line {
    Maybe<Row<Rows::characters>> character{};
    Maybe<Shown<kText>> name{}, text{};
    Maybe<Shown<kImage>> face{};
    Maybe<Shown<kAudio>> voice{};
    Maybe<Shown<kEnum>> who{};  // A character that is worked out.
    SSF_FIELDS(character, name, text, face, voice, who)
};

struct Say {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kNothing, kStage};
    Line line;
    Fixed<kBool> extends;
    SSF_FIELDS(line, extends)
};

// A line that waits for the next pause with words, and is shown before those.
struct Glue {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kStage};
    Line line;
    SSF_FIELDS(line)
};

// It does nothing. A line whose words start in logic comes after one, so that a load can start there.
struct Restart {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kNothing};
};

struct Pause {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kNothing, kNothing};
};

struct Option {
    In<kBool> offered;
    Shown<kText> label;
    SSF_FIELDS(offered, label)
};

// Adds an option to the lists of the choice that follows.
struct Offer {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kNothing};
    InOut<kList> offers, labels;
    Fixed<kInt> option;
    In<kBool> enabled;
    Shown<kText> label;
    Rest<In<kAny>> values;  // Of the loops around it.
    SSF_FIELDS(offers, labels, option, enabled, label, values)
};

// Whether a path leads from the player to an object of that name or group.
struct Reach {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kStage, kNothing};
    Out<kBool> result;
    Fixed<kString> object;
    SSF_FIELDS(result, object)
};

// `picked` gets an option's index, abi::kTimedOut, or with no pause abi::kNoOption.
// One with `for`, `if` or `needs` among its options goes by `offers` and `labels`, and `taken` gets the pick's values.
struct Choice {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kOutside, kStage | kMarks};
    Line line;
    Out<kInt> picked;
    Row<Rows::choices> choice;
    Maybe<Shown<kInt>> timeout{};
    Maybe<In<kList>> offers{};
    Maybe<Shown<kList>> labels{};
    Maybe<Out<kList>> taken{};
    Maybe<Out<kString>> met{};  // The name of the object that was walked to.
    Rest<Option> options;
    SSF_FIELDS(line, picked, choice, timeout, offers, labels, taken, met, options)
};

struct Ask {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kOutside, kNothing};
    Out<kString> answer;
    Shown<kText> prompt;
    Maybe<Row<Rows::patterns>> pattern{};
    Maybe<In<kString>> fallback{};  // For an empty line.
    SSF_FIELDS(answer, prompt, pattern, fallback)
};

// Waits for an `extern func`. It has an argument for each parameter.
struct External {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kOutside, kNothing};
    Out<kAny> result;
    Row<Rows::commands> func;
    Rest<Maybe<Shown<kAny>>> arguments;
    SSF_FIELDS(result, func, arguments)
};

struct Popup {
    static constexpr Traits kTraits{Source::keyed, Then::goes_on, kNothing, kQueue};
    Shown<kText> text;
    Maybe<Shown<kImage>> image{};
    Maybe<To<Edge::queue>> callback{};
    SSF_FIELDS(text, image, callback)
};

// Control.

struct Call {
    static constexpr Traits kTraits{Source::keyed, Then::goes_on, kNothing, kNothing};
    Maybe<Out<kAny>> result{};
    To<Edge::call> action;
    Arguments arguments{};
    SSF_FIELDS(result, action, arguments)
};

struct Ending {
    static constexpr Traits kTraits{Source::keyed, Then::leaves, kNothing, kScene};
    Fixed<kString> name;
    SSF_FIELDS(name)
};

struct Leave {
    static constexpr Traits kTraits{Source::compiler, Then::leaves, kNothing, kNothing};
    Maybe<In<kAny>> result{};
    SSF_FIELDS(result)
};

// The dialog gives the typed line up to the next. Its action then leaves. It runs only in a trial, never in a
// playthrough, so it is no line for the explorer to reach.
struct Pass {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kNothing};
};

// Only logic leads to it, and it lies in the op's own words.
struct Fail {
    static constexpr Traits kTraits{Source::compiler, Then::leaves, kNothing, kNothing};
    abi::Fault fault;

    static constexpr Fail unpack(const abi::Op& op) { return {static_cast<abi::Fault>(op.data)}; }
    static constexpr Word count() { return 0; }
    constexpr Word data() const { return static_cast<Word>(fault); }
};

// A call if that scene is current.
struct CallInScene {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kScene, kNothing};
    Row<Rows::scenes> scene;
    To<Edge::maybe_call> action;
    Arguments arguments;
    SSF_FIELDS(scene, action, arguments)
};

// To a scene, to an action of a scene, or to an action of the top level. The arguments are constants.
struct Jump {
    static constexpr Traits kTraits{Source::statement, Then::leaves, kScene, kScene};
    Maybe<To<Edge::enter>> scene{};
    Maybe<To<Edge::jump>> action{};
    Arguments arguments{};
    SSF_FIELDS(scene, action, arguments)
};

struct GoTo {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kQueue};
    To<Edge::enter> scene;
    SSF_FIELDS(scene)
};

// Tasks and time.

// Waits for every fork and motion.
struct Settle {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kTasks};
};

struct Fork {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kTasks};
    To<Edge::fork> action;
    Arguments arguments;
    SSF_FIELDS(action, arguments)
};

struct Join {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kTasks};
};

struct Spawn {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kStage};
    Shown<kString> name;
    To<Edge::ambient> action;
    Arguments arguments;
    SSF_FIELDS(name, action, arguments)
};

struct Kill {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kStage};
    Shown<kString> name;
    SSF_FIELDS(name)
};

struct Wait {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kTasks};
    Duration ms;
    SSF_FIELDS(ms)
};

// The stage and dialogs.

struct WithBegin {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kTasks};
};

struct WithEnd {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kTasks};
    Maybe<Duration> ms{};
    Maybe<Shown<kImage>> mask{};
    Maybe<Shown<kString>> by{};
    SSF_FIELDS(ms, mask, by)
};

// It has only the arguments that were given. Each names its parameter, which says how it is used.
struct Command {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kStage | kTasks};
    Row<Rows::commands> command;
    Rest<In<kAny>> arguments;
    SSF_FIELDS(command, arguments)
};

// A command whose motion owes a callback, which is an ambient task if `ambient`.
struct Motion {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kStage | kTasks | kQueue};
    To<Edge::queue> callback;
    Fixed<kBool> ambient;
    Command run;
    SSF_FIELDS(callback, ambient, run)
};

struct AddDialog {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kDialogs};
    Row<Rows::patterns> pattern;
    In<kBool> enabled;
    SSF_FIELDS(pattern, enabled)
};

struct SwitchDialog {
    static constexpr Traits kTraits{Source::statement, Then::goes_on, kNothing, kDialogs};
    Row<Rows::dialogs> dialog;
    In<kBool> enabled;
    SSF_FIELDS(dialog, enabled)
};

// Values.

// It only works out its results from its operands.
inline constexpr Traits kPure{Source::compiler, Then::goes_on, kNothing, kNothing};

// Of a box. Logic moves scalars.
struct Move {
    static constexpr Traits kTraits = kPure;
    Out<kAny> target;
    In<kAny> value;
    SSF_FIELDS(target, value)
};

struct Format {
    static constexpr Traits kTraits = kPure;
    Out<kString> result;
    Rest<In<kAny & ~kText>> parts;
    SSF_FIELDS(result, parts)
};

struct Append {
    static constexpr Traits kTraits = kPure;
    InOut<kString> target;
    In<kString> more;
    SSF_FIELDS(target, more)
};

struct Message {
    static constexpr Traits kTraits = kPure;
    Out<kText> result;
    Fixed<kText> message;
    Rest<Shown<kAny>> holes;
    SSF_FIELDS(result, message, holes)
};

// A string as a text.
struct Plain {
    static constexpr Traits kTraits = kPure;
    Out<kText> result;
    Shown<kString> string;
    SSF_FIELDS(result, string)
};

// Of two boxes: -1, 0 or 1.
struct Compare {
    static constexpr Traits kTraits = kPure;
    Out<kInt> sign;
    In<kAny & ~kText> left, right;
    SSF_FIELDS(sign, left, right)
};

struct Lower {
    static constexpr Traits kTraits = kPure;
    Out<kString> result;
    In<kString> string;
    SSF_FIELDS(result, string)
};

struct Length {
    static constexpr Traits kTraits = kPure;
    Out<kInt> result;
    In<kString> string;
    SSF_FIELDS(result, string)
};

struct ToInt {
    static constexpr Traits kTraits = kPure;
    Out<kInt> result;
    In<kFloat | kString> value;
    SSF_FIELDS(result, value)
};

struct Remainder {
    static constexpr Traits kTraits = kPure;
    Out<kFloat> result;
    In<kFloat> left, right;
    SSF_FIELDS(result, left, right)
};

struct Random {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kOutside, kNothing};
    Out<kInt> result;
    In<kInt> least, most;
    Row<Rows::draws> draw;
    SSF_FIELDS(result, least, most, draw)
};

// One of the items at random; or with `each`, a list of them all in a random order.
struct Pick {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kOutside, kNothing};
    Out<kAny> result;
    In<kCollection> items;
    Fixed<kBool> each;
    Row<Rows::draws> draw;
    SSF_FIELDS(result, items, each, draw)
};

// 0 the first time, and so on up to `count` - 1, where it stays or starts again.
struct Turn {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kTurns, kTurns};
    Out<kInt> result;
    Fixed<kInt> count;
    Fixed<kBool> goes_round;
    Row<Rows::draws> draw;
    SSF_FIELDS(result, count, goes_round, draw)
};

// A number below `count` that is not among those `dealt` in this round.
struct Deal {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kOutside | kTurns, kTurns};
    Out<kInt> result;
    InOut<kList> dealt;
    Fixed<kInt> count;
    Row<Rows::draws> draw;
    SSF_FIELDS(result, dealt, count, draw)
};

struct Visits {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kVisits, kNothing};
    Out<kInt> result;
    Row<Rows::scenes> scene;
    SSF_FIELDS(result, scene)
};

// A persistent variable is about to be read.
struct Recall {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kOutside, kNothing};
    Row<Rows::variables> variable;
    SSF_FIELDS(variable)
};

// It was written.
struct Remember {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kOutside};
    Row<Rows::variables> variable;
    SSF_FIELDS(variable)
};

// Collections and records.

// A map's items are its keys and values in turn.
struct Build {
    static constexpr Traits kTraits = kPure;
    Out<kComposite> result;
    Rest<In<kAny>> items;
    SSF_FIELDS(result, items)
};

// A map's value by its key; any other's item by its index.
struct Item {
    static constexpr Traits kTraits = kPure;
    Out<kAny> result;
    In<kComposite> whole;
    In<kAny> key;
    Fixed<kBool> can_fail;
    Maybe<Fixed<kAny>> fallback{};
    SSF_FIELDS(result, whole, key, can_fail, fallback)
};

struct Put {
    static constexpr Traits kTraits = kPure;
    InOut<kComposite> whole;
    In<kAny> key, value;
    SSF_FIELDS(whole, key, value)
};

// Adds or removes `part`, or with `each` all that is in it.
struct Change {
    static constexpr Traits kTraits = kPure;
    InOut<kCollection> whole;
    In<kAny> part;
    Fixed<kBool> adds, each;
    SSF_FIELDS(whole, part, adds, each)
};

struct Apply {
    static constexpr Traits kTraits = kPure;
    Out<kAny> result;
    Fixed<kInt> func;  // A Func.
    Rest<In<kAny>> arguments;
    SSF_FIELDS(result, func, arguments)
};

// Screens.

// Pauses until a press dismisses it.
struct Screen {
    static constexpr Traits kTraits{Source::keyed, Then::pauses, kOutside, kNothing};
    Maybe<Out<kAny>> result;
    Row<Rows::screens> screen;
    To<Edge::view> view;
    Arguments arguments;
    SSF_FIELDS(result, screen, view, arguments)
};

// `return` in a press. The press then leaves.
struct Dismiss {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kStage};
    In<kInt> instance;
    Maybe<In<kAny>> result;
    SSF_FIELDS(instance, result)
};

// Shows a screen, or opens it.
struct Mount {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kStage};
    Fixed<kBool> opens;
    Row<Rows::screens> screen;
    To<Edge::view> view;
    Arguments arguments;
    SSF_FIELDS(opens, screen, view, arguments)
};

// Hides a screen; or with none, closes the one that was opened last.
struct Unmount {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kStage};
    Maybe<Row<Rows::screens>> screen{};
    SSF_FIELDS(screen)
};

// It only adds to the tree that is being made.
inline constexpr Traits kViewing{Source::compiler, Then::goes_on, kNothing, kNothing};

// Begins an element. The next three are about it, and others then lie in it until it is closed.
struct Open {
    static constexpr Traits kTraits = kViewing;
    Fixed<kInt> kind, key;
    Maybe<Shown<kText>> text{};
    Maybe<Shown<kAny>> value{};
    SSF_FIELDS(kind, key, text, value)
};

struct Assigned {
    Fixed<kInt> property;  // An ssf::Property, and an ssf::When in the byte above it.
    Shown<kAny> value;
    SSF_FIELDS(property, value)
};

struct Set {
    static constexpr Traits kTraits = kViewing;
    Rest<Assigned> properties;
    SSF_FIELDS(properties)
};

struct Range {
    static constexpr Traits kTraits = kViewing;
    In<kFloat> min, max, step;
    SSF_FIELDS(min, max, step)
};

// `presses` starts with a choice that never pauses: a press goes on from there, with `option` picked.
struct Control {
    static constexpr Traits kTraits = kViewing;
    // Its arguments. A press gives the new value of a toggle, slider or field in one of the last three.
    enum Argument : Word { instance, captured, whole, real, typed, argument_count };
    Fixed<kInt> option;
    In<kBool> enabled;
    To<Edge::press> presses;
    Arguments arguments;
    SSF_FIELDS(option, enabled, presses, arguments)
};

// With `lends`, what it holds is set aside as the content of the part that is entered next.
struct Close {
    static constexpr Traits kTraits = kViewing;
    Fixed<kBool> lends;
    SSF_FIELDS(lends)
};

// A part, or with values a turn of a loop, which the ids of its elements go by.
struct Enter {
    static constexpr Traits kTraits = kViewing;
    Fixed<kInt> key;
    Fixed<kBool> is_part;
    Rest<In<kAny & ~kText>> values{};
    SSF_FIELDS(key, is_part, values)
};

struct Exit {
    static constexpr Traits kTraits = kViewing;
};

// Puts in what was lent to this part.
struct Content {
    static constexpr Traits kTraits = kViewing;
};

// Tells this use of a screen from every other. The upper half names the screen that is shown, run or opened.
struct Instance {
    static constexpr Traits kTraits = kViewing;
    Out<kInt> result;
    SSF_FIELDS(result)
};

// Uses or opens one of the player's screens or styles, which the player holds and a story may replace.
struct Borrow {
    static constexpr Traits kTraits = kViewing;
    Fixed<kString> name;
    Fixed<kBool> opens;
    Rest<Shown<kAny>> arguments;
    SSF_FIELDS(name, opens, arguments)
};

// Asks or tells the player something. No answer can reach the story: the checker keeps them from decisions.
struct Player {
    static constexpr Traits kTraits{Source::compiler, Then::goes_on, kNothing, kOutside};
    Maybe<Out<kAny>> result;
    Row<Rows::commands> command;
    Rest<Shown<kAny>> arguments;
    SSF_FIELDS(result, command, arguments)
};

// What follows from the list.

template <class Op>
struct Listed;
#define SSF_LIST(Name, kind)                             \
    template <>                                          \
    struct Listed<Name> {                                \
        static constexpr OpKind kKind = OpKind::kind;    \
        static constexpr std::string_view kName = #kind; \
    };
SSF_OPS(SSF_LIST)
#undef SSF_LIST

template <class Op>
concept IsPacked = requires(const abi::Op& op) {
    Op::unpack(op);
};

// An op that is known to be of that kind. `table` is the story's operands.
template <class Op>
constexpr Op read(const abi::Op& op, [[maybe_unused]] const Operand* table) {
    if constexpr (IsPacked<Op>) {
        return Op::unpack(op);
    } else {
        Op declared{};
        const Operand* next = table + op.data;
        decode(declared, next, next + op.count());
        return declared;
    }
}

// Returns `visit(std::type_identity<Op>())` for the struct of that kind.
template <class Visit>
constexpr auto visit_kind(OpKind kind, const Visit& visit) {
    switch (kind) {
#define SSF_CASE(Name, kind) \
    case OpKind::kind:       \
        return visit(std::type_identity<Name>());
        SSF_OPS(SSF_CASE)
#undef SSF_CASE
    }
    std::abort();
}

// Returns `visit(declared)` for the op as its struct.
template <class Visit>
constexpr auto visit(const abi::Op& op, const Operand* table, const Visit& visit) {
    return visit_kind(op.kind(), [&]<class Op>(std::type_identity<Op>) { return visit(read<Op>(op, table)); });
}

constexpr bool is_packed(OpKind kind) {
    return visit_kind(kind, []<class Op>(std::type_identity<Op>) { return IsPacked<Op>; });
}

#define SSF_TRAITS(Name, kind) Name::kTraits,
inline constexpr Traits kAllTraits[] = {SSF_OPS(SSF_TRAITS)};
#undef SSF_TRAITS
constexpr const Traits& traits_of(OpKind kind) { return kAllTraits[static_cast<std::size_t>(kind)]; }

template <class Op>
constexpr bool has_edge(Edge edge) {
    return count_roles<Op>([&](const Role& role) { return role.edge == edge; }) != 0;
}

template <class Op>
constexpr bool has_any_edge() {
    return count_roles<Op>([](const Role& role) { return role.edge != Edge::none; }) != 0;
}

// Calls `found(edge, row)` for each action or scene that the op leads to.
template <class Found>
constexpr void each_edge(const abi::Op& op, const Operand* table, const Found& found) {
    visit_kind(op.kind(), [&]<class Op>(std::type_identity<Op>) {
        if constexpr (has_any_edge<Op>()) {
            each_operand(read<Op>(op, table), [&]<Role kRole>(const Field<kRole>& field) {
                if (kRole.edge != Edge::none && field.given()) found(kRole.edge, field.low);
            });
        }
    });
}

}  // namespace ssf::op

namespace ssf::abi {

constexpr bool has_key(OpKind kind) { return op::traits_of(kind).source == op::Source::keyed; }

}  // namespace ssf::abi
