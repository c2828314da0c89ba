#pragma once

// Whole files. Failures throw std::runtime_error, naming the file and the cause.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace ssf {

std::string read_file(const std::filesystem::path& path);
// Gives `take` the file in pieces, each of whole lines, so that it is never all in memory.
void read_by_lines(const std::filesystem::path& path, const std::function<void(std::string_view)>& take);

// What cannot be made again, such as a writer's own file, must be on the disk before the old text is gone.
enum class Sync : std::uint8_t { no, to_disk };

// Whole or not at all, and only if the file differs, so that what depends on it is not rebuilt.
// Makes its folder, writes through a link, and keeps its permissions. Returns whether it wrote.
bool write_if_changed(const std::filesystem::path& path, std::string_view bytes, Sync sync = Sync::no);

// Changes whenever the file is written, and means nothing else. It is 0 if there is no such file.
std::int64_t write_stamp(const std::filesystem::path& path);

// A new empty folder, removed with its contents when this goes.
class ScratchFolder {
public:
    // Put it beside a result that is to be renamed into place.
    explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace ssf
