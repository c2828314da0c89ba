#include "compiler/driver/players.h"

#include <fmt/core.h>

#include <stdexcept>

#include "compiler/driver/toolchain.h"

namespace ssf::driver {

std::string_view name_of(Target target) { return target == Target::windows ? "windows" : "linux"; }

std::optional<Target> target_named(std::string_view name) {
    for (const Target target : kTargets) {
        if (name_of(target) == name) return target;
    }
    return std::nullopt;
}

std::optional<ReadyPlayer> find_player(Target target) {
    const std::filesystem::path folder = installed_prefix() / "lib" / "ssf" / name_of(target);
    const std::filesystem::path program = folder / (target == Target::windows ? "player.exe" : "player");
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(program, unreadable)) return std::nullopt;
    return ReadyPlayer{program, folder / "licenses"};
}

ReadyPlayer require_player(Target target) {
    if (auto player = find_player(target)) return *std::move(player);
    throw std::runtime_error(fmt::format(
        "this ssfc has no player for {0}\n    build one in SSF's sources with `scripts/players {0}`", name_of(target)));
}

}  // namespace ssf::driver
