#include "runtime/sdl/sound/playback.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ssf::sdl {

void Ramp::move_to(double value, std::int64_t ms, Ease ease) {
    from_ = this->value();
    to_ = value;
    length_ = from_ == to_ ? 0 : ms * kSampleRate / 1000;
    passed_ = 0;
    ease_ = ease;
}

double Ramp::value(std::size_t samples_ahead) const {
    const std::int64_t passed = passed_ + static_cast<std::int64_t>(samples_ahead);
    if (passed >= length_) return to_;
    const double share = apply(ease_, static_cast<double>(passed) / static_cast<double>(length_));
    return std::clamp(from_ + (to_ - from_) * share, 0.0, 1.0);
}

Playback::Playback(MusicTrack track, Route route, std::int64_t fade_ms)
    : route_(std::move(route)),
      reel_(std::make_shared<Reel>(std::move(track))),
      volume_(reel_->track.volume),
      presence_(0) {
    fade_in(fade_ms);
}

void Playback::change(const MusicTrack& track, std::int64_t fade_ms) {
    if (track == reel_->track) return;
    if (track.volume != volume_.goal()) volume_.move_to(track.volume, fade_ms);
    reel_->track = track;
    reel_->loop_is_set = false;
}

void Playback::set_next(const MusicTrack* track) {
    if (track == nullptr) {
        next_.reset();
    } else if (!next_ || next_->track != *track) {
        next_ = std::make_shared<Reel>(*track);
    }
}

void Playback::open_again() {
    input_ = {};
    silence_.clear();
    ended_ = false;
    reel_ = std::make_shared<Reel>(reel_->track);
    if (next_) next_ = std::make_shared<Reel>(next_->track);
}

void Playback::finish_fades() {
    volume_.finish();
    presence_.finish();
}

// A quarter of a sine keeps the power steady while one fades in and another out.
double Playback::gain(std::size_t samples_ahead) const {
    return volume_.value(samples_ahead) * std::sin(presence_.value(samples_ahead) * std::numbers::pi / 2);
}

bool Playback::mix(std::span<float> out, double slider, const Ramp& channel, bool awaits_other, const Ramp& ducking) {
    // Short enough that a straight line can stand for any curve.
    constexpr std::size_t kStep = 128;
    if (paused || over() || !reel_->file) return false;
    const auto left = static_cast<float>(slider * std::min(1 - route_.pan, 1.0));
    const auto right = static_cast<float>(slider * std::min(1 + route_.pan, 1.0));
    const bool waits = awaits_other && presence_.goal() == 0;
    const int handovers = handovers_;
    mixed_before_ += std::exchange(mixed_last_, std::ssize(out) / 2);
    mixed_at_ = static_cast<std::int64_t>(SDL_GetTicks64());
    float energy = 0;
    std::array<float, 2 * kStep> own;
    for (std::size_t done = 0; 2 * done < out.size() && !over();) {
        const std::size_t count = resample(std::span(own).first(std::min(own.size(), out.size() - 2 * done)));
        if (count == 0) continue;
        const auto first = static_cast<float>(gain(0) * channel.value(done) * ducking.value(done));
        const auto last =
            static_cast<float>(gain(waits ? 0 : count) * channel.value(done + count) * ducking.value(done + count));
        const float slope = (last - first) / static_cast<float>(count);
        float* into = out.data() + 2 * done;
        const float* from = own.data();
        for (std::size_t at = 0; at < count; ++at) {
            const float level = first + slope * static_cast<float>(at);
            into[2 * at] += from[2 * at] * level * left;
            into[2 * at + 1] += from[2 * at + 1] * level * right;
            energy += from[2 * at] * from[2 * at];
        }
        volume_.pass(count);
        if (!waits) presence_.pass(count);
        done += count;
    }
    loudness_ = std::sqrt(energy / static_cast<float>(std::max<std::int64_t>(mixed_last_, 1)));
    return ended_ || handovers_ != handovers;
}

// The device plays one buffer while the next is mixed.
std::int64_t Playback::heard_ms() const {
    const std::int64_t buffer_ms = mixed_last_ * 1000 / kSampleRate;
    const std::int64_t since = std::min(static_cast<std::int64_t>(SDL_GetTicks64()) - mixed_at_, 2 * buffer_ms);
    return std::max<std::int64_t>(mixed_before_ * 1000 / kSampleRate - buffer_ms + since, 0);
}

std::size_t Playback::resample(std::span<float> out) {
    if (input_.empty() && !refill()) {
        ended_ = true;
        return 0;
    }
    auto taken = static_cast<spx_uint32_t>(input_.size() / 2), made = static_cast<spx_uint32_t>(out.size() / 2);
    if (resampler_) {
        speex_resampler_process_interleaved_float(resampler_.get(), input_.data(), &taken, out.data(), &made);
    } else {
        taken = made = std::min(taken, made);
        std::copy_n(input_.data(), 2 * made, out.data());
    }
    input_ = input_.subspan(2 * std::size_t{taken});
    return made;
}

// Loops and handovers happen before the resampler, which so never meets an edge.
bool Playback::refill() {
    if (!silence_.empty()) return false;
    const bool next_is_open = next_ && next_->file;
    input_ = reel_->file->next(next_is_open);
    if (input_.empty() && next_is_open) {
        reel_ = std::move(next_);
        volume_.move_to(reel_->track.volume, 0);
        ++handovers_;
        input_ = reel_->file->next(false);
    }
    if (!input_.empty()) {
        // Another pitch is the same samples at another rate.
        set_rate(static_cast<int>(std::lround(reel_->file->rate() * route_.pitch)));
    } else if (resampler_) {
        silence_.resize(2 * static_cast<std::size_t>(speex_resampler_get_input_latency(resampler_.get())));
        input_ = silence_;
    }
    return !input_.empty();
}

void Playback::set_rate(int rate) {
    // It keeps 18 kHz of a CD's rate, and its aliases are 80 dB down. Better takes up to twice the time.
    constexpr int kQuality = 3;
    if (std::exchange(rate_, rate) == rate) return;
    resampler_.reset();
    if (rate == kSampleRate) return;
    resampler_.reset(speex_resampler_init(2, static_cast<spx_uint32_t>(rate), kSampleRate, kQuality, nullptr));
    if (resampler_) speex_resampler_skip_zeros(resampler_.get());
}

}  // namespace ssf::sdl
