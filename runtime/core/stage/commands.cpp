#include "runtime/core/stage/commands.h"

#include <algorithm>
#include <utility>

#include "runtime/core/stage/sounds.h"
#include "runtime/value/limits.h"

namespace ssf {

const Sprite* Stage::find(std::string_view name) const {
    const auto found =
        std::find_if(sprites.begin(), sprites.end(), [&](const Sprite& one) { return one.name == name; });
    return found == sprites.end() ? nullptr : &*found;
}

Sprite* Stage::find(std::string_view name) { return const_cast<Sprite*>(std::as_const(*this).find(name)); }

}  // namespace ssf

namespace ssf::core {

std::int64_t clamp_ms(std::int64_t ms) { return std::clamp<std::int64_t>(ms, 0, kLongestWaitMs); }

namespace commands {

// One struct for each command in stdlib/stage.ssf, with a member for each parameter: see declarations.cmake.
// One whose default is `none` gives a std::optional.
namespace args {
using int_type = std::int64_t;
using float_type = double;
using bool_type = bool;
using string_type = std::string_view;
using image_type = std::string_view;
using audio_type = std::string_view;
using text_type = Box;
using sprite_type = string_type;
using new_sprite_type = string_type;
using ease_type = string_type;
using text_mode_type = string_type;
using duration_type = int_type;
#include "declarations.inc"
}  // namespace args

namespace {

constexpr std::int64_t kBackgroundZ = -1000;
constexpr std::int64_t kHighestZ = 1'000'000'000;

Sprite fresh_sprite(std::string_view name, std::string_view image) {
    Sprite sprite;
    sprite.name = name;
    sprite.image = image;
    if (name == kBackground) {
        sprite.fit = Sprite::Fit::cover;
        sprite.z = kBackgroundZ;
    }
    return sprite;
}

Sprite& add_sprite(Stage& stage, std::string_view name, std::string_view image) {
    if (stage.sprites.size() >= kMostSprites) {
        throw StoryError{"the stage has more than " + std::to_string(kMostSprites) + " sprites"};
    }
    return stage.sprites.emplace_back(fresh_sprite(name, image));
}

void set_parent(Stage& stage, Sprite& child, std::string_view parent) {
    for (const Sprite* above = stage.find(parent); above != nullptr && !above->name.empty();
         above = stage.find(above->parent)) {
        if (above == &child) throw StoryError{"the sprite \"" + child.name + "\" would be its own parent"};
    }
    child.parent = parent;
}

void handle(args::sprite given, StageEdit& edit) {
    Sprite* found = edit.stage.find(given.name());
    if (found == nullptr && !given.image()) return;
    Sprite& one = found != nullptr ? *found : add_sprite(edit.stage, given.name(), {});
    if (found == nullptr && !given.parent().value_or("").empty()) one.x = one.y = 0;
    if (const auto image = given.image()) one.image = *image;
    one.x = given.x().value_or(one.x);
    one.y = given.y().value_or(one.y);
    one.scale = given.scale().value_or(one.scale);
    one.z = std::clamp(given.z().value_or(one.z), -kHighestZ, kHighestZ);
    one.alpha = given.alpha().value_or(one.alpha);
    if (const auto parent = given.parent()) set_parent(edit.stage, one, *parent);
}

void handle(args::hide given, StageEdit& edit) {
    std::vector<Sprite>& sprites = edit.stage.sprites;
    for (std::vector<std::string> names{std::string(given.name())}; !names.empty();) {
        const std::string name = std::move(names.back());
        names.pop_back();
        if (std::erase_if(sprites, [&](const Sprite& one) { return one.name == name; }) == 0 || name.empty()) continue;
        for (const Sprite& one : sprites) {
            if (one.parent == name) names.push_back(one.name);
        }
    }
}

void handle(args::clear /*given*/, StageEdit& edit) {
    std::erase_if(edit.stage.sprites, [](const Sprite& one) { return one.name != kBackground; });
}

Ease ease_named(std::string_view name) {
    const auto known = find_ease(name);
    if (!known) throw StoryError{"there is no easing curve named \"" + std::string(name) + '"'};
    return *known;
}

template <class Args>
void glide(Args given, double& x, double& y, Cue& cue) {
    x = given.x().value_or(x) + given.dx().value_or(0);
    y = given.y().value_or(y) + given.dy().value_or(0);
    cue.relative = !given.x() && !given.y();
    if (const auto ease = given.ease()) cue.ease = ease_named(*ease);
}

void handle(args::tween given, StageEdit& edit) {
    Sprite* one = edit.stage.find(given.name());
    if (one == nullptr) return;
    glide(given, one->x, one->y, edit.cue);
    one->scale = given.scale().value_or(one->scale);
    one->alpha = given.alpha().value_or(one->alpha);
    one->rotate = given.rotate().value_or(one->rotate);
}

void handle(args::camera given, StageEdit& edit) { glide(given, edit.stage.camera_x, edit.stage.camera_y, edit.cue); }

void handle(args::hold /*given*/, StageEdit& /*edit*/) {}

double clamp_volume(double volume) { return std::clamp(volume, 0.0, 1.0); }

template <class Args>
LoopPoints loop_points(Args given, LoopPoints points) {
    if (const auto start = given.loop_start()) points.start = std::max<std::int64_t>(*start, 0);
    if (const auto end = given.loop_end()) points.end = std::max<std::int64_t>(*end, 0);
    return points;
}

template <class Args>
MusicTrack track_of(Args given, const MusicTrack& otherwise) {
    return {std::string(given.audio()), clamp_volume(given.volume().value_or(otherwise.volume)), given.loop(),
            loop_points(given, otherwise.loop_points)};
}

void handle(args::music given, StageEdit& edit) {
    if (edit.state == nullptr) return;
    Music& music = edit.state->music;
    replace_music(music, track_of(given, listed_track(music, given.audio())), clamp_ms(given.fade()));
}

void handle(args::queue_music given, StageEdit& edit) {
    if (edit.state != nullptr) queue_music(edit.state->music, track_of(given, {}));
}

void handle(args::stop_music given, StageEdit& edit) {
    if (edit.state != nullptr) replace_music(edit.state->music, {}, clamp_ms(given.fade()));
}

void handle(args::channel_volume given, StageEdit& edit) {
    if (edit.state == nullptr) return;
    if (const auto ease = given.ease()) ease_named(*ease);
    const std::string_view channel = given.channel().empty() ? kSoundChannel : given.channel();
    set_channel_volume(edit.state->music, {std::string(channel), clamp_volume(given.volume()), clamp_ms(given.fade()),
                                           std::string(given.ease().value_or(""))});
}

void handle(args::sound given, StageEdit& edit) {
    Sound sound{std::string(given.audio()), std::string(given.channel().value_or(""))};
    sound.volume = clamp_volume(given.volume().value_or(1));
    sound.pan = std::clamp(given.pan().value_or(0), -1.0, 1.0);
    sound.pitch = std::clamp(given.pitch().value_or(1), Sound::kLowestPitch, Sound::kHighestPitch);
    sound.fade_ms = clamp_ms(given.fade());
    sound.loop_points = loop_points(given, {});
    start_sound(edit.stage, std::move(sound), given.loop().value_or(false), edit.cue);
}

void handle(args::stop_sound given, StageEdit& edit) {
    const std::string_view channel = given.channel().value_or("");
    std::erase_if(edit.stage.loops, [&](const Sound& one) { return channel.empty() || one.channel == channel; });
    edit.cue.stop_channel = channel;
    edit.cue.stop_ms = clamp_ms(given.fade());
}

void handle(args::play given, StageEdit& edit) {
    start_sound(edit.stage, {std::string(given.audio()), {}, 1, 0, 1, true}, given.loop(), edit.cue);
}

void handle(args::stop_all /*given*/, StageEdit& edit) {
    std::erase_if(edit.stage.loops, [](const Sound& one) { return one.of_scene; });
    edit.cue.stop_channel.emplace();
}

void new_page(StageEdit& edit) {
    if (edit.state != nullptr) edit.state->page_start = edit.state->pause_number;
}

void handle(args::page /*given*/, StageEdit& edit) { new_page(edit); }

void handle(args::text_mode given, StageEdit& edit) {
    const std::string_view mode = given.mode();
    if (mode != "adv" && mode != "nvl") throw StoryError{"there is no text mode named \"" + std::string(mode) + '"'};
    if (std::exchange(edit.stage.nvl, mode == "nvl") != (mode == "nvl")) new_page(edit);
}

void handle(args::text_box given, StageEdit& edit) { edit.stage.text_box = given.shown(); }

void handle(args::stop_rollback /*given*/, StageEdit& edit) {
    if (edit.state != nullptr) edit.state->earliest = edit.state->pause_number;
}

void handle(args::notice given, StageEdit& edit) { edit.cue.notice = given.words(); }

void handle(args::announce_achievement given, StageEdit& edit) {
    if (given.known()) return;
    edit.cue.notice = given.name();
    edit.cue.achievement = given.id();
}

void handle(args::set_text given, StageEdit& edit) {
    if (edit.state != nullptr) edit.state->scenery.standing_text = given.words();
    edit.cue.standing_text = true;
}

void handle(args::set_background given, StageEdit& edit) {
    const std::string_view image = given.image();
    Sprite* found = edit.stage.find(kBackground);
    if (found == nullptr) {
        add_sprite(edit.stage, kBackground, image);
    } else if (found->image != image) {
        // A pan or zoom was meant for the old picture.
        *found = fresh_sprite(kBackground, image);
    }
    if (!image.starts_with('#')) edit.cue.gallery_picture = image;
}

void handle(args::show_motion given, StageEdit& edit) {
    Sprite* one = edit.stage.find(given.name());
    if (one == nullptr) {
        one = &add_sprite(edit.stage, given.name(), given.image());
        one->fit = Sprite::Fit::width;
        one->width = given.width();
    }
    one->x = given.x1();
    one->y = given.y1();
    edit.cue.motion = {one->name, MotionKey::Axis::move};
    edit.cue.from = {given.x0(), given.y0()};
    edit.cue.ms = clamp_ms(given.ms());
    edit.cue.ease = Ease::linear;
}

void handle(args::animate given, StageEdit& edit) {
    const bool down = given.vertical();
    const Swing swing{given.amplitude(), clamp_ms(given.ms()), given.loop()};
    if (Sprite* one = edit.stage.find(given.name())) one->swing[down ? 1 : 0] = swing;
    edit.cue.motion = {std::string(given.name()), down ? MotionKey::Axis::down : MotionKey::Axis::across};
    edit.cue.ms = swing.ms;
    edit.cue.arrives = !swing.loops;
}

// "No matching function" here means that a command in stage.ssf has no handler above.
#define SSF_HANDLER(name) {#name, [](const Call& call, StageEdit& edit) { handle(args::name{call}, edit); }},
constexpr std::pair<std::string_view, Handler> kHandlers[] = {SSF_COMMANDS(SSF_HANDLER)};
#undef SSF_HANDLER

}  // namespace
}  // namespace commands

Handler find_handler(std::string_view name) {
    for (const auto& [known, handler] : commands::kHandlers) {
        if (known == name) return handler;
    }
    return nullptr;
}

}  // namespace ssf::core
