#pragma once

// Playing with no window, and `.play` files.

#include <ssf/flags.h>
#include <ssf/game.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

class Player;

// Plays on the standard streams, or checks the transcripts in `flags.play`. Returns the exit status.
int play_headless(const abi::Story& story, const PlayerFlags& flags, const Setup& setup = {});

struct PlayOptions {
    std::string name = "transcript";  // What messages call the file.
    PlayerFlags flags;                // The file's own go on top.
    Setup setup;
    // Saves at every pause, and goes on in a fresh game that has loaded the save.
    bool resave = false;
    // Called before play starts, to add commands.
    std::function<void(Player&)> prepare;
};

struct PlayResult {
    // What was printed, with the inputs. A story error ends it with `[story error] FILE:LINE: CAUSE`,
    // and a transcript that holds that line expects the error.
    std::string printed;
    // Why the transcript fails, with a diff; empty if it passes.
    std::string failure;
    // The file with its output lines rewritten and its comments kept. Nothing if that would drop an input
    // or approve a story error that the file did not expect.
    std::optional<std::string> updated;

    bool passed() const { return failure.empty(); }
};

// Feeds the inputs of a `.play` file's text to a new game, and compares the rest.
PlayResult play_transcript(const abi::Story& story, std::string_view transcript, const PlayOptions& options = {});

// The `.play` file of a playthrough, as Game::inputs() gives it. It runs on to the next decision or the end.
// Throws std::invalid_argument, naming the cause, if the playthrough cannot be repeated.
std::string write_playthrough(const abi::Story& story, const GameOptions& options, const std::vector<Input>& inputs);
std::string write_playthrough(const abi::Story& story, const Game& game);

}  // namespace ssf
