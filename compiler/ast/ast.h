#pragma once

// A story as written. Views point into the file's source or its `cooked` strings.
// The parser bounds nesting (operator chains included), so walking a tree by recursion is safe.

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/ast/builtins.h"
#include "compiler/base/source.h"

namespace ssf {
class FileKinds;
class LinkedFiles;
}  // namespace ssf

namespace ssf::ast {

struct Name {
    std::string_view text;  // In NFC. Empty when the name is absent.
    Span span;
};

// `name`, `scene.name`, `Enum.member` or `variable.field`: only lookup can tell.
struct Path {
    Name scope;
    Name name;
};

// `int`, `Mood` or `map<string, int>`. As a Name, it is the first word.
struct Type : Name {
    std::vector<Type> arguments{};
    Span whole{};
};

struct Expr;
struct Hole;
struct Argument;

// Stands for `\[` in a string. No UTF-8 text holds this byte.
inline constexpr char kEscapedBracket = '\xFC';

// Escapes are decoded and line breaks folded. Markup is still as written.
struct String {
    std::string_view head;
    std::vector<Hole> holes;
    bool raw = false;
    bool bare = false;  // It is known to hold nothing that is or looks like markup or a hole.
};

enum class UnaryOp : std::uint8_t { negate, logical_not };
enum class BinaryOp : std::uint8_t {
    logical_or,
    logical_and,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    add,
    subtract,
    multiply,
    divide,
    remainder,
};

// A syntax error was reported here.
struct Invalid {};
struct None {};
struct Int {
    std::int64_t value;
};  // A minus sign before a number is part of it.
struct Float {
    double value;
};
struct Bool {
    bool value;
};
struct Reference {
    std::unique_ptr<Path> path;
};
struct Call {
    std::unique_ptr<Path> callee;
    std::vector<Argument> arguments;
};
struct Unary {
    UnaryOp op;
    std::unique_ptr<Expr> operand;
};
struct Binary {
    BinaryOp op;
    std::unique_ptr<Expr> left, right;
};
struct Conditional {
    std::unique_ptr<Expr> condition, if_true, if_false;  // The last is null in `${if A then B}`.
};

// `[a, b]`, or `[k: a, l: b]`, whose items are then a key and a value in turn.
struct List {
    std::vector<Expr> items;
    bool has_keys = false;
};
struct Index {
    std::unique_ptr<Expr> object, index;
};
struct Member {
    std::unique_ptr<Expr> object;
    std::unique_ptr<Name> name;
};
struct Range {
    std::unique_ptr<Expr> first, last;
};
// `item in collection`
struct Contains {
    std::unique_ptr<Expr> item, collection;
};

struct Expr {
    Span span;  // A string's includes its quotes.
    std::variant<Invalid, None, Int, Float, Bool, String, Reference, Call, Unary, Binary, Conditional, List, Index,
                 Member, Range, Contains>
        node;
};

struct Hole {
    Expr value;
    std::string_view after;
};

struct Argument {
    std::unique_ptr<Name> name;  // Null when positional.
    Expr value;
};

struct Statement;

// Where the grammar allows one statement in place of a block, it is a block of one.
struct Block {
    Span span;
    std::vector<Statement> statements;
};

// An action, a command or a line: only lookup can tell `anna "Hi"` from `count "coin"`.
// Narration has no target, and its text is the first argument.
struct Run {
    Path target;
    std::vector<Argument> arguments;
    std::unique_ptr<Expr> speaker{};  // All of it, if more follows the target, as in `party[0] "Hi"`.
};

// A statement that starts with a keyword. Bare words (`loop`, `gr`, an action's name) are References.
// The parser has counted an SL operator's positional arguments; `check` counts those of the rest.
struct Builtin {
    Keyword keyword;
    Span keyword_span;
    std::vector<Argument> arguments;
    std::unique_ptr<Block> body;       // Null for a form that has none.
    std::unique_ptr<Block> else_body;  // Null when there is none.
};

struct Let {
    Name name;
    std::unique_ptr<Type> type;  // `let x: float = 1`; optional.
    std::unique_ptr<Expr> value;
    bool is_view = false;  // A screen's `var`.
};

// An element of a screen, another screen as a part, or `content`.
struct Element {
    Name name;
    std::vector<Argument> arguments;
    std::unique_ptr<Expr> needs;
    std::unique_ptr<Block> body;  // A control's holds statements, and any other's elements.
};

struct Assign {
    Path target;
    std::optional<BinaryOp> op;  // For `+=`, `-=` and `*=`.
    std::unique_ptr<Expr> value;
    std::unique_ptr<Expr> place{};  // All of the left side, if more follows the target, as in `grid[0][1] = 2`.
};

struct Arm {
    Expr condition;
    Block body;
};

// `else if` is another arm, so a long chain does not nest.
struct If {
    std::vector<Arm> arms;
    std::unique_ptr<Block> else_body;
};

struct While {
    std::unique_ptr<Arm> loop;
};

// `first in over`, or `first, second in over`.
struct LoopHead {
    Name first, second;
    Expr over;
};

struct For {
    std::unique_ptr<LoopHead> head;
    Block body;
};

struct Match {
    struct Case {
        std::vector<Expr> values;
        Block body;
    };
    std::unique_ptr<Expr> subject;
    std::vector<Case> cases;
    std::unique_ptr<Block> else_body;
};

struct Option {
    Expr label;
    bool once = false;
    std::optional<Expr> tag, sprite, condition;
    Block body;
    std::unique_ptr<Expr> version{};
    std::unique_ptr<Expr> needs{};
    std::unique_ptr<Expr> hover{}, mark{};
    std::unique_ptr<Expr> object{};
    Name touch{}, met{};
};

// What stands among a choice's options: the next of them, a `for` around a group, or an `if` with a group for each
// condition and perhaps one more for `else`.
struct Offering {
    std::unique_ptr<LoopHead> loop{};
    std::vector<Expr> conditions{};
    std::vector<std::vector<Offering>> groups{};  // None for an option.
};

struct Choice {
    std::unique_ptr<Run> line;    // Null when there is none.
    std::vector<Option> options;  // All of them, those in groups too.
    std::vector<Offering> layout;
    std::unique_ptr<Block> otherwise;
    std::unique_ptr<Arm> timeout;  // Its condition is the time.
    std::unique_ptr<Expr> version;
};

struct Statement {
    Span span;
    std::variant<Invalid, Run, Builtin, Let, Assign, If, While, For, Match, Choice, Element> node;
};

struct Parameter {
    Name name;
    Type type;
    std::optional<Expr> fallback;
    std::vector<Name> was{};  // For a field.
};

// Each declaration's `doc` is the run of `//` lines straight above it, without the slashes.

struct Variable {
    enum class Role : std::uint8_t { variable, persistent, constant };
    Role role = Role::variable;
    bool kept = false;
    Name name;
    std::vector<Name> was;  // `was a, b`
    Type type;
    Expr value;
    std::string doc;
};

struct Enum {
    Name name;
    std::vector<Name> members;
    std::vector<std::vector<Name>> was;  // For each member.
    std::string doc;
};

struct Row {
    Span span;
    Name name;
    std::vector<Name> was;
    std::vector<Argument> arguments;
};

// A `record`, or a `table`.
struct Record {
    Name name;
    std::vector<Parameter> fields;
    bool is_table = false;
    std::vector<Row> rows;
    Name sheet;            // The file after `from`, whose rows are in Story::sheets.
    bool damaged = false;  // It had a syntax error, so fields or rows may be missing.
    std::string doc;
};

struct Character {
    Name name;
    Expr shown;
    std::vector<Argument> arguments;
    std::string doc;
    Block body{};  // More settings, and its layers.
};

struct Routine {
    // `command` is the library's `command NAME(…) TRAIT…`; the parser accepts it in any file.
    enum class Role : std::uint8_t { action, func, handler, screen, style, command, extern_command, extern_func };
    Role role = Role::action;
    Span span;
    Name name;              // For a handler, the message, with the span of its string.
    std::vector<Name> was;  // For an action or a screen.
    std::vector<Parameter> parameters;
    Type result;
    std::vector<Name> traits;   // Words after a command's `)`, such as `unrushable`.
    Block body;                 // For all but a command, an extern, and a func with a `value`.
    std::optional<Expr> value;  // For a func.
    std::vector<Expr> samples;  // For an extern func: results for `ssfc explore` to try.
    bool damaged = false;       // Its parameters had a syntax error, so calls are not checked against them.
    bool is_hook = false;       // A handler whose name has no quotes.
    std::string doc;
};

// The parser accepts each of these at top level and in a scene; `check` says which may not stand there.
struct Declarations {
    std::vector<Variable> variables;
    std::vector<Enum> enums;
    std::vector<Character> characters;
    std::vector<Routine> routines;
    std::vector<Record> records;
};

struct Scene {
    Span span;
    Name name;
    std::vector<Name> was;
    Declarations declarations;
    Block body;  // The statements written directly in it.
    std::string doc;
};

// `tag "new" was "old"`, as a statement or at top level.
struct RenamedTag {
    Name name;
    std::vector<Name> was;
};

struct File {
    std::shared_ptr<const Source> source;
    std::deque<std::string> cooked;
    Declarations declarations;
    std::vector<Scene> scenes;
    // A syntax error may have swallowed a declaration, so names missing from the story may be no mistake.
    bool lost_declarations = false;
    std::vector<RenamedTag> renamed_tags{};
    bool uses_screens = false;       // It has a word that only stdlib/screens/ gives a meaning.
    std::vector<Path> visited{};     // What stands in each `visits(…)`.
    bool declares_sl_names = false;  // It has an operator that does, such as `load_image`.
};

struct Setting {
    Name key;
    Name value;
};

struct Manifest {
    std::shared_ptr<const Source> source;  // Null when the story has no manifest.
    std::vector<Setting> settings;
};

// Actions from a developer's console. They count as declared in `scene`, or at top level if there is no such scene.
struct Addition {
    std::string scene;
    std::shared_ptr<const File> file;
};

// The strings in a theme.json.
struct Theme {
    struct String {
        std::string key;  // Such as `box.image`.
        std::string value;
        Span span;
    };
    std::shared_ptr<const Source> source;
    std::vector<String> strings;
    std::string fault;  // Why it is not JSON, if it is not. Then `strings` stops there.
};

// A table's CSV file, as the rows that a script would have.
struct Sheet {
    std::shared_ptr<const Source> source;
    std::deque<std::string> cooked;
    std::vector<Row> rows;
    bool damaged = false;  // A problem has been reported, so rows may be missing.
    // For an editor that gives a row an old name.
    char separator = ',';
    Span id_header;
    std::vector<Span> was_cells;  // For each row, if there is such a column. With no source where a row ends before it.
};

// Files are shared, so that an editor or a reload parses only what changed.
struct Story {
    std::vector<std::shared_ptr<const File>> library;  // The files of stdlib/ that the story may need.
    std::vector<std::shared_ptr<const File>> files;
    Manifest manifest;
    // Every file under graphics/, audio/ and video/, relative to the story, with `/`, sorted.
    std::vector<std::string> assets;
    std::vector<Addition> additions;
    // Likewise, what the player finds by itself: theme.json, and every file under fonts/ and each lang/CODE/.
    std::vector<std::string> player_files = {};
    std::vector<Theme> themes = {};
    std::shared_ptr<FileKinds> file_kinds = {};  // Null for a story that is not on disk.
    std::map<const Record*, std::shared_ptr<const Sheet>> sheets = {};
    std::vector<std::string> maps = {};              // The .tmx and .tmj files under maps/, listed as the assets are.
    std::shared_ptr<LinkedFiles> linked_files = {};  // Reads them, and what they lead to.
};

}  // namespace ssf::ast
