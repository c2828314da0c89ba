#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sdl/handles.h"
#include "runtime/zip/reader.h"

namespace ssf::sdl {

// A game's files, from a folder or a zip. Paths are as in the story's folder. Any thread may open and read.
class AssetFiles {
public:
    // Returns the cause if it cannot be read.
    std::optional<std::string> mount(const std::string& folder_or_zip);
    void set_language(std::string code) { language_ = std::move(code); }

    // The language's own version of the file if there is one, else `path`.
    std::string localized(const std::string& path) const;
    // The language's own folder, with its last slash. Empty in the story's own language.
    std::string language_folder() const { return language_.empty() ? "" : "lang/" + language_ + "/"; }

    // Nothing if it is not a file.
    std::optional<std::int64_t> size(const std::string& path) const;
    // Null if it is not a file.
    Stream open(const std::string& path) const;
    std::optional<std::string> read(const std::string& path) const;
    // The paths of the files in and below a folder, sorted.
    std::vector<std::string> list(const std::string& folder) const;

private:
    // At most one is set.
    std::filesystem::path folder_;
    std::unique_ptr<zip::Archive> zip_;
    std::string language_;
};

}  // namespace ssf::sdl
