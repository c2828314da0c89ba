#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/tools/pack/assets.h"

namespace ssf::pack {

struct Release {
    std::string name;
    std::filesystem::path story_folder;
    std::filesystem::path data_folder;  // The toolchain's share/ssf.
    std::filesystem::path output;
    Names assets;
    bool headless = false;
};

struct Steps {
    // Writes the game's executable, linked with kSearchPathFlag.
    std::function<void(const std::filesystem::path&)> build;
    // Told of each step as it starts, with 0, and of a long one as it goes on.
    std::function<void(const std::string& step, double done)> progress;
    std::function<void(const std::string&)> warn;
};

// Fills `release.output`, and returns the path of the archive in it. An earlier release there is replaced only once
// the new one is whole, and nothing else there is touched.
std::filesystem::path write_release(const ir::Story& story, const Release& release, const Steps& steps);

}  // namespace ssf::pack
