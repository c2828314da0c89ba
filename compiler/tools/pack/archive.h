#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace ssf::pack {

// The file that goes under each name.
using Contents = std::map<std::string, std::filesystem::path>;

// Whether files of that name's kind are compressed already.
bool is_compressed(const std::string& name);

// Unless it `shrinks`, they are only wrapped.
std::string gzipped(std::string bytes, bool shrinks);

// The same contents give the same bytes, whenever and wherever they were saved.
// The entry named `executable` unpacks as a program. `progress` is told the part done.
void write_zip(const std::filesystem::path& path, const Contents& contents, const std::string& executable,
               const std::function<void(double)>& progress);

// Reads every file of a zip as a game would. Throws unless it has just these, at their sizes and with sound checksums.
void verify_zip(const std::filesystem::path& path, const Contents& contents);

}  // namespace ssf::pack
