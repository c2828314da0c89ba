#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "runtime/sdl/media/asset_files.h"

namespace ssf::sdl {

// Runs slow work on a thread of its own. A browser has no threads, so there finish() does it, once its files have come.
class Loader {
public:
    // A job returns what is to be done with its result on the window's thread.
    using Finish = std::function<void()>;
    using Job = std::function<Finish()>;

    // `wake` is called on the loader's thread when there is something to finish.
    Loader(std::function<void()> wake, AssetFiles::Fetch fetch);
    ~Loader();

    void add(Job job, bool urgent, std::vector<std::string> files = {});
    // Returns whether anything had been waiting.
    bool finish();
    bool busy() const { return unfinished_ > 0; }

private:
    struct Order {
        Job job;
        std::vector<std::string> files;
    };

    void work();
    bool work_on_one(std::deque<Order>& queue);

    std::function<void()> wake_;
    AssetFiles::Fetch fetch_;
    std::size_t unfinished_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Order> urgent_, ahead_;
    std::vector<Finish> done_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace ssf::sdl
