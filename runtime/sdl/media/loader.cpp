#include "runtime/sdl/media/loader.h"

#include <SDL.h>

#include <utility>

namespace ssf::sdl {

Loader::Loader(std::function<void()> wake) : wake_(std::move(wake)), thread_([this] { work(); }) {}

Loader::~Loader() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Loader::add(Job job, bool urgent) {
    ++unfinished_;
    {
        const std::lock_guard lock(mutex_);
        (urgent ? urgent_ : ahead_).push_back(std::move(job));
    }
    changed_.notify_one();
}

bool Loader::finish() {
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
        std::deque<Job>& queue = urgent_.empty() ? ahead_ : urgent_;
        const Job job = std::move(queue.front());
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
