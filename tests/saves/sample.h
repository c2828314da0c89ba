#pragma once

// The story in fixtures/, and a route through it.

#include <ssf/game.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::testing {

inline const std::filesystem::path kFixtures = SSF_SOURCE_DIR "/tests/saves/fixtures";

enum class Version : std::uint8_t {
    original,
    reworded,  // Its saves are recomputed.
    diverted,  // Late saves need their checkpoint.
};
const abi::Story& sample_story(Version version = Version::original);

// A started game that keeps its files in that folder, or in memory.
Game sample_game(const std::filesystem::path& saves = {});
// Plays a new game to its last line, and returns a save of each pause.
std::vector<std::string> play_sample(Game& game);

// Loads a save with these contents and a right checksum into each version of the story, and plays on from it.
// Returns how many took it. Only a SaveError may stop a load.
int try_save_contents(std::string_view contents);
// What is between a save's head and its checksum.
std::string contents_of(std::string_view save);

}  // namespace ssf::testing
