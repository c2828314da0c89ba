#include "runtime/sdl/media/asset_files.h"

#include <physfs.h>

#include <algorithm>

namespace ssf::sdl {
namespace {

// Deeper than any real folder of fonts; it ends a loop of links.
constexpr int kDeepestFolder = 4;

PHYSFS_File* file_of(SDL_RWops* stream) { return static_cast<PHYSFS_File*>(stream->hidden.unknown.data1); }

Sint64 stream_size(SDL_RWops* stream) { return PHYSFS_fileLength(file_of(stream)); }

Sint64 stream_seek(SDL_RWops* stream, Sint64 offset, int whence) {
    if (whence == RW_SEEK_CUR) offset += PHYSFS_tell(file_of(stream));
    if (whence == RW_SEEK_END) offset += stream_size(stream);
    if (offset < 0 || PHYSFS_seek(file_of(stream), static_cast<PHYSFS_uint64>(offset)) == 0) {
        return SDL_SetError("the file ends too soon");
    }
    return offset;
}

std::size_t stream_read(SDL_RWops* stream, void* into, std::size_t size, std::size_t count) {
    const PHYSFS_sint64 got = PHYSFS_readBytes(file_of(stream), into, size * count);
    return got <= 0 ? 0 : static_cast<std::size_t>(got) / size;
}

int stream_close(SDL_RWops* stream) {
    PHYSFS_close(file_of(stream));
    SDL_FreeRW(stream);
    return 0;
}

void list_folder(const std::string& folder, int depth, std::vector<std::string>& paths) {
    const Handle<char*, PHYSFS_freeList> names(PHYSFS_enumerateFiles(folder.c_str()));
    for (char** name = names.get(); name != nullptr && *name != nullptr; ++name) {
        const std::string path = folder + "/" + *name;
        PHYSFS_Stat status{};
        if (**name == '.' || PHYSFS_stat(path.c_str(), &status) == 0) continue;
        if (status.filetype != PHYSFS_FILETYPE_DIRECTORY) {
            paths.push_back(path);
        } else if (depth < kDeepestFolder) {
            list_folder(path, depth + 1, paths);
        }
    }
}

Handle<PHYSFS_File, PHYSFS_close> open_plain_file(const std::string& path) {
    PHYSFS_Stat status{};
    const bool plain = PHYSFS_stat(path.c_str(), &status) != 0 &&
                       (status.filetype == PHYSFS_FILETYPE_REGULAR || status.filetype == PHYSFS_FILETYPE_SYMLINK);
    return Handle<PHYSFS_File, PHYSFS_close>(plain ? PHYSFS_openRead(path.c_str()) : nullptr);
}

}  // namespace

AssetFiles::AssetFiles() {
    PHYSFS_init(nullptr);
    PHYSFS_permitSymbolicLinks(1);
}

AssetFiles::~AssetFiles() { PHYSFS_deinit(); }

std::optional<std::string> AssetFiles::mount(const std::string& folder_or_zip) {
    if (PHYSFS_mount(folder_or_zip.c_str(), nullptr, 1) != 0) return {};
    const PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    return code == PHYSFS_ERR_UNSUPPORTED ? "it is damaged, or neither a folder nor a zip"
                                          : PHYSFS_getErrorByCode(code);
}

std::string AssetFiles::localized(const std::string& path) const {
    const std::string own = language_folder() + path;
    return !language_.empty() && PHYSFS_exists(own.c_str()) != 0 ? own : path;
}

std::optional<std::int64_t> AssetFiles::size(const std::string& path) const {
    const auto file = open_plain_file(path);
    if (!file) return {};
    return PHYSFS_fileLength(file.get());
}

Stream AssetFiles::open(const std::string& path) const {
    auto file = open_plain_file(path);
    Stream stream(file ? SDL_AllocRW() : nullptr);
    if (!stream) return {};
    stream->size = stream_size;
    stream->seek = stream_seek;
    stream->read = stream_read;
    stream->write = nullptr;
    stream->close = stream_close;
    stream->hidden.unknown.data1 = file.release();
    return stream;
}

std::optional<std::string> AssetFiles::read(const std::string& path) const {
    const Stream stream = open(path);
    std::size_t size = 0;
    const SdlString bytes(stream ? static_cast<char*>(SDL_LoadFile_RW(stream.get(), &size, 0)) : nullptr);
    if (!bytes) return {};
    return std::string(bytes.get(), size);
}

std::vector<std::string> AssetFiles::list(const std::string& folder) const {
    std::vector<std::string> paths;
    list_folder(folder, 0, paths);
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace ssf::sdl
