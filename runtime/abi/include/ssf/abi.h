#pragma once

// The one header that a compiled story includes.
//
// A story is tables and small functions. A function does an action's arithmetic and branching over plain
// 8-byte slots, and returns the index of an op: the runtime runs the ops from there to the next one marked
// `last`, then calls the function again. Code therefore never calls the runtime, holds no pointer into a
// table, and keeps nothing on the machine's stack across a pause.
//
// Every table row is made of 32-bit words and holds no pointer, so a story needs no work at start-up.
// A field of type Str is the offset of NUL-terminated UTF-8 in Story::text; offset 0 is the empty string.

#include <cfloat>
#include <cstdint>

namespace ssf::abi {

using Word = std::uint32_t;
using Str = Word;
inline constexpr Word kNone = 0xFFFFFFFF;

union Slot {
    std::int64_t i;  // Also a bool, or an enum member's index.
    double f;
};

// `resume` is 0 on entry, else the index after the op that ended the run. Op indexes count from the action's first.
// Each turn of a loop spends fuel.
using Code = Word (*)(Slot* frame, Slot* variables, std::int64_t* fuel, Word resume);

// What kind of thing a value is.
enum class Type : std::uint8_t {
    none,
    integer,
    real,
    boolean,
    enumeration,
    string,
    text,
    image,
    audio,
    list,
    set,
    map,
    record
};
inline constexpr Type kLastType = Type::record;

// Whether it holds other values.
constexpr bool is_composite(Type kind) {
    return kind == Type::list || kind == Type::set || kind == Type::map || kind == Type::record;
}

// A scalar fits a Slot. Any other value is held in a box, in a bank of its own that only ops touch.
constexpr bool is_scalar(Type kind) {
    switch (kind) {
        case Type::none:
        case Type::integer:
        case Type::real:
        case Type::boolean:
        case Type::enumeration:
            return true;
        case Type::string:
        case Type::text:
        case Type::image:
        case Type::audio:
        case Type::list:
        case Type::set:
        case Type::map:
        case Type::record:
            break;
    }
    return false;
}

// A whole type: its kind, and above that its row of `types` if it has parts. Equal types have equal ids.
enum class TypeId : Word {};
constexpr TypeId type_id(Type kind, Word row = 0) { return TypeId{static_cast<Word>(kind) | row << 8U}; }
constexpr Type kind_of(TypeId type) { return static_cast<Type>(static_cast<Word>(type) & 0xFFU); }
constexpr Word row_of(TypeId type) { return static_cast<Word>(type) >> 8U; }
constexpr bool is_scalar(TypeId type) { return is_scalar(kind_of(type)); }

// Separates the old names in a `was`. No name or tag holds it.
inline constexpr char kBetweenNames = '\xFF';

struct TypeInfo {
    TypeId id;
    Str name;                     // Empty unless the story declares it.
    Word first_part, part_count;  // Rows of `type_parts`.
};

// What a type is made of: an enum's members, which have only names; the type of a collection's items, or of a map's
// keys and then its values; or a record's fields. A table, and the scenes, actions and characters, are enums here.
struct TypePart {
    Str name;
    TypeId type;
    Str was;
    Word low = 0, high = 0;  // A field's default, as in a constant Operand.
};

enum class Place : std::uint8_t { absent, constant, local, variable };

// A scalar constant is `low` and `high`, and a text constant is its message. Any other is an offset and a length in the
// text, where runtime/value/constants.h spells a collection. Otherwise `low` is a slot.
struct Operand {
    Word head;  // place | kind << 2 | detail << 8
    Word low, high;

    // `detail` is the type's row; or for a command's argument the parameter's index, which gives the type.
    static constexpr Operand make(Place place, Type kind, Word detail, std::int64_t bits) {
        return {static_cast<Word>(place) | static_cast<Word>(kind) << 2U | detail << 8U, static_cast<Word>(bits),
                static_cast<Word>(static_cast<std::uint64_t>(bits) >> 32U)};
    }
    static constexpr Operand constant_of(TypeId type, Word low, Word high) {
        return {make(Place::constant, kind_of(type), row_of(type), 0).head, low, high};
    }
    constexpr Place place() const { return static_cast<Place>(head & 0x3U); }
    constexpr bool given() const { return place() != Place::absent; }
    constexpr bool constant() const { return place() == Place::constant; }
    constexpr bool in_slot() const { return place() == Place::local || place() == Place::variable; }
    constexpr Type kind() const { return static_cast<Type>(head >> 2U & 0x3FU); }
    constexpr TypeId type() const { return type_id(kind(), head >> 8U); }
    constexpr Word parameter() const { return head >> 8U; }
    constexpr std::int64_t bits() const { return static_cast<std::int64_t>(std::uint64_t{high} << 32U | low); }
};

// runtime/abi/ops.h declares each kind and its operands. Compiled code needs neither.
enum class OpKind : std::uint8_t;

enum class Fault : Word { overflow, division_by_zero, endless_loop };

// What a choice writes to `picked`, besides an option's index.
inline constexpr std::int64_t kNoOption = -1;
inline constexpr std::int64_t kTimedOut = -2;

struct Op {
    Word head;  // kind | last << 7 | count << 8
    Word line;
    Word key;   // A hash of the statement's source text; 0 for a call that the writer did not write as a statement.
    Word data;  // The index of the first operand.

