// The core's only file that calls the operating system.

#include <ssf/storage.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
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
#endif

fs::path path_of(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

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
        std::string bytes(static_cast<std::size_t>(size), '\0');
        const OpenFile file = open_file(path, false);
        if (file != nullptr) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        if (file == nullptr || std::ferror(file.get()) != 0) fail("read", name, last_error());
        return bytes;
    }

    void write(const std::string& name, std::string_view bytes) override {
        // One name, so that what a killed game leaves behind is cleared by the next write.
        const fs::path temporary = folder_ / path_of('.' + name + ".part");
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
            const std::u8string name = at->path().filename().u8string();
            if (!name.starts_with(u8'.')) names.emplace_back(name.begin(), name.end());
        }
        if (error && error != std::errc::no_such_file_or_directory) fail("list", "the saves", error);
        std::sort(names.begin(), names.end());
        return names;
    }

private:
    [[noreturn]] void fail(const std::string& verb, const std::string& name, std::error_code error) const {
        throw SaveError("cannot " + verb + ' ' + name + " in " + shown_ + ": " + error.message());
    }

    std::string shown_;
    fs::path folder_;
};

}  // namespace

std::shared_ptr<Storage> memory_storage() { return std::make_shared<MemoryStorage>(); }

std::shared_ptr<Storage> folder_storage(const std::string& folder) { return std::make_shared<FolderStorage>(folder); }

}  // namespace ssf
