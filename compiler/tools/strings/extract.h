#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/ir/ir.h"

namespace ssf::strings {

// The context of what the player shows by itself: its menus, the title, the subtitle and the names of endings.
inline constexpr std::string_view kPlayerContext = "ui";

// One thing to translate: a string in the story's files.
struct Passage {
    std::string context, id;  // Together unique, and unchanged by edits elsewhere.
    std::string plural_id;    // For `plural`, its last form.
    std::string place;        // `scene.action`, or as much of it as applies.
    std::string scene, speaker;
    // Several where `call_extern` made copies of its action.
    std::vector<const ir::Message*> messages;

    const ir::Message& message() const { return *messages[0]; }
};

// In source order. `story` must list its messages, and outlive the result.
std::vector<Passage> extract(const ast::Story& written, const ir::Story& story);

// At most `characters` of it, and an ellipsis if there was more.
std::string clipped(std::string_view text, std::size_t characters);

}  // namespace ssf::strings
