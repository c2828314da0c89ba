#pragma once

// A play follows a plan: moves to make where it can, and a taste for where it cannot. Changing a good plan a little
// is how steering gets nearer to a test.

#include <map>

#include "runtime/explore/players.h"

namespace ssf::explore {

using Dice = std::mt19937_64;

// A move, by what it means. Each place has a queue of its own, so a change at one does not shift those at others.
struct Gene {
    static constexpr std::uint64_t kByTaste = 0;
    Word place = kNone;
    std::uint64_t move = kByTaste;
};

struct Taste {
    std::uint64_t seed = 0;
    double firmness = 0;     // At 0 it picks evenly; at the most, always its favourite.
    bool by_number = false;  // It likes, say, every first option.
};

struct Fortune {
    enum class Kind : std::uint8_t { even, least, most, marked, mixed };
    Kind kind = Kind::even;
    std::uint64_t seed = 0;
    std::map<Word, Kind> at_op{};
};

struct Plan {
    std::vector<Gene> genes{};
    Taste taste{};
    Fortune fortune{};
    bool careful = false;  // It takes back a move that ends the story, if there is another.
    bool insists = false;  // A gene waits for its move to be on offer.
    Word restarts = 0;
    Word patience = 0;  // It stops after that many moves that came no nearer to anything.
};

struct Play {
    // Every move that was tried, those taken back too.
    struct Try {
        Word depth = 0;
        Gene gene;
    };
    // A try that met new goals, or came to a stop.
    struct Event {
        Word when = 0;
        std::vector<Word> goals;
        Outcome::Kind kind = Outcome::Kind::decision;
        Word op = kNone;
    };
    Plan plan;  // With the genes that it took.
    std::vector<Try> tries{};
    std::vector<Event> events{};
    std::vector<Word> drawn_at{};  // Ops.
    std::int64_t cost = 0;         // In moves.
};

// Marks what it meets in `player.met`, and leaves its readings in the gauge.
Play play(Player& player, const Plan& plan, Dice& dice, std::int64_t most_moves);
// The moves up to that try, and how each came out.
std::vector<std::pair<Move, Outcome>> replay(Player& player, const Play& played, Word when);

Plan new_plan(Dice& dice);
// `when` is the try that came nearest. `other` may lend some genes.
Plan changed(const Play& played, Word when, const Play& other, Dice& dice);

}  // namespace ssf::explore
