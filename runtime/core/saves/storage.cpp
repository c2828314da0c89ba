// The core's only file that calls the operating system.

#include <ssf/storage.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>
#include <thread>

#include <fcntl.h>

#include "runtime/value/paths.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace ssf {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestFile = 256 << 20;

class MemoryStorage : public Storage {
public:
    std::optional<std::string> read(const std::string& name) const override {
        const auto found = files_.find(name);
        return found != files_.end() ? std::optional(found->second) : std::nullopt;
    }
    void write(const std::string& name, std::string_view bytes) override { files_[name] = bytes; }
    void remove(const std::string& name) override { files_.erase(name); }
    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        names.reserve(files_.size());
        for (const auto& file : files_) names.push_back(file.first);
        return names;
    }

private:
    std::map<std::string, std::string> files_;
};

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

#ifdef _WIN32
OpenFile open_file(const fs::path& path, bool write) { return OpenFile(_wfopen(path.c_str(), write ? L"wb" : L"rb")); }
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void sync_folder(const fs::path& /*folder*/) {}
// A file that no other may open, and that goes when it is closed.
int lock_folder(const fs::path& folder) {
    constexpr int kMostTries = 5000;
    for (int tries = 0; tries < kMostTries; ++tries) {
        const int handle = _wsopen((folder / ".lock").c_str(), _O_CREAT | _O_RDWR | _O_TEMPORARY | _O_NOINHERIT,
                                   _SH_DENYRW, _S_IWRITE);
        if (handle >= 0 || errno != EACCES) return handle;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return -1;
}
#else
OpenFile open_file(const fs::path& path, bool write) { return OpenFile(std::fopen(path.c_str(), write ? "wb" : "rb")); }
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }
// Makes a rename last. Some file systems refuse, and the file is whole either way.
void sync_folder(const fs::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY);
    if (handle < 0) return;
    fsync(handle);
    close(handle);
}
// The system lets go when the handle is closed, or the game is killed.
int lock_folder(const fs::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    while (handle >= 0 && flock(handle, LOCK_EX) != 0) {
        if (errno == EINTR) continue;
        close(handle);
        return -1;
    }
    return handle;
}
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_synced(const fs::path& path, std::string_view bytes) {
    const OpenFile file = open_file(path, true);
    const bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0 && sync_file(file.get());
    return written ? std::error_code() : last_error();
}

class FolderStorage : public Storage {
public:
    explicit FolderStorage(const std::string& folder) : shown_(folder), folder_(path_of(folder)) {}

    std::optional<std::string> read(const std::string& name) const override {
        const fs::path path = folder_ / path_of(name);
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) return {};
        if (!error && size > kLargestFile) error = std::make_error_code(std::errc::file_too_large);
        if (error) fail("read", name, error);
        const OpenFile file = open_file(path, false);
        // Another game may have put a longer one in its place since.
        if (file == nullptr || std::fseek(file.get(), 0, SEEK_END) != 0) fail("read", name, last_error());
        std::string bytes(std::min<std::size_t>(std::ftell(file.get()), kLargestFile), '\0');
        std::rewind(file.get());
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        if (std::ferror(file.get()) != 0) fail("read", name, last_error());
        return bytes;
    }

    void write(const std::string& name, std::string_view bytes) override {
        // With the lock it has one name, so that the next write clears what a killed game left behind.
        const std::shared_ptr<void> held = lock();
        const fs::path temporary =
            folder_ / path_of('.' + name + (held ? "" : '.' + std::to_string(getpid())) + ".part");
        std::error_code error;
        fs::create_directories(folder_, error);
        if (!error) error = write_synced(temporary, bytes);
        if (!error) fs::rename(temporary, folder_ / path_of(name), error);
        if (!error) return sync_folder(folder_);
        std::error_code ignored;
        fs::remove(temporary, ignored);
        fail("write", name, error);
    }

    void remove(const std::string& name) override {
        std::error_code error;
        fs::remove(folder_ / path_of(name), error);
        if (error) fail("remove", name, error);
    }

    std::vector<std::string> list() const override {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator(); at.increment(error)) {
            std::string name = utf8_of(at->path().filename());
            if (!name.starts_with('.')) names.push_back(std::move(name));
        }
        if (error && error != std::errc::no_such_file_or_directory) fail("list", "the saves", error);
        std::sort(names.begin(), names.end());
        return names;
    }

    // Null on a file system that has no locks.
    std::shared_ptr<void> lock() override {
        if (std::shared_ptr<void> held = lock_.lock()) return held;
        std::error_code left_to_write;
        fs::create_directories(folder_, left_to_write);
        const int handle = lock_folder(folder_);
        if (handle < 0) return nullptr;
        std::shared_ptr<void> held(this, [handle](void* /*storage*/) { close(handle); });
        lock_ = held;
        return held;
    }

private:
    [[noreturn]] void fail(const std::string& verb, const std::string& name, std::error_code error) const {
        throw SaveError("cannot " + verb + ' ' + name + " in " + shown_ + ": " + error.message());
    }

    std::string shown_;
    fs::path folder_;
    std::weak_ptr<void> lock_;
};

}  // namespace

std::shared_ptr<Storage> memory_storage() { return std::make_shared<MemoryStorage>(); }

std::shared_ptr<Storage> folder_storage(const std::string& folder) { return std::make_shared<FolderStorage>(folder); }

}  // namespace ssf
