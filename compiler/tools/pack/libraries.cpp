#include "compiler/tools/pack/libraries.h"

#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "compiler/base/process.h"
#include "compiler/tools/pack/lines.h"

namespace ssf::pack {
namespace {

// These work only with the loader that they came with.
constexpr std::array<std::string_view, 9> kCLibrary = {"ld-linux",   "libc.so",      "libm.so",
                                                       "libmvec.so", "libdl.so",     "libpthread.so",
                                                       "librt.so",   "libresolv.so", "libutil.so"};
// The game's behaviour rests on these, and nothing of the system's does.
constexpr std::array<std::string_view, 3> kAlwaysOurs = {"libSDL2", "libphysfs", "libutf8proc"};

template <class Record>
Record record_at(std::fstream& file, std::size_t offset) {
    Record record{};
    file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&record), sizeof record);
    return record;
}

}  // namespace

Contents libraries_of(const std::filesystem::path& program) {
    const Finished listing = run_program({"ldd", program.string()});
    if (listing.status != 0) throw std::runtime_error("cannot list the game's libraries: " + listing.output);
    Contents libraries;
    // Each line is `\tNAME => PATH (ADDRESS)`.
    for (const std::string& line : split(listing.output)) {
        const std::size_t arrow = line.find(" => ");
        if (arrow == std::string::npos) continue;
        const std::string name = std::filesystem::path(line.substr(1, arrow - 1)).filename().string();
        const std::size_t address = line.rfind(" (");
        if (address == std::string::npos) throw std::runtime_error(fmt::format("cannot find the library `{}`", name));
        const auto begins_name = [&](std::string_view start) { return name.starts_with(start); };
        if (std::ranges::any_of(kCLibrary, begins_name)) continue;
        const char* folder = std::ranges::any_of(kAlwaysOurs, begins_name) ? "lib/" : "lib/fallback/";
        libraries[folder + name] = std::filesystem::canonical(line.substr(arrow + 4, address - arrow - 4));
    }
    return libraries;
}

void inherit_search_path(const std::filesystem::path& library) {
    std::fstream file(library, std::ios::in | std::ios::out | std::ios::binary);
    const auto header = record_at<ElfW(Ehdr)>(file, 0);
    for (std::size_t index = 0; index < header.e_phnum; ++index) {
        const auto segment = record_at<ElfW(Phdr)>(file, header.e_phoff + index * header.e_phentsize);
        if (segment.p_type != PT_DYNAMIC) continue;
        for (std::size_t at = segment.p_offset; at < segment.p_offset + segment.p_filesz; at += sizeof(ElfW(Dyn))) {
            auto entry = record_at<ElfW(Dyn)>(file, at);
            if (entry.d_tag != DT_RUNPATH) continue;
            entry.d_tag = DT_RPATH;
            file.seekp(static_cast<std::streamoff>(at)).write(reinterpret_cast<const char*>(&entry), sizeof entry);
        }
    }
    if (!file.flush()) throw std::runtime_error(fmt::format("cannot pack `{}`", library.filename().string()));
}

}  // namespace ssf::pack
