#include "compiler/check/assets.h"

#include <algorithm>
#include <array>

#include "compiler/check/figures.h"
#include "compiler/check/world.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr auto kSoundExtensions = std::to_array<std::string_view>({".wav", ".ogg", ".opus", ".mp3", ".flac"});
// A name finds one of these only where it finds nothing else: they are often the originals, kept beside the exports.
constexpr auto kOtherExtensions =
    std::to_array<std::string_view>({".avif", ".heic", ".heif", ".jxl", ".jfif", ".tif", ".tiff", ".svg", ".tga",
                                     ".psd", ".m4a", ".aac", ".wma", ".oga", ".aif", ".aiff", ".mid", ".mp4", ".webm"});

constexpr std::string_view kGraphics = "graphics/", kSounds = "audio/";

}  // namespace

Assets::Assets(const std::vector<std::string>& files) {
    std::vector<std::pair<std::string, const std::string*>> others;
    for (const std::string& file : files) {
        // macOS hands out names with their accents taken apart.
        std::string path = to_nfc(file);
        const std::size_t dot = std::min(path.rfind('.'), path.size());
        const std::string extension = to_lower(path.substr(dot));
        const bool is_picture = std::ranges::count(kPictureExtensions, extension) > 0;
        if (is_picture) pictures_.emplace(path.substr(0, dot), &file);
        if (is_video(path) ? extension == ".webm" : is_picture || std::ranges::count(kSoundExtensions, extension) > 0) {
            files_[path.substr(0, dot)].push_back(&file);
        } else if (is_video(path) || std::ranges::count(kOtherExtensions, extension) > 0) {
            others.emplace_back(path.substr(0, dot), &file);
        }
        files_[std::move(path)] = {&file};
    }
    for (auto& [name, file] : others) files_.try_emplace(std::move(name), 1, file);
}

std::string Assets::resolve(World& world, TypeId type, std::string_view name, Span span, Scope* scope) {
    if (type != kImage) return find(world, kSounds, name, span, scope);
    if (is_color(name)) return std::string(name);
    if (std::optional<std::string> figure = figure_named(world, name, span)) return *std::move(figure);
    std::string path = std::string(kGraphics) + to_nfc(name);
    if (is_video(name) && !is_folder(name) && !has(path))
        return resolve_video(world, name.substr(kVideoFolder.size()), span);
    const std::vector<const std::string*> frames =
        is_folder(name) ? frames_in(path) : std::vector<const std::string*>();
    if (frames.empty()) return find(world, kGraphics, name, span, scope);
    for (const std::string* frame : frames) note_use(*frame, span);
    // As the folder is spelt on disk.
    return frames[0]->substr(0, frames[0]->rfind('/') + 1);
}

std::string Assets::resolve_video(World& world, std::string_view name, Span span) {
    return find(world, kVideoFolder, name, span, nullptr);
}

std::vector<std::pair<std::string_view, const std::string*>> Assets::pictures_under(std::string_view folder) const {
    std::vector<std::pair<std::string_view, const std::string*>> found;
    for (auto one = pictures_.lower_bound(folder); one != pictures_.end() && one->first.starts_with(folder); ++one)
        found.emplace_back(std::string_view(one->first).substr(folder.size()), one->second);
    return found;
}

std::vector<const std::string*> Assets::frames_in(std::string_view folder) const {
    std::vector<const std::string*> frames;
    for (const auto& [name, file] : pictures_under(folder)) {
        if (name.find('/') == std::string_view::npos) frames.push_back(file);
    }
    return frames;
}

const std::vector<abi::Str>& Assets::files_of(World& world, const std::string& path) {
    std::vector<abi::Str>& files = listed_[path];
    if (!files.empty()) return files;
    for (const std::string_view file : list_files(world, path)) files.push_back(world.intern(file));
    return files;
}

std::vector<std::string_view> Assets::list_files(World& world, std::string_view path) const {
    if (is_figure(path)) return files_of_figure(world, path);
    if (const auto map = ssf::is_map(path) ? world.maps.find(path.substr(kMapFolder.size())) : world.maps.end();
        map != world.maps.end()) {
        return {map->second.pictures.begin(), map->second.pictures.end()};
    }
    if (!is_folder(path)) return {path};
    std::vector<std::string_view> files;
    for (const std::string* frame : frames_in(to_nfc(path))) files.emplace_back(*frame);
    return files;
}

std::string Assets::find(World& world, std::string_view folder, std::string_view name, Span span, Scope* scope) {
    std::string path = std::string(folder) + to_nfc(name);
    const auto found = files_.find(path);
    if (found == files_.end()) {
        report_missing(world, folder, path, span, scope);
        return path;
    }
    const std::string& file = *found->second[0];
    if (found->second.size() > 1) {
        world.diagnostics.error(Kind{"ambiguous-asset"}, span,
                                fmt::format("`{}` could be `{}` or `{}`", name, file, *found->second[1]),
                                "write the extension too, or remove one of the files");
    }
    world.index.note_use(folder == kSounds ? NameIndex::Role::audio : NameIndex::Role::image, name, nullptr, {}, span,
                         file);
    used_.try_emplace(file, span);
    return file;
}

std::vector<std::string> Assets::used() const {
    std::vector<std::string> files;
    files.reserve(used_.size());
    for (const auto& use : used_) files.emplace_back(use.first);
    return files;
}

void Assets::report_missing(World& world, std::string_view folder, const std::string& path, Span span, Scope* scope) {
    const bool is_picture = folder == kGraphics;
    const std::string_view name = std::string_view(path).substr(folder.size());
    if (by_lower_case_.empty()) {
        for (const auto& file : files_) {
            std::string_view& kept = by_lower_case_[to_lower(file.first)];
            kept = std::max<std::string_view>(kept, file.first);
        }
    }
    if (const auto twin = by_lower_case_.find(to_lower(path)); twin != by_lower_case_.end()) {
        world.diagnostics
            .error(Kind{"asset-case"}, span,
                   fmt::format("`{}` differs in letter case from the file, so some systems would not find it", name))
            .did_you_mean(twin->second.substr(folder.size()));
        return;
    }
    if (is_picture && name.starts_with('#')) {
        world.diagnostics.error(Kind{"bad-color"}, span, fmt::format("`{}` is not a colour", name),
                                "write it like \"#f80\" or \"#ff8800\"");
        return;
    }
    Nearest nearest(name);
    if (world.name_errors.may_suggest(files_.size())) {
        for (const auto& file : files_) {
            if (file.first.starts_with(folder)) nearest.consider(std::string_view(file.first).substr(folder.size()));
        }
    }
    world.name_errors.consider(nearest, scope, is_picture ? &Scope::images : &Scope::audio);
    const std::string_view noun = is_picture ? "image" : folder == kSounds ? "sound" : "video";
    report_absent(world, span, fmt::format("there is no {} `{}` in {}", noun, name, folder))
        .did_you_mean(nearest.best());
}

Diagnostic& Assets::report_absent(World& world, Span span, std::string message) {
    Diagnostic& report = world.diagnostics.error(Kind{"missing-asset"}, span, std::move(message),
                                                 "add the file, or pass --allow-missing-assets until it is made");
    if (world.options.allow_missing_assets) {
        report.severity = Severity::warning;
        report.hint = "a placeholder stands in for it";
    }
    return report;
}

}  // namespace ssf::checking
