#include "compiler/driver/commands/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "compiler/base/files.h"
#include "compiler/driver/toolchain.h"
#include "compiler/emit/emit.h"
#include "compiler/tools/pack/release.h"

namespace ssf::driver {

pack::Names shipped_files(const StoryOptions& options, const std::vector<std::string>& assets) {
    try {
        return pack::with_player_files(options.folder(), assets);
    } catch (const pack::StoryFault& fault) {
        fmt::print(stderr, "ssfc: error: {}\n", fault.what());
        throw Exit{kStoryIsWrong};
    }
}

void place_assets(const StoryOptions& options, const Compiled& compiled, const std::filesystem::path& target) {
    // Unused ones too, which the game's own C++ may ask for.
    pack::Names names = shipped_files(options, compiled.ast.assets);
    // A map's pictures may be in any folder.
    names.insert(compiled.story->assets.begin(), compiled.story->assets.end());
    pack::copy_assets(options.folder(), names, target);
}

pack::Resources windows_resources(const StoryOptions& options, const ir::Story& story, const std::string& name) {
    const std::string_view title = story.setting("quest_name");
    return pack::resources_of({.title = title.empty() ? name : title,
                               .version = story.setting("version"),
                               .file_name = name + ".exe",
                               .icon = pack::icon_of(story, options.folder(), data_folder())});
}

void GameRecipe::declare(CommandLine& line) {
    line.flag("--headless", headless, "Leave SDL out: the game plays in the terminal");
    line.option("--name", "NAME", name, "The game's name; its C++ includes \"NAME.h\" (the story's name)");
    line.option("--source", "FILE", sources, "C++ of the game's own; may be repeated");
    line.option("--cxx-flag", "FLAG", cxx_flags, "A flag for the C++ compiler, as in --cxx-flag=-lm; may be repeated");
}

void GameRecipe::settle_name(const StoryOptions& story) {
    if (name.empty()) name = story.name();
    if (name != "." && name != ".." && name.find('/') == std::string::npos) return;
    throw std::runtime_error(fmt::format("`{}` will not do as the name of a game's file", name));
}

void GameRecipe::build(const ir::Story& story, const std::filesystem::path& output,
                       std::optional<Target> target) const {
    const EmitOptions emit{.name = name};
    std::optional<ScratchFolder> scratch;
    std::vector<std::string> more;
    if (!sources.empty()) {
        write_if_changed(scratch.emplace().path() / (name + ".h"), emit_header(story, emit));
        more = {"-O2", "-iquote", scratch->path().string()};
        for (const std::string& source : sources) more.push_back(source.starts_with('-') ? "./" + source : source);
    }
    more.insert(more.end(), cxx_flags.begin(), cxx_flags.end());
    const Product product = headless ? Product::headless_game : Product::game;
    if (target) return build_cpp_for(*target, emit_source(story, emit), product, output, more);
    // A flag may be meant for the story or for the linker, so with any, one command does both.
    if (!cxx_flags.empty()) return build_cpp({emit_source(story, emit)}, product, output, more);
    constexpr std::size_t kMostShares = 8;
    const std::size_t shares = std::min<std::size_t>(std::thread::hardware_concurrency(), kMostShares);
    std::string data;
    if (kHostIsElf && is_worth_a_data_file(story))
        data = ((scratch ? *scratch : scratch.emplace()).path() / "story.data").string();
    EmittedParts parts = emit_parts(story, emit, shares > 1 ? 1 + shares : 1, data);
    if (!data.empty()) {
        write_if_changed(data, std::exchange(parts.data, {}));
        // Hashing all of that would be a third of the link.
        more.emplace_back("-Wl,--build-id=none");
    }
    build_cpp(std::move(parts.sources), product, output, more);
}

}  // namespace ssf::driver
