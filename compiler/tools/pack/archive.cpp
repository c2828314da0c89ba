#include "compiler/tools/pack/archive.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

#include "compiler/base/files.h"

namespace ssf::pack {
namespace {

// Most are compressed already. The player also seeks in sounds and fonts, which is slow in a deflated entry.
constexpr std::array<std::string_view, 13> kStoredAsIs = {".png",  ".jpg", ".jpeg", ".webp", ".gif", ".wav", ".ogg",
                                                          ".opus", ".mp3", ".flac", ".ttf",  ".otf", ".ttc"};
constexpr zip_uint16_t kFirstOfJanuary1980 = 1U << 5U | 1U;
// Higher levels take three times as long to save a few hundredths.
constexpr zip_uint32_t kDeflateLevel = 4;

bool is_stored_as_is(const std::string& name) {
    std::string extension = std::filesystem::path(name).extension().string();
    for (char& letter : extension) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 32) : letter;
    return std::ranges::find(kStoredAsIs, extension) != kStoredAsIs.end();
}

bool add_entry(zip_t* zip, const std::string& name, const std::filesystem::path& file, bool executable) {
    zip_source_t* source = zip_source_file(zip, file.string().c_str(), 0, 0);
    const zip_int64_t added = source != nullptr ? zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_GUESS) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const auto index = static_cast<zip_uint64_t>(added);
    const bool stored = is_stored_as_is(name);
    const zip_uint32_t unix_mode = executable ? 0100755U : 0100644U;
    return zip_set_file_compression(zip, index, stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE, stored ? 0 : kDeflateLevel) ==
               0 &&
           zip_file_set_dostime(zip, index, 0, kFirstOfJanuary1980, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, unix_mode << 16U) == 0;
}

}  // namespace

void write_zip(const std::filesystem::path& path, const Contents& contents, const std::string& executable,
               std::function<void(double)> progress) {
    // libzip writes no file for an archive with no entries. This is that archive: its end record alone.
    if (contents.empty()) {
        write_if_changed(path, "PK\5\6" + std::string(18, '\0'));
        return;
    }
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr),
                                                 zip_discard);
    if (!zip) throw std::runtime_error(fmt::format("cannot write `{}`", path.string()));
    for (const auto& [name, file] : contents) {
        if (add_entry(zip.get(), name, file, name == executable)) continue;
        throw std::runtime_error(fmt::format("cannot pack `{}`: {}", file.string(), zip_strerror(zip.get())));
    }
    const auto report = [](zip_t*, double done, void* callback) {
        (*static_cast<decltype(&progress)>(callback))(done);
    };
    zip_register_progress_callback_with_state(zip.get(), 0.01, report, nullptr, &progress);
    if (zip_close(zip.get()) != 0) {
        throw std::runtime_error(
            fmt::format("cannot write `{}`: {}", path.filename().string(), zip_strerror(zip.get())));
    }
    // Closing freed it.
    std::ignore = zip.release();
}

}  // namespace ssf::pack
