#include "compiler/driver/play/watcher.h"

#include <algorithm>
#include <array>
#include <optional>

#include "compiler/base/file_kind.h"
#include "compiler/base/files.h"

namespace ssf::driver {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Network folders report nothing, so the files are also looked at this often, or less if that is slow.
constexpr auto kPollPeriod = 500ms;
constexpr int kRestsToAScan = 50;
// An editor saves in several steps, and a program may save several files.
constexpr auto kQuiet = 2ms;
constexpr auto kLongestSave = 250ms;
constexpr int kDeepestFolder = 32;  // Links may form a loop.

constexpr std::array<std::string_view, 6> kAssetFolders = {"graphics", "audio", "video", "maps", "fonts", "lang"};
constexpr std::string_view kScriptTypes = " .ssf .smf .po .csv .tmx .tmj .tsx .tsj .tx .tj ";
constexpr std::string_view kTheme = "theme.json";

// Going by type leaves out saves, transcripts and editors' backups.
std::optional<Watcher::Change> kind_of(const fs::path& file) {
    std::string type = ' ' + file.extension().string() + ' ';
    for (char& letter : type) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (kScriptTypes.find(type) != std::string_view::npos) return Watcher::scripts;
    if (is_named_as_medium(file) || file.filename() == kTheme) return Watcher::assets;
    return std::nullopt;
}

bool links_upward(const fs::directory_entry& entry) {
    std::error_code gone;
    if (!entry.is_symlink(gone)) return false;
    const fs::path folder = fs::canonical(entry.path().parent_path(), gone) / "";
    return folder.native().starts_with((fs::canonical(entry.path(), gone) / "").native());
}

}  // namespace

Watcher::Watcher(fs::path story) : story_(std::move(story)), stamps_(scan()), thread_([this] { watch(); }) {}

Watcher::~Watcher() {
    events_.stop();
    thread_.join();
}

void Watcher::on_change(std::function<void()> notify) {
    const std::lock_guard lock(notifying_);
    notify_ = std::move(notify);
    if (changes_ != 0 && notify_) notify_();
}

Watcher::Stamps Watcher::scan() {
    Stamps stamps;
    std::error_code gone;
    if (fs::is_directory(story_, gone)) {
        scan_folder(story_, 0, stamps);
        return stamps;
    }
    // A story of one file may lie among any number of others.
    const fs::path folder = story_.has_parent_path() ? story_.parent_path() : ".";
    events_.add(folder);
    for (const auto& [file, kind] : {std::pair(story_, scripts), std::pair(folder / kTheme, assets)}) {
        stamps[file.native()] = {kind, write_stamp(file), fs::file_size(file, gone)};
        if (gone) stamps.erase(file.native());
    }
    for (fs::directory_iterator entry(folder, gone); !gone && entry != fs::end(entry); entry.increment(gone)) {
        std::error_code removed;
        if (entry->path().extension() == ".csv")
            stamps[entry->path().native()] = {scripts, write_stamp(entry->path()), entry->file_size(removed)};
    }
    for (const std::string_view name : kAssetFolders) scan_folder(folder / name, 1, stamps);
    return stamps;
}

void Watcher::scan_folder(const fs::path& folder, int depth, Stamps& stamps) {
    events_.add(folder);
    // Whatever goes during the scan is reported, and the next scan puts that right.
    std::error_code error, gone;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (path.filename().native().starts_with('.')) continue;
        if (entry->is_directory(gone)) {
            if (depth < kDeepestFolder && !links_upward(*entry)) scan_folder(path, depth + 1, stamps);
        } else if (const auto kind = kind_of(path)) {
            stamps[path.native()] = {*kind, write_stamp(path), entry->file_size(gone)};
        }
    }
}

// Some editors move the old file away, or empty it, before they write the new one.
bool Watcher::is_half_saved(const Stamps& now) const {
    return std::ranges::any_of(stamps_, [&](const auto& before) {
        const auto found = now.find(before.first);
        return found == now.end() || (found->second.size == 0 && before.second.size != 0);
    });
}

void Watcher::watch() {
    Clock::duration period = kPollPeriod;
    while (!events_.stopped()) {
        bool busy = events_.wait(std::chrono::ceil<std::chrono::milliseconds>(period));
        const auto deadline = Clock::now() + kLongestSave;
        while (busy && Clock::now() < deadline) busy = events_.wait(kQuiet);
        if (events_.stopped()) return;

        const auto began = Clock::now();
        Stamps now = scan();
        period = std::max<Clock::duration>(kPollPeriod, kRestsToAScan * (Clock::now() - began));
        if (now == stamps_) continue;
        while (is_half_saved(now) && Clock::now() < deadline && !events_.stopped()) {
            events_.wait(kLongestSave / 10);
            now = scan();
        }

        unsigned changes = 0;
        for (const auto& [one, other] : {std::pair(&now, &stamps_), std::pair(&stamps_, &now)}) {
            for (const auto& [path, stamp] : *one) {
                const auto found = other->find(path);
                if (found == other->end() || found->second != stamp) changes |= stamp.kind;
                // A name in a script may have gained or lost its file.
                if (found == other->end()) changes |= scripts;
            }
        }
        stamps_ = std::move(now);
        const std::lock_guard lock(notifying_);
        changes_ |= changes;
        if (changes != 0 && notify_) notify_();
    }
}

}  // namespace ssf::driver
