#include "runtime/core/stage/animator.h"

#include <algorithm>

#include "runtime/core/stage/arrange.h"
#include "runtime/core/stage/sprite_numbers.h"

namespace ssf::core {
namespace {

// With no name, which is what its tracks are kept under.
Sprite camera_of(const Stage& stage) {
    Sprite camera;
    camera.x = stage.camera_x;
    camera.y = stage.camera_y;
    camera.scale = stage.camera_zoom;
    camera.rotate = stage.camera_rotate;
    return camera;
}

}  // namespace

double Animator::left(const Timing& timing) const {
    if (now_ >= timing.begin + timing.ms) return 0;
    return 1 - apply(timing.ease, static_cast<double>(now_ - timing.begin) / static_cast<double>(timing.ms));
}

double Animator::lag(const std::string& sprite, Property property) const {
    double sum = 0;
    if (const auto found = tracks_.find(sprite); found != tracks_.end()) {
        for (const Track& track : found->second)
            sum += track.property == property ? track.offset * left(track.timing) : 0;
    }
    return sum;
}

double Animator::take_lag(const std::string& sprite, Property property) {
    const double sum = lag(sprite, property);
    if (const auto found = tracks_.find(sprite); found != tracks_.end()) {
        std::erase_if(found->second, [&](const Track& track) { return track.property == property; });
        if (found->second.empty()) tracks_.erase(found);
    }
    return sum;
}

void Animator::add(const std::string& sprite, Track track) {
    if (track.timing.ms > 0 && track.offset != 0) tracks_[sprite].push_back(std::move(track));
}

void Animator::glide(const std::string& sprite, Property property, double offset, const Timing& timing, bool relative) {
    if (offset != 0) add(sprite, {property, offset + (relative ? 0 : take_lag(sprite, property)), timing});
}

void Animator::change_sprite(const Sprite& before, const Sprite& after, const Timing& timing, bool relative) {
    const std::string& name = after.name;
    // Under another parent its numbers mean something else, so it does not glide between them.
    const Timing moving = before.parent == after.parent ? timing : Timing{};
    for (const SpriteNumber& number : kSpriteNumbers) {
        const double from = before.*number.member, to = after.*number.member;
        // A size of 0 stands for the picture's own, which is not known here.
        const bool is_size = number.member == &Sprite::width || number.member == &Sprite::height;
        const bool adds_up = relative && (number.member == &Sprite::x || number.member == &Sprite::y);
        glide(name, {number.member}, from - to,
              is_size && from * to == 0 ? Timing{}
              : number.places           ? moving
                                        : timing,
              adds_up);
    }
    if (before.image == after.image) return;
    runs_[name] = ++last_run_;
    take_lag(name, Property{});
    add(name, {Property{}, 1, timing, before.image});
}

void Animator::fade_in(const Sprite& sprite, const Timing& timing) {
    ghosts_.erase(sprite.name);
    tracks_.erase(sprite.name);
    swings_began_.erase(sprite.name);
    runs_[sprite.name] = ++last_run_;
    add(sprite.name, {{&Sprite::alpha}, -sprite.alpha, timing});
}

void Animator::start_motion(const Sprite& sprite, const Cue& cue, const Timing& timing) {
    const auto restart = [&](Property property, double offset) {
        take_lag(sprite.name, property);
        add(sprite.name, {property, offset, timing});
    };
    if (cue.motion.axis == MotionKey::Axis::move) {
        restart({&Sprite::x}, cue.from[0] - sprite.x);
        return restart({&Sprite::y}, cue.from[1] - sprite.y);
    }
    const std::size_t axis = cue.motion.axis == MotionKey::Axis::down ? 1 : 0;
    swings_began_[sprite.name][axis] = now_;
    restart({axis == 1 ? &Sprite::y : &Sprite::x, true}, cue.arrives ? -2 * sprite.swing[axis].amplitude : 0);
}

void Animator::change(const Stage& before, const StageEdit& after, std::span<const SpriteEdit::Change> changes,
                      bool ambient) {
    const Cue& cue = after.cue;
    const Timing timing{now_, cue.ms, cue.ease, ambient};
    const bool is_motion = cue.motion.axis != MotionKey::Axis::none;
    if (!is_motion) change_sprite(camera_of(before), camera_of(after.stage), timing, cue.relative);
    for (const auto& [place, old] : changes) {
        const Sprite& sprite = after.stage.sprites[place];
        if (!old) fade_in(sprite, is_motion ? Timing{} : timing);
        if (is_motion) start_motion(sprite, cue, timing);
        if (!old || is_motion) continue;
        if (!is_gap(sprite)) {
            change_sprite(*old, sprite, timing, cue.relative);
        } else if (cue.ms > 0) {
            Ghost& ghost = ghosts_[old->name] = {*old, {place, ++last_ghost_}, timing};
            // A child that leaves with its parent fades through it.
            if (old->parent.empty() || after.sprites.find(old->parent) != nullptr) {
                ghost.sprite.alpha = 0;
                glide(old->name, {&Sprite::alpha}, old->alpha, timing, false);
            }
        }
    }
}

void Animator::begin_dissolve(std::vector<Picture::Layer> leaving) {
    old_layers_ = std::move(leaving);
    dissolve_ = {};
}

void Animator::end_dissolve(const Dissolve& how) {
    dissolve_ = {now_, how.ms, Ease::linear, false};
    mask_ = how.mask;
    transition_ = how.by;
}

void Animator::reset() {
    const std::int64_t last_run = last_run_;
    *this = Animator(aspect_);
    last_run_ = last_run;
}

template <class Ended>
void Animator::remove_if(const Ended& ended) {
    for (auto& [name, tracks] : tracks_) std::erase_if(tracks, [&](const Track& track) { return ended(track.timing); });
    std::erase_if(tracks_, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(ghosts_, [&](const auto& entry) { return ended(entry.second.timing); });
    if (ended(dissolve_)) dissolve_ = {};
}

void Animator::pass(std::int64_t ms) {
    now_ += ms;
    remove_if([&](const Timing& timing) { return now_ >= timing.begin + timing.ms; });
}

void Animator::drop() {
    remove_if([](const Timing& timing) { return !timing.ambient; });
}

void Animator::settle(const std::string& sprite) {
    std::erase_if(tracks_[sprite], [](const Track& track) { return track.timing.ambient; });
    pass(0);
}

bool Animator::moving(const Stage& stage) const {
    const auto swings = [](const Sprite& sprite) {
        return std::any_of(sprite.swing.begin(), sprite.swing.end(),
                           [](const Swing& swing) { return swing.loops && swing.ms > 0 && swing.amplitude != 0; });
    };
    return !tracks_.empty() || !ghosts_.empty() || dissolve_.ms > 0 ||
           std::any_of(stage.sprites.begin(), stage.sprites.end(), swings);
}

double Animator::swing_offset(const Sprite& sprite, std::size_t axis) const {
    const Swing& swing = sprite.swing[axis];
    if (!swing.loops || swing.ms == 0) return swing.amplitude;
    const auto began = swings_began_.find(sprite.name);
    const std::int64_t phase = (now_ - (began != swings_began_.end() ? began->second[axis] : 0)) % (2 * swing.ms);
    const double t = static_cast<double>(std::min(phase, 2 * swing.ms - phase)) / static_cast<double>(swing.ms);
    return swing.amplitude * (2 * apply(Ease::in_out, t) - 1);
}

Picture::Layer Animator::own_layer(const Sprite& sprite) const {
    Picture::Layer layer{sprite, {}, 1};
    Sprite& own = layer.sprite;
    own.x += swing_offset(sprite, 0);
    own.y += swing_offset(sprite, 1);
    own.swing = {};
    if (const auto found = tracks_.find(sprite.name); found != tracks_.end()) {
        for (const Track& track : found->second) {
            const double offset = track.offset * left(track.timing);
            if (track.property.number != nullptr) {
                own.*track.property.number += offset;
            } else {
                layer.blend -= offset;
                layer.old_image = track.old_image;
            }
        }
    }
    if (const auto found = runs_.find(sprite.name); found != runs_.end()) layer.run = found->second;
    own.alpha = std::clamp(own.alpha, 0.0, 1.0);
    return layer;
}

std::vector<Picture::Layer> Animator::layers(const Stage& stage) const {
    std::vector<Picture::Layer> own;
    own.reserve(stage.sprites.size() + ghosts_.size());
    std::vector<const Ghost*> ghosts;
    ghosts.reserve(ghosts_.size());
    for (const auto& entry : ghosts_) ghosts.push_back(&entry.second);
    std::ranges::sort(ghosts, {}, &Ghost::position);
    auto ghost = ghosts.begin();
    for (const Sprite& sprite : stage.sprites) {
        for (; ghost != ghosts.end() && (*ghost)->position.first <= own.size(); ++ghost)
            own.push_back(own_layer((*ghost)->sprite));
        if (!is_gap(sprite)) own.push_back(own_layer(sprite));
    }
    for (; ghost != ghosts.end(); ++ghost) own.push_back(own_layer((*ghost)->sprite));
    return arranged(std::move(own), own_layer(camera_of(stage)).sprite, aspect_);
}

Picture Animator::picture(const Stage& stage) const {
    Picture picture;
    picture.layers = layers(stage);
    if (dissolve_.ms > 0) {
        picture.old_layers = old_layers_;
        picture.blend = 1 - left(dissolve_);
        picture.mask = mask_;
        picture.transition = transition_;
    }
    return picture;
}

}  // namespace ssf::core
