#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "compiler/driver/play/folder_events.h"

namespace ssf::driver {

// Notices, on a thread of its own, that a story's files have been saved, added or removed.
class Watcher {
public:
    enum Change : unsigned { scripts = 1, assets = 2 };

    // `story` is a folder or one file.
    explicit Watcher(std::filesystem::path story);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    // The kinds of Change since the last call, or 0.
    unsigned take() { return changes_.exchange(0); }
    // `notify` is called, from any thread, when take() has something. It replaces the one before, and may be empty.
    void on_change(std::function<void()> notify);

private:
    struct Stamp {
        Change kind;
        std::int64_t time;
        std::uintmax_t size;

        bool operator==(const Stamp&) const = default;
    };
    using Stamps = std::map<std::filesystem::path::string_type, Stamp>;

    Stamps scan();
    void scan_folder(const std::filesystem::path& folder, int depth, Stamps& stamps);
    bool is_half_saved(const Stamps& now) const;
    void watch();

    std::filesystem::path story_;
    std::mutex notifying_;
    std::function<void()> notify_;
    FolderEvents events_;
    Stamps stamps_;
    std::atomic<unsigned> changes_ = 0;
    std::thread thread_;
};

}  // namespace ssf::driver
