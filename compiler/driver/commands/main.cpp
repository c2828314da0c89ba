#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "build_settings.h"
#include "compiler/base/nearest.h"
#include "compiler/base/process.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/players.h"

namespace ssf::driver {
namespace {

// Run by the sibling `ssfc-play`, so that this program starts without loading LLVM or SDL.
constexpr int (*kInSibling)(CommandLine&) = nullptr;

constexpr Subcommand kEmit = {"", "Write a story as one C++ file", emit_command};

constexpr Subcommand kSubcommands[] = {
    {"new", "Start a story from a template", new_command},
    {"import", "Make a story of a Ren'Py game or an ink story", import_command},
    {"screen", "Copy one of the player's screens into a story", screen_command},
    {"run", "Play a story now", kInSibling},
    {"check", "Report a story's mistakes", check_command},
    {"test", "Run a story's .play transcripts", kInSibling},
    {"saves", "Check that old saves still load", kInSibling},
    {"replay", "Write a save as a .play transcript", kInSibling},
    {"explore", "Search every playthrough for bugs", kInSibling},
    {"graph", "Draw a story's scenes, choices and endings, or count its words", kInSibling},
    {"build", "Make a story into a program", build_command},
    {"pack", "Make a release for players to download", pack_command},
    {"strings", "Extract and update translations, and list lines for voice actors", strings_command},
    {"layout", "List lines that overflow, and characters that no font has", kInSibling},
    {"fmt", "Lay scripts out in the one style", fmt_command},
    {"lsp", "Serve an editor, by the Language Server Protocol", lsp_command},
};

void print_usage(std::FILE* stream) {
    fmt::print(stream, R"(The compiler of SSF, a language for visual novels and typed quests.

Usage: ssfc COMMAND STORY [OPTIONS]
       ssfc STORY -o game.cpp [OPTIONS]
       ssfc --version

Commands:
)");
    for (const Subcommand& one : kSubcommands) fmt::print(stream, "  {:10}{}\n", one.name, one.summary);
    fmt::print(stream, "\n`ssfc COMMAND --help` lists a command's options, and `ssfc STORY --help` those for C++.\n");
}

int refuse_unknown(const std::string& word) {
    Nearest nearest(word);
    for (const Subcommand& one : kSubcommands) nearest.consider(one.name);
    fmt::print(stderr, "ssfc: error: `{}` is neither a command nor a story\n    {}\n", word,
               nearest.best().empty() ? "see `ssfc --help`" : fmt::format("did you mean `{}`?", nearest.best()));
    return kCallIsWrong;
}

int run_in_sibling(Invocation arguments) {
    try {
        std::filesystem::path sibling = this_program().replace_filename("ssfc-play");
        sibling += program_suffix(kHostTarget);
        arguments.insert(arguments.begin(), sibling.string());
        become_program(arguments);
    } catch (const std::exception& error) {
        fmt::print(stderr, "ssfc: error: {}\n", error.what());
        return kCallIsWrong;
    }
}

int dispatch(Invocation arguments) {
    if (arguments.size() == 2 && arguments[0] == "help") arguments = {arguments[1], "--help"};
    if (arguments.empty()) {
        print_usage(stderr);
        return kCallIsWrong;
    }
    const std::string first = arguments[0];
    if (first == "--help" || first == "-h" || first == "help") {
        print_usage(stdout);
        return kFine;
    }
    if (first == "--version") {
        fmt::print("ssfc {}\n", kVersion);
        return kFine;
    }
    if (const auto* found = std::ranges::find(kSubcommands, first, &Subcommand::name);
        found != std::end(kSubcommands)) {
        if (found->run == kInSibling) return run_in_sibling(std::move(arguments));
        return run_subcommand(*found, {arguments.begin() + 1, arguments.end()});
    }
    std::error_code unreadable;
    const bool bare_word = !first.starts_with('-') && first.find_first_of("./") == std::string::npos;
    const bool wants_help = std::ranges::count(arguments, "--help") > 0;
    if (bare_word && !wants_help && !std::filesystem::exists(first, unreadable)) return refuse_unknown(first);
    return run_subcommand(kEmit, std::move(arguments));
}

}  // namespace
}  // namespace ssf::driver

int main(int argc, char** argv) { return ssf::driver::dispatch({argv + 1, argv + argc}); }
