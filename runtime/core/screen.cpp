#include "runtime/core/screen.h"

#include <algorithm>

#include "runtime/core/draws.h"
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

}  // namespace

Screen::Screen(Program& program, State& state, Hooks hooks)
    : program_(program),
      state_(state),
      hooks_(std::move(hooks)),
      animator_(aspect_of(program.setting("resolution"))),
      machine_(program, state, *this, schedule_) {
    machine_.audience = this;
    reset();
}

void Screen::reset() {
    scene = state_.scene;
    stage_ = state_.scenery.stage;
    animator_.reset();
    touched_.clear();
    schedule_ = {};
    schedule_.tasks[0].waits = Task::Wait::input;
    for (const Spawn& one : state_.scenery.spawns) spawn(one);
}

Stage Screen::apply(const Call& call, Cue& cue, bool ambient) {
    Stage before = stage_;
    const Handler handler = program_.handler(call.command);
    if (handler == nullptr) return before;
    Target target{stage_, nullptr, cue};
    handler(call, target);
    animator_.change(before, stage_, cue, ambient);
    if (cue.motion.axis == MotionKey::Axis::none) return before;
    for (Task& task : schedule_.tasks) {
        // The callback that this motion still owed ends as soon as it is due.
        if (task.motion == cue.motion && !task.frames.empty() && task.frames[0].op == kNone) task.frames.clear();
    }
    return before;
}

void Screen::follow(const Call& call) {
    Cue cue;
    cue.ms = call.ms;
    try {
        apply(call, cue, false);
    } catch (const StoryError&) {
        // The recorded stage took it, so only what ambient tasks added is in the way.
        stage_ = state_.scenery.stage;
    }
}

void Screen::reskin(std::string_view sprite, std::string_view image) {
    if (Sprite* found = stage_.find(sprite)) found->image = image;
}

void Screen::commanded(const Call& call, Cue& cue) {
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

void Screen::kill(std::string_view name) {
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

std::int64_t Screen::draw(Word site, std::int64_t low, std::int64_t high) { return roll(site, draws_++, low, high); }

void Screen::pass(std::int64_t ms) {
    do {
        const std::int64_t step = std::min(ms, machine_.next_wake().value_or(ms));
        animator_.pass(step);
        machine_.refuel(kMostAmbientSteps);
        machine_.run_for(step);
        ms -= step;
    } while (ms > 0);
}

std::optional<std::int64_t> Screen::next_change() const { return animator_.moving(stage_) ? 0 : machine_.next_wake(); }

}  // namespace ssf::core
