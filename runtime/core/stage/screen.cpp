#include "runtime/core/stage/screen.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/maps/crowd.h"
#include "runtime/core/stage/animator.h"
#include "runtime/core/stage/figures.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/stage_words.h"

namespace ssf::core {
namespace {

double aspect_of(std::string_view resolution) {
    const std::size_t cross = resolution.find_first_of("xX");
    if (cross == std::string_view::npos) return 16.0 / 9;
    return parse_float(resolution.substr(0, cross)).value_or(16) /
           parse_float(resolution.substr(cross + 1)).value_or(9);
}

template <class AnyStage>
auto camera_in(AnyStage& stage) {
    return std::tie(stage.camera_x, stage.camera_y, stage.camera_zoom, stage.camera_rotate);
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
    void follow_walk(const Cue::Walk& walk, std::int64_t ms) override { crowd_.follow(walk, ms); }
    void reskin(std::string_view sprite, std::string_view image) override;
    void spawn(const Spawn& spawn) override { machine_.start_ambient(spawn); }
    void kill(std::string_view name) override;
    void begin_dissolve() override { animator_.begin_dissolve(completed(animator_.layers(stage_))); }
    void end_dissolve(const Dissolve& how) override { animator_.end_dissolve(how); }
    void forget_subtitles() override { subtitles_.clear(); }
    void pass(std::int64_t ms) override;
    void drop_animations() override {
        animator_.drop();
        crowd_.drop();
        film_.reset();
    }
    std::optional<std::int64_t> next_change() const override;
    Crowd& crowd() override { return crowd_; }
    const Stage& stage() const override { return stage_; }
    Picture picture() const override;

private:
    // What the ambient tasks of one name have changed, which `kill` puts back.
    struct Touched {
        std::set<std::string> sprites;
        std::vector<Sound> loops;
        bool camera = false;
    };
    struct Film {
        std::string video;
        std::int64_t left_ms;
        std::vector<Cue::Subtitle> subtitles;
    };

    std::int64_t draw(Word site, std::int64_t low, std::int64_t high) override;
    void commanded(const Call& call, Cue& cue) override;
    void dissolve_began() override { begin_dissolve(); }
    void dissolve_ended(const Dissolve& how) override { end_dissolve(how); }
    void ambient_failed(Word op, std::string_view cause) override { hooks_.failed(op, cause); }
    // Returns the stage as it was, but for its sprites, and fills in `changes_`.
    Stage apply(const Call& call, Cue& cue, bool ambient);
    // Adds what depends on the story's state and its language.
    std::vector<Picture::Layer> completed(std::vector<Picture::Layer> layers) const;
    Text rendered(const Box& words) const;

    Program& program_;
    const State& state_;
    Hooks hooks_;
    Word scene_ = kNone;
    Stage stage_;
    Roster roster_;
    std::vector<SpriteEdit::Change> changes_;
    Animator animator_;
    Crowd crowd_;
    Schedule schedule_;
    Machine machine_;
    std::map<std::string, Touched, std::less<>> touched_;
    std::map<std::string, Box, std::less<>> words_;  // Also of sprites that are fading out.
    std::vector<Cue::Subtitle> subtitles_;
    std::optional<Film> film_;
    std::int64_t draws_ = 0, films_ = 0;
};

AnimatedScreen::AnimatedScreen(Program& program, State& state, Hooks hooks)
    : program_(program),
      state_(state),
      hooks_(std::move(hooks)),
      animator_(aspect_of(program.setting("resolution"))),
      crowd_(program, state),
      machine_(program, state, *this, schedule_) {
    machine_.observer = this;
}

void AnimatedScreen::reset() {
    scene_ = state_.scene;
    stage_ = state_.scenery.stage;
    roster_ = {};
    animator_.reset();
    crowd_.reset();
    touched_.clear();
    words_ = state_.scenery.words;
    subtitles_.clear();
    film_.reset();
    schedule_ = {};
    schedule_.tasks[0].waits = Task::Wait::input;
    for (const Spawn& one : state_.scenery.spawns.list()) spawn(one);
}

Stage AnimatedScreen::apply(const Call& call, Cue& cue, bool ambient) {
    roster_.tidy(stage_);
    changes_.clear();
    std::vector<Sprite> sprites = std::exchange(stage_.sprites, {});
    Stage before = stage_;
    stage_.sprites = std::move(sprites);
    const Handler handler = program_.handler(call.command);
    if (handler == nullptr) return before;
    StageEdit edit{program_, stage_, nullptr, cue, {stage_, roster_, &changes_}};
    handler(call, edit);
    animator_.change(before, edit, changes_, ambient);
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
        roster_ = {};
    }
    if (cue.words) words_[std::string(cue.words->first)] = cue.words->second;
    if (cue.subtitle) subtitles_.push_back(*cue.subtitle);
    if (cue.video.empty() || call.ms == 0) return;
    film_ = {std::string(cue.video), call.ms, std::exchange(subtitles_, {})};
    ++films_;
}

Text AnimatedScreen::rendered(const Box& words) const {
    Text text;
    render(program_, words, &state_, text.marked);
    return text;
}

std::vector<Picture::Layer> AnimatedScreen::completed(std::vector<Picture::Layer> layers) const {
    const auto map_of = [&](std::string_view image) {
        return is_map(image) ? crowd_.instant(image.substr(kMapFolder.size())) : nullptr;
    };
    for (Picture::Layer& layer : layers) {
        layer.map = map_of(layer.sprite.image);
        layer.old_map = map_of(layer.old_image);
        layer.parts = parts_of(program_, state_, layer.sprite.image);
        layer.old_parts = parts_of(program_, state_, layer.old_image);
        if (const auto words = words_.find(layer.sprite.name); words != words_.end())
            layer.words = rendered(words->second);
        const abi::Character* character = program_.find_character(layer.character);
        if (character == nullptr && is_figure(layer.sprite.image))
            character = program_.find_character(figure_name(layer.sprite.image));
        layer.character = character != nullptr ? program_.str(character->name) : "";
        if (character != nullptr) layer.dim = character->dim / 100.0;
    }
    return layers;
}

Picture AnimatedScreen::picture() const {
    Picture picture = animator_.picture(stage_);
    picture.layers = completed(std::move(picture.layers));
    if (!film_) return picture;
    Picture::Film& film = picture.film.emplace(Picture::Film{film_->video, films_, {}});
    for (const Cue::Subtitle& one : film_->subtitles)
        film.subtitles.push_back({one.from_ms, one.to_ms, rendered(one.words)});
    return picture;
}

void AnimatedScreen::reskin(std::string_view sprite, std::string_view image) {
    show_face(program_, stage_, roster_, sprite, image);
}

void AnimatedScreen::commanded(const Call& call, Cue& cue) {
    const Stage before = apply(call, cue, true);
    Touched& touched = touched_[machine_.running().name];
    for (const auto& [place, old] : changes_) {
        const Sprite& sprite = stage_.sprites[place];
        if (old != sprite) touched.sprites.insert(old ? old->name : sprite.name);
    }
    touched.camera = touched.camera || camera_in(before) != camera_in(std::as_const(stage_));
    // What a character wears for good is the story's to say.
    stage_.looks = before.looks;
    if (stage_.loops.size() > before.loops.size()) touched.loops.push_back(stage_.loops.back());
    hooks_.commanded(call, cue);
}

void AnimatedScreen::kill(std::string_view name) {
    machine_.end_ambient(name);
    const auto found = touched_.find(name);
    if (found == touched_.end()) return;
    // Otherwise the screen would differ from what a load shows.
    const Stage& recorded = state_.scenery.stage;
    SpriteEdit shown(stage_, roster_);
    for (const std::string& sprite : found->second.sprites) {
        const Sprite* wanted = state_.scenery.roster.find(recorded, sprite);
        wanted != nullptr ? shown.put(*wanted) : void(shown.remove(sprite));
        animator_.settle(sprite);
    }
    for (const Sound& loop : found->second.loops) std::erase(stage_.loops, loop);
    if (found->second.camera) {
        camera_in(stage_) = camera_in(recorded);
        animator_.settle({});
    }
    touched_.erase(found);
}

std::int64_t AnimatedScreen::draw(Word site, std::int64_t low, std::int64_t high) {
    return roll(site, draws_++, low, high);
}

void AnimatedScreen::pass(std::int64_t ms) {
    if (film_ && (film_->left_ms -= ms) <= 0) film_.reset();
    crowd_.pass(ms);
    do {
        const std::int64_t step = std::min(ms, machine_.next_wake().value_or(ms));
        animator_.pass(step);
        machine_.refuel(kMostAmbientSteps);
        machine_.run_for(step);
        ms -= step;
    } while (ms > 0);
}

std::optional<std::int64_t> AnimatedScreen::next_change() const {
    return animator_.moving(stage_) || crowd_.moving() ? 0 : machine_.next_wake();
}

}  // namespace

std::unique_ptr<Screen> Screen::make(Program& program, State& state, Hooks hooks) {
    auto screen = std::make_unique<AnimatedScreen>(program, state, std::move(hooks));
    screen->reset();
    return screen;
}

}  // namespace ssf::core
