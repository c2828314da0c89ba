#pragma once

// One map made into tables, with no script around it.

#include "compiler/base/files.h"
#include "compiler/base/linked_files.h"
#include "compiler/check/map_tables.h"
#include "runtime/verify/subject.h"

namespace ssf::testing {

// Empty if the tables of its maps keep to the verifier's rules.
inline std::string flaw_in_maps(const ir::Story& story) {
    const abi::Story view = story.view();
    const bytecode::Logic logic{};
    verifying::Subject subject(view, story.text.size(), logic);
    try {
        verifying::verify_maps(subject);
    } catch (const verifying::Flaw& flaw) {
        return flaw.where_and_why;
    }
    return {};
}

struct Lowered {
    ast::Story story;
    Diagnostics diagnostics;
    ir::Story out;
    std::vector<std::string> pictures;
    bool is_loaded = false;

    // `file` is under maps/.
    Lowered(const std::filesystem::path& folder, const std::string& file) {
        story.assets = {"graphics/guard.png"};
        story.maps = {"maps/" + file};
        story.linked_files = std::make_shared<LinkedFiles>(folder);
        const CheckOptions options{.allow_missing_assets = true};
        checking::World world(story, options, diagnostics);
        is_loaded = checking::load_map(world, file, {}) != abi::kNone && !diagnostics.has_errors();
        pictures = world.maps.begin()->second.pictures;
        out = std::move(world.out);
    }
};

}  // namespace ssf::testing
