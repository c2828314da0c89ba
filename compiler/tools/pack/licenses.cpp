#include "compiler/tools/pack/licenses.h"

#include <fmt/core.h>

#include "compiler/base/files.h"
#include "compiler/tools/pack/debian.h"

namespace ssf::pack {
namespace {

constexpr std::string_view kIndexOpening =
    R"(The game comes with the files below. The licence of each is in this folder.
Where a package is named, `apt-get source NAME=VERSION` fetches its source code.
The only change is that a library's RUNPATH, if it has one, is marked as an RPATH.
Where a licence points to /usr/share/common-licenses, see common/ here.
)";

// Only those that the text points to.
void add_common_licenses(Licenses& licenses, const std::string& text) {
    for (const std::string& name : files_under("/usr/share", "common-licenses")) {
        if (text.find(name) != std::string::npos)
            licenses.texts["common" + name.substr(name.find('/'))] = read_file("/usr/share/" + name);
    }
}

}  // namespace

Licenses licenses_of(const Contents& borrowed) {
    Licenses licenses{.texts = {}, .index = std::string(kIndexOpening), .unknown = {}, .copyleft = {}};
    Contents left = borrowed;
    for (const auto& [name, package] : packages_of(borrowed)) {
        licenses.texts[name + ".txt"] = package.copyright;
        add_common_licenses(licenses, package.copyright);
        if (package.copyleft) licenses.copyleft.insert(name);
        licenses.index += fmt::format("\n{}.txt, from {}\n", name, package.source);
        for (const std::string& file : package.files) {
            licenses.index += fmt::format("    {}\n", file);
            left.erase(file);
        }
    }
    for (const auto& [name, file] : left) {
        const std::filesystem::path beside = file.parent_path() / "LICENSE.txt";
        if (!std::filesystem::is_regular_file(beside)) {
            licenses.unknown.insert(name);
            continue;
        }
        const std::string text = file.parent_path().filename().string() + ".txt";
        if (licenses.texts.emplace(text, read_file(beside)).second) licenses.index += fmt::format("\n{}\n", text);
        licenses.index += fmt::format("    {}\n", name);
    }
    return licenses;
}

}  // namespace ssf::pack
