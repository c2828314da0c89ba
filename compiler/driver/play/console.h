#pragma once

#include <ssf/player.h>

#include <filesystem>
#include <set>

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
    // Adds `:NAME` for each of the story's actions `console_NAME`. Reloads made here do so themselves.
    void add_story_commands();

private:
    void add_changing_commands();
    void add_viewing_commands();

    void reload(bool asked);
    std::string add_statement(std::string_view scene, std::string_view statement);
    void exec(std::string_view scene, std::string_view statement);
    void record(std::string_view file);

    Player& player_;
    Playtest& playtest_;
    Theatre& theatre_;
    std::set<std::filesystem::path> recorded_;  // Only these may be written over.
    bool broken_ = false;                       // The last reload failed.
};

}  // namespace ssf::driver
