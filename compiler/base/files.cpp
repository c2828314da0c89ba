#include "compiler/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <stdexcept>

#ifdef _WIN32
#include <windows.h>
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

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
    std::error_code error, ignored;
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) return error;
    const fs::path draft = target.parent_path() / scratch_name();
    error = write_in_place(draft, bytes);
    if (const auto old = fs::status(target, ignored); fs::exists(old))
        fs::permissions(draft, old.permissions(), ignored);
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

}  // namespace

std::string read_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::error_code unknown;
    std::string bytes;
    if (const auto size = fs::file_size(path, unknown); !unknown) bytes.reserve(size);
    std::array<char, 1 << 16> piece;
    while (file) {
        file.read(piece.data(), piece.size());
        bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad() || !file.eof()) throw file_error("read", path, std::strerror(errno));
    return bytes;
}

bool write_if_changed(const fs::path& path, std::string_view bytes) {
    if (file_holds(path, bytes)) return false;
    // A device or a pipe cannot be replaced.
    std::error_code error;
    error = fs::is_other(path, error) ? write_in_place(path, bytes) : replace_file(path, bytes);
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
