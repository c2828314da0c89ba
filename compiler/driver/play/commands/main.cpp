#include <algorithm>
#include <cstdio>

#include "compiler/driver/play/commands/commands.h"

namespace ssf::driver {
namespace {

constexpr Subcommand kPlaySubcommands[] = {
    {"run", "Play a story now, and reload it when it is edited", run_command},
    {"test", "Run a story's .play transcripts", test_command},
    {"explore", "Search every playthrough for bugs", explore_command},
    {"graph", "Draw a story's scenes, choices and endings, or count its words", graph_command},
    {"saves", "Check that old saves load in the story as it is now", saves_command},
    {"replay", "Write a save as a .play transcript", replay_command},
    {"layout", "List lines that overflow, and characters that no font has", layout_command},
};

}  // namespace
}  // namespace ssf::driver

int main(int argc, char** argv) {
    using namespace ssf::driver;
    const auto* found =
        std::ranges::find(kPlaySubcommands, std::string_view(argc > 1 ? argv[1] : ""), &Subcommand::name);
    if (found != std::end(kPlaySubcommands)) return run_subcommand(*found, {argv + 2, argv + argc});
    std::fputs("ssfc-play: error: this program is a part of `ssfc`\n    see `ssfc --help`\n", stderr);
    return kCallIsWrong;
}
