#pragma once

#include <ssf/flags.h>
#include <ssf/player.h>

#include <string>

#include "compiler/driver/play/console.h"

namespace ssf::driver {

// A playtest as text, with its console.
class TerminalTheatre : private Theatre {
public:
    // Throws std::invalid_argument if a flag does not fit the story.
    TerminalTheatre(Playtest& playtest, const PlayerFlags& flags, Player::Output output);

    Player& player() { return player_; }
    Console& console() { return console_; }

private:
    Game& game() override { return game_; }
    LoadResult replace(const abi::Story& story, std::string_view save) override;
    void show_diagnostics(const std::string& text, bool has_errors) override;

    std::shared_ptr<Storage> storage_;
    Game game_;
    Player player_;
    Console console_;
    std::string shown_;
};

}  // namespace ssf::driver
