#pragma once

#include <speex/speex_resampler.h>

#include <array>
#include <utility>

#include "runtime/sdl/sound/sound_file.h"
#include "runtime/value/easing.h"

namespace ssf::sdl {

inline constexpr int kSampleRate = 48000;

// A number on its way to another. Its time is the device's samples, so it needs no frames from the window.
class Ramp {
public:
    explicit Ramp(double value) : from_(value), to_(value) {}

    void move_to(double value, std::int64_t ms, Ease ease = Ease::linear);
    void pass(std::size_t samples) { passed_ += static_cast<std::int64_t>(samples); }
    void finish() { length_ = 0; }
    // From 0 to 1.
    double value(std::size_t samples_ahead = 0) const;
    double goal() const { return to_; }
    bool moving() const { return passed_ < length_; }

private:
    double from_, to_;
    std::int64_t length_ = 0, passed_ = 0;
    Ease ease_ = Ease::linear;
};

// A file that is to be played, and how. The mixer opens it.
struct Reel {
    explicit Reel(MusicTrack what) : track(std::move(what)) {}

    MusicTrack track;
    std::unique_ptr<Decoder> (*open)(Stream) = nullptr;  // Null to go by the file's bytes.
    bool asked_for = false;
    std::shared_ptr<SoundFile> file;  // Null until it is open.
    std::string path;
    std::optional<std::int64_t> file_size;
    bool loop_is_set = false;
};

// One thing that sounds: a file, and perhaps another that follows it with no gap.
// The device's thread plays it, so hold the mixer's lock for every call.
class Playback {
public:
    // Which of the player's own volumes applies.
    enum class Slider : std::uint8_t { music, effects, voice };
    struct Route {
        Slider slider = Slider::effects;
        std::string channel;
        double pan = 0, pitch = 1;
    };

    Playback(MusicTrack track, Route route, std::int64_t fade_ms);

    const Route& route() const { return route_; }
    const MusicTrack& track() const { return reel_->track; }
    // The same file, in another way. The volume takes `fade_ms` to get there.
    void change(const MusicTrack& track, std::int64_t fade_ms);
    // Null for none.
    void set_next(const MusicTrack* track);
    // How many times the next has taken over since this was last asked.
    int take_handovers() { return std::exchange(handovers_, 0); }
    void fade_in(std::int64_t ms) { presence_.move_to(1, ms); }
    void fade_out(std::int64_t ms) { presence_.move_to(0, ms); }
    bool fading() const { return !over() && (presence_.moving() || volume_.moving()); }
    bool over() const { return ended_ || (presence_.goal() == 0 && presence_.value() == 0); }
    // How far into it the listener is.
    std::int64_t heard_ms() const;
    // Of the last few milliseconds, whatever the volumes: the root of the mean square.
    float loudness() const { return over() ? 0 : loudness_; }

    bool paused = false;

    // For the mixer.

    std::array<std::shared_ptr<Reel>, 2> reels() const { return {reel_, next_}; }
    void open_again();
    void end() { ended_ = true; }
    void finish_fades();
    bool about_to_fade_in() const { return !reel_->file && !over() && presence_.moving(); }
    // Adds its next samples to `out`, and returns whether a file came to its end.
    // If it `awaits_other`, that is the other half of a crossfade, a fade-out stands still.
    bool mix(std::span<float> out, double slider, const Ramp& channel, bool awaits_other = false,
             const Ramp& ducking = Ramp(1));

private:
    // Fills the start of `out` at the device's rate, and returns how many samples that was.
    std::size_t resample(std::span<float> out);
    bool refill();
    void set_rate(int rate);
    double gain(std::size_t samples_ahead) const;

    Route route_;
    std::shared_ptr<Reel> reel_, next_;
    Ramp volume_, presence_;
    std::span<const float> input_;
    int rate_ = kSampleRate;
    Handle<SpeexResamplerState, speex_resampler_destroy> resampler_;  // Null at the device's own rate.
    Stereo silence_;  // Not empty once it has been sent after the last samples, to push them through.
    bool ended_ = false;
    int handovers_ = 0;
    // Samples that were mixed before the last time and at that time, which is on SDL's clock.
    std::int64_t mixed_before_ = 0, mixed_last_ = 0, mixed_at_ = 0;
    float loudness_ = 0;
};

}  // namespace ssf::sdl
