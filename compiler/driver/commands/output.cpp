#include "compiler/driver/commands/output.h"

#include <fmt/core.h>

#include "compiler/tools/pack/assets.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {

void guard_story(const std::filesystem::path& output) {
    if (output.empty()) throw std::runtime_error("the output needs a name");
    const std::string extension = is_utf8(output.extension().string()) ? to_lower(output.extension().string()) : "";
    for (const char* written_by_hand : {".ssf", ".smf", ".play", ".po"}) {
        if (extension != written_by_hand) continue;
        throw std::runtime_error(
            fmt::format("will not write over `{}`: a {} file is part of a story", output.string(), extension));
    }
}

void place_assets(const StoryOptions& options, const Compiled& compiled, const std::filesystem::path& target) {
    // Unused ones too, which the game's own C++ may ask for.
    pack::copy_assets(options.folder(), pack::with_player_files(options.folder(), compiled.ast.assets), target);
}

}  // namespace ssf::driver
