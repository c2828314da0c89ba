#include "look_assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <span>

#include "runtime/value/stage_words.h"
#include "runtime/value/unicode.h"

namespace ssf::import::renpy::looks {
namespace {

constexpr auto kSoundExtensions = std::to_array<std::string_view>({".ogg", ".opus", ".mp3", ".wav", ".flac"});
constexpr auto kFontExtensions = std::to_array<std::string_view>({".ttf", ".otf", ".ttc"});
constexpr auto kVideoExtensions = std::to_array<std::string_view>({".webm"});
// Ren'Py names these too, so a statement that uses one should be told what is wrong with it.
constexpr auto kOtherExtensions = std::to_array<std::string_view>({".avif", ".svg", ".mp2"});

struct Home {
    std::string_view source, target;
    std::span<const std::string_view> extensions;
};

Home home_of(Medium medium) {
    if (medium == Medium::picture) return {"images/", "graphics/", kPictureExtensions};
    if (medium == Medium::sound) return {"audio/", "audio/", kSoundExtensions};
    if (medium == Medium::video) return {"video/", "video/", kVideoExtensions};
    return {"fonts/", "fonts/", kFontExtensions};
}

std::string key_of(std::string_view file) { return to_lower(to_nfc(file)); }

std::string_view extension_of(std::string_view file) {
    const std::size_t dot = file.find_last_of("./");
    return dot != std::string_view::npos && file[dot] == '.' ? file.substr(dot) : std::string_view();
}

std::string_view stem_of(std::string_view file) { return file.substr(0, file.size() - extension_of(file).size()); }

// A name that every system allows, that is not hidden or a colour, and that cannot climb out of its folder.
std::string safe(std::string_view wanted) {
    std::string name = to_nfc(wanted);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool starts = at == 0 || name[at - 1] == '/';
        const std::string_view barred = starts ? ":\\\"*?<>|.#/" : ":\\\"*?<>|";
        if (barred.find(name[at]) != std::string_view::npos || static_cast<unsigned char>(name[at]) < ' ')
            name[at] = '_';
    }
    return name.empty() || name.ends_with('/') ? name + '_' : name;
}

std::string extension_for(const Asset& asset, Medium medium) {
    const std::string own = to_lower(extension_of(asset.file));
    const auto known = home_of(medium).extensions;
    return std::ranges::count(known, own) > 0 ? own : std::string(known[0]);
}

}  // namespace

Assets::Assets(std::filesystem::path game, Imported& imported) : game_(std::move(game)), imported_(imported) {
    namespace fs = std::filesystem;
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator entry(game_, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        const std::u8string path = entry->path().lexically_relative(game_).generic_u8string();
        const std::string file(path.begin(), path.end());
        if (!is_utf8(file) || !entry->is_regular_file(ignored)) continue;
        Asset& asset = files_[key_of(file)];
        asset.file = std::max(asset.file, file);
    }
    for (const auto& [key, asset] : files_) {
        const std::string_view extension = extension_of(key);
        const auto is = [&](const auto& known) {
            return std::ranges::count(known, extension) + std::ranges::count(kOtherExtensions, extension) > 0;
        };
        const std::string name(stem_of(std::string_view(key).substr(key.rfind('/') + 1)));
        if (key.starts_with("images/") && is(kPictureExtensions)) pictures_.try_emplace(name, asset.file);
        if (key.starts_with("audio/") && is(kSoundExtensions)) sounds_.try_emplace(name, asset.file);
        for (const std::string_view path : {std::string_view(key), std::string_view(key).substr(key.find('/') + 1)})
            folders_.emplace(path.substr(0, path.find('/')));
    }
}

Asset* Assets::lookup(std::string_view file, Medium medium) {
    if (!is_utf8(file)) return nullptr;
    std::string key = key_of(file);
    std::ranges::replace(key, '\\', '/');
    for (std::size_t at = 0; (at = key.find("//", at)) != std::string::npos;) key.erase(at, 1);
    if (key.starts_with('/')) key.erase(0, 1);
    for (const std::string_view folder : {std::string_view(), home_of(medium).source, std::string_view("images/")}) {
        if (const auto found = files_.find(std::string(folder) + key); found != files_.end()) return &found->second;
    }
    return nullptr;
}

const FileKind& Assets::kind_of(Asset& asset) const {
    if (asset.kind) return *asset.kind;
    return asset.kind.emplace(kind_of_file(game_ / std::u8string(asset.file.begin(), asset.file.end())));
}

Asset* Assets::find(std::string_view file, Medium medium) {
    Asset* asset = lookup(file, medium);
    return asset != nullptr && kind_of(*asset).medium == medium ? asset : nullptr;
}

std::string Assets::fault(std::string_view file, Medium medium) {
    Asset* asset = lookup(file, medium);
    if (asset == nullptr) return fmt::format("the file `{}`, which is missing", file);
    return fmt::format("the file `{}`, which is {}", asset->file, kind_of(*asset).what);
}

