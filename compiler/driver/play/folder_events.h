#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>

namespace ssf::driver {

// Sleeps until something may have changed in some folders. Where the system does not say, that is every 20 ms.
class FolderEvents {
public:
    FolderEvents();
    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;
    ~FolderEvents();

    // Not its subfolders. Adding one again does nothing.
    void add(const std::filesystem::path& folder) const;
    // Returns whether the system reported something.
    bool wait(std::chrono::milliseconds longest) const;

    // Ends every wait, now and later. Another thread may call it.
    void stop();
    bool stopped() const { return stopped_; }

private:
    std::atomic<bool> stopped_ = false;
#ifdef __linux__
    int events_, stops_;
#endif
};

}  // namespace ssf::driver
