#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ssf::sdl {

// Runs slow work on a thread of its own.
class Loader {
public:
    // A job returns what is to be done with its result on the window's thread.
    using Finish = std::function<void()>;
    using Job = std::function<Finish()>;

    // `wake` is called on the loader's thread when there is something to finish.
    explicit Loader(std::function<void()> wake);
    ~Loader();

    void add(Job job, bool urgent);
    // Returns whether anything had been waiting.
    bool finish();
    bool busy() const { return unfinished_ > 0; }

private:
    void work();

    std::function<void()> wake_;
    std::size_t unfinished_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> urgent_, ahead_;
    std::vector<Finish> done_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace ssf::sdl
