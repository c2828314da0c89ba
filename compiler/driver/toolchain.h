#pragma once

// The C++ compiler and our libraries. A build tree is laid out like an install, and either may be moved.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "compiler/driver/players.h"

namespace ssf::driver {

#ifdef __ELF__
inline constexpr bool kHostIsElf = true;
#else
inline constexpr bool kHostIsElf = false;
#endif

// The folder that holds the running program's bin/, with lib/ and include/ beside it.
std::filesystem::path installed_prefix();

// Templates, licences and the default icon.
std::filesystem::path data_folder();

enum class Product : std::uint8_t {
    game,
    headless_game,
    // A shared library that links nothing, so its source must define ssf_abi_1.
    module,
};

// Compiles emitted C++ with $CXX, or else `c++`. `more` are further sources and flags. Several parts are compiled
// side by side, without those flags.
// `output` is replaced only on success. Throws std::runtime_error with what the compiler said.
void build_cpp(std::vector<std::string> parts, Product product, const std::filesystem::path& output,
               const std::vector<std::string>& more = {});

// As build_cpp(), but for a target and against the static libraries of its ready-made player, whose licences serve.
// The game is stripped. `product` is not a module.
void build_cpp_for(Target target, const std::string& source, Product product, const std::filesystem::path& output,
                   const std::vector<std::string>& more = {});

}  // namespace ssf::driver
