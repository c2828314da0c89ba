#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/output.h"
#include "compiler/driver/toolchain.h"
#include "compiler/emit/emit.h"

namespace ssf::driver {

int build_command(CommandLine& line) {
    StoryOptions story;
    std::string output;
    bool headless = false;
    story.declare(line);
    line.option("-o,--output", "FILE", output, "The program to write; its assets go in FILE.assets");
    line.required();
    line.flag("--headless", headless, "Leave SDL out: the game plays in the terminal");
    line.parse();

    guard_story(output);
    const Compiled compiled = compile_or_exit(story);
    build_cpp(emit_source(*compiled.story, {}), headless ? Product::headless_game : Product::game, output);
    place_assets(story, compiled, output + ".assets");
    return kFine;
}

}  // namespace ssf::driver
