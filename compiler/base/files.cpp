#include "compiler/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <random>
#include <stdexcept>

#include "runtime/value/handle.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace ssf {
namespace {

namespace fs = std::filesystem;

std::runtime_error file_error(std::string_view verb, const fs::path& path, std::string_view cause) {
    return std::runtime_error(fmt::format("cannot {} `{}`: {}", verb, path.string(), cause));
}

// Hidden, so that one left by a killed run is no part of a story.
fs::path scratch_name() {
    std::random_device random;
    return fmt::format(".ssfc-{:08x}{:08x}", random(), random());
}

// A piece at a time: a large story's C++ should not be in memory twice.
bool file_holds(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    if (fs::file_size(path, error) != bytes.size() || error) return false;
    std::ifstream file(path, std::ios::binary);
    std::array<char, 1 << 16> piece;
    while (!bytes.empty()) {
        const std::size_t size = std::min(bytes.size(), piece.size());
        if (!file.read(piece.data(), static_cast<std::streamsize>(size))) return false;
        if (!bytes.starts_with({piece.data(), size})) return false;
        bytes.remove_prefix(size);
    }
    return true;
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    if (file) file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (file) file.close();
    return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

using OpenFile = Handle<std::FILE, std::fclose>;

#ifdef _WIN32
OpenFile create_new(const fs::path& path) { return OpenFile(_wfopen(path.c_str(), L"wb")); }
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void sync_folder(const fs::path& /*folder*/) {}
#else
OpenFile create_new(const fs::path& path) { return OpenFile(std::fopen(path.c_str(), "wbx")); }
// EINVAL is from a file system that has no such thing.
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
// If this fails, a crash leaves the old text, which is whole.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
#endif

std::error_code write_draft(const fs::path& draft, const fs::path& target, std::string_view bytes, Sync sync) {
    OpenFile file = create_new(draft);
    if (!file) return {errno, std::generic_category()};
    // First, so that a private file's text is never open to others.
    std::error_code ignored;
    if (const auto old = fs::status(target, ignored); fs::exists(old))
        fs::permissions(draft, old.permissions(), ignored);
    const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && (sync == Sync::no || sync_file(file.get())) &&
                         std::fclose(file.release()) == 0;
    return written ? std::error_code() : std::error_code(errno, std::generic_category());
}

// Also through a link to a file that is not there yet.
fs::path behind_links(const fs::path& path, std::error_code& error) {
    constexpr int kMostLinks = 40;
    fs::path target = fs::absolute(path);
    for (int links = 0; links < kMostLinks && fs::is_symlink(target, error); ++links)
        target = target.parent_path() / fs::read_symlink(target, error);
    return fs::weakly_canonical(target, error);
}

std::error_code replace_file(const fs::path& path, std::string_view bytes, Sync sync) {
    std::error_code error, ignored;
    const fs::path target = behind_links(path, error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) return error;
    const fs::path draft = target.parent_path() / scratch_name();
    error = write_draft(draft, target, bytes, sync);
    if (!error) fs::rename(draft, target, error);
    if (!error && sync == Sync::to_disk) sync_folder(target.parent_path());
    if (error) fs::remove(draft, ignored);
    return error;
}

void read_pieces(const fs::path& path, const std::function<void(std::string_view)>& take) {
    std::ifstream file(path, std::ios::binary);
    std::array<char, 1 << 16> piece;
    while (file) {
        file.read(piece.data(), piece.size());
        take({piece.data(), static_cast<std::size_t>(file.gcount())});
    }
    if (file.bad() || !file.eof()) throw file_error("read", path, std::strerror(errno));
}

}  // namespace

std::string read_file(const fs::path& path) {
    std::error_code unknown;
    std::string bytes;
    if (const auto size = fs::file_size(path, unknown); !unknown) bytes.reserve(size);
    read_pieces(path, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

void read_by_lines(const fs::path& path, const std::function<void(std::string_view)>& take) {
    std::string lines;
    read_pieces(path, [&](std::string_view piece) {
        const std::size_t whole = piece.rfind('\n') + 1;
        if (whole > 0) {
            take(lines += piece.substr(0, whole));
            lines.clear();
        }
        lines += piece.substr(whole);
    });
    take(lines);
}

bool write_if_changed(const fs::path& path, std::string_view bytes, Sync sync) {
    if (file_holds(path, bytes)) return false;
    // A device or a pipe cannot be replaced.
    std::error_code error;
    error = fs::is_other(path, error) ? write_in_place(path, bytes) : replace_file(path, bytes, sync);
    if (error) throw file_error("write", path, error.message());
    return true;
}

std::int64_t write_stamp(const fs::path& path) {
#ifdef _WIN32
    // MinGW's last_write_time() counts whole seconds, and would miss the second of two quick edits.
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &facts);
    return std::int64_t{facts.ftLastWriteTime.dwHighDateTime} << 32 | facts.ftLastWriteTime.dwLowDateTime;
#else
    std::error_code error;
    const auto time = fs::last_write_time(path, error);
    return error ? 0 : static_cast<std::int64_t>(time.time_since_epoch().count());
#endif
}

ScratchFolder::ScratchFolder(const fs::path& parent) : path_(parent / scratch_name()) {
    std::error_code error;
    if (!fs::create_directories(path_, error)) throw file_error("write in", parent, error.message());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace ssf
