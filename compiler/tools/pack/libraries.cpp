#include "compiler/tools/pack/libraries.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/base/files.h"
#include "compiler/tools/pack/pieces.h"
#include "runtime/value/little_endian.h"

namespace ssf::pack {
namespace {

// These work only with the loader that they came with.
constexpr std::array<std::string_view, 9> kCLibrary = {"ld-linux",   "libc.so",      "libm.so",
                                                       "libmvec.so", "libdl.so",     "libpthread.so",
                                                       "librt.so",   "libresolv.so", "libutil.so"};
// The game's behaviour rests on these, and nothing of the system's does.
constexpr std::array<std::string_view, 2> kAlwaysOurs = {"libSDL2", "libutf8proc"};

}  // namespace

Contents libraries_in(std::string_view listing) {
    Contents libraries;
    // Each line is `\tNAME => PATH (ADDRESS)`.
    for (const std::string_view line : split(listing, "\n")) {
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
    using little_endian::get;
    // The offsets are those of 64-bit ELF.
    constexpr std::uint64_t kDynamicSegment = 2, kRpath = 15, kRunpath = 29;
    std::string elf = read_file(library);
    if (!elf.starts_with("\177ELF\2\1")) return;
    for (std::size_t index = 0; index < get<2>(elf, 56); ++index) {
        const std::size_t segment = get<8>(elf, 32) + index * get<2>(elf, 54);
        if (get<4>(elf, segment) != kDynamicSegment) continue;
        const std::size_t start = get<8>(elf, segment + 8), end = start + get<8>(elf, segment + 32);
        for (std::size_t tag = start; tag < end; tag += 16) {
            if (get<8>(elf, tag) == kRunpath) little_endian::set<8>(elf, tag, kRpath);
        }
    }
    write_if_changed(library, elf);
}

}  // namespace ssf::pack
