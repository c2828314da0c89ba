#include "compiler/driver/play/terminal.h"

#include <utility>

namespace ssf::driver {
namespace {

Game first_game(const abi::Story& story, const PlayerFlags& flags, std::shared_ptr<Storage> storage) {
    GameOptions options = game_options(flags);
    options.storage = std::move(storage);
    Game game(story, options);
    game.force_draws(flags.random);
    return game;
}

}  // namespace

TerminalTheatre::TerminalTheatre(Playtest& playtest, const PlayerFlags& flags, Player::Output output)
    : storage_(flags.saves.empty() ? memory_storage() : folder_storage(flags.saves)),
      game_(first_game(playtest.story(), flags, storage_)),
      player_(game_, flags, std::move(output)),
      console_(player_, playtest, *this) {}

LoadResult TerminalTheatre::replace(const abi::Story& story, std::string_view save) {
    game_.flush();
    // The save holds the seed, `--start` and `--set`.
    GameOptions options;
    options.storage = storage_;
    Game next(story, options);
    next.set_language(game_.language());
    LoadResult result = next.reload_from_bytes(save);
    game_ = std::move(next);
    player_.attach(game_);
    return result;
}

void TerminalTheatre::show_diagnostics(const std::string& text, bool has_errors) {
    const bool is_new = std::exchange(shown_, text) != text;
    if ((has_errors || is_new) && player_.notices) player_.notices(text);
}

}  // namespace ssf::driver
