// A thread decodes a few frames ahead, and the window takes those that are due.

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include "runtime/sdl/media/movie.h"
#include "runtime/sdl/media/pixels.h"
#include "runtime/sdl/sound/mixer.h"
#include "runtime/sdl/video/frame_decoder.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kFramesAhead = 6;
// The device reports in steps, so the picture follows its own clock until they are this far apart.
constexpr std::int64_t kLongestDriftMs = 12;
constexpr std::int64_t kUsualFrameMs = 33;

class DesktopMovie : public Movie {
public:
    DesktopMovie(Order order, Means means) : order_(std::move(order)), means_(std::move(means)) {
        std::unique_ptr<FrameDecoder> decoder = new_decoder();
        if (decoder && decoder->has_sound() && order_.sounds) {
            const std::lock_guard held(means_.mixer);
            sound_ = means_.mixer.play({order_.path, 1, false}, {Playback::Slider::effects, "video"}, 0, open_webm);
            sound_->paused = true;
        }
        thread_ = std::thread([this, first = std::move(decoder)]() mutable { decode(std::move(first)); });
    }
    DesktopMovie(const DesktopMovie&) = delete;
    ~DesktopMovie() override {
        {
            const std::lock_guard held(mutex_);
            stopping_ = true;
        }
        taken_.notify_one();
        thread_.join();
    }

    void pass(std::int64_t elapsed_ms, bool running) override {
        running_ = running && shown_;
        if (running_) position_ms_ += elapsed_ms;
        if (!sound_) return;
        const std::lock_guard held(means_.mixer);
        sound_->paused = !running_;
        if (running_ && !sound_->over() && std::abs(sound_->heard_ms() - position_ms_) > kLongestDriftMs)
            position_ms_ = sound_->heard_ms();
    }

    std::shared_ptr<Image> frame() override {
        if (damaged_ && !std::exchange(reported_, true)) means_.report(order_.path + " is missing or damaged");
        const std::optional<std::int64_t> heard = heard_ms();
        if (!shown_ && sound_ && !is_sound_ready()) return {};
        const std::lock_guard held(mutex_);
        std::int64_t taken = 0, due = 0;
        for (; !queue_.empty() && (!shown_ || queue_.front().ms <= position_ms_); queue_.pop_front(), ++taken)
            std::tie(due, shown_) = std::tie(queue_.front().ms, queue_.front().image);
        if (taken == 0) return shown_;
        taken_.notify_one();
        ++count_.shown;
        count_.dropped += taken - 1;
        if (heard) count_.farthest_ms = std::max(count_.farthest_ms, std::abs(*heard - due));
        return shown_;
    }

    std::int64_t position_ms() const override { return position_ms_; }
    Count count() const override { return count_; }

    Delay idle_ms() const override {
        const std::lock_guard held(mutex_);
        if (queue_.empty()) return ended_ ? Delay() : 0;
        return std::max<std::int64_t>(queue_.front().ms - position_ms_, 0);
    }

private:
    struct Frame {
        std::int64_t ms;
        std::shared_ptr<Image> image;
    };

    std::unique_ptr<FrameDecoder> new_decoder() const {
        Stream file = means_.files.open(path_);
        return file ? std::make_unique<FrameDecoder>(std::move(file)) : nullptr;
    }

    bool is_sound_ready() const {
        const std::lock_guard held(means_.mixer);
        return sound_->over() || sound_->reels()[0]->file;
    }

    std::optional<std::int64_t> heard_ms() const {
        const std::lock_guard held(means_.mixer);
        return sound_ && running_ && !sound_->over() ? std::optional(sound_->heard_ms()) : std::nullopt;
    }

    void add(std::int64_t ms, Surface pixels) {
        auto image = std::make_shared<Image>(std::move(pixels), Image::Fleeting{});
        std::unique_lock held(mutex_);
        taken_.wait(held, [this] { return stopping_ || queue_.size() < kFramesAhead; });
        queue_.push_back({ms, std::move(image)});
        if (!std::exchange(has_begun_, true)) means_.wake();
    }

    // Returns how long it lasts, which is 0 if it has no frames.
    std::int64_t decode_once(FrameDecoder& decoder, std::int64_t start_ms) {
        std::int64_t frames = 0, last = 0;
        for (std::optional<std::int64_t> ms; !stopping_ && (ms = decoder.step()); ++frames) {
            last = *ms;
            if (!order_.at_end) add(start_ms + last, decoder.pixels());
        }
        if (order_.at_end && frames > 0) add(0, decoder.pixels());
        damaged_ = damaged_ || decoder.met_damage();
        return frames == 0 ? 0 : last + std::max<std::int64_t>(frames > 1 ? last / (frames - 1) : kUsualFrameMs, 1);
    }

    void decode(std::unique_ptr<FrameDecoder> decoder) {
        for (std::int64_t start_ms = 0; decoder && !stopping_;) {
            const std::int64_t length = decode_once(*decoder, start_ms);
            start_ms += length;
            decoder = order_.loops && length > 0 ? new_decoder() : nullptr;
        }
        if (!has_begun_) {
            damaged_ = !stopping_;
            add(0, make_surface(16, 9, SDL_PIXELFORMAT_RGB888));
        }
        ended_ = true;
        // SDL frees a thread's error text by itself only if it started that thread.
        SDL_TLSCleanup();
    }

    Order order_;
    Means means_;
    std::string path_ = means_.files.localized(order_.path);
    std::shared_ptr<Playback> sound_;
    std::shared_ptr<Image> shown_;
    std::int64_t position_ms_ = 0;
    Count count_;
    bool running_ = false, reported_ = false;

    mutable std::mutex mutex_;
    std::condition_variable taken_;
    std::deque<Frame> queue_;
    bool has_begun_ = false;
    std::atomic<bool> stopping_ = false, ended_ = false, damaged_ = false;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<Movie> Movie::open(const Order& order, const Means& means) {
    return std::make_unique<DesktopMovie>(order, means);
}

}  // namespace ssf::sdl
