#pragma once

#include <functional>
#include <memory>

#include "runtime/core/machine/machine.h"

namespace ssf::core {

class Crowd;

// The stage as it looks right now. It follows the story's commands on a copy of the recorded stage,
// runs the ambient tasks on that copy too, and animates toward it.
// This is an interface so that a game that never makes one is linked without it.
class Screen {
public:
    // For what an ambient task does beyond the stage.
    struct Hooks {
        std::function<void(const Call&, const Cue&)> commanded;
        std::function<void(Word op, std::string_view cause)> failed;
    };
    static std::unique_ptr<Screen> make(Program& program, State& state, Hooks hooks);
    virtual ~Screen() = default;

    // Shows the recorded stage at once, and starts its ambient tasks again.
    virtual void reset() = 0;

    // What the story does.
    virtual void enter(bool by_goto) = 0;
    virtual void follow(const Call& call) = 0;
    virtual void follow_walk(const Cue::Walk& walk, std::int64_t ms) = 0;
    virtual void reskin(std::string_view sprite, std::string_view image) = 0;
    virtual void spawn(const Spawn& spawn) = 0;
    virtual void kill(std::string_view name) = 0;
    virtual void begin_dissolve() = 0;
    virtual void end_dissolve(const Dissolve& how) = 0;
    // A load would not have those from before a pause.
    virtual void forget_subtitles() = 0;

    virtual void pass(std::int64_t ms) = 0;
    virtual void drop_animations() = 0;
    virtual std::optional<std::int64_t> next_change() const = 0;

    virtual Crowd& crowd() = 0;
    // Its sprites may have gaps.
    virtual const Stage& stage() const = 0;
    virtual Picture picture() const = 0;
};

}  // namespace ssf::core
