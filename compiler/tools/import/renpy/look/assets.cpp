#include "compiler/tools/import/renpy/look/assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "runtime/value/paths.h"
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
        const std::string file = entry->path().lexically_relative(game_).generic_string();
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

std::vector<std::string> Assets::picture_files() const {
    std::vector<std::string> files;
    for (const auto& [key, asset] : files_) {
        if (std::ranges::count(kPictureExtensions, extension_of(key)) > 0) files.push_back(asset.file);
    }
    return files;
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

std::filesystem::path Assets::source_of(const Asset& asset) const { return game_ / path_of(asset.file); }

const FileKind& Assets::kind_of(Asset& asset) const {
    if (asset.kind) return *asset.kind;
    return asset.kind.emplace(kind_of_file(source_of(asset)));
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
    const PictureSize size = picture_size(source_of(asset));
    return asset.size.emplace(Size{static_cast<double>(size.width), static_cast<double>(size.height)});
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
    imported_.copies[asset.path] = source_of(asset);
    return asset;
}

void Assets::copy_as(const Asset& asset, const std::string& name) {
    const std::string stem = "graphics/" + safe(name);
    if (!taken_.insert(to_lower(stem)).second) return;
    layers_.insert(asset.file);
    imported_.copies[stem + extension_for(asset, Medium::picture)] = source_of(asset);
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

}  // namespace ssf::import::renpy::looks
