#pragma once

// Everything that came from outside a playthrough, in the terms of the compiled story.

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/machine.h"

namespace ssf::core {

class Persistent;

// Which pause of the story a playthrough is at.
struct Position {
    Pause::Kind kind = Pause::Kind::blank;
    Word op = kNone;
    std::vector<Word> calls;  // The statements that led to it, innermost first.
    Word scene = kNone;       // Only if those do not tell.

    bool operator==(const Position&) const = default;
};
Position position_of(Program& program, const State& state);

struct Decision {
    Answer answer;
    std::int64_t pause = 0;
    Position position;
    Word lead = 0;                // The key of the line before it.
    std::int64_t occurrence = 0;  // For an interjection: how often the position was passed since the last decision.
    std::shared_ptr<const Stored> turn{};  // Inside a `for`: a list of what each loop stood at, the innermost first.
};
Decision decision_at(Program& program, const State& state, Answer answer);

// Whether the state is at the turn of its loops that a Decision::turn names, as far as both have loops.
bool is_at_turn(const Program& program, const State& state, const Stored& turn);

// A persistent variable did not have the value that the playthrough last knew.
struct Recall {
    Word decision = 0, read = 0;
    Datum value;
};

struct Journal {
    std::uint64_t seed = 0;
    Start start;
    std::optional<State> origin;  // A scene change or a pause, in place of `start` and of earlier decisions.
    std::vector<Decision> decisions;
    std::vector<DrawLog> draws;  // For each `random` in the source.
    std::map<Word, std::vector<Recall>> recalls;

    // The decision that follows a state's last, if there is one.
    Decision* next(const State& state) {
        const std::size_t at = state.decisions - (origin ? origin->decisions : 0);
        return at < decisions.size() ? &decisions[at] : nullptr;
    }
    // Forgets what came after that state.
    void cut(const State& state);
};

// The one way in for draws and persistent values: from the journal if it has them, and otherwise into it.
class Feed : public Outside {
public:
    Feed(const Program& program, State& state, Journal& journal, Persistent* live = nullptr)
        : program_(program), state_(state), journal_(journal), live_(live) {}

    std::vector<std::int64_t> forced;  // The next is last.
    std::function<void(std::int64_t)> on_draw;
    std::function<void()> on_checkpoint;
    // The first pause on the way to which a recorded draw was out of range, and so was rolled again.
    std::int64_t redrawn_at = INT64_MAX;

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override;
    std::size_t pick(Word site, abi::TypeId type, const Box& among) override;
    void recall(Word variable) override;
    void remember(Word variable) override;
    void before_entering() override;

private:
    std::uint64_t salt_of(Word site) const;

    const Program& program_;
    State& state_;
    Journal& journal_;
    Persistent* live_;
};

}  // namespace ssf::core
