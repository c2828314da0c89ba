#include "runtime/core/host/peek.h"

#include <set>

#include "runtime/core/history/draws.h"
#include "runtime/core/host/view.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

// Leaves the journal and what is persistent as they are.
struct Guesses : Outside {
    Guesses(const Program& story, State from, Persistent& kept)
        : program(story), state(std::move(from)), persistent(kept) {}

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override {
        return roll(site, draws++, low, high);  // Only so that a loop on it ends.
    }
    void recall(Word variable) override {
        if (!written.contains(variable)) set(state, program.story.variables[variable], persistent.value(variable));
    }
    void remember(Word variable) override { written.insert(variable); }

    const Program& program;
    State state;
    Persistent& persistent;
    std::int64_t draws = 0;
    std::set<Word> written;
};

}  // namespace

std::optional<Pause> peek(Program& program, const State& state, Persistent& persistent) {
    Guesses guesses(program, state, persistent);
    Machine machine(program, guesses.state, guesses);
    machine.refuel(kMostSteps);
    machine.finish_act();
    if (!guesses.state.can_advance()) return {};
    machine.advance();
    machine.finish_act();
    if (guesses.draws > 0) return {};
    Pause next;
    view_pause(program, guesses.state, next);
    return next;
}

}  // namespace ssf::core
