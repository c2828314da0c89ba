#include "compiler/driver/play/folder_events.h"

#ifdef __linux__
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#else
#include <algorithm>
#include <thread>
#endif

namespace ssf::driver {

#ifdef __linux__

// If these fail, as when the user's quota is used up, poll() ignores them and each wait takes its longest.
FolderEvents::FolderEvents() : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), stops_(eventfd(0, EFD_CLOEXEC)) {}

FolderEvents::~FolderEvents() {
    close(events_);
    close(stops_);
}

void FolderEvents::add(const std::filesystem::path& folder) const {
    inotify_add_watch(events_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
}

bool FolderEvents::wait(std::chrono::milliseconds longest) const {
    std::array<pollfd, 2> sources = {{{events_, POLLIN, 0}, {stops_, POLLIN, 0}}};
    poll(sources.data(), sources.size(), static_cast<int>(longest.count()));
    std::array<char, 65536> reports;
    return read(events_, reports.data(), reports.size()) > 0;
}

void FolderEvents::stop() {
    stopped_ = true;
    eventfd_write(stops_, 1);
}

#else

FolderEvents::FolderEvents() = default;
FolderEvents::~FolderEvents() = default;

void FolderEvents::add(const std::filesystem::path&) const {}

bool FolderEvents::wait(std::chrono::milliseconds longest) const {
    std::this_thread::sleep_for(std::min(longest, std::chrono::milliseconds(20)));
    return false;
}

void FolderEvents::stop() { stopped_ = true; }

#endif

}  // namespace ssf::driver
