#pragma once

// What a story may not exceed. The compiler and the runtime both hold to these.

#include <cstddef>
#include <cstdint>

namespace ssf {

inline constexpr std::size_t kLongestString = 1 << 20;        // Bytes; also for a piece of text.
inline constexpr std::size_t kLongestTypedLine = 4096;        // Characters.
inline constexpr std::size_t kMostItems = 1 << 20;            // Of one collection.
inline constexpr std::size_t kLargestCollection = 256 << 20;  // Bytes, as if nothing in it were shared.
inline constexpr std::size_t kDeepestType = 32;               // Of collections and records in one another.
inline constexpr std::size_t kDeepestCall = 10'000;
inline constexpr std::size_t kMostOptions = 100'000;   // That the loops of one choice make.
inline constexpr std::size_t kMostElements = 200'000;  // Of one screen.
inline constexpr std::size_t kDeepestElement = 200;    // Of elements, parts and loops in one another.
inline constexpr std::size_t kMostShownScreens = 100;
inline constexpr std::size_t kMostTasks = 10'000;
inline constexpr std::size_t kMostQueued = 10'000;
inline constexpr std::size_t kMostSprites = 10'000;  // Also for looping sounds, and channels with a volume.
inline constexpr std::size_t kMostQueuedTracks = 100;
inline constexpr std::int64_t kLongestWaitMs = 1'000'000'000;

inline constexpr std::size_t kLongestMapSide = 1024;    // Cells.
inline constexpr std::size_t kLongestCellSide = 1024;   // Pixels.
inline constexpr std::size_t kMostMapPixels = 1 << 20;  // In a size, a place or an offset that a map gives.
inline constexpr std::size_t kMostMapLayers = 1000;
inline constexpr std::size_t kMostSheetColumns = 64;
inline constexpr std::size_t kMostMapObjects = 20'000;
inline constexpr std::size_t kMostMapCells = 8 << 20;  // Of one map's layers together; and again of its objects.

// Work between two pauses. A turn of a loop is one step; runtime/core/machine/context.h prices the rest.
inline constexpr std::int64_t kMostSteps = 400'000'000;
// The same for ambient tasks, between two of their waits.
inline constexpr std::int64_t kMostAmbientSteps = 10'000'000;
// The same for making one screen's elements.
inline constexpr std::int64_t kMostScreenSteps = 100'000'000;

}  // namespace ssf
