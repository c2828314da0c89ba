#pragma once

// The game's pictures, sounds, videos and fonts, and where each goes in the new story.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "compiler/base/file_kind.h"
#include "compiler/base/media_headers.h"
#include "compiler/tools/import/imported.h"

namespace ssf::import::renpy::looks {

// In pixels. 0 stands for not known.
struct Size {
    double width = 0, height = 0;
    bool operator==(const Size&) const = default;
};

struct Asset {
    std::string file;  // From the game's folder.
    std::optional<FileKind> kind{};
    std::optional<Size> size{};
    std::string path{};  // In the new story, once it is copied.
    std::string name{};  // As a script names that copy.
};

class Assets {
public:
    Assets(std::filesystem::path game, Imported& imported);

    // As Ren'Py looks for it: in any letter case, and also in the medium's own folder. Null if the player cannot use
    // it.
    Asset* find(std::string_view file, Medium medium);
    // Why `find` gave nothing.
    std::string fault(std::string_view file, Medium medium);
    // The file of an `images/` picture or an `audio/` sound, by its name in small letters with no extension.
    const std::map<std::string, std::string>& pictures() const { return pictures_; }
    const std::map<std::string, std::string>& sounds() const { return sounds_; }

    std::vector<std::string> picture_files() const;

    // Copies it the first time: under the name `wanted`, or else its own.
    const Asset& use(Asset& asset, std::string_view wanted = {});
    // A further copy, for a layer of a character.
    void copy_as(const Asset& asset, const std::string& name);
    // Keeps a folder under `graphics/` for such copies, and gives its name.
    std::string reserve_folder(std::string wanted);
    Size size_of(Asset& asset) const;
    std::filesystem::path source_of(const Asset& asset) const;

    // Copies what no statement used, and lists what is left behind.
    void finish();

private:
    Asset* lookup(std::string_view file, Medium medium);
    const FileKind& kind_of(Asset& asset) const;

    std::filesystem::path game_;
    Imported& imported_;
    std::map<std::string, Asset> files_;  // By their paths in small letters.
    std::map<std::string, std::string> pictures_, sounds_;
    std::unordered_set<std::string> taken_, folders_, reserved_, layers_;
};

}  // namespace ssf::import::renpy::looks
