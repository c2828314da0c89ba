#pragma once

// The ready-made players that scripts/players builds, one for each target, in lib/ssf/TARGET/.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace ssf::driver {

// `linux` is a macro in GNU C++.
enum class Target : std::uint8_t { linux_, windows, web };

inline constexpr std::array kTargets = {Target::linux_, Target::windows, Target::web};

#ifdef _WIN32
inline constexpr Target kHostTarget = Target::windows;
#else
inline constexpr Target kHostTarget = Target::linux_;
#endif

std::string_view name_of(Target target);
std::string_view program_suffix(Target target);

struct ReadyPlayer {
    std::filesystem::path program, headless;
    std::filesystem::path licenses;  // A folder, whole for any game that is linked against the same libraries.
};

// Nothing if it was not built.
std::optional<ReadyPlayer> find_player(Target target);

// Throws std::runtime_error, with the command that builds it.
ReadyPlayer require_player(Target target);

// The player of lib/ssf/host/, which every build for Linux has. It loads this system's shared libraries.
// Throws std::runtime_error.
std::filesystem::path system_player(bool headless);

}  // namespace ssf::driver
