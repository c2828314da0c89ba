#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/output.h"

namespace ssf::driver {

int build_command(CommandLine& line) {
    StoryOptions story;
    GameRecipe recipe;
    std::string output;
    story.declare(line);
    line.option("-o,--output", "FILE", output, "The program to write; its assets go in FILE.assets");
    line.required();
    recipe.declare(line);
    line.parse();

    guard_story(output);
    recipe.settle_name(story);
    const Compiled compiled = compile_or_exit(story);
    recipe.build(*compiled.story, output);
    place_assets(story, compiled, output + ".assets");
    return kFine;
}

}  // namespace ssf::driver
