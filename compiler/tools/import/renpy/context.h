#pragma once

// What every part of the Ren'Py importer shares.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compiler/tools/import/imported.h"
#include "compiler/tools/import/renpy/lines.h"
#include "compiler/tools/import/renpy/python.h"

namespace ssf::import::renpy {

struct Type {
    enum class Kind : std::uint8_t { unknown, none, boolean, integer, real, string, character, list, set, map, record };
    Kind kind = Kind::unknown;
    std::vector<Type> parts{};  // A collection's items, or a map's keys and values.
    std::string record{};

    friend bool operator==(const Type& a, const Type& b);
    [[nodiscard]] std::string spelling() const;  // In SSF.
};

// An SSF expression.
struct Value {
    enum class Binding : std::uint8_t { conditional, either, both, negation, comparison, sum, product, sign, atom };
    std::string code;
    Type type;
    Binding binding = Binding::atom;
    bool constant = false;
    bool random = false;  // So it may not stand in a func or a screen.

    [[nodiscard]] std::string argument() const;  // In brackets, if a command's argument needs them.
};

struct Character {
    std::string name;   // In SSF. Empty for one that narrates.
    std::string image;  // Its image tag, or empty.
    std::string voice_tag;
    bool nvl = false;
    std::string prefix, suffix;  // Around all that it says, as Ren'Py text.
};

// Indented SSF. An error that SSF's checker finds in it is traced to `source`, and that line is `refused` on the next
// try.
struct Output {
    std::string text;
    std::vector<const Line*> sources;  // For each line of the text.
    const Line* source = nullptr;
    std::size_t depth = 0;

    void line(std::string_view code);
    void open(std::string_view head);    // `head {`
    void reopen(std::string_view head);  // `} head {`
    void close();
    void blank();
    void comment(std::string_view words);
    void comments(const Line& line);   // The blank line and the comments above it.
    void append(const Output& other);  // At this depth.
};

class Look;
struct Story;

class Context {
public:
    Context(std::filesystem::path game_folder, const std::vector<Script>& all,
            const std::unordered_set<const Line*>& refused);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    Context(Context&&) = delete;
    Context& operator=(Context&&) = delete;
    ~Context();

    std::filesystem::path game;
    const std::vector<Script>& scripts;  // Those outside `tl/`, in Ren'Py's order.
    Imported imported;
    std::map<std::string, Output> files;  // The new story's scripts, by path.
    Output* out = nullptr;                // Where statements are being written.
    Look* look = nullptr;
    std::unique_ptr<Story> story;

    // Every statement inside a label is counted for you, and as converted unless one of these is given its line.
    // `lose` lists a loss, once for each line and `what`, and returns its index.
    std::size_t lose(const Line& line, Loss::Weight weight, std::string_view what);
    // Also writes the original as a comment.
    std::size_t stub(const Line& line, Loss::Weight weight, std::string_view what);
    // A statement is not faithful because of a loss that is listed already, such as that of a definition it uses.
    void affect(std::size_t loss, const Line& statement);
    [[nodiscard]] bool lost(const Line& line) const { return lost_.contains(&line); }
    [[nodiscard]] bool refused(const Line& line) const;

    // Nothing when SSF cannot say the same. These write nothing and list no loss.
    std::optional<Value> value(const Expr& expr);
    std::optional<Value> value(const Expr& expr, const Type& wanted);
    std::optional<Value> condition(const Expr& expr);  // By Python's rules of truth.
    // Ren'Py text, with its tags and `[values]`, as an SSF string with its quotes. What it loses is listed under
    // `line`.
    std::string text(std::string_view renpy_text, const Line& line);

    // What the last `define`, or `$` or assignment at init time, gives a name such as `gui.text_size`. Null if there is
    // none.
    [[nodiscard]] const Expr* defined(std::string_view name) const;
    [[nodiscard]] const Character* character(std::string_view name) const;
    // A top-level SSF name, like `wanted`, that nothing else has.
    std::string fresh_name(std::string_view wanted);

    // Parameters and loop variables, which hide the story's variables until they are popped. `push_local` gives the SSF
    // name.
    std::string push_local(const std::string& name, const Type& type);
    void pop_local();
    // Before `survey` ends: something other than a statement, such as a screen, assigns this to a variable, or goes to
    // a label.
    void note_assignment(const Expr& target, const Expr& value);
    void note_jump(std::string_view label);
    void note_call(std::string_view label);

    // These write to `out`. Those that give false have written nothing.
    bool python(std::string_view statement);  // One simple statement, such as `x += 1`.
    bool assign(const Expr& target, const Expr& value);
    bool jump(std::string_view label);
    bool call(std::string_view label, const Expr* arguments = nullptr);  // The arguments of this call expression.

    // Fills in the counts of `imported`, once everything is written.
    void count();

private:
    const std::unordered_set<const Line*>& refused_;
    std::unordered_set<const Line*> lost_;
    std::map<std::pair<const Line*, std::string>, std::size_t> listed_;
    std::set<std::pair<std::size_t, const Line*>> affected_;  // Each loss, with each line that it touches.
};

}  // namespace ssf::import::renpy
