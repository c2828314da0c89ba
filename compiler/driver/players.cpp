#include "compiler/driver/players.h"

#include <fmt/core.h>

#include <stdexcept>

#include "build_settings.h"
#include "compiler/driver/toolchain.h"

namespace ssf::driver {

std::string_view name_of(Target target) {
    return std::array{"linux", "windows", "web"}[static_cast<std::size_t>(target)];
}

std::string_view program_suffix(Target target) {
    return std::array{"", ".exe", ".js"}[static_cast<std::size_t>(target)];
}

std::optional<ReadyPlayer> find_player(Target target) {
    const std::filesystem::path folder = installed_prefix() / "lib" / "ssf" / name_of(target);
    const std::filesystem::path program = folder / fmt::format("player{}", program_suffix(target));
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(program, unreadable)) return std::nullopt;
    return ReadyPlayer{program, folder / fmt::format("player-headless{}", program_suffix(target)), folder / "licenses"};
}

ReadyPlayer require_player(Target target) {
    if (auto player = find_player(target)) return *std::move(player);
    throw std::runtime_error(fmt::format(
        "this ssfc has no player for {0}\n    build one in SSF's sources with `scripts/players {0}`", name_of(target)));
}

std::filesystem::path system_player(bool headless) {
    std::filesystem::path program = installed_prefix() / "lib/ssf/host" / (headless ? "player-headless" : "player");
    if (std::filesystem::exists(program)) return program;
    if (!headless && kWindowArchives.empty())
        throw std::runtime_error("this ssfc was built without SDL, so pass --headless");
    return require_player(Target::linux_).program;
}

}  // namespace ssf::driver
