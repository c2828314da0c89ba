#include "runtime/core/stage/commands.h"

#include <algorithm>
#include <utility>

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

Word Call::find(Word parameter) const {
    for (Word at = first; at < operands.count(); ++at) {
        if (operands[at].parameter() == parameter) return at;
    }
    return kNone;
}

std::int64_t Call::integer(Word parameter, std::int64_t otherwise) const {
    const Word at = find(parameter);
    return at == kNone ? otherwise : operands.integer(at);
}

double Call::real(Word parameter, double otherwise) const {
    // Far beyond any screen, and small enough that no sum of them overflows.
    constexpr double kFarthest = 1e9;
    const Word at = find(parameter);
    return at == kNone ? otherwise : std::clamp(operands.scalar(at).f, -kFarthest, kFarthest);
}

std::string_view Call::chars(Word parameter, std::string_view otherwise) const {
    const Word at = find(parameter);
    return at == kNone ? otherwise : operands.chars(at);
}

namespace commands {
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

void sprite(const Call& call, Target& target) {
    Sprite* found = target.stage.find(call.chars(0));
    if (found == nullptr && !call.given(1)) return;
    Sprite& one = found != nullptr ? *found : add_sprite(target.stage, call.chars(0), {});
    if (found == nullptr && !call.chars(7).empty()) one.x = one.y = 0;
    if (call.given(1)) one.image = call.chars(1);
    one.x = call.real(2, one.x);
    one.y = call.real(3, one.y);
    one.scale = call.real(4, one.scale);
    one.z = std::clamp(call.integer(5, one.z), -kHighestZ, kHighestZ);
    one.alpha = call.real(6, one.alpha);
    if (call.given(7)) set_parent(target.stage, one, call.chars(7));
}

void hide(const Call& call, Target& target) {
    std::vector<Sprite>& sprites = target.stage.sprites;
    for (std::vector<std::string> names{std::string(call.chars(0))}; !names.empty();) {
        const std::string name = std::move(names.back());
        names.pop_back();
        if (std::erase_if(sprites, [&](const Sprite& one) { return one.name == name; }) == 0 || name.empty()) continue;
        for (const Sprite& one : sprites) {
            if (one.parent == name) names.push_back(one.name);
        }
    }
}

void clear(const Call& /*call*/, Target& target) {
    std::erase_if(target.stage.sprites, [](const Sprite& one) { return one.name != kBackground; });
}

// `x`, `y`, `dx` and `dy` stand together from the parameter `first`.
void glide(const Call& call, Word first, Word ease, double& x, double& y, Cue& cue) {
    x = call.real(first, x) + call.real(first + 2);
    y = call.real(first + 1, y) + call.real(first + 3);
    cue.relative = !call.given(first) && !call.given(first + 1);
    if (!call.given(ease)) return;
    const auto known = find_ease(call.chars(ease));
    if (!known) throw StoryError{"there is no easing curve named \"" + std::string(call.chars(ease)) + '"'};
    cue.ease = *known;
}

void tween(const Call& call, Target& target) {
    Sprite* one = target.stage.find(call.chars(0));
    if (one == nullptr) return;
    glide(call, 1, 9, one->x, one->y, target.cue);
    one->scale = call.real(5, one->scale);
    one->alpha = call.real(6, one->alpha);
    one->rotate = call.real(7, one->rotate);
}

void camera(const Call& call, Target& target) {
    glide(call, 0, 5, target.stage.camera_x, target.stage.camera_y, target.cue);
}

void music(const Call& call, Target& target) {
    if (target.state == nullptr) return;
    Music& now = target.state->music;
    const double volume = std::clamp(call.real(1, now.audio == call.chars(0) ? now.volume : 1), 0.0, 1.0);
    now = {std::string(call.chars(0)), volume, clamp_ms(call.integer(2))};
}

void stop_music(const Call& call, Target& target) {
    if (target.state != nullptr) target.state->music = {{}, 1, clamp_ms(call.integer(0))};
}

void start_sound(Sound sound, bool loops, Target& target) {
    std::vector<Sound>& playing = target.stage.loops;
    if (loops && std::find(playing.begin(), playing.end(), sound) != playing.end()) return;
    if (!sound.channel.empty()) {
        std::erase_if(playing, [&](const Sound& one) { return one.channel == sound.channel; });
        target.cue.stop_channel = sound.channel;
    }
    if (!loops) {
        target.cue.sound = std::move(sound);
        return;
    }
    if (playing.size() >= kMostSprites) {
        throw StoryError{"more than " + std::to_string(kMostSprites) + " sounds are looping"};
    }
    playing.push_back(std::move(sound));
}

void sound(const Call& call, Target& target) {
    start_sound(
        {std::string(call.chars(0)), std::string(call.chars(5)), std::clamp(call.real(1, 1), 0.0, 1.0),
         std::clamp(call.real(2), -1.0, 1.0), std::clamp(call.real(3, 1), Sound::kLowestPitch, Sound::kHighestPitch)},
        call.integer(4) != 0, target);
}

void stop_sound(const Call& call, Target& target) {
    const std::string_view channel = call.chars(0);
    std::erase_if(target.stage.loops, [&](const Sound& one) { return channel.empty() || one.channel == channel; });
    target.cue.stop_channel = channel;
}

void play(const Call& call, Target& target) {
    start_sound({std::string(call.chars(0)), {}, 1, 0, 1, true}, call.integer(1) != 0, target);
}

void stop_all(const Call& /*call*/, Target& target) {
    std::erase_if(target.stage.loops, [](const Sound& one) { return one.of_scene; });
    target.cue.stop_channel.emplace();
}

void page(const Call& /*call*/, Target& target) {
    if (target.state != nullptr) target.state->page_start = target.state->pause_number;
}

void text_mode(const Call& call, Target& target) {
    const std::string_view mode = call.chars(0);
    if (mode != "adv" && mode != "nvl") throw StoryError{"there is no text mode named \"" + std::string(mode) + '"'};
    if (std::exchange(target.stage.nvl, mode == "nvl") != (mode == "nvl")) page(call, target);
}

void text_box(const Call& call, Target& target) { target.stage.text_box = call.integer(0) != 0; }

void set_text(const Call& call, Target& target) {
    if (target.state != nullptr) target.state->scenery.standing_text = call.operands.held(call.find(0));
}

void set_background(const Call& call, Target& target) {
    Sprite* found = target.stage.find(kBackground);
    if (found == nullptr) {
        add_sprite(target.stage, kBackground, call.chars(0));
    } else if (found->image != call.chars(0)) {
        // A pan or zoom was meant for the old picture.
        *found = fresh_sprite(kBackground, call.chars(0));
    }
}

void show_motion(const Call& call, Target& target) {
    Sprite* one = target.stage.find(call.chars(0));
    if (one == nullptr) {
        one = &add_sprite(target.stage, call.chars(0), call.chars(1));
        one->fit = Sprite::Fit::width;
        one->width = call.real(2);
    }
    one->x = call.real(5);
    one->y = call.real(6);
    target.cue.motion = {one->name, MotionKey::Axis::move};
    target.cue.from = {call.real(3), call.real(4)};
    target.cue.ms = clamp_ms(call.integer(7));
    target.cue.ease = Ease::linear;
}

void animate(const Call& call, Target& target) {
    const bool down = call.integer(1) != 0;
    const Swing swing{call.real(2), clamp_ms(call.integer(3)), call.integer(4) != 0};
    if (Sprite* one = target.stage.find(call.chars(0))) one->swing[down ? 1 : 0] = swing;
    target.cue.motion = {std::string(call.chars(0)), down ? MotionKey::Axis::down : MotionKey::Axis::across};
    target.cue.ms = swing.ms;
    target.cue.arrives = !swing.loops;
}

void hold(const Call& /*call*/, Target& /*target*/) {}

constexpr std::array<std::pair<std::string_view, Handler>, 19> kHandlers = {{
    {"sprite", sprite},
    {"hide", hide},
    {"clear", clear},
    {"tween", tween},
    {"camera", camera},
    {"hold", hold},
    {"music", music},
    {"stop_music", stop_music},
    {"sound", sound},
    {"stop_sound", stop_sound},
    {"text_mode", text_mode},
    {"page", page},
    {"text_box", text_box},
    {"set_text", set_text},
    {"set_background", set_background},
    {"play", play},
    {"stop_all", stop_all},
    {"show_motion", show_motion},
    {"animate", animate},
}};

}  // namespace
}  // namespace commands

Handler find_handler(std::string_view name) {
    for (const auto& [known, handler] : commands::kHandlers) {
        if (known == name) return handler;
    }
    return nullptr;
}

}  // namespace ssf::core
