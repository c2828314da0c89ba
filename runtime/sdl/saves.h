#pragma once

#include <ssf/game.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/languages/menu_words.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

class Shell;

inline constexpr std::int64_t kSlotsOnPage = 6, kSlotPages = 9;
inline constexpr const char* kQuickSlot = "quick";
// The quick slot, then the automatic ones.
const std::vector<std::string>& recent_slots();

// Saving and loading as the player meets them: with thumbnails, notices and automatic saves.
class Saves {
public:
    explicit Saves(Shell& shell) : shell_(shell) {}

    // These ask first if anything would be lost,
    void offer_save(const std::string& slot);
    void offer_load(const std::string& slot);
    void offer_remove(const std::string& slot);
    void unless_play_is_lost(MenuLabel question, const Action& go_on);
    // and these tell the player if they fail.
    void save(const std::string& slot);
    void load(const std::string& slot);
    void load_newest();
    // One save, or a zip of a folder of them.
    void import_file(const std::string& path);

    std::vector<std::string> slots() const;
    // Nothing if the slot is empty or damaged.
    std::optional<SaveInfo> info(const std::string& slot) const;

    // The next automatic save goes to another slot, so that one sitting never overwrites the last.
    void begin_sitting();
    // Saves unless there is nothing new to save.
    void autosave();
    // Called when the story stands still: saves in a new scene, at a decision, or after a while.
    void autosave_if_due();

private:
    bool is_used(const std::string& slot) const;
    void write(const std::string& slot);
    void tell(const std::string& title, const SaveError& error);
    std::string oldest_auto_slot() const;

    Shell& shell_;
    std::string auto_slot_;
    std::string saved_scene_;
    Maps saved_maps_;  // The player walks with no new pause.
    std::optional<std::uint64_t> saved_serial_;
    std::optional<std::uint64_t> kept_serial_;  // When the player last saved or loaded.
    std::uint64_t saved_at_ms_ = 0;
    std::string last_slot_;
    std::int64_t last_time_ = 0;
};

}  // namespace ssf::sdl
