#include "compiler/check/assets.h"

#include <algorithm>
#include <array>

#include "compiler/check/world.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr std::array<std::string_view, 11> kExtensions = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif",
                                                          ".wav", ".ogg", ".opus", ".mp3",  ".flac"};
// A name finds one of these only where it finds nothing else: they are often the originals, kept beside the exports.
constexpr auto kOtherExtensions =
    std::to_array<std::string_view>({".avif", ".heic", ".heif", ".jxl", ".jfif", ".tif", ".tiff", ".svg", ".tga",
                                     ".psd", ".m4a", ".aac", ".wma", ".oga", ".aif", ".aiff", ".mid", ".mp4", ".webm"});

std::string_view folder_for(TypeId type) { return type == kImage ? "graphics/" : "audio/"; }

}  // namespace

Assets::Assets(const std::vector<std::string>& files) {
    std::vector<std::pair<std::string, const std::string*>> others;
    for (const std::string& file : files) {
        // macOS hands out names with their accents taken apart.
        std::string path = to_nfc(file);
        const std::size_t dot = std::min(path.rfind('.'), path.size());
        const std::string extension = to_lower(path.substr(dot));
        if (std::ranges::count(kExtensions, extension) > 0) {
            files_[path.substr(0, dot)].push_back(&file);
        } else if (std::ranges::count(kOtherExtensions, extension) > 0) {
            others.emplace_back(path.substr(0, dot), &file);
        }
        files_[std::move(path)] = {&file};
    }
    for (auto& [name, file] : others) files_.try_emplace(std::move(name), 1, file);
}

std::string Assets::resolve(World& world, TypeId type, std::string_view name, Span span, Scope* scope) {
    if (type == kImage && is_color(name)) return std::string(name);
    std::string path = std::string(folder_for(type)) + to_nfc(name);
    const auto found = files_.find(path);
    if (found == files_.end()) {
        report_missing(world, type, path, span, scope);
        return path;
    }
    const std::string& file = *found->second[0];
    if (found->second.size() > 1) {
        world.diagnostics.error(Kind{"ambiguous-asset"}, span,
                                fmt::format("`{}` could be `{}` or `{}`", name, file, *found->second[1]),
                                "write the extension too, or remove one of the files");
    }
    world.index.note_use(type == kImage ? NameIndex::Role::image : NameIndex::Role::audio, name, nullptr, {}, span,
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

void Assets::report_missing(World& world, TypeId type, const std::string& path, Span span, Scope* scope) {
    const std::string_view folder = folder_for(type);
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
    if (type == kImage && name.starts_with('#')) {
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
    world.name_errors.consider(nearest, scope, type == kImage ? &Scope::images : &Scope::audio);
    Diagnostic& report = world.diagnostics.error(
        Kind{"missing-asset"}, span,
        fmt::format("there is no {} `{}` in {}", type == kImage ? "image" : "sound", name, folder),
        "add the file, or pass --allow-missing-assets until it is made");
    if (world.options.allow_missing_assets) {
        report.severity = Severity::warning;
        report.hint = "a placeholder stands in for it";
    }
    report.did_you_mean(nearest.best());
}

}  // namespace ssf::checking
