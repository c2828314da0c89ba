#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "runtime/core/animator.h"
#include "runtime/core/machine.h"

namespace ssf::core {

// The stage as it looks right now. It follows the story's commands on a copy of the recorded stage,
// runs the ambient tasks on that copy too, and animates toward it.
class Screen : private Outside, private Audience {
public:
    // For what an ambient task does beyond the stage.
    struct Hooks {
        std::function<void(const Call&, const Cue&)> commanded;
        std::function<void(Word op, std::string_view cause)> failed;
    };
    Screen(Program& program, State& state, Hooks hooks);

    Word scene = kNone;  // Whose stage it shows.

    // Shows the recorded stage at once, and starts its ambient tasks again.
    void reset();

    // What the story does.
    void follow(const Call& call);
    void reskin(std::string_view sprite, std::string_view image);
    void spawn(const Spawn& spawn) { machine_.start_ambient(spawn); }
    void kill(std::string_view name);
    void dissolve_began() override { animator_.begin_dissolve(stage_); }
    void dissolve_ended(std::int64_t ms, std::string_view mask) override { animator_.end_dissolve(ms, mask); }

    void pass(std::int64_t ms);
    void drop_animations() { animator_.drop(); }
    std::optional<std::int64_t> next_change() const;

    const Stage& stage() const { return stage_; }
    Picture picture() const { return animator_.picture(stage_); }

private:
    // What the ambient tasks of one name have changed, which `kill` puts back.
    struct Touched {
        std::set<std::string> sprites;
        std::vector<Sound> loops;
        bool camera = false;
    };

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override;
    void commanded(const Call& call, Cue& cue) override;
    void ambient_failed(Word op, std::string_view cause) override { hooks_.failed(op, cause); }
    // Returns the stage as it was.
    Stage apply(const Call& call, Cue& cue, bool ambient);

    Program& program_;
    const State& state_;
    Hooks hooks_;
    Stage stage_;
    Animator animator_;
    Schedule schedule_;
    Machine machine_;
    std::map<std::string, Touched, std::less<>> touched_;
    std::int64_t draws_ = 0;
};

}  // namespace ssf::core