    static constexpr Word kLast = 0x80;
    constexpr OpKind kind() const { return static_cast<OpKind>(head & 0x7FU); }
    constexpr bool last() const { return (head & kLast) != 0; }
    constexpr Word count() const { return head >> 8U; }
};

// What holds for the keyed ops from `first_op` to the next region.
struct Region {
    Word first_op;
    Word block_key;       // Names the braces that they stand in.
    Word scalars, boxes;  // Slots from these on are dead.
    Word local;           // The innermost that is in scope, or kNone.
};

// A parameter or a `let`.
struct Local {
    // A `for` keeps its place in locals that the writer does not see: the value at hand, what it goes over, and the
    // index of the next.
    enum Role : Word { named, hidden, loop_value, loop_items, loop_next };
    Str name;
    TypeId type;
    Word slot;
    Word outer;     // The one declared before it that is still in scope, or kNone.
    Operand first;  // Its default or its first value, if that is a constant.
    Word role;
};

// A hash of effects. Its low bits change with any detail. Each effect sets three of the others, whatever its amount.
inline constexpr Word kExactEffectBits = 12;

// What a save needs to know of a keyed op. A line of constant words, with no logic before it, has no row.
struct Statement {
    Word op;
    Word restart;       // The op from which its words, options and arguments are worked out.
    Str words;          // Its own message,
    Str lead, earlier;  // and those of the two lines before it.
    Word before;        // A sum of hashes of the logic since the last row of its action.
    Word effects;
    Word after;    // Like `before`, of the first few statements that follow a question or a call.
    Word version;  // One less than its `version=`.
};

// Also a func, a handler, or the body of a fork or spawn. A fork's parameters are the locals that it reads.
struct Action {
    Str name;  // Unique in its scene.
    Str was;
    Word scene;  // kNone at top level.
    Str file;
    Word first_op, op_count;
    Word scalars, boxes;
    Word first_parameter, parameter_count;
    Word from_library;
    Word broken;          // Nothing in the story reaches it, and it did not check: it must not be run.
    Word ambient;         // It keeps to the rules of an ambient task.
    Word starts_in_code;  // If 0, it starts at its first op.
    Word presses;         // It holds the blocks of a screen's controls: see op::Control.
};

struct Parameter {
    Str name;
    TypeId type;
    Word slot;
};

struct Scene {
    Str name, was;
    Word init, first_come, come, unmatched;  // Actions, or kNone.
    Word first_asset, asset_count;           // Rows of `scene_assets`.
    Word aside = 0;                          // A screen may play it apart from the playthrough.
};

struct Variable {
    // A hidden one counts for the compiler, such as the visits to an action. A screen's `var` is a `view`: a map from
    // each use of that screen to its value there.
    enum Role : Word { ordinary, persistent, tag, once, hidden, view };
    Str name, was;
    Word scene;
    Word role;
    TypeId type;
    Word slot;
    Word low, high;  // The starting value, as in a constant Operand.
    Word kept;       // A load must give it its saved value.
};

struct Character {
    enum Trait : Word { bubble = 1, own_portrait = 2, voiced = 4 };
    Str name;
    Str shown;  // A message; unused when the name has to be computed.
    Str color;
    Str font = 0, box = 0, typing = 0, portrait = 0;
    Word traits = 0;
    Word dim = 100;  // Its brightness while another speaks, in percent.
    Word first_layer = 0, layer_count = 0;
};

// One file of a layered character. A slot holds one attribute at a time, and the rows of a slot stand together.
struct Layer {
    enum When : Word { always, blinking, talking };
    Str slot, attribute;
    Str needs;  // The other attributes that it goes with, each with a space after it. The row with most is shown.
    Str file;
    Word when;
    Word is_default;
    Word variable;  // The one that it follows, or kNone.
};

struct Command {
    enum Trait : Word { is_extern = 1, is_func = 2, unrushable = 4, of_player = 8, on_map = 16 };
    Str name;
    Word traits;
    Word first_parameter, parameter_count;
    Word duration;  // The parameter that says how long the task is suspended, or kNone.
    TypeId result;
};

struct Choice {
    Word op;
    Word first_option, option_count;
    Word line_key;  // 0 if it has no line. The op's own key is of the set of options.
};

// Also a control of a screen.
struct Option {
    // What a control's block touches: view state and the player, persistent variables too, or the story.
    enum Reach : Word { story, persistent, view };
    Word key;
    Word line;
    Word mark;  // The scalar variable slot that picking it sets, or kNone.
    Str sprite;
    Str words;
    Word effects;  // Of its block, but for any choice inside.
    Word body;     // The key of its block's first line.
    Word version;
    TypeId values;  // In a `for`: a record of what tells it from its like.
    Word reach = story;
    Str hover = 0;      // The picture of its sprite while it is pointed at.
    Word unmarked = 0;  // Its sprite shows no mark.
    Str object = 0;     // What it is to walk to on a map: a name or a group.
    Word by_touch = 0;
};

// Also a style, whose name is `style NAME`.
struct Screen {
    Str name;
    Word view;  // The action that makes its elements.
    Word key;   // Of its oldest name, below 2^29.
};

// A map made in Tiled. A cell is counted row by row from the top left, and a pixel is one of its tiles' pictures.
struct Map {
    Str name;  // As `tile_map` has it.
    Word width, height, tile_width, tile_height;
    Str background;  // A colour, or empty.
    Word walls;      // In `map_words`: a bit for each cell, from the lowest, set where a tile is solid.
    Word first_layer, layer_count, first_tile, tile_count, first_object, object_count;
};

// What a layer's cell or an object shows is one more than the index of its map's tile, or 0, with Tiled's flags.
inline constexpr Word kFlippedAcross = 1U << 31U, kFlippedDown = 1U << 30U, kFlippedDiagonally = 1U << 29U;
inline constexpr Word kTileBits = (1U << 28U) - 1;

// A part of a picture. Its bottom left corner stands at that of its cell, moved by the offset.
struct MapTile {
    Str image;
    Word x, y, width, height;
    std::int32_t offset_x, offset_y;
    Word frames, frame_count;  // In `map_words`: for each, the index of a tile of its map, and milliseconds.
};

// Tiles or a picture, in the order drawn. Objects and characters are drawn between those below and those above.
struct MapLayer {
    Word cells;    // In `map_words`: one for each cell. kNone for a picture,
    Word picture;  // which is the index of a tile of its map, with its top left corner at the offset.
    Word above;
    std::int32_t offset_x, offset_y;
    Word tint;  // 0xRRGGBBAA, with the layer's opacity in it.
};

struct MapObject {
    enum Trait : Word {
        solid = 1,
        hidden = 2,
        patrols = 4,  // It walks its route by itself, and is never solid.
        loops = 8,    // Its route's last cell leads to its first.
        closes = 16,  // The script may make it block the way where it did not.
    };
    Str name;   // Unique in its map: `given`; or if that is empty or shared, that with `#` and its id.
    Str given;  // Its name in Tiled.
    Str group;  // Its class.
    Word traits;
    Word cell;  // Where one who is put at it stands: its middle, or the feet of a tile or a character.
    // In `map_words`: the cells that it covers, as pairs of a first cell and a length within one row. One that
    // patrols covers its route.
    Word runs, run_count;
    // In `map_words`: each cell of its polyline or polygon, or of the one that it patrols. Each is beside the last.
    Word route, route_length;
    Word tile;          // As in a layer.
    std::int32_t x, y;  // The bottom left corner of its box, about which it is turned.
    Word width, height;
    std::int32_t rotation;  // Degrees clockwise.
    Word tint;              // Its layer's.
    Str sheet;              // A character's walk cycles, or empty.
    Word columns;           // Of that.
    Word facing;            // A row of that: down, left, right or up.
    Word step_ms;           // For one cell of its patrol.
};

struct Dialog {
    Str name;
    Word scene;
};

// One `add_dialog`, or with no dialog the pattern of an `ask`.
struct Pattern {
    Word dialog;
    Str regex;  // Translated like a message.
    Str hint;   // A message.
    Word action;
    Word op;
    Word may_pass;
};

// One `random`, `pick`, `sequence` or the like in the source.
struct Draw {
    Word action;  // Never the body of a fork or spawn, but the action that holds it.
    Word key;
    Word placed_key;  // Also names its block, so it outlasts a new twin or a reordering elsewhere.
    Str lead;         // The line before it.
    Word logic;       // The sum of Statement::before so far in its action.
    Word subject;     // A hash of the names in its statement.
    Word at_pause;    // Its statement pauses, so a load may work it out again.
};

struct Setting {
    Str key, value;
};

struct Language {
    Str code, name, font;
    Word first_translation, translation_count;  // Sorted by `source`.
    Word label_count;  // The rows after those, for what the player shows by itself. They are found by their text.
};

struct Translation {
    Str source, translated;
};

struct MapWord {
    Word value;
};

// clang-format off
#define SSF_TABLES(X) \
    X(Op, ops) X(Operand, operands) X(Region, regions) X(Local, locals) X(Statement, statements) \
    X(Action, actions) X(Parameter, parameters) X(Scene, scenes) \
    X(Variable, variables) X(TypeInfo, types) X(TypePart, type_parts) \
    X(Character, characters) X(Layer, layers) X(Command, commands) X(Choice, choices) \
    X(Option, options) X(Dialog, dialogs) X(Pattern, patterns) \
    X(Screen, screens) X(Draw, draws) X(Str, endings) X(Str, scene_assets) \
    X(Setting, settings) X(Language, languages) X(Translation, translations) \
    X(Map, maps) X(MapTile, map_tiles) X(MapLayer, map_layers) X(MapObject, map_objects) X(MapWord, map_words)
// clang-format on

template <class Row>
struct Table {
    const Row* rows;
    Word count;

