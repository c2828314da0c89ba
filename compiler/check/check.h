#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"
#include "compiler/ir/ir.h"

namespace ssf {

// What each name in a story stands for, for editors. It is filled in even when the story has errors.
struct NameIndex {
    enum class Role : std::uint8_t {
        scene,
        action,
        func,
        command,
        character,
        variable,
        constant,
        local,
        parameter,
        enumeration,
        member,
        record,
        table,
        field,
        image,
        audio,
        dialog,
        tag,
        message,
        ending,
        sprite,
        screen,
        style,
    };
    struct Symbol {
        Role role;
        std::string name;
        std::string scene;   // Empty at top level.
        Span declaration;    // Without a source for a file under graphics/ or audio/.
        std::string detail;  // A value's type, or an asset's path.
    };
    // The span is of the name alone, also inside `scene.name` and inside an SL string. Declarations count as uses.
    struct Use {
        Span span;
        std::uint32_t symbol;
    };
    std::vector<Symbol> symbols;
    std::vector<Use> uses;
};

struct CheckOptions {
    bool allow_missing_assets = false;
    bool list_messages = false;     // Fills ir::Story::messages.
    bool standard_screens = false;  // Compiles the player's own screens, for the window to carry.
    NameIndex* index = nullptr;
    // The slot of every scalar variable met so far, kept from one check to the next. A new variable then moves no
    // other, so the logic of the actions that were not edited stays the same.
    std::unordered_map<std::string, abi::Word>* slots = nullptr;
};

// Resolves names, types and effects. Reports every problem it finds, and
// returns a story only when `diagnostics` holds no error, a syntax error included.
std::optional<ir::Story> check(const ast::Story& story, const CheckOptions& options, Diagnostics& diagnostics);

}  // namespace ssf
