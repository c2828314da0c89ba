#include "tests/saves/sample.h"

#include <array>
#include <stdexcept>

#include "compiler/base/files.h"
#include "runtime/core/saves/save_file.h"
#include "tests/support/random_play.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

StoryPointer sample_with(std::string_view first_line) {
    constexpr std::string_view kOriginal = R"("The boat is late.")";
    std::string text = read_file(kFixtures / "story.ssf");
    return compile_story(text.replace(text.find(kOriginal), kOriginal.size(), first_line));
}

void play_on(Game& game) {
    Dice dice(1);
    for (int turn = 0; turn < 3; ++turn) {
        game.tick(150);
        game.finish_act();
        game.picture();
        game.standing_text().spans();
        game.describe();
        give_input(game, random_input(*game.pause(), dice));
    }
    game.backlog(5);
    game.load_from_bytes(game.save_to_bytes());
    game.back(4);
}

}  // namespace

const abi::Story& sample_story(Version version) {
    static const std::array stories{sample_with(R"("The boat is late.")"), sample_with(R"("The ferry is late.")"),
                                    sample_with(R"(choice { "Wait" { } })")};
    return *stories.at(static_cast<std::size_t>(version));
}

Game sample_game(const std::filesystem::path& saves) {
    GameOptions options;
    options.seed = 7;
    options.set = {{"depth", "1.5"}};
    if (!saves.empty()) options.storage = folder_storage(saves.string());
    Game game(sample_story(), options);
    game.start();
    return game;
}

std::vector<std::string> play_sample(Game& game) {
    std::vector<std::string> saves{game.save_to_bytes()};
    for (const char* input : {"", "Ёж", "1", "go north", ":timeout", "4"}) {
        if (!give_input(game, input)) throw std::logic_error("the sample story did not take its input");
        saves.push_back(game.save_to_bytes({1'700'000'000, "thumbnail", {}, {}}));
    }
    return saves;
}

int try_save_contents(std::string_view contents) {
    const std::string save = core::seal(core::kSaveFile, contents);
    int taken = 0;
    for (const Version version : {Version::original, Version::reworded, Version::diverted}) {
        Game game(sample_story(version));
        game.animate();
        try {
            game.load_from_bytes(save);
            ++taken;
            play_on(game);
        } catch (const SaveError&) {
            continue;
        }
    }
    return taken;
}

std::string contents_of(std::string_view save) { return std::string(core::unseal(core::kSaveFile, save).contents); }

}  // namespace ssf::testing
