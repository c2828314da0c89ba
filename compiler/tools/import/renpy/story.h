#pragma once

// What the importer knows of a game's labels, variables and Python definitions.
//
// Python has no declared types, and a label does not say whether it is called. So the story is converted several
// times in rehearsal, with the output thrown away. Each rehearsal widens the types of whatever it sees assigned, and
// notes where each label leads. When nothing changes any more, it is converted once for real.

#include <deque>
#include <unordered_map>

#include "compiler/tools/import/renpy/context.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy {

// A variable, a parameter or a field.
struct Variable {
    std::string python, name;
    Type type;
    const Line* line = nullptr;  // What declares it.
    std::optional<Expr> first;   // Its first value, or a parameter's default.
    bool is_default = false;     // It is declared with `default`, so it is never a constant.
    bool persistent = false;
    bool assigned = false;  // Anywhere but in its declaration.
    bool changed_in_place = false;
    bool constant = false;

    bool tested = false;   // For None, which a number then needs a value of its own to stand for.
    bool hollow = false;   // A collection that may lack its items, so that taking one could stop the story.
    bool mixed = false;    // A string that is also given numbers.
    bool hoisted = false;  // A local whose first assignment is inside a block, so that its `let` must come earlier.
    bool declared = false;
    bool late = false;  // Its first value is no constant, so `init` assigns it.
};

struct Class;

struct Function {
    const Line* line = nullptr;
    std::string python, name;
    Class* owner = nullptr;  // Then the first parameter is `self`.
    std::vector<Variable> parameters;
    std::map<std::string, Variable> locals;
    std::set<std::string, std::less<>> globals;
    Variable result;
    std::string spread;  // Its `, **kwargs`, which is always empty, since a call that would fill it is stubbed.
    std::string flaw;    // Why it cannot be converted at all.
    bool used = false;
    bool acts = false;                  // It changes or shows something, so it is an action and not a func.
    bool changes_self = false;          // Records are values, so it gives back the new `self`.
    std::optional<Loss::Weight> worst;  // Of what it loses, in itself or in what it calls.

    [[nodiscard]] bool constructs() const { return owner != nullptr && python == "__init__"; }
    [[nodiscard]] bool has_result() const {
        return result.type.kind != Type::Kind::unknown && result.type.kind != Type::Kind::none;
    }
};

struct Class {
    const Line* line = nullptr;
    std::string python, name;
    std::deque<Variable> fields;
    std::map<std::string, Function> methods;
    std::string flaw;
    bool used = false;
    bool plain = false;  // `__init__` only stores its parameters and literals, so a record literal stands for it.
};

// A run of statements that is entered only at its top. It becomes a scene or an action.
struct Label {
    std::string python, name;
    const Line* line = nullptr;        // Its `label` or `menu`, or else its first statement.
    std::span<const Line> body, rest;  // Its block, and what follows it at its own depth.
    Label* next = nullptr;             // What it runs on into. Null at the end of a file.
    std::string scope;                 // The label that `.local` names belong to.
    std::vector<Variable> parameters;
    std::set<Label*> jumps;
    const Line* top = nullptr;  // The unindented line that it stands in.
    bool spilled = false;       // Its parameters are globals, because it is a scene or other labels use them.
    bool called = false;
    bool returns = false;    // A `return` can be reached from it.
    bool is_action = false;  // It can be reached with a `call` under way, and can return.
    std::string entrance;    // For an action, the scene that runs it with no call under way.
};

// A statement that is only as faithful as a function that it calls.
struct Use {
    Function* callee;
    Function* caller;
    const Line* line;
};

// Why the statement in hand could not be converted, where that is the fault of a definition.
struct Blame {
    const Line* line = nullptr;
    std::string what;
};

struct Story {
    Names names, scene_names;
    std::unordered_set<std::string> runnable;  // The SSF names that a `jump` might mistake for a scene's.

    std::map<std::string, Expr, std::less<>> defines;
    std::map<std::string, Character, std::less<>> characters;
    std::map<std::string, const Line*, std::less<>> character_lines;
    std::map<const Line*, std::pair<std::string, Expr>> late_characters;  // Those made inside a label.
    std::map<std::string, Variable, std::less<>> variables;
    std::unordered_map<const Line*, Variable*> declarations;
    std::map<std::string, Function, std::less<>> functions;
    std::map<std::string, Class, std::less<>> classes;
    std::map<std::string, Class*, std::less<>> records;  // By SSF name.
    std::vector<std::span<const Line>> startup;          // The lines that run before the game does, in order.
    std::vector<std::pair<Expr, Expr>> noted;            // See Context::note_assignment.

    std::deque<Label> labels;
    std::unordered_map<std::string, Label*> labels_by_name;
    std::unordered_map<const Line*, Label*> starts;
    std::set<std::string, std::less<>> quoted;  // The strings that could be labels' names, or the starts of them.
    std::set<std::string> stems;
    Label by_name;  // Goes to the label that `next_label` names.
    std::string next_label;

    bool rehearsing = true;
    bool changed = false;
    bool settled = false;    // The rehearsals have found all that they can, and defaults are being chosen.
    Label* label = nullptr;  // What is being converted.
    Function* function = nullptr;
    std::size_t function_depth = 0;
    bool starting = false;
    bool read_hollow = false;  // Set whenever a hollow collection is read.
    bool unfilled = false;     // A collection was not given its items in this rehearsal.
    bool types_final = false;  // So that what is not converted now never will be.
    std::deque<Variable> locals;
    // What was learnt of each loop's variable, or every rehearsal would find it new.
    std::map<std::pair<const Line*, std::string>, Variable> past_locals;
    Blame blame;
    bool nvl = false, usually_nvl = false;

    std::unordered_set<const Line*> statements;
    std::vector<Use> uses;
    std::unordered_set<const Line*> taken;  // The declarations that are the Look's.
    std::vector<const Line*> stubs;
    std::map<std::string, std::string> support;  // Declarations that Python's rules need, by what they are for.
    Output support_text;
    // Lines of Python, each with `$` before it, as they are offered to the Look.
    std::deque<Line> stand_ins;
    std::unordered_map<const Line*, const Line*> stood_for;

    std::unordered_map<const Line*, std::vector<std::string>> ids;  // Of each paragraph of a line of dialogue.
    std::unordered_map<const Line*, Label*> homes;  // The label that each statement is in, if that has parameters.
    std::unordered_map<std::string, std::string> wordings;  // Ren'Py text, by the SSF literal made of it.

    // Sets a fact that only ever becomes true.
    void learn(bool& fact) {
        changed = changed || !fact;
        fact = true;
    }
    [[nodiscard]] const Line* real(const Line* line) const {
        const auto found = stood_for.find(line);
        return found == stood_for.end() ? line : found->second;
    }
};

// Stubs a statement, under the definition that is to blame if there is one. A `header` keeps its block.
void give_up(Context& context, const Line& line, std::string_view what, bool header = false);

// The name of a declaration that is written once, in globals.ssf. `{}` in `code` stands for that name.
std::string support(Context& context, const std::string& wanted, std::string_view code);

}  // namespace ssf::import::renpy
