#include <fmt/core.h>
#include <ssf/headless.h>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/playable.h"

namespace ssf::driver {
namespace {

// Throws SaveError or std::invalid_argument, naming the cause.
std::string transcript_of_save(const abi::Story& story, const std::string& bytes) {
    Game game(story);
    const LoadResult::Outcome outcome = game.load_from_bytes(bytes).outcome;
    if (outcome > LoadResult::Outcome::recomputed) {
        throw SaveError(
            fmt::format("its route no longer leads to where it was made (`{}`)\n    "
                        "use the version of the story that it was made with",
                        to_string(outcome)));
    }
    const Place place = game.pause()->place;
    return write_playthrough(story, game) + fmt::format("// The save was made at {}:{}.\n", place.file, place.line);
}

}  // namespace

int replay_command(CommandLine& line) {
    StoryOptions story;
    std::string save, output = "-";
    story.declare(line);
    line.option("SAVE", "", save, "A save file");
    line.required();
    line.option("-o,--output", "FILE", output, "The .play file to write, instead of printing it");
    line.parse();

    const std::string bytes = read_file(save);
    if (std::error_code absent; std::filesystem::equivalent(save, output, absent)) {
        throw std::runtime_error(fmt::format("`{}` is the save itself; name another file", output));
    }
    const Playable playable = make_playable(*compile_or_exit(story).story);
    std::string transcript;
    try {
        transcript = transcript_of_save(*playable, bytes);
    } catch (const std::exception& error) {
        fmt::print(stderr, "ssfc: error: cannot replay `{}`: {}\n", save, error.what());
        return kStoryIsWrong;
    }
    if (output == "-") {
        fmt::print("{}", transcript);
    } else {
        write_if_changed(output, transcript);
    }
    return kFine;
}

}  // namespace ssf::driver
