#include "runtime/core/stage/commands.h"

#include <algorithm>
#include <utility>

#include "runtime/core/maps/commands.h"
#include "runtime/core/stage/sounds.h"
#include "runtime/core/stage/sprites.h"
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
namespace {

// Or the handlers here would hide those of sprites.h.
using commands::handle;

void handle(args::hold /*given*/, StageEdit& /*edit*/) {}

void handle(args::video given, StageEdit& edit) {
    edit.cue.video = given.file();
    edit.cue.unrushable = !given.skippable();
}

void handle(args::subtitle given, StageEdit& edit) { edit.cue.subtitle = {given.start(), given.end(), given.words()}; }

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

// "No matching function" here means that a command in stage.ssf has no handler.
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
