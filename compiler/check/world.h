#pragma once

// All that is known of the story being checked, and the tables made so far.

#include <fmt/core.h>

#include <deque>
#include <unordered_set>

#include <functional>
#include <map>
#include "compiler/check/assets.h"
#include "compiler/check/check.h"
#include "compiler/check/effects.h"
#include "compiler/check/indexer.h"
#include "compiler/check/name_errors.h"
#include "compiler/check/symbols.h"
#include "compiler/check/types.h"

namespace ssf::checking {

// An action still to be lowered. Its names are looked up in `scope`, which for a copy is not its own.
struct Job {
    Word action;
    RunSymbol* symbol;
    Scope* scope;
    bool is_view = false;  // It makes the elements of that screen, or sets the properties of that style.
};

// A screen or a style, for what is settled once every action is lowered.
struct ScreenFacts {
    struct Part {
        Word screen;
        Span span;
        bool always;  // No `if`, `match` or `for` stands around it.
    };
    struct Control {
        Span span;
        Effects direct;
        std::size_t first_edge, end_edge;  // Among those of `presses`.
    };

    RunSymbol* symbol = nullptr;
    Word presses = kNone;
    Word first_option = 0;
    std::vector<Control> controls{};
    std::vector<Part> parts{};
    bool is_run = false;
    bool is_linked = false;  // Markup opens it.
};

struct Tag {
    Word slot = 0;
    Span first_use;
    bool is_set = false;
    std::vector<Span> tests;
};

struct MessageSymbol {
    std::vector<RunSymbol*> handlers;  // The top level's first.
    RunSymbol* model = nullptr;        // The handler whose parameters `send` fills.
    Word sender = kNone;               // The action that calls them.
};

// Sprites or ambient tasks, which nothing declares. A name that is used and never made gets a warning.
struct RunTimeNames {
    std::unordered_set<std::string> made;
    std::vector<std::pair<std::string, Span>> used;
    bool makes_unknown = false;  // One is made under a name that is not a constant.
};

struct LoadedMap {
    Word row = kNone;
    std::vector<std::string> pictures{};
    std::string_view file{};
};

// An object or a group that the script names. It is looked for once every map is known.
struct MapMention {
    std::string name;  // Empty if it is worked out in play.
    Span span;
    std::string map{};  // Empty for whichever is up.
    bool needs_one = false;
    bool makes_solid = false, shows = false;  // As it may.
};

class World {
public:
    World(const ast::Story& story, const CheckOptions& check_options, Diagnostics& sink);

    const ast::Story& ast;
    const CheckOptions& options;
    Diagnostics& diagnostics;
    ir::Story out;
    Assets assets;
    NameErrors name_errors;
    Indexer index;
    Types types{*this};

    Scope library, top;
    std::deque<Scope> scenes;
    Names<Scope*> scene_names;
    Names<MessageSymbol> messages;
    Names<MessageSymbol> hooks;
    Names<Tag> tags;
    Names<std::string_view> oldest_names;  // Of whatever has a `was`.
    std::deque<RunSymbol> unnamed;         // Handlers, and what lost its name to an earlier declaration.
    std::vector<RunSymbol*> additions;

    std::deque<Job> jobs;
    std::vector<RunSymbol*> action_values;              // Those that are used as values, and not yet queued.
    std::deque<std::function<void()>> late_actions;     // See dispatch.h.
    std::unordered_set<std::string_view> visited;       // The names of actions whose runs are counted.
    std::vector<std::pair<Word, Word>> dialog_actions;  // Each pattern, and the action that the writer gave it.
    std::map<Word, Span> passing_actions;               // Those with a `pass`, and the first in each.
    std::vector<ActionSummary> summaries;               // One for each action.
    std::deque<ScreenFacts> screens;                    // One for each row.
    bool has_screens = false;                           // The library's are declared.
    bool uses_call_extern = false;
    bool has_new_markup = false;  // The manifest asks for the language of 2.1.0.
    int expression_depth = 0;
    bool went_too_deep = false;

    RunTimeNames sprites, tasks;
    std::map<std::string, LoadedMap, std::less<>> maps;   // By the name in its row.
    std::map<std::string, const std::string*> map_files;  // By the name that a script gave. Null if there is none.
    std::vector<MapMention> map_mentions;
    bool lacks_a_map = false;

    // Names.

    std::string_view keep(std::string text);
    Scope* scene(std::string_view name, Span span);
    void note_value(const ValueSymbol& symbol, std::string_view name, Span use);

    // Tables.

    abi::Str intern(std::string_view text);
    abi::Operand operand(const Typed& value, Word detail = kNone);
    Word add_variable(abi::Variable::Role role, std::string_view name, const Scope& scope, const Typed& start);
    Word add_action(std::string_view name, const Scope& scope, Span span, std::string title);
    // The action for `symbol` as if written in `scope`, queued for lowering if it is new.
    Word action(RunSymbol& symbol, Scope& scope);
    Word action(RunSymbol& symbol) { return action(symbol, *symbol.scope); }
    Word command(RunSymbol& symbol);
    // The row of a screen or a style, whose view is queued for lowering if it is new.
    Word screen(RunSymbol& symbol);
    Tag& tag(std::string_view name, Span span);
    void add_ending(std::string_view name, Span span);

private:
    Word scalar_slot(abi::Variable::Role role, std::string_view name, const Scope& scope);

    std::deque<std::string> kept_;
    std::unordered_map<std::string, abi::Str> interned_;
    std::unordered_map<std::uint64_t, Word> action_names_;
    std::unordered_map<std::string, Word> variable_names_;  // How often each has been given a slot.
    std::unordered_map<abi::Str, Span> endings_;
};

// A constant string as a name: in NFC, and split at its dot if what stands before that is a scene.
Use use_of(World& world, std::string_view chars, Span span);

}  // namespace ssf::checking
