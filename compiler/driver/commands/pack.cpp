#include <fmt/core.h>

#include "compiler/base/process.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/platforms.h"
#include "compiler/driver/toolchain.h"
#include "compiler/tools/pack/release.h"

namespace ssf::driver {
namespace {

void show_progress(const std::string& step, double done) {
    if (done == 0) {
        fmt::print(stderr, "{}{}\n", errors_go_to_terminal() ? "\033[K" : "", step);
    } else if (errors_go_to_terminal()) {
        fmt::print(stderr, "{}", done < 1 ? fmt::format("{:4.0f}%\r", done * 100) : "\033[K");
    }
}

pack::Names assets_to_pack(const StoryOptions& story, const Compiled& compiled,
                           const std::vector<std::string>& extras) {
    pack::Names names = shipped_files(story, compiled.story->assets);
    for (const std::string& extra : extras) {
        const std::filesystem::path part = std::filesystem::path(extra).lexically_normal();
        pack::Names found =
            pack::stays_inside(part) ? pack::files_under(story.folder(), part.generic_string()) : pack::Names();
        if (found.empty()) throw std::runtime_error(fmt::format("--include: the story's folder has no `{}`", extra));
        names.merge(found);
    }
    return names;
}

}  // namespace

int pack_command(CommandLine& line) {
    StoryOptions story;
    GameRecipe recipe;
    std::string output;
    std::vector<std::string> targets, extras;
    bool quiet = false;
    story.declare(line);
    line.option("-o,--output", "DIR", output, "The folder for the release");
    line.required();
    line.option("--target", "SYSTEM", targets, "linux, windows, web or all; may be repeated (this system)");
    line.one_of({"linux", "windows", "web", "all"});
    recipe.declare(line);
    line.option("--web-program", "FILE", recipe.web_program, "For the web, the .js of a game that CMake built");
    line.option("--include", "PATH", extras, "Also pack this file or folder of the story; may be repeated");
    line.flag("-q,--quiet", quiet, "Show no progress");
    line.parse();

    guard_story(output);
    recipe.settle_name(story);
    const Compiled compiled = compile_or_exit(story);
    const pack::Release release = {.name = recipe.name,
                                   .story_folder = story.folder(),
                                   .data_folder = data_folder(),
                                   .output = output,
                                   .assets = assets_to_pack(story, compiled, extras),
                                   .headless = recipe.headless,
                                   .platforms = platforms_for(targets, recipe, story, *compiled.story)};
    const pack::Steps steps = {
        .progress = quiet ? [](const std::string&, double) {} : show_progress,
        .warn = [](const std::string& warning) { fmt::print(stderr, "ssfc: warning: {}\n", warning); },
    };
    const auto archives = pack::write_release(*compiled.story, release, steps);
    for (const std::string& name : compiled.ast.assets) {
        if (!release.assets.contains(name)) fmt::print("unused, left out: {}\n", name);
    }
    for (const std::filesystem::path& archive : archives) fmt::print("packed {}\n", archive.generic_string());
    return kFine;
}

}  // namespace ssf::driver
