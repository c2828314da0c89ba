#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::zip {

// Its text is a cause, such as "it is damaged".
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Entry {
    std::string_view name;
    std::uint64_t size = 0;
    std::uint64_t packed_size = 0;
    std::uint64_t header = 0;  // Where it starts in the archive.
    std::uint32_t crc = 0;
    bool deflated = false;
};

// A zip's directory. Opening reads nothing else.
class Archive {
public:
    // Throws Error.
    explicit Archive(std::filesystem::path path);
    Archive(const Archive&) = delete;

    const std::filesystem::path& path() const { return path_; }
    // Its files, sorted by name, from the first that is not before `from`.
    std::span<const Entry> entries(std::string_view from = "") const;
    // Null if there is no such file.
    const Entry* find(std::string_view name) const;

private:
    std::filesystem::path path_;
    std::string directory_;  // The entries' names point into it.
    std::vector<Entry> entries_;
};

// One file of an archive. It opens the archive for itself, so each thread may have its own, and it may outlive both.
class File {
public:
    // Throws Error.
    File(const Archive& archive, const Entry& entry);
    File(const File&) = delete;
    ~File();

    std::uint64_t size() const { return size_; }
    std::uint64_t position() const { return position_; }
    // Instant in a stored file. A deflated one is read up to there, from its start if need be.
    bool seek(std::uint64_t position);
    // Gives fewer bytes only at the end, or at damage.
    std::size_t read(std::span<char> into);

private:
    struct Inflater;

    void seek_packed(std::uint64_t position);
    std::size_t read_packed(std::span<char> into);
    std::size_t read_deflated(std::span<char> into);

    std::ifstream archive_;
    std::uint64_t size_, packed_size_;
    std::uint64_t start_ = 0, position_ = 0, packed_position_ = 0;
    std::unique_ptr<Inflater> inflater_;  // Null in a stored file.
};

}  // namespace ssf::zip
