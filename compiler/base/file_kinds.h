#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "compiler/base/file_kind.h"

namespace ssf {

// The kinds of the files in a folder. Each is read when it is first asked about, and again only once it has changed.
class FileKinds {
public:
    explicit FileKinds(std::filesystem::path folder) : folder_(std::move(folder)) {}

    FileKind of(const std::string& name);
    // Looks at the disk again. Returns whether a file that was asked about is now of another kind.
    bool refresh();

private:
    struct Known {
        std::int64_t saved = 0;
        FileKind kind;
    };

    std::filesystem::path folder_;
    std::unordered_map<std::string, Known> known_;
};

}  // namespace ssf
