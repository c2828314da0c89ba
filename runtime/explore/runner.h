#pragma once

// Plays from one decision to the next, once for each way that `random` can go.

#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "runtime/core/machine/machine.h"
#include "runtime/explore/deadline.h"
#include "runtime/explore/keys.h"
#include "runtime/facts/guide.h"

namespace ssf::explore {

// Something that a player can do.
struct Move {
    // A `look` is a press that is no decision, and a `walk` goes to another part of a map.
    enum class Kind : std::uint8_t { start, answer, restart, advance, look, walk };
    Kind kind = Kind::start;
    core::Answer answer{};
    std::string input{};  // As a headless game takes it.
    Word op = kNone;      // The choice, `ask`, `extern func` call or `add_dialog`.
    Word option = kNone;  // Among all of the story's.
    bool at_line = false;
};

// Where a move led.
struct Outcome {
    enum class Kind : std::uint8_t {
        decision,
        end,
        error,
        endless,  // It shows lines for ever.
        unknown,  // It was given up on.
    };
    // Whether a playthrough may go on from it or has ended well, and whether the game stands still there at all.
    static bool is_sound(Kind one) { return one == Kind::decision || one == Kind::end; }
    static bool is_pause(Kind one) { return is_sound(one) || one == Kind::error; }

    Kind kind = Kind::decision;
    bool may_end = true;  // False if the script alone shows that no ending lies ahead.
    Word op = kNone;
    std::string key;
    std::string error;
    std::vector<std::int64_t> draws;
    std::int64_t passed = 0;  // Pauses, counted only in a story with screens.
    std::int64_t work = 0;    // Steps of fuel.
    bool at_line = false;
    std::vector<Word> fresh;  // The goals that it met, of those not yet met.
};

// What was not tried in full, and why, by op.
using Samplings = std::map<Word, std::string>;

// A few of the ints from `low` to `high`: those at which the story may behave differently, and some in between.
std::vector<std::int64_t> sample_numbers(const Interest& interest, std::int64_t low, std::int64_t high);

class Runner : private core::Outside {
public:
    using Visit = std::function<void(const Outcome&)>;
    using Luck = std::function<std::int64_t(Word op, const Interest& interest, std::int64_t low, std::int64_t high)>;

    Runner(core::Program& program, const Facts& facts, Samplings& samplings);

    // The state is good until the next call of any of these.
    const core::State& state_of(std::string_view key);
    // False if some outcomes were left out. `visit` must not use this runner.
    bool each_outcome(std::string_view key, const Move& move, const Visit& visit);
    const Outcome& any_outcome(std::string_view key, const Move& move, std::mt19937_64& dice);
    const Outcome& outcome_with(std::string_view key, const Move& move, const std::vector<std::int64_t>& draws);
    // Goes on from state() itself, as a game does. The outcome has no key.
    const Outcome& play(const Move& move, const Luck& luck);
    core::State& state() { return state_; }
    // Whether picking a `once` option always comes back to this state, but for its being used up.
    bool changes_nothing(std::string_view key, const Move& move);

    Keys keys;
    Goals* met = nullptr;  // It is left as it was.
    Deadline deadline;

private:
    struct Fork {
        std::vector<std::int64_t> results;
        std::size_t taken = 0;
    };

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override;
    void recall(Word variable) override;
    std::int64_t choose(Word op, const Interest& interest, std::int64_t low, std::int64_t high);
    bool is_late() const { return given_ == nullptr && deadline.passed(); }
    void sampled(Word op, const std::string& why);

    void run(std::string_view key, const Move& move);
    void run_on(std::string_view key, const Move& move, std::int64_t fuel);
    void begin(std::string_view key, const Move& move);
    Outcome::Kind read_on(std::int64_t fuel);
    std::optional<Outcome::Kind> stop_for_screens();
    void fail(core::StoryError error);
    bool meet(Word goal);
    void describe_outcome();
    void give_up(const std::string& why);

    core::Program& program_;
    const Facts& facts_;
    Samplings& samplings_;
    core::State state_;
    core::Machine machine_;
    const std::vector<bool> deciding_;  // By action.
    Outcome outcome_;
    std::map<Word, core::Datum> carried_;  // Persistent variables, while a new playthrough begins.
    bool keeps_mark_ = true;
    std::int64_t first_pause_ = 0;

    // The draws of one move.
    std::vector<Fork> forks_;
    std::size_t depth_ = 0;
    std::unordered_set<std::string> keys_at_draws_;
    bool forking_ = true, left_some_out_ = false;
    std::size_t real_draws_ = 0;
    const std::vector<std::int64_t>* given_ = nullptr;
    const Luck* luck_ = nullptr;
    std::mt19937_64 own_dice_;
    std::mt19937_64* dice_ = &own_dice_;

    std::unordered_set<std::string> sound_views_;  // Of screens that were made and did not fail.
    std::map<Word, int> endless_loops_;            // How often each has been run to the limit.
};

}  // namespace ssf::explore
