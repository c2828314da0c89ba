#include "runtime/core/stage/animator.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ssf::core {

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
    glide(name, Property::x, before.x - after.x, moving, relative);
    glide(name, Property::y, before.y - after.y, moving, relative);
    glide(name, Property::scale, before.scale - after.scale, moving, false);
    glide(name, Property::rotate, before.rotate - after.rotate, moving, false);
    glide(name, Property::alpha, before.alpha - after.alpha, timing, false);
    if (before.image == after.image) return;
    take_lag(name, Property::image);
    add(name, {Property::image, 1, timing, before.image});
}

void Animator::fade_in(const Sprite& sprite, const Timing& timing) {
    std::erase_if(ghosts_, [&](const Ghost& ghost) { return ghost.sprite.name == sprite.name; });
    tracks_.erase(sprite.name);
    swings_began_.erase(sprite.name);
    add(sprite.name, {Property::alpha, -sprite.alpha, timing});
}

void Animator::start_motion(const Stage& stage, const Cue& cue, const Timing& timing) {
    const Sprite* sprite = stage.find(cue.motion.sprite);
    if (sprite == nullptr) return;
    const auto restart = [&](Property property, double offset) {
        take_lag(sprite->name, property);
        add(sprite->name, {property, offset, timing});
    };
    if (cue.motion.axis == MotionKey::Axis::move) {
        restart(Property::x, cue.from[0] - sprite->x);
        return restart(Property::y, cue.from[1] - sprite->y);
    }
    const std::size_t axis = cue.motion.axis == MotionKey::Axis::down ? 1 : 0;
    swings_began_[sprite->name][axis] = now_;
    restart(axis == 1 ? Property::swing_y : Property::swing_x, cue.arrives ? -2 * sprite->swing[axis].amplitude : 0);
}

void Animator::change(const Stage& before, const Stage& after, const Cue& cue, bool ambient) {
    const Timing timing{now_, cue.ms, cue.ease, ambient};
    if (cue.motion.axis != MotionKey::Axis::none) {
        if (after.sprites.size() > before.sprites.size()) fade_in(after.sprites.back(), {});
        return start_motion(after, cue, timing);
    }
    glide({}, Property::camera_x, before.camera_x - after.camera_x, timing, cue.relative);
    glide({}, Property::camera_y, before.camera_y - after.camera_y, timing, cue.relative);
    // A command only adds sprites at the end and removes some, so one walk pairs them up.
    std::size_t next = 0;
    for (std::size_t at = 0; at < before.sprites.size(); ++at) {
        const Sprite& old = before.sprites[at];
        if (next < after.sprites.size() && after.sprites[next].name == old.name) {
            change_sprite(old, after.sprites[next++], timing, cue.relative);
        } else if (cue.ms > 0) {
            Ghost& ghost = ghosts_.emplace_back(Ghost{old, at, timing});
            // A child that leaves with its parent fades through it.
            if (old.parent.empty() || after.find(old.parent) != nullptr) {
                ghost.sprite.alpha = 0;
                glide(old.name, Property::alpha, old.alpha, timing, false);
            }
        }
    }
    for (; next < after.sprites.size(); ++next) fade_in(after.sprites[next], timing);
}

void Animator::begin_dissolve(const Stage& stage) {
    old_layers_ = layers(stage);
    dissolve_ = {};
}

void Animator::end_dissolve(std::int64_t ms, std::string_view mask) {
    dissolve_ = {now_, ms, Ease::linear, false};
    mask_ = mask;
}

template <class Ended>
void Animator::remove_if(const Ended& ended) {
    for (auto& [name, tracks] : tracks_) std::erase_if(tracks, [&](const Track& track) { return ended(track.timing); });
    std::erase_if(tracks_, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(ghosts_, [&](const Ghost& ghost) { return ended(ghost.timing); });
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
        const std::array<double*, 8> values = {&own.x,      &own.y, &own.scale, &own.alpha,
                                               &own.rotate, &own.x, &own.y,     &layer.blend};
        for (const Track& track : found->second) {
            if (track.property > Property::image) continue;
            const double offset = track.offset * left(track.timing);
            *values[static_cast<std::size_t>(track.property)] += track.property == Property::image ? -offset : offset;
            if (track.property == Property::image) layer.old_image = track.old_image;
        }
    }
    own.alpha = std::clamp(own.alpha, 0.0, 1.0);
    return layer;
}

void Animator::attach(Sprite& child, const Sprite& parent) const {
    const double angle = parent.rotate * std::numbers::pi / 180;
    const double across = child.x * parent.scale;
    const double down = child.y * parent.scale;
    child.x = parent.x + across * std::cos(angle) - down * std::sin(angle) / aspect_;
    child.y = parent.y + across * std::sin(angle) * aspect_ + down * std::cos(angle);
    child.scale *= parent.scale;
    child.alpha *= parent.alpha;
    child.rotate += parent.rotate;
    child.z += parent.z;
}

std::vector<Picture::Layer> Animator::layers(const Stage& stage) const {
    std::vector<Picture::Layer> own;
    own.reserve(stage.sprites.size() + ghosts_.size());
    for (const Sprite& sprite : stage.sprites) own.push_back(own_layer(sprite));
    for (const Ghost& ghost : ghosts_) {
        own.insert(own.begin() + static_cast<std::ptrdiff_t>(std::min(ghost.position, own.size())),
                   own_layer(ghost.sprite));
    }
    std::multimap<std::string_view, std::size_t> children;
    for (std::size_t at = 0; at < own.size(); ++at) children.emplace(own[at].sprite.parent, at);

    // Parents first. A child whose parent is not on stage is never reached, and so not drawn.
    std::vector<std::size_t> order;
    std::vector<std::size_t> stack;
    const auto push_children = [&](std::string_view name, const Sprite& parent) {
        const auto [first, last] = children.equal_range(name);
        for (auto child = std::make_reverse_iterator(last); child.base() != first; ++child) {
            attach(own[child->second].sprite, parent);
            stack.push_back(child->second);
        }
        children.erase(first, last);
    };
    Sprite camera;
    camera.x = stage.camera_x + lag({}, Property::camera_x);
    camera.y = stage.camera_y + lag({}, Property::camera_y);
    for (push_children({}, camera); !stack.empty();) {
        order.push_back(stack.back());
        stack.pop_back();
        push_children(own[order.back()].sprite.name, own[order.back()].sprite);
    }
    std::multimap<std::int64_t, std::size_t> by_z;
    for (const std::size_t at : order) by_z.emplace(own[at].sprite.z, at);
    std::vector<Picture::Layer> sorted;
    sorted.reserve(by_z.size());
    for (const auto& [z, at] : by_z) sorted.push_back(std::move(own[at]));
    return sorted;
}

Picture Animator::picture(const Stage& stage) const {
    Picture picture;
    picture.layers = layers(stage);
    if (dissolve_.ms > 0) {
        picture.old_layers = old_layers_;
        picture.blend = 1 - left(dissolve_);
        picture.mask = mask_;
    }
    return picture;
}

}  // namespace ssf::core
