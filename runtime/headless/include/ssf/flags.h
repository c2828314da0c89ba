#pragma once

// What every way of starting a game has in common.

#include <ssf/game.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// Called on each Game that a player program makes, before it starts. A game's own sources may define it, to bind
// externs and subscribe listeners; the library's does nothing.
void ssf_setup(ssf::Game& game);

namespace ssf {

using Setup = std::function<void(Game&)>;

inline constexpr int kExitFine = 0;
inline constexpr int kExitWrong = 1;  // The story or a test.
inline constexpr int kExitBadCall = 2;
inline constexpr int kExitStoryError = 3;

struct PlayerFlags {
    bool headless = false;  // Also set by --step, --stage and --play.
    bool step = false;
    bool stage = false;
    std::optional<std::uint64_t> seed;
    std::string saves, assets, start, language;
    std::vector<std::pair<std::string, std::string>> set;
    std::vector<std::int64_t> random;  // For Game::force_draws().
    std::vector<std::string> play;     // Transcripts to check, instead of playing.
};

// There is nothing to play: the call was wrong, or asked for help.
struct EarlyExit {
    int status = kExitFine;
    std::string message;

    // Writes the message where it belongs, and returns the status.
    int report() const;
};

// argv[0] names the program.
std::variant<PlayerFlags, EarlyExit> parse_flags(int argc, const char* const* argv);
// Flags written on one line, with quotes around a value that has spaces. They go on top of `flags`.
std::variant<PlayerFlags, EarlyExit> parse_flags(const std::string& line, PlayerFlags flags);

// What `--help` prints.
std::string flags_help();
// Reads `3,1,-4`. Throws std::invalid_argument, naming the cause.
std::vector<std::int64_t> parse_draws(std::string_view text);

// The seed is 0 and the storage null where the flags give none.
GameOptions game_options(const PlayerFlags& flags);

}  // namespace ssf
