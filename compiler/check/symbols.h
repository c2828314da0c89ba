#pragma once

// What a story's names stand for.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/check/parameter_kinds.h"
#include "compiler/check/typed.h"

namespace ssf::checking {

struct Figure;
struct Scope;

// Something that is worked out when first needed, so that declarations may come in any order.
enum class Progress : std::uint8_t { waiting, working, done };

// A variable, counter or constant.
struct ValueSymbol {
    Span span;
    Scope* scope = nullptr;
    const ast::Variable* declaration = nullptr;  // Null for a counter.
    Progress progress = Progress::waiting;
    Typed value;
    Word persistent = kNone;  // Its row, if it is persistent.
};

struct ParameterSymbol {
    std::string_view name;
    Span span;
    TypeId type = kWrong;
    std::optional<Typed> fallback;  // Absent in place if a command may go without it.
    const ParameterKind* kind = nullptr;
    Word carrier = kNone;

    bool is(ParameterKind::Role role) const { return kind != nullptr && kind->role == role; }
    bool names_sprite() const { return is(ParameterKind::Role::sprite) || is(ParameterKind::Role::new_sprite); }
};

// An action, func, screen, style, command or character; or the fields of a record or a table, which are given like
// arguments.
struct RunSymbol {
    Span span;
    Scope* scope = nullptr;
    std::string_view name;
    const ast::Routine* routine = nullptr;  // Null for a character and for a scene's own statements.
    const ast::Block* body = nullptr;
    const ast::Character* character = nullptr;
    const ast::Record* of_record = nullptr;

    Progress progress = Progress::waiting;
    std::vector<ParameterSymbol> parameters;
    TypeId result = kWrong;

    Word row = kNone;                               // Of its own action, its command or its character.
    std::unordered_map<const Scope*, Word> copies;  // Made by `call_extern`.
    abi::Str was = 0;
    Word result_carrier = kNone;
    Word screen = kNone;                   // Its row, for a screen or a style.
    Word member = kNone;                   // Of the type `action` or `character`.
    bool is_value = false;                 // The story uses the action as one.
    Typed visits;                          // If the story asks how often the action has run.
    std::string images;                    // A character's folder, with its last slash.
    Word name_func = kNone;                // For a character whose name has `${}`.
    std::shared_ptr<const Figure> figure;  // For one with layers, once they have been read.

    using Role = ast::Routine::Role;
    bool is(Role role) const { return routine != nullptr && routine->role == role; }
    bool is_action() const { return body != nullptr; }
    bool gives_result() const { return routine != nullptr && !routine->result.text.empty(); }
    bool is_func() const { return is(Role::func) || is(Role::extern_func) || (is(Role::command) && gives_result()); }
    // Whether a command's declaration has that word after its `)`.
    bool has_trait(std::string_view trait) const {
        if (routine == nullptr) return false;  // As for what makes a record.
        const auto& traits = routine->traits;
        return std::any_of(traits.begin(), traits.end(), [&](const ast::Name& one) { return one.text == trait; });
    }
};

// Named by `load_image` or `load_audio`.
struct AssetSymbol {
    Span span;
    std::string path;
};

struct DialogSymbol {
    Span span;
    Word row = kNone;
};

// An enum, a table or a record.
struct TypeSymbol {
    Span span;
    TypeId id = kWrong;
    std::unordered_map<std::string_view, Word> members;
    std::vector<Span> member_spans;
    bool is_whole = true;  // Otherwise a mistake has been reported, and members may be missing.

    const ast::Record* record = nullptr;  // Null for an enum.
    RunSymbol fields;
    bool has_sought_zero = false;
    std::optional<Typed> zero;

    Progress rows = Progress::waiting;
    std::vector<std::vector<Typed>> cells;             // By field, then by row.
    std::vector<std::optional<abi::Operand>> columns;  // Each as a list, once an op reads it.

    bool is_table() const { return record != nullptr && record->is_table; }
};

template <class Symbol>
using Names = std::unordered_map<std::string_view, Symbol>;

// A scene, the top level or the library.
struct Scope {
    std::string_view name;
    Span span;
    Word scene = kNone;
    const ast::Scene* declaration = nullptr;
    Scope* outer = nullptr;  // Null for the library.

    Names<ValueSymbol> values;
    Names<RunSymbol> runs, styles;
    Names<AssetSymbol> images, audio;
    Names<DialogSymbol> dialogs;
    std::vector<RunSymbol*> routines;  // Characters, and every routine.

    template <class Symbol>
    Symbol* find(Names<Symbol> Scope::*names, std::string_view wanted) {
        if ((this->*names).empty()) return nullptr;
        const auto found = (this->*names).find(wanted);
        return found != (this->*names).end() ? &found->second : nullptr;
    }
};

// A name as it is used: `name`, `scene.name`, or SL's string form of either.
struct Use {
    std::string_view scope, name;
    Span scope_span, name_span;

    std::string spelling() const {
        return scope.empty() ? std::string(name) : std::string(scope) + '.' + std::string(name);
    }
};

inline Use use_of(const ast::Path& path) { return {path.scope.text, path.name.text, path.scope.span, path.name.span}; }

}  // namespace ssf::checking
