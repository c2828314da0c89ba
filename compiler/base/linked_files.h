#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "compiler/base/source.h"

namespace ssf {

inline constexpr std::size_t kLargestLinkedFile = 64 << 20;  // Bytes.

// The files that a story's maps lead to, which may be anywhere in its folder, and are known only as they are read.
// Names are relative to that folder, with `/`.
class LinkedFiles {
public:
    // Diagnostics spell paths the way the folder is spelled. It is empty for the working folder.
    explicit LinkedFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // The name as the disk spells it, which may be in another letter case. Empty if there is no such file.
    std::string find(const std::string& name);
    // Good for as long as this is. Throws std::runtime_error with the cause.
    const Source& read(const std::string& name);

    std::filesystem::path path_of(const std::string& name) const { return folder_ / name; }
    std::vector<const Source*> sources() const;
    // Whether a file that was asked for has since been saved, or has come or gone.
    bool changed() const;

private:
    using Listing = std::multimap<std::string, std::string>;  // By name in lower case.
    const Listing& listing(const std::string& folder);
    std::string stamp(const std::string& name) const;

    std::filesystem::path folder_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, Source> sources_;
    std::map<std::string, std::string> stamps_;
};

}  // namespace ssf
