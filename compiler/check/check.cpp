#include "compiler/check/check.h"

#include <algorithm>
#include <set>
#include <span>

#include "compiler/check/actions.h"
#include "compiler/check/asset_files.h"
#include "compiler/check/declare.h"
#include "compiler/check/held_popups.h"
#include "compiler/check/manifest.h"
#include "compiler/check/maps.h"
#include "compiler/check/old_names.h"
#include "compiler/check/screen_effects.h"
#include "compiler/check/whole_story.h"
#include "compiler/ir/verify.h"

namespace ssf {

namespace {

// What the parser made of a line with a syntax error is a guess, so anything else said of it may be no mistake.
void spare_broken_lines(std::vector<Diagnostic>& all, std::size_t syntax_reports) {
    const auto line_of = [](const Diagnostic& one) { return std::pair(one.span.source, one.span.line()); };
    std::set<std::pair<const Source*, std::uint32_t>> broken;
    for (const Diagnostic& one : std::span(all).first(syntax_reports)) {
        if (one.severity == Severity::error && one.span.source != nullptr) broken.insert(line_of(one));
    }
    const auto spared = [&](const Diagnostic& one) {
        return one.span.source != nullptr && broken.contains(line_of(one));
    };
    all.erase(std::remove_if(all.begin() + static_cast<std::ptrdiff_t>(syntax_reports), all.end(), spared), all.end());
}

}  // namespace

std::optional<ir::Story> check(const ast::Story& story, const CheckOptions& options, Diagnostics& diagnostics) {
    const std::size_t syntax_reports = diagnostics.all().size();
    checking::World world(story, options, diagnostics);
    world.has_new_markup = checking::asks_for_new_markup(story.manifest);
    checking::declare(world);
    checking::read_manifest(world);
    checking::lower_actions(world);
    checking::sort_presses(world, checking::check_effects(world.summaries, world.out, diagnostics));
    checking::check_old_names(world);
    checking::check_map_mentions(world);
    checking::warn_of_loose_ends(world);
    checking::warn_of_unusable_files(story, world.assets.first_uses(), diagnostics);
    checking::warn_of_held_popups(world);
    spare_broken_lines(diagnostics.all(), syntax_reports);
    diagnostics.sort();
    if (diagnostics.has_errors()) return {};
    checking::list_scene_assets(world);
    checking::set_story_hash(world.out);
#ifndef NDEBUG
    // An editor asks for names in trees whose syntax errors are not in `diagnostics`.
    if (options.index == nullptr) ir::verify(world.out);
#endif
    return std::move(world.out);
}

}  // namespace ssf
