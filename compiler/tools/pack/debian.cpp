#include "compiler/tools/pack/debian.h"

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/base/files.h"
#include "compiler/tools/pack/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> kCopyleftMarks = {"GPL", "LPGL", "MPL", "Sleepycat"};

bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// The first line of a field's value, in a paragraph of a control file.
std::string_view field_of(std::string_view paragraph, std::string_view name) {
    const auto lines = split(paragraph, "\n");
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (!line->starts_with(name)) continue;
        const std::string_view value = trim(line->substr(name.size()));
        return value.empty() && line + 1 != lines.end() ? trim(line[1]) : value;
    }
    return {};
}

bool leaves_only_copyleft(std::string_view licence) {
    return std::ranges::all_of(split(licence, " or "), [](std::string_view choice) {
        return std::ranges::any_of(kCopyleftMarks, [&](std::string_view mark) { return mentions(choice, mark); });
    });
}

void read_copyright(const std::string& text, Package& package) {
    if (!text.starts_with("Format")) {
        package.copyright = text;
        package.copyleft = mentions(text, "General Public License") && !mentions(text, "Runtime Library Exception");
        return;
    }
    std::string in_use, of_packaging;
    std::vector<std::string_view> paragraphs = split(text, "\n\n");
    for (const std::string_view paragraph : paragraphs) {
        const std::string_view files = field_of(paragraph, "Files:"), licence = field_of(paragraph, "License:");
        if (!files.empty()) (files == "debian/*" ? of_packaging : in_use).append(licence) += '\n';
        if (files == "*" && !licence.empty()) package.copyleft = leaves_only_copyleft(licence);
    }
    for (const std::string_view paragraph : paragraphs) {
        const std::string_view files = field_of(paragraph, "Files:"), licence = field_of(paragraph, "License:");
        const bool defines_its_licence = paragraph.starts_with("License:") && mentions(of_packaging, licence);
        if (!mentions(in_use, licence) && (files == "debian/*" || defines_its_licence)) continue;
        package.copyright.append(paragraph) += "\n\n";
    }
}

std::map<std::string, Package> owners_of(const Contents& files) {
    std::map<std::string, std::string, std::less<>> name_at;
    for (const auto& [name, file] : files) {
        name_at[file.string()] = name;
        // The database still lists some libraries in /lib, which is a link to /usr/lib.
        if (file.string().starts_with("/usr/lib")) name_at[file.string().substr(4)] = name;
    }
    std::vector<fs::path> lists;
    std::error_code no_database;
    for (const auto& entry : fs::directory_iterator("/var/lib/dpkg/info", no_database)) {
        if (entry.path().extension() == ".list") lists.push_back(entry.path());
    }
    // Most releases borrow only fonts, so the search can then stop early.
    std::partition(lists.begin(), lists.end(),
                   [](const fs::path& list) { return list.filename().string().starts_with("fonts-"); });
    std::map<std::string, Package> owners;
    std::size_t found = 0;
    for (auto list = lists.begin(); list != lists.end() && found < files.size(); ++list) {
        const std::string paths = read_file(*list), package = list->stem().string();
        for (const std::string_view path : split(paths, "\n")) {
            const auto named = name_at.find(path);
            if (named == name_at.end()) continue;
            found += owners[package.substr(0, package.find(':'))].files.insert(named->second).second ? 1 : 0;
        }
    }
    return owners;
}

// Its field is absent if the source has the package's name, and has no version if that is the same too.
std::string source_in(std::string_view status, const std::string& package) {
    status.remove_prefix(std::min(status.size(), status.find("Package: " + package + '\n')));
    const std::string_view paragraph = status.substr(0, status.find("\n\n")), source = field_of(paragraph, "Source:");
    const std::size_t bracket = source.find(" (");
    const std::string_view version = bracket == std::string_view::npos
                                         ? field_of(paragraph, "Version:")
                                         : source.substr(bracket + 2, source.size() - bracket - 3);
    return std::string(source.empty() ? package : source.substr(0, bracket)).append("=").append(version);
}

}  // namespace

std::map<std::string, Package> packages_of(const Contents& files) {
    std::map<std::string, Package> packages = owners_of(files);
    const auto copyright_of = [](const std::string& name) { return fs::path("/usr/share/doc") / name / "copyright"; };
    std::erase_if(packages, [&](const auto& entry) { return !fs::exists(copyright_of(entry.first)); });
    const std::string status = packages.empty() ? "" : read_file("/var/lib/dpkg/status");
    for (auto& [name, package] : packages) {
        read_copyright(read_file(copyright_of(name)), package);
        package.source = source_in(status, name);
    }
    return packages;
}

}  // namespace ssf::pack
