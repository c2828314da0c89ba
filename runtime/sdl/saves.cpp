#include "runtime/sdl/saves.h"

#include <ctime>

#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/shell.h"
#include "runtime/value/paths.h"

namespace ssf::sdl {
namespace {

constexpr int kThumbnailWidth = 400;
constexpr std::uint64_t kShortestAutosaveGapMs = 2'000;
constexpr std::uint64_t kLargestImport = 256 << 20;

std::shared_ptr<Storage> unpacked(const std::string& path) {
    std::shared_ptr<Storage> files = memory_storage();
    const auto last_part = [](std::string_view name) { return std::string(name.substr(name.find_last_of("/\\") + 1)); };
    if (const std::string name = last_part(path); name.ends_with(".save")) {
        files->write(name, folder_storage(path.substr(0, path.size() - name.size()))->read(name).value_or(""));
        return files;
    }
    try {
        const zip::Archive archive(path_of(path));
        std::uint64_t room = kLargestImport;
        for (const zip::Entry& entry : archive.entries()) {
            if (entry.size > room) throw zip::Error("it is too large");
            room -= entry.size;
            std::string bytes(static_cast<std::size_t>(entry.size), '\0');
            bytes.resize(zip::File(archive, entry).read(bytes));
            files->write(last_part(entry.name), bytes);
        }
    } catch (const zip::Error&) {
        throw SaveError(last_part(path) + " is neither a save nor a zip of saves");
    }
    return files;
}

}  // namespace

const std::vector<std::string>& recent_slots() {
    static const std::vector<std::string> slots = {kQuickSlot, "auto1", "auto2", "auto3", "auto4", "auto5"};
    return slots;
}

void Saves::tell(const std::string& title, const SaveError& error) { shell_.ui().tell(title, error.what()); }

void Saves::write(const std::string& slot) {
    SaveInfo info;
    // Continue goes by time, so two saves within a second must still differ.
    info.time = std::time(nullptr);
    if (info.time <= last_time_ && last_time_ - info.time < 60) info.time = last_time_ + (slot != last_slot_ ? 1 : 0);
    last_time_ = info.time;
    last_slot_ = slot;
    info.thumbnail = encode_jpeg(*shell_.thumbnail(kThumbnailWidth));
    shell_.game().save(slot, std::move(info));
}

bool Saves::is_used(const std::string& slot) const { return std::ranges::count(slots(), slot) > 0; }

void Saves::offer_save(const std::string& slot) {
    if (!shell_.session().playing() || shell_.session().aside()) return;
    if (slot == kQuickSlot || !is_used(slot)) return save(slot);
    shell_.ui().confirm("Overwrite this save?", "", [this, slot] { save(slot); });
}

void Saves::offer_load(const std::string& slot) {
    if (!is_used(slot)) return shell_.notify(shell_.words()("Nothing is saved yet"));
    unless_play_is_lost("Load this save?", [this, slot] { load(slot); });
}

void Saves::offer_remove(const std::string& slot) {
    if (!is_used(slot)) return;
    shell_.ui().confirm("Delete this save?", "", [this, slot] {
        try {
            shell_.game().delete_slot(slot);
        } catch (const SaveError& error) {
            tell(shell_.words()("Could not save"), error);
        }
    });
}

void Saves::unless_play_is_lost(MenuLabel question, const Action& go_on) {
    const Session& session = shell_.session();
    const Pause* pause = session.game().pause();
    const bool is_new_or_over = !session.aside() && pause != nullptr && (pause->number == 0 || pause->is_over());
    if (!session.playing() || is_new_or_over || kept_serial_ == session.serial()) return go_on();
    shell_.ui().confirm(question, shell_.words()("What you have not saved will be lost."), go_on);
}

void Saves::save(const std::string& slot) {
    try {
        write(slot);
    } catch (const SaveError& error) {
        return tell(shell_.words()("Could not save"), error);
    }
    kept_serial_ = shell_.session().serial();
    if (slot == kQuickSlot || shell_.settings().self_voicing) shell_.notify(shell_.words()("Saved"));
}

void Saves::load(const std::string& slot) {
    const MenuWords& word = shell_.words();
    LoadResult result;
    try {
        result = shell_.session().load(slot);
    } catch (const SaveError& error) {
        return tell(word("Could not load"), error);
    }
    begin_sitting();
    kept_serial_ = saved_serial_ = shell_.session().serial();
    saved_scene_ = shell_.game().scene();
    saved_maps_ = shell_.game().stage().maps;
    shell_.ui().layers().drop_menus();
    if (result.outcome == LoadResult::Outcome::exact) return;
    const bool rewound = result.outcome == LoadResult::Outcome::rewound;
    if (!rewound && result.notices.empty()) return shell_.notify(word("The story has been updated"));
    std::string text = rewound ? word("Your place has changed, so you continue from a little earlier.")
                               : word("You are where you left off.");
    const std::string title = word("The story has been updated");
    // The game's notices are in English.
    if (title == "The story has been updated" && !result.notices.empty()) {
        text.clear();
        for (const std::string& notice : result.notices) text.append(text.empty() ? "" : "\n").append(notice);
    }
    shell_.ui().tell(title, text);
}

std::vector<std::string> Saves::slots() const {
    try {
        return shell_.game().slots();
    } catch (const SaveError& error) {
        shell_.report(error.what());
        return {};
    }
}

std::optional<SaveInfo> Saves::info(const std::string& slot) const {
    try {
        return shell_.game().slot_info(slot);
    } catch (const SaveError&) {
        return {};
    }
}

void Saves::load_newest() {
    std::pair<std::int64_t, std::string> newest(-2, "");
    for (const std::string& slot : slots()) {
        const auto found = info(slot);
        if (!found) shell_.report(shell_.words()("Damaged") + ": " + slot);
        newest = std::max(newest, std::pair(found ? found->time : -1, slot));
    }
    last_time_ = std::max(last_time_, newest.first);
    if (!newest.second.empty()) load(newest.second);
}

void Saves::import_file(const std::string& path) {
    std::vector<std::string> shown;
    for (std::int64_t number = 1; number <= kSlotsOnPage * kSlotPages; ++number)
        shown.push_back(std::to_string(number));
    shown.insert(shown.end(), recent_slots().begin(), recent_slots().end());
    try {
        const std::size_t count = shell_.game().import_saves(*unpacked(path), shown).size();
        shell_.ui().layers().touch();
        shell_.notify(shell_.words()("Saves imported") + ": " + std::to_string(count));
    } catch (const SaveError& error) {
        tell(shell_.words()("Could not load"), error);
    }
}

void Saves::begin_sitting() {
    auto_slot_.clear();
    saved_scene_.clear();
    saved_serial_.reset();
}

std::string Saves::oldest_auto_slot() const {
    std::optional<std::pair<std::int64_t, std::string>> oldest;
    for (const std::string& slot : recent_slots()) {
        if (slot == kQuickSlot) continue;
        const auto found = info(slot);
        const std::pair age(found ? found->time : -1, slot);
        if (!oldest || age < *oldest) oldest = age;
    }
    return oldest ? oldest->second : "";
}

void Saves::autosave() {
    Game& game = shell_.game();
    const bool is_saved = saved_serial_ == shell_.session().serial() && saved_maps_ == game.stage().maps;
    if (!shell_.session().playing() || shell_.session().aside() || is_saved) return;
    game.finish_act();
    saved_maps_ = game.stage().maps;
    saved_serial_ = shell_.session().serial();
    saved_scene_ = game.scene();
    saved_at_ms_ = SDL_GetTicks64();
    if (game.pause() == nullptr || game.pause()->is_over()) return;
    try {
        if (auto_slot_.empty()) auto_slot_ = oldest_auto_slot();
        write(auto_slot_);
    } catch (const SaveError& error) {
        shell_.report(shell_.words()("Could not save") + ": " + error.what());
    }
}

void Saves::autosave_if_due() {
    const Game& game = shell_.game();
    const Pause* pause = game.pause();
    // The first pause is not worth an older sitting's slot.
    if (pause == nullptr || (pause->number == 0 && auto_slot_.empty())) return;
    const std::uint64_t gap = SDL_GetTicks64() - saved_at_ms_;
    const bool landmark = pause->needs_decision() || game.scene() != saved_scene_;
    if (gap >= static_cast<std::uint64_t>(shell_.platform().autosave_after_ms) ||
        (landmark && (auto_slot_.empty() || gap > kShortestAutosaveGapMs)))
        autosave();
}

}  // namespace ssf::sdl
