#include "runtime/sdl/sound/sounds.h"

#include <algorithm>

namespace ssf::sdl {
namespace {

// Of loops, and of sounds of each other role.
constexpr std::ptrdiff_t kMostAtOnce = 64;
constexpr std::ptrdiff_t kMostPausedSounds = 16;

}  // namespace

void Sounds::add(const Sound& sound, Role role) {
    Playback::Route route{Playback::Slider::effects, sound.channel, sound.pan, sound.pitch};
    if (role == Role::voice) {
        route = {Playback::Slider::voice, std::string(kVoiceChannel)};
    } else if (role != Role::click && route.channel.empty()) {
        route.channel = kSoundChannel;
    }
    const MusicTrack track{sound.audio, sound.volume, role == Role::loop, sound.loop_points};
    playing_.push_back({sound, role, mixer_.play(track, std::move(route), sound.fade_ms)});
    if (role != Role::loop) drop_finished();
}

// A loop that cannot play stays listed, or follow() would ask for it again and again.
void Sounds::drop_finished() {
    const std::lock_guard held(mixer_);
    std::erase_if(playing_, [](const Playing& one) { return one.role != Role::loop && one.playback->over(); });
    // The oldest gives way, since it has been heard.
    const auto passing = [](const Playing& one) { return one.role == Role::once || one.role == Role::click; };
    auto excess = std::count_if(playing_.begin(), playing_.end(), passing) - kMostAtOnce;
    std::erase_if(playing_, [&](const Playing& one) { return passing(one) && excess-- > 0; });
}

void Sounds::play(const Sound& sound) { add(sound, Role::once); }

void Sounds::click(const std::string& path) {
    if (!path.empty()) add({path, {}}, Role::click);
}

void Sounds::speak(const std::string& path, std::string_view character) {
    std::erase_if(playing_, [](const Playing& one) { return one.role == Role::voice; });
    if (!path.empty()) add({path, {}, voice_levels != nullptr ? level_of(*voice_levels, character) : 1}, Role::voice);
}

float Sounds::voice_loudness() const {
    const std::lock_guard held(mixer_);
    const auto voice = std::ranges::find(playing_, Role::voice, &Playing::role);
    return voice != playing_.end() ? voice->playback->loudness() : 0;
}

bool Sounds::speaking() const {
    const std::lock_guard held(mixer_);
    return std::any_of(playing_.begin(), playing_.end(),
                       [](const Playing& one) { return one.role == Role::voice && !one.playback->over(); });
}

void Sounds::stop(std::string_view channel, std::int64_t fade_ms) {
    const std::lock_guard held(mixer_);
    for (Playing& one : playing_) {
        if (!one.paused_in.empty() || (!channel.empty() && one.sound.channel != channel)) continue;
        // Other loops may still be wanted, or be wanted again at once, and then they play on.
        if (one.sound.of_scene) one.role = Role::once;
        if (one.role == Role::once) one.playback->fade_out(fade_ms);
        one.fade_out_ms = std::max(one.fade_out_ms, fade_ms);
    }
}

void Sounds::swap_scenes(const std::string& left, const std::string& entered) {
    const std::lock_guard held(mixer_);
    drop_finished();
    for (Playing& one : playing_) {
        if (!one.sound.of_scene) continue;
        if (one.paused_in.empty()) one.paused_in = left;
        if (one.paused_in == entered) one.paused_in.clear();
        one.playback->paused = !one.paused_in.empty();
    }
    const auto paused = [](const Playing& one) { return !one.paused_in.empty(); };
    auto excess = std::count_if(playing_.begin(), playing_.end(), paused) - kMostPausedSounds;
    std::erase_if(playing_, [&](const Playing& one) { return paused(one) && excess-- > 0; });
}

void Sounds::drop_passing_sounds() {
    std::erase_if(playing_, [](const Playing& one) {
        return one.role == Role::once || one.role == Role::voice || !one.paused_in.empty();
    });
}

void Sounds::follow(const std::vector<Sound>& loops) {
    const std::lock_guard held(mixer_);
    std::vector<Sound> missing(loops.begin(), loops.begin() + std::min(std::ssize(loops), kMostAtOnce));
    for (Playing& one : playing_) {
        if (one.role != Role::loop || !one.paused_in.empty()) continue;
        const std::int64_t fade_ms = std::exchange(one.fade_out_ms, 0);
        if (const auto wanted = std::find(missing.begin(), missing.end(), one.sound); wanted != missing.end()) {
            missing.erase(wanted);
        } else {
            one.role = Role::once;
            one.playback->fade_out(fade_ms);
        }
    }
    drop_finished();
    for (const Sound& sound : missing) add(sound, Role::loop);
}

}  // namespace ssf::sdl
