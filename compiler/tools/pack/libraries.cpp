#include "compiler/tools/pack/libraries.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

}  // namespace ssf::pack
