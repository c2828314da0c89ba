#include "compiler/emit/emit.h"

#include <fmt/core.h>

#include <set>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/output.h"

namespace ssf::driver {

int emit_command(CommandLine& line) {
    StoryOptions story;
    EmitOptions emit;
    std::string output, header, data, assets, resources;
    std::vector<std::string> logic;
    bool no_main = false;
    story.declare(line);
    line.option("-o,--output", "FILE", output, "The C++ file to write, or - for standard output");
    line.required();
    line.flag("--no-main", no_main, "Export the story for a host program, with a header beside the C++ file");
    line.option("--name", "NAME", emit.name, "The C++ namespace of the story and its externs (story)");
    line.option("--header", "FILE", header, "Write the header for the story's externs here");
    line.option("--logic", "FILE", logic, "Share a long story's logic with this C++ file; may be repeated");
    line.option("--data", "FILE", data, "Keep a long story's tables in this file, for g++ or clang++ on Linux");
    line.option("--copy-assets", "DIR", assets, "Keep a copy of the story's assets here");
    line.option("--resources", "FILE", resources, "Write the game's icon and version here, as a .res for Windows");
    line.parse();

    emit.main = !no_main;
    if (no_main && header.empty() && output != "-")
        header = std::filesystem::path(output).replace_extension(".h").string();
    guard_story(output);
    if (!header.empty()) guard_story(header);
    std::set<std::string> written = {output, header};
    std::vector<std::string> others = logic;
    if (!data.empty()) others.push_back(data);
    if (!resources.empty()) others.push_back(resources);
    for (const std::string& file : others) {
        guard_story(file);
        if (!written.insert(file).second) throw std::runtime_error(fmt::format("`{}` is named twice", file));
    }
    if (header == output)
        throw std::runtime_error(fmt::format("`{}` cannot be both the C++ file and its header", output));

    const Compiled compiled = compile_or_exit(story);
    if (!assets.empty()) place_assets(story, compiled, assets);
    if (!resources.empty())
        write_if_changed(resources, pack::res_file(windows_resources(story, *compiled.story, emit.name)));
    if (!header.empty()) write_if_changed(header, emit_header(*compiled.story, emit));
    const auto [parts, tables] = emit_parts(*compiled.story, emit, 1 + logic.size(),
                                            data.empty() ? "" : std::filesystem::absolute(data).string());
    if (!data.empty()) write_if_changed(data, tables);
    for (std::size_t at = 0; at < logic.size(); ++at) write_if_changed(logic[at], parts[at + 1]);
    if (output == "-") {
        fmt::print("{}", parts[0]);
    } else {
        write_if_changed(output, parts[0]);
    }
    exit_fine();
}

}  // namespace ssf::driver
