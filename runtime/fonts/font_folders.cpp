#include "runtime/fonts/font_folders.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <span>

#include "runtime/value/paths.h"

namespace ssf {
namespace {

// Folded families, best first. Each list ends with those that Windows has.
constexpr std::array<std::string_view, 7> kSansFamilies = {
    "notosans", "notosansarabic", "notosanshebrew", "dejavusans", "liberationsans", "segoeui", "arial"};
constexpr std::array<std::string_view, 5> kSerifFamilies = {"notoserif", "dejavuserif", "liberationserif", "georgia",
                                                            "timesnewroman"};
constexpr std::array<std::string_view, 5> kMonoFamilies = {"notosansmono", "dejavusansmono", "liberationmono",
                                                           "consolas", "couriernew"};

// For a character that the family asked for lacks: the plain families, then those that match them, then any.
int fallback_tier(std::string_view family) {
    const auto place = static_cast<int>(std::ranges::find(kSansFamilies, family) - kSansFamilies.begin());
    if (place < std::ssize(kSansFamilies)) return place;
    // Windows names its sans-serif for each script so, as in Yu Gothic UI.
    return place + (family.starts_with("notosans") ? 0 : family.ends_with("ui") ? 1 : 2);
}

std::span<const std::string_view> families_for_generic(std::string_view name) {
    if (name == "serif") return kSerifFamilies;
    if (name == "monospace") return kMonoFamilies;
    return {};
}

std::vector<std::string> font_files_under(const std::string& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> files;
    std::error_code error, broken_link;
    const fs::path root = path_of(folder);
    for (fs::recursive_directory_iterator at(root, fs::directory_options::skip_permission_denied, error), end;
         at != end; at.increment(error)) {
        std::string file = utf8_of(at->path());
        if (is_font_file(file) && at->is_regular_file(broken_link)) files.push_back(std::move(file));
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::vector<std::string> system_font_folders() {
    std::vector<std::string> folders;
    const auto add_under = [&](const char* variable, const char* folder) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != '\0') folders.push_back(std::string(value) + folder);
    };
#ifdef _WIN32
    add_under("LOCALAPPDATA", "/Microsoft/Windows/Fonts");
    add_under("WINDIR", "/Fonts");
#else
    add_under("XDG_DATA_HOME", "/fonts");
    add_under("HOME", "/.local/share/fonts");
    add_under("HOME", "/.fonts");
    folders.insert(folders.end(), {"/usr/local/share/fonts", "/usr/share/fonts"});
#endif
    return folders;
}

FontFolders::FontFolders(const std::vector<std::string>& folders) {
    for (const std::string& folder : folders) {
        for (const std::string& path : font_files_under(folder)) {
            for (const auto& face : faces_in(font_file_at(path))) {
                shelf_.add({face}, "", fallback_tier(face->family));
                paths_[face->file.get()] = path;
            }
        }
    }
}

std::vector<SystemFont> FontFolders::matching(const std::string& family, bool bold, bool italic,
                                              const std::string& language) const {
    std::string name = folded_name(family);
    for (const std::string_view candidate : families_for_generic(name)) {
        if (!shelf_.has(std::string(candidate))) continue;
        name = candidate;
        break;
    }
    const bool found = is_generic_family(family) || shelf_.has(name);
    std::vector<SystemFont> fonts;
    for (const auto& face : shelf_.ranked(name, bold, italic, han_forms_of(language))) {
        fonts.push_back({paths_.at(face->file.get()), face->index, found && fonts.empty(), face->emoji,
                         [face](char32_t character) { return face->has(character); }});
    }
    return fonts;
}

}  // namespace ssf
