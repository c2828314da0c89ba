#include <fmt/core.h>

#include "compiler/base/memory.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/diagnostics_json.h"
#include "compiler/ir/verify.h"
#include "compiler/tools/dump/dump.h"

namespace ssf::driver {

int check_command(CommandLine& line) {
    StoryOptions story;
    bool as_json = false, dump = false;
    story.declare(line);
    line.flag("--json", as_json, "Print a JSON array of the diagnostics on standard output");
    line.flag("--dump-ir", dump, "Print the story's ops and logic on standard output, for work on the compiler");
    line.parse();

    if (dump) {
        const Compiled compiled = compile_or_exit(story);
        ir::verify(*compiled.story);
        fmt::print("{}", dump_ir(*compiled.story));
        return kFine;
    }
    story.only_checks = true;
    if (!as_json) {
        const Compiled compiled = compile_or_exit(story);
        exit_fine();
    }
    prefer_large_pages();
    const Compiled compiled = compile(story);
    fmt::print("{}\n", diagnostics_json(compiled.diagnostics));
    return compiled.story ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
