#include <fmt/core.h>

#include <cstdio>
#include <unordered_set>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "compiler/parse/load.h"
#include "compiler/tools/fmt/format.h"

namespace ssf::driver {
namespace {

// Returns whether every file parsed and, with `only_check`, was in style already.
bool format_story(const std::string& path, bool only_check) {
    static constexpr std::string_view kBom = "\xEF\xBB\xBF";
    Diagnostics diagnostics;
    const ast::Story story = StoryLoader(path).load(diagnostics);
    diagnostics.sort();
    std::unordered_set<const Source*> broken;
    for (const Diagnostic& one : diagnostics.all()) {
        const bool in_manifest = story.manifest.source && one.span.source == story.manifest.source.get();
        if (one.severity != Severity::error || in_manifest) continue;
        fmt::print(stderr, "{}", render(one));
        broken.insert(one.span.source);
    }
    bool fine = broken.empty();
    for (const auto& file : story.files) {
        if (broken.contains(file->source.get())) continue;
        std::string text = format(*file);
        if (text == file->source->text()) continue;
        const std::string& name = file->source->path();
        if (only_check) {
            fine = false;
        } else {
            write_if_changed(name, text.insert(0, read_file(name).starts_with(kBom) ? kBom : ""), Sync::to_disk);
        }
        fmt::print("{} {}\n", only_check ? "would change" : "formatted", name);
    }
    return fine;
}

}  // namespace

int fmt_command(CommandLine& line) {
    std::vector<std::string> paths;
    bool only_check = false;
    line.option("PATH", "", paths, "Story folders or .ssf files; by default, the current folder");
    line.flag("--check", only_check, "Write nothing, and exit 1 if a file would change");
    line.parse();

    if (paths.empty()) paths.emplace_back(".");
    for (const std::string& path : paths) require_story(path);
    bool fine = true;
    for (const std::string& path : paths) fine = format_story(path, only_check) && fine;
    return fine ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
