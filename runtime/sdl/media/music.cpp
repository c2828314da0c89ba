#include <algorithm>
#include <cmath>

#include "runtime/sdl/media/audio.h"

namespace ssf::sdl {

int mixer_volume(double volume) { return static_cast<int>(std::lround(std::clamp(volume, 0.0, 1.0) * MIX_MAX_VOLUME)); }

std::string sound_problem(const std::string& path, bool exists) {
    return path + (exists ? " is damaged, or not a WAV, Ogg, Opus or MP3 sound" : " is missing");
}

Speakers::~Speakers() {
    if (open_.value_or(false)) Mix_CloseAudio();
    Mix_Quit();
}

bool Speakers::open() {
    if (open_) return *open_;
    // Left to first use, this would race between the two threads.
    Mix_Init(MIX_INIT_OGG | MIX_INIT_OPUS | MIX_INIT_MP3 | MIX_INIT_FLAC);
    open_ = Mix_OpenAudioDevice(kSampleRate, AUDIO_S16SYS, 2, 2048, nullptr, 0) == 0;
    if (*open_) Mix_AllocateChannels(kMixerChannels);
    return *open_;
}

void MusicTrack::follow(const Music& music, bool at_once) {
    if (at_once) change_per_ms_ = 0;
    std::string path = music.audio.empty() ? "" : files_.localized(music.audio);
    if (path == wanted_ && music.volume == music_.volume) return;
    music_ = music;
    wanted_ = std::move(path);
    wanted_level_ = wanted_.empty() ? 0 : std::clamp(music.volume, 0.0, 1.0);
    // There is one stream, so a new track waits for the old one to fade out, and they share the time.
    const double distance = wanted_ == playing_ ? std::abs(wanted_level_ - level_) : level_ + wanted_level_;
    change_per_ms_ = at_once || music.fade_ms <= 0 ? 0 : distance / static_cast<double>(music.fade_ms);
}

void MusicTrack::update(std::int64_t elapsed_ms, double volume) {
    const double step = change_per_ms_ == 0 ? 1 : change_per_ms_ * static_cast<double>(elapsed_ms);
    if (playing_ != wanted_) {
        level_ = std::max(level_ - step, 0.0);
        if (level_ == 0) start();
    }
    if (playing_ == wanted_) level_ = std::clamp(wanted_level_, level_ - step, level_ + step);
    if (!stream_) return;
    Mix_VolumeMusic(mixer_volume(level_ * volume));
    if (Mix_PlayingMusic() == 0 && Mix_PlayMusic(stream_.get(), -1) != 0) {
        stream_.reset();
        report_(sound_problem(playing_, true));
    }
}

void MusicTrack::refresh() {
    if (!playing_.empty() && files_.size(playing_) != file_size_) start();
}

void MusicTrack::start() {
    stream_.reset();
    playing_ = wanted_;
    if (playing_.empty() || !speakers_.open()) return;
    file_size_ = files_.size(playing_);
    if (Stream file = files_.open(playing_)) stream_.reset(Mix_LoadMUS_RW(file.release(), 1));
    if (!stream_) report_(sound_problem(playing_, file_size_.has_value()));
}

}  // namespace ssf::sdl
