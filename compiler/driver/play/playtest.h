#pragma once

#include <ssf/game.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/driver/play/live_story.h"

namespace ssf::driver {

// Where a game is played: a terminal or a window.
class Theatre {
public:
    virtual ~Theatre() = default;

    virtual Game& game() = 0;
    // Goes on at the same pause of another story. `save` is of the game as it stands, if it has started.
    // If it throws, the old one plays on.
    virtual LoadResult replace(const abi::Story& story, std::string_view save) = 0;
    // Is told of every reading of the files. `text` is empty if there is nothing to report.
    virtual void show_diagnostics(const std::string& text, bool has_errors) = 0;
};

// Keeps a game going while its story changes under it.
class Playtest {
public:
    // Reads the story and prints its diagnostics. Throws Exit if one is an error.
    Playtest(StoryOptions options, Backend backend);

    const abi::Story& story() const { return *playing_; }
    const LiveStory& live_story() const { return live_; }

    // Reads the files again. Nothing if they have errors, and the old story plays on.
    std::optional<LoadResult> reload(Theatre& theatre);
    // Call it when the game has come to rest after a reload. If the game lost its place, and still stands here
    // at the next reload, that one tries the lost place again: undoing an edit undoes what it did to the game.
    void settle(Theatre& theatre);

    // Returns the name for Game::interject(). Throws std::invalid_argument, saying what is wrong with the statement.
    std::string add_statement(Theatre& theatre, std::string_view scene, std::string_view statement);

private:
    LoadResult switch_to(Theatre& theatre, Playable story, std::string_view save);

    LiveStory live_;
    Playable playing_;
    std::string lost_place_;   // A save that a reload could not follow to its end.
    std::string found_place_;  // The save of where that left the game.
};

}  // namespace ssf::driver
