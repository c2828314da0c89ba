#include "runtime/sdl/media/asset_files.h"

#include <algorithm>

#include "runtime/value/paths.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::sdl {
namespace {

// Deeper than any real folder of fonts; it ends a loop of links.
constexpr int kDeepestFolder = 4;

// As a zip would have it. Empty if it leads out of the assets.
std::string plain_name(std::string_view path) {
    std::string name;
    while (!path.empty()) {
        const std::string_view part = take_piece(path, '/');
        if (part == ".." || part.find_first_of(":\\") != std::string_view::npos) return "";
        if (!part.empty() && part != ".") name.append(name.empty() ? "" : "/").append(part);
    }
    return is_utf8(name) ? name : "";
}

zip::File& file_of(SDL_RWops* stream) { return *static_cast<zip::File*>(stream->hidden.unknown.data1); }

Sint64 stream_size(SDL_RWops* stream) { return static_cast<Sint64>(file_of(stream).size()); }

Sint64 stream_seek(SDL_RWops* stream, Sint64 offset, int whence) {
    if (whence == RW_SEEK_CUR) offset += static_cast<Sint64>(file_of(stream).position());
    if (whence == RW_SEEK_END) offset += stream_size(stream);
    if (offset < 0 || !file_of(stream).seek(static_cast<std::uint64_t>(offset))) {
        return SDL_SetError("the file ends too soon");
    }
    return offset;
}

std::size_t stream_read(SDL_RWops* stream, void* into, std::size_t size, std::size_t count) {
    return size == 0 ? 0 : file_of(stream).read({static_cast<char*>(into), size * count}) / size;
}

int stream_close(SDL_RWops* stream) {
    delete &file_of(stream);
    SDL_FreeRW(stream);
    return 0;
}

Stream stream_of(std::unique_ptr<zip::File> file) {
    Stream stream(SDL_AllocRW());
    if (!stream) return {};
    stream->size = stream_size;
    stream->seek = stream_seek;
    stream->read = stream_read;
    stream->write = nullptr;
    stream->close = stream_close;
    stream->hidden.unknown.data1 = file.release();
    return stream;
}

void list_folder(const std::filesystem::path& root, const std::string& folder, int depth,
                 std::vector<std::string>& paths) {
    std::error_code error, broken_link;
    for (std::filesystem::directory_iterator at(root / path_of(folder), error), end; at != end; at.increment(error)) {
        const std::string name = utf8_of(at->path().filename());
        if (name.starts_with('.') || !is_utf8(name)) continue;
        const std::string path = std::string(folder).append("/").append(name);
        if (!at->is_directory(broken_link)) {
            paths.push_back(path);
        } else if (depth < kDeepestFolder) {
            list_folder(root, path, depth + 1, paths);
        }
    }
}

}  // namespace

std::optional<std::string> AssetFiles::mount(const std::string& folder_or_zip) {
    std::error_code ignored;
    const std::filesystem::path place = std::filesystem::absolute(path_of(folder_or_zip), ignored);
    folder_.clear();
    zip_.reset();
    try {
        if (std::filesystem::is_directory(place, ignored)) {
            folder_ = place;
        } else {
            zip_ = std::make_unique<zip::Archive>(place);
        }
    } catch (const zip::Error& error) {
        return error.what();
    }
    return {};
}

std::string AssetFiles::localized(const std::string& path) const {
    const std::string own = language_folder() + path;
    return !language_.empty() && size(own) ? own : path;
}

std::optional<std::int64_t> AssetFiles::size(const std::string& path) const {
    const std::string name = plain_name(path);
    if (const zip::Entry* entry = zip_ ? zip_->find(name) : nullptr) return static_cast<std::int64_t>(entry->size);
    if (folder_.empty()) return {};
    const std::filesystem::path file = folder_ / path_of(name);
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return {};
    const std::uintmax_t bytes = std::filesystem::file_size(file, error);
    return error ? std::nullopt : std::optional(static_cast<std::int64_t>(bytes));
}

Stream AssetFiles::open(const std::string& path) const {
    if (!size(path)) return {};
    const std::string name = plain_name(path);
    if (!zip_) return Stream(SDL_RWFromFile(utf8_of(folder_ / path_of(name)).c_str(), "rb"));
    try {
        return stream_of(std::make_unique<zip::File>(*zip_, *zip_->find(name)));
    } catch (const zip::Error&) {
        return {};
    }
}

std::optional<std::string> AssetFiles::read(const std::string& path) const {
    const Stream stream = open(path);
    std::size_t size = 0;
    const SdlString bytes(stream ? static_cast<char*>(SDL_LoadFile_RW(stream.get(), &size, 0)) : nullptr);
    if (!bytes) return {};
    return std::string(bytes.get(), size);
}

std::vector<std::string> AssetFiles::list(const std::string& folder) const {
    const std::string name = plain_name(folder), start = name + "/";
    std::vector<std::string> paths;
    if (!folder_.empty() && !name.empty()) list_folder(folder_, name, 0, paths);
    for (const zip::Entry& entry : zip_ ? zip_->entries(start) : std::span<const zip::Entry>()) {
        if (!entry.name.starts_with(start)) break;
        if (entry.name.find("/.", name.size()) == std::string_view::npos) paths.emplace_back(entry.name);
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace ssf::sdl
