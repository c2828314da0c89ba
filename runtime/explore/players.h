#pragma once

// Whole playthroughs on real states, on every core.

#include <deque>
#include <functional>

#include "runtime/explore/moves.h"

namespace ssf::explore {

// All that one thread needs to play.
struct Player {
    // With a gauge, it runs the story's logic.
    Player(const abi::Story& story, const Facts& facts, std::unique_ptr<Gauge> measure);

    std::unique_ptr<Gauge> gauge;
    core::Program program;
    Samplings samplings;
    Runner runner;
    MoveLister lister;
    Goals met;
};

class Players {
public:
    static constexpr std::size_t kMost = 16;

    Players(const abi::Story& story, const Facts& facts, const Deadline& deadline, Guide* guide);

    // Calls `task(player, number)` for each number below `count`. What it does must not depend on which player.
    void run(std::size_t count, const std::function<void(Player&, std::size_t)>& task);

    std::deque<Player> all;
};

}  // namespace ssf::explore
