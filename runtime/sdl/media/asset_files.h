#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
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
    // Whether a file's contents have arrived. If not, they are sent for.
    using Fetch = std::function<bool(const std::string& path)>;

    // Only a browser has files that must be fetched before they are opened.
    explicit AssetFiles(Fetch fetch = {}) : fetch_(std::move(fetch)) {}
    const Fetch& fetch() const { return fetch_; }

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
    Fetch fetch_;
    // At most one is set.
    std::filesystem::path folder_;
    std::unique_ptr<zip::Archive> zip_;
    std::string language_;
};

}  // namespace ssf::sdl
