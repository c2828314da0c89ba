// Runs patches/*.case. A case is a story written as a diff, with `-`, `+` or a space before each line, then sections
// headed `=== before` or `=== after`. Each is a --step transcript of a new game of that version, from its first input
// on. They share a saves folder.

#include <ssf/headless.h>

#include <catch2/catch.hpp>
#include <sstream>

#include "compiler/base/files.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

struct PatchCase {
    struct Section {
        bool after = false;
        std::string transcript;
    };
    std::string before, after;
    std::vector<Section> sections;
};

PatchCase read_case(const std::filesystem::path& file) {
    PatchCase patch;
    std::istringstream lines(read_file(file));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("=== ")) {
            patch.sections.push_back({line == "=== after", {}});
        } else if (!patch.sections.empty()) {
            patch.sections.back().transcript.append(line) += '\n';
        } else if (!line.empty() && !line.starts_with("//")) {
            if (line[0] != '+') patch.before.append(line, 1) += '\n';
            if (line[0] != '-') patch.after.append(line, 1) += '\n';
        }
    }
    return patch;
}

}  // namespace

TEST_CASE("Old saves meet patched scripts") {
    for (const auto& file : std::filesystem::directory_iterator(SSF_SOURCE_DIR "/tests/saves/patches")) {
        CAPTURE(file.path().filename());
        const PatchCase patch = read_case(file);
        REQUIRE(patch.sections.size() >= 2);
        const StoryPointer before = compile_story(patch.before), after = compile_story(patch.after);
        const ScratchFolder saves;
        PlayOptions options;
        options.flags.step = true;
        options.flags.saves = saves.path().string();
        for (const auto& section : patch.sections) {
            const PlayResult result = play_transcript(section.after ? *after : *before, section.transcript, options);
            CHECK(result.printed.substr(result.printed.find("\n>") + 1) == section.transcript);
        }
    }
}

}  // namespace ssf::testing
