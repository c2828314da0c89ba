#pragma once

// All that is known of the story being checked, and the tables made so far.

#include <fmt/core.h>

#include <deque>
#include <functional>
#include <map>
#include <unordered_set>

#include "compiler/base/nearest.h"
#include "compiler/check/assets.h"
#include "compiler/check/check.h"
#include "compiler/check/effects.h"
#include "compiler/check/symbols.h"

namespace ssf::checking {

// An action still to be lowered. Its names are looked up in `scope`, which for a copy is not its own.
struct Job {
    Word action;
    RunSymbol* symbol;
    Scope* scope;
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

class World {
public:
    World(const ast::Story& story, const CheckOptions& check_options, Diagnostics& sink);

    const ast::Story& ast;
    const CheckOptions& options;
    Diagnostics& diagnostics;
    ir::Story out;
    Assets assets;

    Scope library, top;
    std::deque<Scope> scenes;
    Names<Scope*> scene_names;
    Names<EnumSymbol> enums;
    Names<MessageSymbol> messages;
    Names<Tag> tags;
    std::deque<RunSymbol> unnamed;  // Handlers, and what lost its name to an earlier declaration.
    std::vector<RunSymbol*> additions;

    std::deque<Job> jobs;
    std::vector<Conduct> conduct;  // One for each action.
    bool uses_call_extern = false;
    int expression_depth = 0;
    bool went_too_deep = false;

    // For the warning about sprites that are never shown.
    std::unordered_set<std::string> sprites_shown;
    std::vector<std::pair<std::string, Span>> sprites_used;
    bool shows_unknown_sprites = false;
    // Likewise for tasks that are never spawned.
    std::unordered_set<std::string> tasks_spawned;
    std::vector<std::pair<std::string, Span>> tasks_killed;
    bool spawns_unknown_tasks = false;

    // Reports.

    Diagnostic& error(Kind kind, Span span, std::string message, std::string hint = {});
    // Reports a missing name, unless a syntax error may have hidden its declaration.
    void unknown(Kind kind, Span span, std::string message, const Nearest& nearest, std::string hint = {});
    void duplicate(Span span, std::string_view name, Span first);
    // Suggestions have a budget, so that many errors among many names stay quick.
    bool may_suggest(std::size_t candidates);
    template <class Symbol>
    void consider(Nearest& nearest, const Names<Symbol>& names) {
        if (!may_suggest(names.size())) return;
        for (const auto& entry : names) nearest.consider(entry.first);
    }
    template <class Symbol>
    void consider(Nearest& nearest, const Scope* scope, Names<Symbol> Scope::*names) {
        for (; scope != nullptr; scope = scope->outer) consider(nearest, scope->*names);
    }
    void note_use(NameIndex::Role role, std::string_view name, const Scope* scope, Span declaration, Span use,
                  std::string_view detail = {});
    void note_sprite(const ast::Expr& name);
    void note_use(const RunSymbol& symbol, Span use);
    void note_use(const ValueSymbol& symbol, std::string_view name, Span use);

    // Names and types.

    std::string_view keep(std::string text);
    Scope* scene(std::string_view name, Span span);
    FullType type(const ast::Name& name);
    std::string type_name(FullType type) const;
    // "an int", "text"
    std::string a_type(FullType type) const;

    // Tables.

    abi::Str intern(std::string_view text);
    abi::Operand operand(const Typed& value, Word detail = kNone);
    Word add_variable(abi::Variable::Role role, std::string_view name, const Scope& scope, const Typed& start);
    Word add_action(std::string_view name, const Scope& scope, Span span, std::string title);
    // The action for `symbol` as if written in `scope`, queued for lowering if it is new.
    Word action(RunSymbol& symbol, Scope& scope);
    Word action(RunSymbol& symbol) { return action(symbol, *symbol.scope); }
    Word command(RunSymbol& symbol);
    Tag& tag(std::string_view name, Span span);
    void add_ending(std::string_view name, Span span);

private:
    Word scalar_slot(abi::Variable::Role role, std::string_view name, const Scope& scope);

    bool lost_declarations_ = false;
    std::size_t suggestion_budget_ = 4'000'000;
    std::deque<std::string> kept_;
    std::unordered_map<std::string, abi::Str> interned_;
    std::unordered_map<std::uint64_t, Word> action_names_;
    std::unordered_map<std::string, Word> variable_names_;  // How often each has been given a slot.
    std::unordered_map<abi::Str, Span> endings_;
    Names<Span> sprites_;
    std::map<std::tuple<const Source*, std::uint32_t, NameIndex::Role, std::string>, std::uint32_t> indexed_;
};

// The passes, in order.
void declare(World& world);
void declare_sl_names(World& world);
void read_manifest(World& world);
void lower_actions(World& world);
// Before the actions that nothing reaches are lowered.
void warn_of_misspelt_entries(World& world, Scope& scope);
void warn_of_loose_ends(World& world);
void list_scene_assets(World& world);
void set_story_hash(ir::Story& story);

// Each works its symbol out on first use.
const Typed& value_of(World& world, ValueSymbol& symbol);
const std::vector<ParameterSymbol>& parameters_of(World& world, RunSymbol& symbol);

// A constant string as a name: in NFC, and split at its dot if what stands before that is a scene.
Use use_of(World& world, std::string_view chars, Span span);

}  // namespace ssf::checking
