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

// The same in parts that are quicker to compile. What a short story has no need of is empty.
struct EmittedParts {
    std::vector<std::string> sources;  // The first has the tables, and the others share the logic.
    std::string data;                  // The tables, if the first source takes them from `data_path`: see data_file.h.
};
EmittedParts emit_parts(const ir::Story& story, const EmitOptions& options, std::size_t sources,
                        std::string_view data_path = {});

bool is_worth_a_data_file(const ir::Story& story);

// The header for C++ that works with the story. In namespace NAME it has the story's enums, and for each extern a
// typed `bind_EXTERN(game, handler)` (see <ssf/typed.h>), with `answer_EXTERN(game, result)` for a func that is
// answered later. It declares NAME::story, or with `main` the hook `void ssf_setup(ssf::Game&)`.
std::string emit_header(const ir::Story& story, const EmitOptions& options);

// An ASCII identifier for any name: `my-game` gives `my_game`, and `class` gives `class_`.
std::string cpp_name(std::string_view name);

}  // namespace ssf
