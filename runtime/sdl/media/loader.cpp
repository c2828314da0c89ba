#include "runtime/sdl/media/loader.h"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace ssf::sdl {

Loader::Loader(std::function<void()> wake, AssetFiles::Fetch fetch) : wake_(std::move(wake)), fetch_(std::move(fetch)) {
    if (!fetch_) thread_ = std::thread([this] { work(); });
}

Loader::~Loader() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Loader::add(Job job, bool urgent, std::vector<std::string> files) {
    ++unfinished_;
    {
        const std::lock_guard lock(mutex_);
        (urgent ? urgent_ : ahead_).push_back({std::move(job), std::move(files)});
    }
    fetch_ ? wake_() : changed_.notify_one();
}

bool Loader::work_on_one(std::deque<Order>& queue) {
    // Every file is asked for, so that they come side by side.
    const auto is_ready = [this](const Order& one) {
        return std::ranges::count_if(one.files, fetch_) == std::ssize(one.files);
    };
    const auto ready = std::ranges::find_if(queue, is_ready);
    if (ready == queue.end()) return false;
    const Job job = std::move(ready->job);
    queue.erase(ready);
    done_.push_back(job());
    return true;
}

bool Loader::finish() {
    // One at a time, so that sound and input get their turns.
    if (fetch_ && (work_on_one(urgent_) || work_on_one(ahead_))) wake_();
    std::vector<Finish> done;
    {
        const std::lock_guard lock(mutex_);
        done.swap(done_);
    }
    unfinished_ -= done.size();
    for (const Finish& step : done) step();
    return !done.empty();
}

void Loader::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopping_ || !urgent_.empty() || !ahead_.empty(); });
        if (stopping_) break;
        std::deque<Order>& queue = urgent_.empty() ? ahead_ : urgent_;
        const Job job = std::move(queue.front().job);
        queue.pop_front();
        lock.unlock();
        Finish finish = job();
        lock.lock();
        done_.push_back(std::move(finish));
        wake_();
    }
    // SDL frees a thread's error text by itself only if it started that thread.
    SDL_TLSCleanup();
}

}  // namespace ssf::sdl
