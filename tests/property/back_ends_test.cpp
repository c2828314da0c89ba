// The interpreter, the JIT and emitted C++ print the same bytes and write the same saves.

#include <ssf/headless.h>

#include <catch2/catch.hpp>
#include <sstream>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/image/write_image.h"
#include "runtime/image/image.h"
#include "tests/support/random_play.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"
#include "tests/support/stories.h"

#ifdef SSF_JIT
#include "compiler/jit/jit.h"
#endif

namespace ssf::testing {
namespace {

// A random session, as a `.play` file.
std::string random_transcript(const abi::Story& story, std::uint64_t seed, const std::filesystem::path& saves) {
    std::string inputs = "// flags: --stage\n> :save one\n";
    std::istringstream session(random_session(story, seed));
    for (std::string line; std::getline(session, line);) inputs.append("> ").append(line) += '\n';
    PlayOptions options;
    options.flags.saves = saves.string();
    return "// flags: --stage\n" + play_transcript(story, inputs + "> :save last\n", options).printed;
}

// The first is what a packed game plays.
std::vector<StoryPointer> without_cpp(const ir::Story& story) {
    std::vector<StoryPointer> stories = {read_image(write_image(story))};
#ifdef SSF_JIT
    stories.push_back(Jit(0).load(story));
    stories.push_back(Jit(3).load(story));
#endif
    return stories;
}

}  // namespace

TEST_CASE("All back ends give the same bytes") {
    // Few stories and long ones, since each needs a run of the C++ compiler.
    for (const std::uint64_t seed : seeds(3)) {
        const std::string text = RandomStory(seed, {.scenes = 12, .errors = seed % 3 == 0}).text();
        const ScratchFolder folder;
        const std::string source = folder.path() / "story.ssf", game = folder.path() / "game";
        write_if_changed(source, text);
        const Finished built = run_program({SSFC, "build", "--headless", "--allow-missing-assets", source, "-o", game});
        CAPTURE(seed, built.output);
        REQUIRE(built.status == 0);

        const std::vector<StoryPointer> stories = without_cpp(check_story(text));
        for (std::uint64_t route = 0; route < 9; ++route) {
            const StoryPointer& story = stories[route % stories.size()];
            const ScratchFolder own_saves, cpp_saves;
            const std::string play = folder.path() / "route.play";
            write_if_changed(play, random_transcript(*story, route, own_saves.path()));
            const Finished played = run_program({game, "--play", play, "--saves", cpp_saves.path()});
            CAPTURE(route, played.output);
            REQUIRE(played.status == 0);
            for (const auto& save : std::filesystem::directory_iterator(own_saves.path())) {
                REQUIRE((read_file(save) == read_file(cpp_saves.path() / save.path().filename())));
            }
        }
    }
}

}  // namespace ssf::testing
