#include "compiler/emit/emit.h"

#include <fmt/core.h>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/output.h"

namespace ssf::driver {

int emit_command(CommandLine& line) {
    StoryOptions story;
    EmitOptions emit;
    std::string output, header, assets, resources;
    bool no_main = false;
    story.declare(line);
    line.option("-o,--output", "FILE", output, "The C++ file to write, or - for standard output");
    line.required();
    line.flag("--no-main", no_main, "Export the story for a host program, with a header beside the C++ file");
    line.option("--name", "NAME", emit.name, "The C++ namespace of the story and its externs (story)");
    line.option("--header", "FILE", header, "Write the header for the story's externs here");
    line.option("--copy-assets", "DIR", assets, "Keep a copy of the story's assets here");
    line.option("--resources", "FILE", resources, "Write the game's icon and version here, as a .res for Windows");
    line.parse();

    emit.main = !no_main;
    if (no_main && header.empty() && output != "-")
        header = std::filesystem::path(output).replace_extension(".h").string();
    guard_story(output);
    if (!header.empty()) guard_story(header);
    if (!resources.empty()) guard_story(resources);
    if (header == output)
        throw std::runtime_error(fmt::format("`{}` cannot be both the C++ file and its header", output));

    const Compiled compiled = compile_or_exit(story);
    if (!assets.empty()) place_assets(story, compiled, assets);
    if (!resources.empty())
        write_if_changed(resources, pack::res_file(windows_resources(story, *compiled.story, emit.name)));
    if (!header.empty()) write_if_changed(header, emit_header(*compiled.story, emit));
    const std::string source = emit_source(*compiled.story, emit);
    if (output == "-") {
        fmt::print("{}", source);
    } else {
        write_if_changed(output, source);
    }
    return kFine;
}

}  // namespace ssf::driver
