#pragma once

// The records of a zip file, from PKWARE's APPNOTE.TXT.
//
// zlib does the compression, and the records are ours, since no zip library in Debian 12 will do. PhysFS and minizip
// lose the files past 4 GiB. They and libzip all take longer over a directory of 66,000 files than a game takes to
// start. libzip also deflates on one core, which would be most of the time of `ssfc pack`.

#include <cstdint>
#include <string_view>

namespace ssf::zip {

inline constexpr std::string_view kLocalHeader = "PK\3\4", kDirectoryHeader = "PK\1\2", kEnd = "PK\5\6",
                                  kEnd64 = "PK\6\6", kEnd64Locator = "PK\6\7";
inline constexpr std::size_t kLocalHeaderSize = 30, kDirectoryHeaderSize = 46, kEndSize = 22, kEnd64Size = 56,
                             kEnd64LocatorSize = 20;

inline constexpr std::uint16_t kStored = 0, kDeflated = 8;

// A field that holds this has its value in the extra field kZip64Extra.
inline constexpr std::uint64_t kSeeZip64 = 0xFFFFFFFF;
inline constexpr std::uint16_t kZip64Extra = 1;

}  // namespace ssf::zip
