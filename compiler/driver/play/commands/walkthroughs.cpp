#include "compiler/driver/play/commands/walkthroughs.h"

#include <fmt/core.h>

#include <cctype>
#include <set>

#include "compiler/base/files.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

constexpr std::string_view kSignature = "// Written by `ssfc explore`.\n";
constexpr std::size_t kLongestStem = 40;  // Characters.

// An ending's name may be any text.
std::string stem_for(std::string_view name) {
    std::string stem;
    for (std::size_t count = 0; !name.empty() && count < kLongestStem; ++count) {
        const std::string_view before = name;
        const char32_t character = take_character(name);
        if (character >= 0x80 || character == '_' || std::isalnum(static_cast<int>(character)) != 0) {
            stem += before.substr(0, before.size() - name.size());
        } else if (!stem.empty() && !stem.ends_with('-')) {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "end" : stem;
}

void remove_stale(const std::filesystem::path& folder, const std::set<std::string>& stems) {
    std::vector<std::filesystem::path> stale;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string stem = entry.path().stem().string();
        const auto numbers = [&](std::string_view sort) {
            return stem.starts_with(sort) && stem.find_first_not_of("0123456789", sort.size()) == std::string::npos;
        };
        const bool is_numbered = numbers("cover-") || numbers("closest-") || numbers("soft-lock-") ||
                                 numbers("story-error-") || numbers("shadowed-dialog-");
        if (!is_numbered || entry.path().extension() != ".play" || stems.contains(stem) || !entry.is_regular_file())
            continue;
        if (read_file(entry.path()).ends_with(kSignature)) stale.push_back(entry.path());
    }
    for (const std::filesystem::path& path : stale) std::filesystem::remove(path);
}

}  // namespace

WalkthroughPaths write_walkthroughs(const abi::Story& story, const explore::Report& report,
                                    const std::filesystem::path& folder) {
    WalkthroughPaths paths;
    std::set<std::string> stems;  // In lower case, as some systems do not tell.
    const auto write = [&](const explore::Route& route, const std::string& base, bool numbered) {
        std::string stem = numbered ? base + "-1" : base;
        for (int number = 2; !stems.insert(to_lower(stem)).second; ++number) stem = fmt::format("{}-{}", base, number);
        const std::filesystem::path path = folder / (stem + ".play");
        write_if_changed(path, explore::walkthrough(story, route).append(numbered ? kSignature : ""));
        paths[&route] = path.generic_string();
    };
    for (const explore::Ending& ending : report.endings) {
        if (ending.route) write(*ending.route, stem_for(ending.name), false);
    }
    for (const explore::Finding& finding : report.findings) {
        if (finding.route) write(*finding.route, std::string(to_string(finding.kind)), true);
    }
    for (const explore::Miss& miss : report.misses) {
        if (miss.closest) write(*miss.closest, "closest", true);
    }
    for (const explore::Route& route : report.cover) write(route, "cover", true);
    if (std::filesystem::is_directory(folder)) remove_stale(folder, stems);
    return paths;
}

}  // namespace ssf::driver
