#include <algorithm>
#include <bitset>
#include <cmath>

#include "runtime/sdl/media/audio.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kSoundBudget = std::size_t{6} << 20U;
// A larger file is probably music, which is streamed, and would be megabytes once decoded.
constexpr std::int64_t kLargestSoundAhead = 128 * 1024;
constexpr int kMostPausedSounds = 16;

void set_pan(int channel, double pan) {
    const auto side = [](double share) { return static_cast<Uint8>(std::clamp(share, 0.0, 1.0) * 255); };
    Mix_SetPanning(channel, side(1 - pan), side(1 + pan));
}

}  // namespace

Sounds::Playing::~Playing() {
    if (channel >= 0) Mix_HaltChannel(channel);
}

Sounds::Sounds(Speakers& speakers, const AssetFiles& files, Loader& loader, Report report)
    : speakers_(speakers),
      files_(files),
      report_(std::move(report)),
      clips_(loader, kSoundBudget, [this](const std::string& path) { return prepare(path); }) {}

void Sounds::add(const Sound& sound, Role role) {
    if (speakers_.open()) playing_.emplace_back(sound, role);
}

void Sounds::play(const Sound& sound) {
    if (!sound.channel.empty()) stop(sound.channel);
    if (playing_.size() < kMixerChannels) add(sound, Role::once);
}

void Sounds::speak(const std::string& path) {
    playing_.remove_if([](const Playing& playing) { return playing.role == Role::voice; });
    Sound voice;
    voice.audio = path;
    if (!path.empty()) add(voice, Role::voice);
}

bool Sounds::speaking() const {
    return std::any_of(playing_.begin(), playing_.end(), [](const Playing& playing) {
        return playing.role == Role::voice && (playing.channel < 0 || Mix_Playing(playing.channel) != 0);
    });
}

void Sounds::stop(std::string_view channel) {
    playing_.remove_if([&](const Playing& playing) {
        return playing.role == Role::once && playing.paused_in.empty() &&
               (channel.empty() || playing.sound.channel == channel);
    });
}

void Sounds::stop_scene_sounds() {
    playing_.remove_if([](const Playing& playing) { return playing.sound.of_scene && playing.paused_in.empty(); });
}

void Sounds::swap_scenes(const std::string& left, const std::string& entered) {
    for (Playing& playing : playing_) {
        if (!playing.sound.of_scene) continue;
        if (playing.paused_in.empty()) playing.paused_in = left;
        if (playing.paused_in == entered) playing.paused_in.clear();
        if (playing.channel >= 0) (playing.paused_in.empty() ? Mix_Resume : Mix_Pause)(playing.channel);
    }
    const auto paused = [](const Playing& playing) { return !playing.paused_in.empty(); };
    auto excess = std::count_if(playing_.begin(), playing_.end(), paused) - kMostPausedSounds;
    playing_.remove_if([&](const Playing& playing) { return paused(playing) && excess-- > 0; });
}

void Sounds::drop_passing_sounds() {
    playing_.remove_if([](const Playing& playing) { return playing.role != Role::loop || !playing.paused_in.empty(); });
}

void Sounds::follow(const std::vector<Sound>& loops) {
    std::vector<Sound> missing = loops;
    playing_.remove_if([&](const Playing& playing) {
        if (playing.role != Role::loop || !playing.paused_in.empty()) return false;
        const auto wanted = std::find(missing.begin(), missing.end(), playing.sound);
        if (wanted == missing.end()) return true;
        missing.erase(wanted);
        return false;
    });
    for (const Sound& sound : missing) add(sound, Role::loop);
}

void Sounds::update(const Volumes& volumes, const std::vector<std::string>& expected) {
    playing_.remove_if([&](Playing& playing) { return !keep_playing(playing, volumes); });
    std::vector<std::string> ahead;
    for (const std::string& path : expected) {
        if (is_short(path) && speakers_.open()) ahead.push_back(path);
    }
    clips_.sweep(ahead);
}

void Sounds::refresh() {
    clips_.refresh();
    short_.clear();
}

bool Sounds::is_short(const std::string& path) {
    const auto [entry, added] = short_.try_emplace(path);
    if (added) entry->second = files_.size(files_.localized(path)).value_or(kLargestSoundAhead) < kLargestSoundAhead;
    return entry->second;
}

int Sounds::free_channel() const {
    std::bitset<kMixerChannels> taken;
    for (const Playing& playing : playing_) {
        if (playing.channel >= 0) taken.set(static_cast<std::size_t>(playing.channel));
    }
    for (int channel = 0; channel < kMixerChannels; ++channel) {
        if (!taken[static_cast<std::size_t>(channel)]) return channel;
    }
    return -1;
}

bool Sounds::keep_playing(Playing& playing, const Volumes& volumes) {
    if (!playing.paused_in.empty()) return true;
    const int volume =
        mixer_volume(playing.sound.volume * (playing.role == Role::voice ? volumes.voice : volumes.effects));
    if (playing.channel >= 0) {
        Mix_Volume(playing.channel, volume);
        return Mix_Playing(playing.channel) != 0;
    }
    std::shared_ptr<Clip> clip = clips_.get(playing.sound.audio);
    if (!clip) return true;
    const int channel = free_channel();
    // A loop that cannot play stays listed, or follow() would ask for it again and again.
    if (!clip->chunk || channel < 0) return playing.role == Role::loop;
    playing.clip = playing.sound.pitch == 1 ? std::move(clip) : at_pitch(*clip, playing.sound.pitch);
    Mix_Volume(channel, volume);
    set_pan(channel, playing.sound.pan);
    playing.channel = Mix_PlayChannel(channel, playing.clip->chunk.get(), playing.role == Role::loop ? -1 : 0);
    return playing.channel >= 0;
}

// The mixer has no pitch, so the samples are resampled as if they had been recorded at another rate.
std::shared_ptr<Sounds::Clip> Sounds::at_pitch(const Clip& clip, double pitch) {
    const auto rate = static_cast<int>(kSampleRate * pitch);
    const Handle<SDL_AudioStream, SDL_FreeAudioStream> stream(
        SDL_NewAudioStream(AUDIO_S16SYS, 2, rate, AUDIO_S16SYS, 2, kSampleRate));
    SDL_AudioStreamPut(stream.get(), clip.chunk->abuf, static_cast<int>(clip.chunk->alen));
    SDL_AudioStreamFlush(stream.get());
    const int size = SDL_AudioStreamAvailable(stream.get());
    auto copy = std::make_shared<Clip>();
    copy->samples.resize(static_cast<std::size_t>(size));
    SDL_AudioStreamGet(stream.get(), copy->samples.data(), size);
    copy->chunk.reset(Mix_QuickLoad_RAW(copy->samples.data(), static_cast<Uint32>(size)));
    return copy;
}

Cache<Sounds::Clip>::Decode Sounds::prepare(const std::string& name) {
    return [this, path = files_.localized(name)]() -> Cache<Clip>::Finish {
        auto clip = std::make_shared<Clip>();
        Stream file = files_.open(path);
        const bool exists = file != nullptr;
        if (exists) clip->chunk.reset(Mix_LoadWAV_RW(file.release(), 1));
        if (clip->chunk) clip->bytes = clip->chunk->alen;
        return [this, clip, path, exists] {
            if (!clip->chunk) report_(sound_problem(path, exists));
            return clip;
        };
    };
}

}  // namespace ssf::sdl