    constexpr const Row& operator[](Word index) const { return rows[index]; }
    constexpr const Row* begin() const { return rows; }
    constexpr const Row* end() const { return rows + count; }
};

struct Header {
    Word hash_low, hash_high;  // Changes whenever anything that is played does.
    Word start_scene;
    Word init, unmatched;  // Top-level actions, or kNone.
    Word scalars, boxes;   // The sizes of the variable banks.
};

struct Story {
    const int* version;  // &ssf_abi_1
    Header header;
    const char* text;
#define SSF_FIELD(Row, name) Table<Row> name;
    SSF_TABLES(SSF_FIELD)
#undef SSF_FIELD
    // One for each action; null for an action with no logic. An interpreter or a JIT leaves the whole array null
    // and supplies `run`, which does what that action's code would. Several threads may call it at once.
    const Code* code;
    Word (*run)(void* engine, Word action, Slot* frame, Slot* variables, std::int64_t* fuel, Word resume);
    void* engine;

    Word run_logic(Word action, Slot* frame, Slot* slots, std::int64_t* fuel, Word resume) const {
        return code != nullptr ? code[action](frame, slots, fuel, resume)
                               : run(engine, action, frame, slots, fuel, resume);
    }

    constexpr Table<TypePart> parts_of(TypeId type) const {
        const TypeInfo& info = types[row_of(type)];
        return {type_parts.rows + info.first_part, info.part_count};
    }
};

// The arithmetic of emitted code. Each returns false, and leaves `out` as it was, if the result does not fit.
// A divisor is never zero.
namespace checked {

#if defined(__GNUC__)
inline bool add(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return !__builtin_add_overflow(a, b, &a) && (out = a, true);
}
inline bool subtract(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return !__builtin_sub_overflow(a, b, &a) && (out = a, true);
}
inline bool multiply(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return !__builtin_mul_overflow(a, b, &a) && (out = a, true);
}
#else
inline bool add(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return (b < 0 ? a >= INT64_MIN - b : a <= INT64_MAX - b) && (out = a + b, true);
}
inline bool subtract(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return (b < 0 ? a <= INT64_MAX + b : a >= INT64_MIN + b) && (out = a - b, true);
}
inline bool multiply(std::int64_t& out, std::int64_t a, std::int64_t b) {
    const auto product = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
    return (a == -1 ? b != INT64_MIN : a == 0 || product / a == b) && (out = product, true);
}
#endif
inline bool divide(std::int64_t& out, std::int64_t a, std::int64_t b) {
    return (a != INT64_MIN || b != -1) && (out = a / b, true);
}
inline std::int64_t remainder(std::int64_t a, std::int64_t b) { return b == -1 ? 0 : a % b; }

// Going through memory rounds the result, so that no compiler can fuse it with the next operation.
inline bool finite(double& out, double result) {
    const volatile double stored = result;
    const double rounded = stored;
    return rounded >= -DBL_MAX && rounded <= DBL_MAX && (out = rounded, true);
}

}  // namespace checked

// Emitted tables are written as UTF-32 literals, which a C++ compiler reads ten times as fast as lists of numbers.
#define SSF_ASSERT(Row, name) static_assert(alignof(Row) == alignof(char32_t));
SSF_TABLES(SSF_ASSERT)
#undef SSF_ASSERT

}  // namespace ssf::abi

extern "C" {
// The number in these names changes with this header, so that a mismatch is a link error.
extern const int ssf_abi_1;
// Plays a story as a whole program.
int ssf_main_1(const ssf::abi::Story* story, int argc, char** argv);
}
