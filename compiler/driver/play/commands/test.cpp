#include <fmt/core.h>
#include <ssf/headless.h>

#include <algorithm>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/coverage.h"
#include "compiler/driver/play/playable.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

std::vector<std::string> transcripts_in(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    if (std::filesystem::is_directory(folder)) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            const std::string extension = entry.path().extension().string();
            if (entry.path().filename().string().starts_with('.') || entry.is_directory()) continue;
            if (is_utf8(extension) && to_lower(extension) == ".play") files.push_back(entry.path().generic_string());
        }
    }
    if (files.empty()) {
        throw std::runtime_error(fmt::format(
            "there is no .play file in `{}`\n    make one with `:record FILE` in `ssfc run`", folder.string()));
    }
    std::ranges::sort(files);
    return files;
}

enum class Verdict : std::uint8_t { passed, updated, failed };

Verdict try_transcript(const abi::Story& story, const PlayOptions& options, bool update) {
    const PlayResult result = play_transcript(story, read_file(options.name), options);
    if (result.passed()) {
        fmt::print("pass {}\n", options.name);
        return Verdict::passed;
    }
    if (update && result.updated) {
        write_if_changed(options.name, *result.updated);
        fmt::print("updated {}\n", options.name);
        return Verdict::updated;
    }
    fmt::print("FAIL {}\n", options.name);
    std::fflush(stdout);
    fmt::print(stderr, "{}", result.failure);
    if (update) fmt::print(stderr, "    not updated: that would drop an input or approve an error\n");
    return Verdict::failed;
}

}  // namespace

int test_command(CommandLine& line) {
    StoryOptions story;
    std::vector<std::string> files;
    PlayOptions options;
    bool update = false, coverage = false;
    story.declare(line);
    line.option("FILE", "", files, "The transcripts to run, instead of STORY/tests/*.play");
    BackendOption backend(line);
    line.flag("--update", update, "Rewrite the transcripts' output lines to match the story");
    line.flag("--coverage", coverage, "List the lines that no transcript plays");
    line.flag("--resave", options.resave, "Save at every pause, and go on from that save in a new game");
    line.parse();

    ir::Story checked = *compile_or_exit(story).story;
    if (files.empty()) files = transcripts_in((story.folder() / "tests").lexically_normal());
    const Playable playable = make_playable(std::move(checked), backend.chosen());

    std::vector<bool> reached(playable->ops.count);
    if (coverage) options.setup = [&](Game& game) { game.record_coverage(&reached); };
    std::vector<Verdict> verdicts;
    for (const std::string& file : files) {
        options.name = file;
        verdicts.push_back(try_transcript(*playable, options, update));
    }
    const auto count = [&](Verdict verdict) { return std::ranges::count(verdicts, verdict); };
    fmt::print("{} passed, {}{} failed\n", count(Verdict::passed),
               update ? fmt::format("{} updated, ", count(Verdict::updated)) : "", count(Verdict::failed));
    if (coverage) fmt::print("{}", coverage_report(*playable, reached, story.folder().string()));
    return count(Verdict::failed) == 0 ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
