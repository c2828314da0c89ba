#pragma once

// What a running op can reach. Handlers, and the machine's other parts, are free functions over it.

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/core/machine/operands.h"
#include "runtime/core/machine/scheduler.h"
#include "runtime/core/stage/commands.h"

namespace ssf::core {

class PlayerView;
class Viewing;

// What reaches a story during an act.
class Outside {
public:
    virtual ~Outside() = default;

    virtual std::int64_t draw(Word site, std::int64_t low, std::int64_t high) = 0;
    // The index of one of the items, of which there are some.
    virtual std::size_t pick(Word site, abi::TypeId /*type*/, const Box& items) {
        return static_cast<std::size_t>(draw(site, 0, static_cast<std::int64_t>(items.count()) - 1));
    }
    // A dialog's action has come to `pass`.
    virtual void passed() {}
    // A persistent variable is about to be read from the state, or was just written there.
    virtual void recall(Word /*variable*/) {}
    virtual void remember(Word /*variable*/) {}
    // The state is a checkpoint: State::entering is about to become current.
    virtual void before_entering() {}
};

// Is told of live play. A replay has none.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void paused() {}
    virtual void entered(bool /*by_goto*/) {}
    // A story's command has been applied to the recorded stage, and `cue` filled in.
    // An ambient task's is left to the observer to apply.
    virtual void commanded(const Call& /*call*/, Cue& /*cue*/) {}
    virtual void reskinned(std::string_view /*sprite*/, std::string_view /*image*/) {}
    virtual void spawned(const Spawn& /*spawn*/) {}
    virtual void killed(std::string_view /*name*/) {}
    virtual void dissolve_began() {}
    virtual void dissolve_ended(const Dissolve& /*how*/) {}
    virtual void ambient_failed(Word /*op*/, std::string_view /*cause*/) {}
    // A screen that was run has returned.
    virtual void dismissed() {}
    virtual PlayerView* player() { return nullptr; }
};

// What things cost, in steps of about two nanoseconds. Bytes held and sprites searched are added.
inline constexpr std::int64_t kOpSteps = 4, kDrawSteps = 20, kItemSteps = 24, kCommandSteps = 100, kBytesPerStep = 8;

struct Context {
    Program& program;
    State& state;
    Outside& outside;
    Scheduler scheduler;  // Of the state's tasks, or of ambient ones.

    Observer* observer = nullptr;
    std::vector<bool>* coverage = nullptr;       // One for each op.
    std::vector<Word>* newly_covered = nullptr;  // Gets each op that `coverage` lacked.
    Viewing* viewing = nullptr;                  // While a screen's action runs beside the story.
    std::int64_t fuel = 0;
    std::string scratch{};

    Task& task() const { return scheduler.current(); }
    const Frame& frame() const { return task().frames.back(); }
    Operands operands() const { return {program, state, task(), frame()}; }
    bool is_ambient() const { return &scheduler.schedule != &state.schedule; }

    // Running out is noticed at a loop, a call or a scene change, one of which is where the writer must look.
    // So most ops charge, which never fails, and those spend.
    template <class Number>
    void charge(Number steps) {
        fuel -= static_cast<std::int64_t>(steps);
    }
    template <class Number>
    void spend(Number steps) {
        charge(steps);
        if (fuel < 0) fail(abi::Fault::endless_loop);
    }
    // Throws StoryError.
    [[noreturn]] void fail(abi::Fault fault) const;
};

}  // namespace ssf::core
