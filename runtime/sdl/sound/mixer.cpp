#include "runtime/sdl/sound/mixer.h"

#include <SDL_mixer.h>

#include <algorithm>
#include <cmath>

namespace ssf::sdl {

Mixer::Mixer(const AssetFiles& files, std::function<void()> wake, Report report)
    : files_(files), wake_(std::move(wake)), report_(std::move(report)) {}

Mixer::~Mixer() {
    if (!has_device_) return;
    Mix_HookMusic(nullptr, nullptr);
    Mix_CloseAudio();
    Mix_Quit();
}

bool Mixer::open_device() {
    if (std::exchange(tried_device_, true)) return has_device_;
    // A browser mixes on the thread that decodes pictures, so it needs more in hand.
    if (Mix_OpenAudioDevice(kSampleRate, AUDIO_S16SYS, 2, files_.fetch() ? 4096 : 2048, nullptr, 0) != 0) return false;
    has_device_ = true;
    loader_ = std::make_unique<Loader>(wake_, files_.fetch());
    const auto fill = [](void* self, Uint8* bytes, int size) {
        static_cast<Mixer*>(self)->mix({reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(size) / 2});
    };
    Mix_HookMusic(fill, this);
    return true;
}

std::shared_ptr<Playback> Mixer::play(MusicTrack track, Playback::Route route, std::int64_t fade_ms,
                                      decltype(Reel::open) open) {
    auto playback = std::make_shared<Playback>(std::move(track), std::move(route), fade_ms);
    playback->reels()[0]->open = open;
    const std::lock_guard held(*this);
    std::erase_if(playbacks_, [](const std::weak_ptr<Playback>& one) { return one.expired(); });
    playbacks_.push_back(playback);
    return playback;
}

std::vector<std::shared_ptr<Playback>> Mixer::playbacks() const {
    std::vector<std::shared_ptr<Playback>> all;
    for (const std::weak_ptr<Playback>& one : playbacks_) {
        if (auto kept = one.lock()) all.push_back(std::move(kept));
    }
    return all;
}

void Mixer::follow(const std::vector<ChannelVolume>& channels) {
    if (channels == followed_) return;
    std::map<std::string, Ramp> ramps;
    const std::lock_guard held(*this);
    auto before = followed_.begin();
    for (const ChannelVolume& one : channels) {
        Ramp& ramp = ramps.emplace(one.channel, channels_.try_emplace(one.channel, 1).first->second).first->second;
        // Both lists are sorted.
        while (before != followed_.end() && before->channel < one.channel) ++before;
        if (before == followed_.end() || *before != one)
            ramp.move_to(one.volume, one.fade_ms, find_ease(one.ease).value_or(Ease::linear));
    }
    channels_ = std::move(ramps);
    followed_ = channels;
}

void Mixer::finish_fades() {
    const std::lock_guard held(*this);
    for (const auto& playback : playbacks()) playback->finish_fades();
    for (auto& [name, ramp] : channels_) ramp.finish();
}

void Mixer::update(const Volumes& volumes, double under_voice) {
    const bool is_used = !playbacks_.empty() || !channels_.empty();
    const bool has_device = is_used && open_device();
    const std::lock_guard held(*this);
    volumes_ = volumes;
    under_voice_ = under_voice;
    if (has_device) loader_->finish();
    std::vector<std::shared_ptr<Reel>> wanted;
    for (const auto& playback : playbacks()) {
        if (!has_device) playback->end();
        if (playback->over()) continue;
        for (const auto& reel : playback->reels()) {
            if (reel && reel->file) set_loop(*reel);
            if (reel && !std::exchange(reel->asked_for, true)) wanted.push_back(reel);
        }
    }
    if (!wanted.empty()) open_files(wanted);
}

// In one job, so that sounds asked for together start on the same sample.
void Mixer::open_files(const std::vector<std::shared_ptr<Reel>>& reels) {
    struct Opening {
        std::weak_ptr<Reel> reel;
        std::string path;
        decltype(Reel::open) open;
        std::optional<std::int64_t> size{};
        std::shared_ptr<SoundFile> file{};
    };
    const auto openings = std::make_shared<std::vector<Opening>>();
    std::vector<std::string> paths;
    for (const auto& reel : reels)
        openings->push_back({reel, paths.emplace_back(files_.localized(reel->track.audio)), reel->open});
    const auto start = [this, openings] {
        for (Opening& one : *openings) {
            const std::shared_ptr<Reel> reel = one.reel.lock();
            if (!reel) continue;
            if (!one.file->readable())
                report_(one.path + (one.size ? " is damaged, or not a WAV, Ogg, Opus or MP3 sound" : " is missing"));
            reel->file = std::move(one.file);
            reel->path = std::move(one.path);
            reel->file_size = one.size;
        }
    };
    const auto open = [this, openings, start]() -> Loader::Finish {
        for (Opening& one : *openings) {
            if (one.reel.expired()) continue;
            Stream file = files_.open(one.path);
            if (file) one.size = SDL_RWsize(file.get());
            one.file = std::make_shared<SoundFile>(!file                 ? nullptr
                                                   : one.open != nullptr ? one.open(std::move(file))
                                                                         : open_decoder(std::move(file), one.path));
        }
        return start;
    };
    loader_->add(open, true, paths);
}

void Mixer::set_loop(Reel& reel) {
    if (std::exchange(reel.loop_is_set, true) || reel.file->set_loop(reel.track.loops, reel.track.loop_points)) return;
    report_(reel.path + " has a loop that starts after it ends, so all of it repeats");
}

void Mixer::refresh() {
    const std::lock_guard held(*this);
    for (const auto& playback : playbacks()) {
        const std::shared_ptr<Reel> reel = playback->reels()[0];
        if (!reel->file || (playback->over() && !reel->track.loops)) continue;
        const std::string path = files_.localized(reel->track.audio);
        if (path != reel->path || files_.size(path) != reel->file_size) playback->open_again();
    }
}

void Mixer::mix(std::span<std::int16_t> out) {
    const std::lock_guard held(*this);
    sum_.assign(out.size(), 0);
    const std::array sliders = {volumes_.music, volumes_.effects, volumes_.voice};
    const Ramp full(1);
    const auto all = playbacks();
    constexpr std::int64_t kDuckMs = 150, kRecoverMs = 700;
    const bool speaks = std::ranges::any_of(all,
                                            [](const auto& one) {
                                                return one->route().slider == Playback::Slider::voice && !one->over() &&
                                                       one->track().volume > 0;
                                            }) &&
                        volumes_.voice > 0;
    if (const double goal = speaks ? under_voice_ : 1; goal != ducking_.goal())
        ducking_.move_to(goal, speaks ? kDuckMs : kRecoverMs);
    for (const auto& playback : all) {
        const Playback::Route& route = playback->route();
        const auto channel = channels_.find(route.channel);
        const bool awaits_other = playback->fading() && std::any_of(all.begin(), all.end(), [&](const auto& other) {
                                      return other->about_to_fade_in() && other->route().channel == route.channel;
                                  });
        const bool file_ended = playback->mix(sum_, sliders[static_cast<std::size_t>(route.slider)],
                                              channel != channels_.end() ? channel->second : full, awaits_other,
                                              route.slider == Playback::Slider::music ? ducking_ : full);
        // The window may be asleep, and the queue's next track has to be opened.
        if (file_ended && route.slider == Playback::Slider::music) wake_();
    }
    ducking_.pass(out.size() / 2);
    for (auto& [name, ramp] : channels_) ramp.pass(out.size() / 2);
    for (std::size_t at = 0; at < out.size(); ++at) {
        // In this order, a file's NaN is clipped too.
        const float clipped = std::min(32767.0F, std::max(-32768.0F, sum_[at] * 32768));
        out[at] = static_cast<std::int16_t>(clipped + std::copysign(0.5F, clipped));
    }
}

}  // namespace ssf::sdl
