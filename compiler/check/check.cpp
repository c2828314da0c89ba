#include "compiler/check/check.h"

#include "compiler/check/world.h"

namespace ssf {

std::optional<ir::Story> check(const ast::Story& story, const CheckOptions& options, Diagnostics& diagnostics) {
    checking::World world(story, options, diagnostics);
    checking::declare(world);
    checking::read_manifest(world);
    checking::lower_actions(world);
    checking::check_effects(world.conduct, world.out, diagnostics);
    checking::warn_of_loose_ends(world);
    diagnostics.sort();
    if (diagnostics.has_errors()) return {};
    checking::list_scene_assets(world);
    checking::set_story_hash(world.out);
    return std::move(world.out);
}

}  // namespace ssf
