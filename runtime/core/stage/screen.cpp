#include "runtime/core/stage/screen.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "runtime/core/history/draws.h"
#include "runtime/core/stage/animator.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"

namespace ssf::core {
namespace {

double aspect_of(std::string_view resolution) {
    const std::size_t cross = resolution.find_first_of("xX");
    if (cross == std::string_view::npos) return 16.0 / 9;
    return parse_float(resolution.substr(0, cross)).value_or(16) /
           parse_float(resolution.substr(cross + 1)).value_or(9);
}

class AnimatedScreen : public Screen, private Outside, private Observer {
public:
    AnimatedScreen(Program& program, State& state, Hooks hooks);

    void reset() override;
    void enter(bool by_goto) override {
        // A `goto` to the same scene keeps the stage.
        if (std::exchange(scene_, state_.scene) != state_.scene && by_goto) reset();
    }
    void follow(const Call& call) override;
    void reskin(std::string_view sprite, std::string_view image) override;
    void spawn(const Spawn& spawn) override { machine_.start_ambient(spawn); }
    void kill(std::string_view name) override;
    void begin_dissolve() override { animator_.begin_dissolve(stage_); }
    void end_dissolve(std::int64_t ms, std::string_view mask) override { animator_.end_dissolve(ms, mask); }
    void pass(std::int64_t ms) override;
    void drop_animations() override { animator_.drop(); }
    std::optional<std::int64_t> next_change() const override;
    const Stage& stage() const override { return stage_; }
    Picture picture() const override { return animator_.picture(stage_); }

private:
    // What the ambient tasks of one name have changed, which `kill` puts back.
    struct Touched {
        std::set<std::string> sprites;
        std::vector<Sound> loops;
        bool camera = false;
    };

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override;
    void commanded(const Call& call, Cue& cue) override;
    void dissolve_began() override { begin_dissolve(); }
    void dissolve_ended(std::int64_t ms, std::string_view mask) override { end_dissolve(ms, mask); }
    void ambient_failed(Word op, std::string_view cause) override { hooks_.failed(op, cause); }
    // Returns the stage as it was.
    Stage apply(const Call& call, Cue& cue, bool ambient);

    Program& program_;
    const State& state_;
    Hooks hooks_;
    Word scene_ = kNone;
    Stage stage_;
    Animator animator_;
    Schedule schedule_;
    Machine machine_;
    std::map<std::string, Touched, std::less<>> touched_;
    std::int64_t draws_ = 0;
};

AnimatedScreen::AnimatedScreen(Program& program, State& state, Hooks hooks)
    : program_(program),
      state_(state),
      hooks_(std::move(hooks)),
      animator_(aspect_of(program.setting("resolution"))),
      machine_(program, state, *this, schedule_) {
    machine_.observer = this;
}

void AnimatedScreen::reset() {
    scene_ = state_.scene;
    stage_ = state_.scenery.stage;
    animator_.reset();
    touched_.clear();
    schedule_ = {};
    schedule_.tasks[0].waits = Task::Wait::input;
    for (const Spawn& one : state_.scenery.spawns) spawn(one);
}

Stage AnimatedScreen::apply(const Call& call, Cue& cue, bool ambient) {
    Stage before = stage_;
    const Handler handler = program_.handler(call.command);
    if (handler == nullptr) return before;
    StageEdit edit{stage_, nullptr, cue};
    handler(call, edit);
    animator_.change(before, stage_, cue, ambient);
    if (cue.motion.axis == MotionKey::Axis::none) return before;
    for (Task& task : schedule_.tasks) {
        // The callback that this motion still owed ends as soon as it is due.
        if (task.motion == cue.motion && !task.frames.empty() && task.frames[0].op == kNone) task.frames.clear();
    }
    return before;
}

void AnimatedScreen::follow(const Call& call) {
    Cue cue;
    cue.ms = call.ms;
    try {
        apply(call, cue, false);
    } catch (const StoryError&) {
        // The recorded stage took it, so only what ambient tasks added is in the way.
        stage_ = state_.scenery.stage;
    }
}

void AnimatedScreen::reskin(std::string_view sprite, std::string_view image) {
    if (Sprite* found = stage_.find(sprite)) found->image = image;
}

void AnimatedScreen::commanded(const Call& call, Cue& cue) {
    const Stage before = apply(call, cue, true);
    Touched& touched = touched_[machine_.running().name];
    const auto note = [&](const Stage& one, const Stage& other) {
        for (std::size_t at = 0; at < one.sprites.size(); ++at) {
            const Sprite& sprite = one.sprites[at];
            if (at < other.sprites.size() && other.sprites[at] == sprite) continue;
            const Sprite* twin = other.find(sprite.name);
            if (twin == nullptr || *twin != sprite) touched.sprites.insert(sprite.name);
        }
    };
    note(before, stage_);
    note(stage_, before);
    touched.camera = touched.camera || before.camera_x != stage_.camera_x || before.camera_y != stage_.camera_y;
    if (stage_.loops.size() > before.loops.size()) touched.loops.push_back(stage_.loops.back());
    hooks_.commanded(call, cue);
}

void AnimatedScreen::kill(std::string_view name) {
    std::vector<Task>& tasks = schedule_.tasks;
    tasks.erase(std::remove_if(tasks.begin() + 1, tasks.end(), [&](const Task& task) { return task.name == name; }),
                tasks.end());
    const auto found = touched_.find(name);
    if (found == touched_.end()) return;
    // Otherwise the screen would differ from what a load shows.
    const Stage& recorded = state_.scenery.stage;
    for (const std::string& sprite : found->second.sprites) {
        const Sprite* wanted = recorded.find(sprite);
        if (wanted == nullptr) {
            std::erase_if(stage_.sprites, [&](const Sprite& one) { return one.name == sprite; });
        } else if (Sprite* shown = stage_.find(sprite)) {
            *shown = *wanted;
        } else {
            stage_.sprites.push_back(*wanted);
        }
        animator_.settle(sprite);
    }
    for (const Sound& loop : found->second.loops) std::erase(stage_.loops, loop);
    if (found->second.camera) {
        stage_.camera_x = recorded.camera_x;
        stage_.camera_y = recorded.camera_y;
        animator_.settle({});
    }
    touched_.erase(found);
}

std::int64_t AnimatedScreen::draw(Word site, std::int64_t low, std::int64_t high) {
    return roll(site, draws_++, low, high);
}

void AnimatedScreen::pass(std::int64_t ms) {
    do {
        const std::int64_t step = std::min(ms, machine_.next_wake().value_or(ms));
        animator_.pass(step);
        machine_.refuel(kMostAmbientSteps);
        machine_.run_for(step);
        ms -= step;
    } while (ms > 0);
}

std::optional<std::int64_t> AnimatedScreen::next_change() const {
    return animator_.moving(stage_) ? 0 : machine_.next_wake();
}

}  // namespace

std::unique_ptr<Screen> Screen::make(Program& program, State& state, Hooks hooks) {
    auto screen = std::make_unique<AnimatedScreen>(program, state, std::move(hooks));
    screen->reset();
    return screen;
}

}  // namespace ssf::core
