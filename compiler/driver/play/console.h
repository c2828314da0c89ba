#pragma once

#include <ssf/player.h>

#include "compiler/driver/play/playtest.h"

namespace ssf::driver {

// The commands that `ssfc run` adds to a Player's own. The three must outlive it.
class Console {
public:
    // Theatre::replace() must attach the player to the new game.
    Console(Player& player, Playtest& playtest, Theatre& theatre);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    // As `:reload`, but it says nothing if the story is still the same.
    void reload_after_edit();

private:
    void add_changing_commands();
    void add_viewing_commands();
    void add_story_commands();

    void reload(bool asked);
    void exec(std::string_view scene, std::string_view statement);
    void record(std::string_view file);

    Player& player_;
    Playtest& playtest_;
    Theatre& theatre_;
    bool broken_ = false;  // The last reload failed.
};

}  // namespace ssf::driver
