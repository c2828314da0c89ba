#include "compiler/check/asset_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "compiler/base/file_kinds.h"
#include "runtime/value/font_names.h"
#include "runtime/value/stage_words.h"

namespace ssf::checking {
namespace {

constexpr auto kThemeFileKeys = std::to_array<std::pair<std::string_view, Medium>>({
    {"box.image", Medium::picture},
    {"button.image", Medium::picture},
    {"button.hover_image", Medium::picture},
    {"title.background", Medium::picture},
    {"title.logo", Medium::picture},
    {"button.sound", Medium::sound},
    {"title.music", Medium::sound},
    {"fonts.text", Medium::font},
    {"fonts.interface", Medium::font},
    {"fonts.heading", Medium::font},
});

// `lang/CODE/`, or nothing.
std::string_view language_folder_of(std::string_view file) {
    return file.substr(0, file.starts_with("lang/") ? file.find('/', 5) + 1 : 0);
}

std::string_view without_extension(std::string_view file) { return file.substr(0, file.rfind('.')); }

std::string_view file_name_of(std::string_view file) { return file.substr(file.rfind('/') + 1); }

class FileInspector {
public:
    FileInspector(const ast::Story& story, Diagnostics& diagnostics) : story_(story), diagnostics_(diagnostics) {
        for (const std::string& file : story.player_files) {
            if (const std::string_view folder = language_folder_of(file); !folder.empty()) languages_.insert(folder);
        }
    }

    void inspect_in_all_languages(std::string_view file, Medium medium, Span use) {
        inspect(std::string(file), medium, use);
        for (const std::string_view folder : languages_) {
            const std::string own = std::string(folder).append(file);
            if (std::ranges::binary_search(story_.player_files, own)) inspect(own, medium, use);
        }
    }

    // A font's download also holds licences, and copies of the font for web pages. Those are not in use.
    void inspect_fonts() {
        std::vector<std::string_view> fonts;
        std::set<std::string_view> loaded;
        for (const std::string_view file : story_.player_files) {
            if (!file.substr(language_folder_of(file).size()).starts_with("fonts/")) continue;
            if (is_font_file(file)) loaded.insert(without_extension(file_name_of(file)));
            fonts.push_back(file);
        }
        for (const std::string_view file : fonts) {
            const std::string name(file);
            const bool is_a_font = story_.file_kinds->of(name).what.ends_with(" font");  // Usable or not.
            if (is_font_file(file) || (is_a_font && !loaded.contains(without_extension(file_name_of(file))))) {
                inspect(name, Medium::font, {});
            }
        }
    }

private:
    void inspect(const std::string& file, Medium medium, Span use) {
        const FileKind kind = story_.file_kinds->of(file);
        if (kind == kAbsentFile) return;
        const std::string_view noun = medium == Medium::picture ? "picture"
                                      : medium == Medium::sound ? "sound"
                                      : medium == Medium::video ? "video"
                                                                : "font";
        const auto warn = [&](std::string_view cause, std::string_view hint) {
            if (!warned_.insert(file).second) return;
            Diagnostic& report = diagnostics_.warning(Kind{"unusable-asset"}, use,
                                                      fmt::format("`{}` cannot be used as a {}: {}", file, noun, cause),
                                                      std::string(hint));
            // The others were let through by a release.
            if (medium == Medium::video) report.severity = Severity::error;
        };
        if (const std::size_t bad = file.find_first_of(":\\"); bad != std::string::npos) {
            warn(fmt::format("its name has a `{}`, which not every system allows", file[bad]), "rename it");
        } else if (kind.medium != medium) {
            const std::string_view formats = medium == Medium::picture ? "PNG, JPEG or WebP"
                                             : medium == Medium::sound ? "Ogg Vorbis, Opus, MP3, FLAC or WAV"
                                             : medium == Medium::video
                                                 ? "WebM, with VP8 or 8-bit VP9, and Opus or Vorbis"
                                                 : "TrueType (.ttf) or OpenType (.otf)";
            const std::string usual = fmt::format(
                fmt::runtime(kind.medium == Medium::none ? "convert it to {}" : "use a file in {}"), formats);
            warn(fmt::format("it is {}", kind.what), kind.remedy.empty() ? usual : kind.remedy);
        } else if (medium == Medium::font && !is_font_file(file)) {
            warn("its name does not end in .ttf, .otf or .ttc", "rename it");
        }
    }

    const ast::Story& story_;
    Diagnostics& diagnostics_;
    std::set<std::string_view> languages_;
    std::unordered_set<std::string> warned_;
};

}  // namespace

void warn_of_unusable_files(const ast::Story& story, const std::map<std::string_view, Span>& used,
                            Diagnostics& diagnostics) {
    if (!story.file_kinds) return;
    FileInspector inspector(story, diagnostics);
    for (const auto& [file, use] : used) {
        const Medium medium = is_video(file)               ? Medium::video
                              : file.starts_with("audio/") ? Medium::sound
                                                           : Medium::picture;
        inspector.inspect_in_all_languages(file, medium, use);
    }
    for (const ast::Theme& theme : story.themes) {
        for (const ast::Theme::String& string : theme.strings) {
            const auto key = std::ranges::find(kThemeFileKeys, string.key, [](const auto& row) { return row.first; });
            if (key == kThemeFileKeys.end() || string.value.empty()) continue;
            if (key->second == Medium::font && !string.value.starts_with("fonts/")) continue;
            inspector.inspect_in_all_languages(string.value, key->second, string.span);
        }
    }
    inspector.inspect_fonts();
}

}  // namespace ssf::checking
