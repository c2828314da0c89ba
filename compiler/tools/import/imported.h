#pragma once

// What an importer makes of another engine's story. Nothing but `ssfc import` uses any of this.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace ssf::import {

// Something that was not converted, or not exactly.
struct Loss {
    enum class Weight : std::uint8_t {
        story,  // The story may go another way, or lack words.
        looks,  // It only looks or sounds different.
    };
    Weight weight = Weight::story;
    std::string file;  // From the source's folder, with `/`.
    std::uint32_t line = 0;
    std::string what;            // Names the feature.
    std::size_t statements = 1;  // How many of the story's statements it affects.
};

struct Imported {
    // Both by their paths in the new story.
    std::map<std::string, std::string> texts;
    std::map<std::string, std::filesystem::path> copies;
    // The manifest's settings. The command adds those that every story needs.
    std::map<std::string, std::string> settings;

    std::vector<Loss> losses;
    std::size_t statements = 0, converted = 0;  // The second counts only those that lost nothing.
};

// Source that its own engine would refuse too.
struct BadInput : std::runtime_error {
    BadInput(const std::string& file, std::uint32_t line, const std::string& cause)
        : std::runtime_error(file + ':' + std::to_string(line) + ": " + cause) {}
};

// These throw BadInput. They only read.
Imported from_ink(const std::filesystem::path& file);
Imported from_renpy(const std::filesystem::path& game_folder);

}  // namespace ssf::import
