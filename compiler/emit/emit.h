#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/ir.h"

namespace ssf {

struct EmitOptions {
    // With `main`, the file is a whole game. Without, it exports `const ssf::abi::Story NAME::story`.
    bool main = true;
    // The namespace of what is exported and of the header's contents. It passes through cpp_name().
    std::string name = "story";
};

// One C++ file that includes only <ssf/abi.h>. The same story gives the same bytes.
std::string emit_source(const ir::Story& story, const EmitOptions& options);

// The same as `count` files, for compiling side by side: the first has the tables, and the others share the logic.
// With little logic, the first has it all and the others are empty.
std::vector<std::string> emit_parts(const ir::Story& story, const EmitOptions& options, std::size_t count);

// The header for C++ that works with the story. In namespace NAME it has the story's enums, and for each extern a
// typed `bind_EXTERN(game, handler)` (see <ssf/typed.h>), with `answer_EXTERN(game, result)` for a func that is
// answered later. It declares NAME::story, or with `main` the hook `void ssf_setup(ssf::Game&)`.
std::string emit_header(const ir::Story& story, const EmitOptions& options);

// An ASCII identifier for any name: `my-game` gives `my_game`, and `class` gives `class_`.
std::string cpp_name(std::string_view name);

}  // namespace ssf
