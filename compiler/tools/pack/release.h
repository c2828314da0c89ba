#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/tools/pack/archive.h"
#include "compiler/tools/pack/assets.h"

namespace ssf::pack {

// What must ship with a game's executable.
struct Needs {
    std::filesystem::path licenses;  // A folder, for all that the executable holds.
    Contents libraries;              // This system's, by their places in the release.
};

struct Platform {
    std::string target;   // Such as `linux`.
    std::string program;  // The executable's name.
    // Writes the executable there.
    std::function<Needs(const std::filesystem::path&)> build;

    // Its program is then the folder that write_site() takes.
    bool is_web() const { return target == "web"; }
};

struct Release {
    std::string name;
    std::filesystem::path story_folder;
    std::filesystem::path data_folder;  // The toolchain's share/ssf.
    std::filesystem::path output;
    Names assets;
    bool headless = false;
    std::vector<Platform> platforms;
};

struct Steps {
    // Told of each step as it starts, with 0, and of a long one as it goes on.
    std::function<void(const std::string& step, double done)> progress;
    std::function<void(const std::string&)> warn;
};

// The story's icon, or else ours.
std::filesystem::path icon_of(const ir::Story& story, const std::filesystem::path& story_folder,
                              const std::filesystem::path& data_folder);

// Fills `release.output`, and returns the path of each platform's archive in it. An earlier release there is replaced
// only once the new one is whole, and nothing else there is touched.
std::vector<std::filesystem::path> write_release(const ir::Story& story, const Release& release, const Steps& steps);

}  // namespace ssf::pack
