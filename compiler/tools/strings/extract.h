#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/ir/ir.h"
#include "compiler/tools/strings/keys.h"

namespace ssf::strings {

// The context of what the player shows by itself: its menus, the title, the subtitle and the names of endings.
inline constexpr std::string_view kPlayerContext = "ui";

// One thing to translate: a string in the story's files.
struct Passage {
    // What few passages have.
    struct Rare {
        std::string id, plural_id;  // Where the template is not that already.
        std::vector<const ir::Message*> copies;
    };

    std::string context;  // With `id`, unique, and unchanged by edits elsewhere.
    std::string_view id, speaker;
    const ir::Message* first = nullptr;
    const ast::Scene* in_scene = nullptr;
    const ast::Routine* in_routine = nullptr;
    std::unique_ptr<Rare> rare;

    const ir::Message& message() const { return *first; }
    // The other messages that it translates, as where `call_extern` made copies of its action.
    std::span<const ir::Message* const> copies() const;
    // For `plural`, its last form.
    std::string_view plural_id() const { return rare ? std::string_view(rare->plural_id) : ""; }
    Key key() const { return {context, id, !plural_id().empty()}; }
    std::string_view scene() const { return in_scene != nullptr ? in_scene->name.text : ""; }
    // `scene.action`, or as much of it as applies.
    std::string place() const;
    bool shares_place(const Passage& other) const;
};

// In source order. `story` must list its messages. The result points into both, and into the story's text.
std::vector<Passage> extract(const ast::Story& written, const ir::Story& story);

// At most `characters` of it, and an ellipsis if there was more.
std::string clipped(std::string_view text, std::size_t characters);

}  // namespace ssf::strings
