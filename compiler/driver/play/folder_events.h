#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <vector>

namespace ssf::driver {

// Sleeps until something may have changed in some folders. Where the system does not say, that is every 20 ms.
class FolderEvents {
public:
    FolderEvents();
    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;
    ~FolderEvents();

    // Add a folder first, and then each folder in it. Adding one again does nothing.
    void add(const std::filesystem::path& folder);
    // Returns whether the system reported something.
    bool wait(std::chrono::milliseconds longest) const;

    // Ends every wait, now and later. Another thread may call it.
    void stop();
    bool stopped() const { return stopped_; }

private:
    std::atomic<bool> stopped_ = false;
#ifdef __linux__
    int events_, stops_;
#elif defined(_WIN32)
    std::vector<void*> sources_;  // The handle that stop() signals, then the folder's.
#endif
};

}  // namespace ssf::driver
