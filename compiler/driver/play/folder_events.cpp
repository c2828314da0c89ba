#include "compiler/driver/play/folder_events.h"

#ifdef __linux__
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#elif defined(_WIN32)
#include <windows.h>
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

void FolderEvents::add(const std::filesystem::path& folder) {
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

#elif defined(_WIN32)

FolderEvents::FolderEvents() : sources_{CreateEventW(nullptr, TRUE, FALSE, nullptr)} {}

FolderEvents::~FolderEvents() {
    CloseHandle(sources_[0]);
    if (sources_.size() > 1) FindCloseChangeNotification(sources_[1]);
}

// The first folder is watched with all that is in it. A handle on each would keep the writer from renaming them.
void FolderEvents::add(const std::filesystem::path& folder) {
    if (sources_.size() > 1) return;
    constexpr DWORD kKinds = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
                             FILE_NOTIFY_CHANGE_LAST_WRITE;
    const HANDLE changes = FindFirstChangeNotificationW(std::filesystem::absolute(folder).c_str(), TRUE, kKinds);
    if (changes != INVALID_HANDLE_VALUE) sources_.push_back(changes);
}

bool FolderEvents::wait(std::chrono::milliseconds longest) const {
    const DWORD woken = WaitForMultipleObjects(static_cast<DWORD>(sources_.size()), sources_.data(), FALSE,
                                               static_cast<DWORD>(longest.count()));
    return woken == WAIT_OBJECT_0 + 1 && FindNextChangeNotification(sources_[1]) != 0;
}

void FolderEvents::stop() {
    stopped_ = true;
    SetEvent(sources_[0]);
}

#else

FolderEvents::FolderEvents() = default;
FolderEvents::~FolderEvents() = default;

void FolderEvents::add(const std::filesystem::path&) {}

bool FolderEvents::wait(std::chrono::milliseconds longest) const {
    std::this_thread::sleep_for(std::min(longest, std::chrono::milliseconds(20)));
    return false;
}

void FolderEvents::stop() { stopped_ = true; }

#endif

}  // namespace ssf::driver
