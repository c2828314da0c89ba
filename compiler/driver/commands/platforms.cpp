#include "compiler/driver/commands/platforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/driver/toolchain.h"
#include "compiler/image/write_image.h"
#include "compiler/tools/pack/libraries.h"
#include "compiler/tools/pack/site.h"
#include "compiler/tools/pack/windows_program.h"
#include "runtime/image/carrier.h"
#include "runtime/image/image.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

namespace fs = std::filesystem;

void require_windows_name(const std::string& name) {
    const std::string stem = is_utf8(name) ? to_lower(name.substr(0, name.find('.'))) : "";
    const bool is_port =
        stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '1' && stem[3] <= '9';
    const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    const bool has_control = std::ranges::any_of(name, [](unsigned char one) { return one < ' '; });
    if (is_utf8(name) && !is_device && !has_control && name.find_first_of(pack::kNotInFileNames) == std::string::npos &&
        !name.ends_with('.') && !name.ends_with(' '))
        return;
    throw std::runtime_error(fmt::format("Windows allows no file named `{}`; pass --name", name));
}

struct ProgramMaker {
    Target target;
    bool named;  // By --target, rather than by default.
    const GameRecipe& recipe;
    const StoryOptions& options;
    const ir::Story& story;

    bool has_own_cpp() const { return !recipe.sources.empty() || !recipe.cxx_flags.empty(); }

    void label(std::string& program) const {
        if (target == Target::windows) pack::add_resources(program, windows_resources(options, story, recipe.name));
    }

    static void write_program(const fs::path& file, const std::string& program) {
        write_if_changed(file, program);
        fs::permissions(file, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
    }

    void pair_with(const fs::path& player, const fs::path& file) const {
        std::string program = read_file(player);
        label(program);
        try {
            append_image(program, write_image(story));
            write_program(file, program);
            program = read_file(file);
            read_image(program.substr(image_place_in(program).offset));
        } catch (const ImageError& error) {
            throw std::runtime_error(fmt::format("cannot pack with `{}`: {}\n    `scripts/players {}` builds it again",
                                                 player.string(), error.what(), name_of(target)));
        }
    }

    // The game brings this system's shared libraries with it.
    pack::Needs on_system_libraries(const fs::path& file) const {
        std::string listing;
        if (has_own_cpp()) {
            GameRecipe with_search_path = recipe;
            with_search_path.cxx_flags.insert(with_search_path.cxx_flags.end(),
                                              {"-s", std::string(pack::kSearchPathFlag)});
            with_search_path.build(story, file);
            const Finished listed = run_program({"ldd", file.string()});
            if (listed.status != 0) throw std::runtime_error("cannot list the game's libraries: " + listed.output);
            listing = listed.output;
        } else {
            const fs::path player = system_player(recipe.headless);
            pair_with(player, file);
            listing = read_file(player.string() + ".libraries");
        }
        return {data_folder() / "licenses", pack::libraries_in(listing)};
    }

    pack::Needs for_web(const fs::path& folder) const {
        const ReadyPlayer player = require_player(target);
        const auto copy = [&](const fs::path& from, const char* name) {
            write_if_changed(folder / name, read_file(from));
        };
        for (const char* name : {"page.html", "word_lists.dat"}) copy(player.program.parent_path() / name, name);
        if (has_own_cpp()) {
            recipe.build(story, folder / "player.js", target);
            return {player.licenses, {}};
        }
        fs::path program = recipe.web_program.empty() ? player.program : fs::path(recipe.web_program);
        copy(program, "player.js");
        copy(program.replace_extension(".wasm"), "player.wasm");
        if (recipe.web_program.empty()) write_if_changed(folder / "story.image", write_image(story));
        return {player.licenses, {}};
    }

    pack::Needs operator()(const fs::path& file) const {
        if (target == Target::web) return for_web(file);
        const std::optional<ReadyPlayer> player = find_player(target);
        if (!player) return on_system_libraries(file);
        if (!has_own_cpp()) {
            pair_with(recipe.headless ? player->headless : player->program, file);
            return {player->licenses, {}};
        }
        try {
            recipe.build(story, file, target);
        } catch (const std::runtime_error&) {
            // Its C++ may use a library that only this system has.
            if (named || target != Target::linux_) throw;
            pack::Needs needs = on_system_libraries(file);
            fmt::print(stderr,
                       "ssfc: warning: this game builds only with this system's libraries, so it will need a glibc as "
                       "new\n    `--target linux` shows why\n");
            return needs;
        }
        std::string program = read_file(file);
        label(program);
        write_program(file, program);
        return {player->licenses, {}};
    }
};

}  // namespace

std::vector<pack::Platform> platforms_for(const std::vector<std::string>& targets, const GameRecipe& recipe,
                                          const StoryOptions& options, const ir::Story& story) {
    const auto asked = [&](std::string_view name) { return std::ranges::count(targets, name) > 0; };
    if (asked("web") && recipe.headless) throw std::runtime_error("a browser has no terminal, so leave out --headless");
    std::vector<pack::Platform> platforms;
    for (const Target target : kTargets) {
        if (targets.empty() ? target != kHostTarget : !asked("all") && !asked(name_of(target))) continue;
        if (target == Target::web && recipe.headless) continue;
        if (target != Target::linux_ || kHostTarget != Target::linux_) require_player(target);
        if (target == Target::windows) require_windows_name(recipe.name);
        platforms.push_back(
            {std::string(name_of(target)),
             target == Target::web ? pack::kSitePage : recipe.name + std::string(program_suffix(target)),
             ProgramMaker{target, !targets.empty(), recipe, options, story}});
    }
    return platforms;
}

}  // namespace ssf::driver
