#include "compiler/tools/pack/licenses.h"

#include <fmt/core.h>

#include "compiler/base/process.h"
#include "compiler/tools/pack/assets.h"
#include "compiler/tools/pack/lines.h"

namespace ssf::pack {
namespace {

constexpr std::string_view kIndexOpening = R"(This game runs on SSF (ssf.txt), and comes with the files below.
Each is from the package named, whose licence is in this folder and whose
source code `apt-get source NAME=VERSION` fetches on the system that it came from.
The only change is that a library's RUNPATH, if it has one, is marked as an RPATH.
Where a licence points to /usr/share/common-licenses, see common/ here.
)";

// The names in `borrowed` that each package owns.
std::map<std::string, Names> packages_of(const Contents& borrowed) {
    std::map<std::string, std::string> name_at;
    for (const auto& [name, file] : borrowed) {
        name_at[file.string()] = name;
        // The database still lists some libraries in /lib, which is a link to /usr/lib.
        if (file.string().starts_with("/usr/lib")) name_at[file.string().substr(4)] = name;
    }
    Invocation search = {"dpkg-query", "--search"};
    for (const auto& entry : name_at) {
        std::string& pattern = search.emplace_back();
        for (const char byte : entry.first) {
            if (std::string_view("[*?\\").find(byte) != std::string_view::npos) pattern += '\\';
            pattern += byte;
        }
    }
    std::map<std::string, Names> packages;
    // Each line is `PACKAGE: PATH`, or a remark with spaces before the path.
    for (const std::string& line : split(run_program(search).output)) {
        const std::size_t space = line.find(' ');
        const auto found = name_at.find(line.substr(space + 1));
        if (found != name_at.end()) packages[line.substr(0, space - 1)].insert(found->second);
    }
    return packages;
}

std::map<std::string, std::string> sources_of(const std::map<std::string, Names>& packages) {
    Invocation show = {"dpkg-query", "--show", "--showformat=${Package} ${source:Package}=${source:Version}\n"};
    for (const auto& package : packages) show.push_back(package.first);
    std::map<std::string, std::string> sources;
    for (const std::string& line : split(run_program(show).output)) {
        sources[line.substr(0, line.find(' '))] = line.substr(line.find(' ') + 1);
    }
    return sources;
}

}  // namespace

Licenses licenses_of(const Contents& borrowed) {
    Licenses licenses{{}, std::string(kIndexOpening), {}};
    Names covered;
    if (!borrowed.empty() && std::filesystem::exists("/var/lib/dpkg/status")) {
        const auto packages = packages_of(borrowed);
        auto sources = sources_of(packages);
        for (const auto& [with_architecture, names] : packages) {
            const std::string package = with_architecture.substr(0, with_architecture.find(':'));
            const std::string text = fmt::format("/usr/share/doc/{}/copyright", package);
            if (!std::filesystem::exists(text)) continue;
            licenses.texts[package + ".txt"] = text;
            licenses.index += fmt::format("\n{}.txt, from {}\n", package, sources[package]);
            for (const std::string& name : names) licenses.index += fmt::format("    {}\n", name);
            covered.insert(names.begin(), names.end());
        }
        for (const std::string& name : files_under("/usr/share", "common-licenses")) {
            licenses.texts["common" + name.substr(name.find('/'))] = "/usr/share/" + name;
        }
    }
    for (const auto& entry : borrowed) {
        if (!covered.contains(entry.first)) licenses.unknown.push_back(entry.first);
    }
    return licenses;
}

}  // namespace ssf::pack