Size Assets::size_of(Asset& asset) const {
    if (asset.size) return *asset.size;
    return asset.size.emplace(picture_size(game_ / std::u8string(asset.file.begin(), asset.file.end())));
}

const Asset& Assets::use(Asset& asset, std::string_view wanted) {
    if (!asset.path.empty()) return asset;
    const Medium medium = kind_of(asset).medium;
    const Home home = home_of(medium);
    if (wanted.empty()) {
        wanted = stem_of(asset.file);
        if (to_lower(wanted).starts_with(home.source)) wanted.remove_prefix(wanted.find('/') + 1);
        if (medium == Medium::font) wanted.remove_prefix(wanted.rfind('/') + 1);
    }
    std::string stem = safe(wanted);
    if (reserved_.contains(to_lower(stem.substr(0, stem.find('/'))))) stem.insert(0, "_");
    const std::string extension = extension_for(asset, medium);
    asset.name = stem;
    // A script leaves the extension off, so the rest must differ.
    for (int number = 2; !taken_.insert(to_lower(std::string(home.target) + asset.name)).second; ++number)
        asset.name = fmt::format("{}_{}", stem, number);
    asset.path = std::string(home.target) + asset.name + extension;
    taken_.insert(to_lower(asset.path));
    imported_.copies[asset.path] = game_ / std::u8string(asset.file.begin(), asset.file.end());
    return asset;
}

void Assets::copy_as(const Asset& asset, const std::string& name) {
    const std::string stem = "graphics/" + safe(name);
    if (!taken_.insert(to_lower(stem)).second) return;
    layers_.insert(asset.file);
    imported_.copies[stem + extension_for(asset, Medium::picture)] =
        game_ / std::u8string(asset.file.begin(), asset.file.end());
}

std::string Assets::reserve_folder(std::string wanted) {
    wanted = safe(wanted);
    while (!folders_.insert(to_lower(wanted)).second) wanted += '_';
    reserved_.insert(to_lower(wanted));
    return wanted;
}

void Assets::finish() {
    std::unordered_set<std::string> languages;
    for (auto& [key, asset] : files_) {
        const auto lose = [&, &file = asset.file](std::string what) {
            imported_.losses.push_back({Loss::Weight::looks, file, 1, std::move(what), 0});
        };
        if (key.ends_with(".rpa")) lose("an archive, which must be unpacked first");
        // The rest of `gui/` draws Ren'Py's own menus, and SSF would use any font that is merely there.
        if (!asset.path.empty() || layers_.contains(asset.file) || key.starts_with("gui/") ||
            key.starts_with("cache/") || key.starts_with("saves/") || extension_of(key).starts_with(".rpy"))
            continue;
        const Medium medium = kind_of(asset).medium;
        if (medium == Medium::none || medium == Medium::font) continue;
        if (!key.starts_with("tl/")) {
            use(asset);
        } else if (languages.insert(key.substr(0, key.find('/', 3))).second) {
            lose("a language's own pictures and sounds");
        }
    }
}

Size picture_size(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    const auto number = [&](std::uint64_t place, unsigned bytes, bool big_endian) {
        std::uint32_t value = 0;
        file.seekg(static_cast<std::streamoff>(place));
        for (unsigned at = 0; at < bytes; ++at)
            value |= (static_cast<std::uint32_t>(file.get()) & 0xFFU) << (8 * (big_endian ? bytes - 1 - at : at));
        return value;
    };
    const auto size = [&](std::uint32_t width, std::uint32_t height) {
        constexpr std::uint32_t kLargest = 1U << 20U;
        if (!file || width > kLargest || height > kLargest) return Size{};
        return Size{static_cast<double>(width), static_cast<double>(height)};
    };
    const std::uint32_t magic = number(0, 2, true);
    if (magic == 0x8950) return size(number(16, 4, true), number(20, 4, true));    // PNG
    if (magic == 0x4749) return size(number(6, 2, false), number(8, 2, false));    // GIF
    if (magic == 0x424D) return size(number(18, 4, false), number(22, 4, false));  // BMP
    if (magic == 0x5249) {                                                         // WebP, in its three forms
        const std::uint32_t form = number(15, 1, true), bits = number(21, 4, false);
        if (form == 'X') return size(number(24, 3, false) + 1, number(27, 3, false) + 1);
        if (form == 'L') return size((bits & 0x3FFFU) + 1, (bits >> 14U & 0x3FFFU) + 1);
        return size(number(26, 2, false) & 0x3FFFU, number(28, 2, false) & 0x3FFFU);
    }
    for (std::uint64_t place = 2; file && number(place, 1, true) == 0xFF; place += 2 + number(place + 2, 2, true)) {
        const std::uint32_t marker = number(place + 1, 1, true);  // JPEG
        if (marker >= 0xC0 && marker <= 0xC2) return size(number(place + 7, 2, true), number(place + 5, 2, true));
    }
    return {};
}

}  // namespace ssf::import::renpy::looks
