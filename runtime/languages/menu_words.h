#pragma once

// The words of the windowed player's menus. Each file under menus/ translates them all, and a story's PO files can
// reword them under the context `ui`.

#include <array>
#include <cstddef>
#include <string_view>

namespace ssf {

inline constexpr auto kMenuWords = std::to_array<std::string_view>({
    "Start",
    "Continue",
    "Return",
    "Save",
    "Load",
    "History",
    "Settings",
    "Gallery",
    "Help",
    "Title screen",
    "Quit",
    "Back",
    "Auto",
    "Skip",
    "Menu",
    "Quick save",
    "Quick load",
    "Autosave",
    "Recent",
    "Empty",
    "Damaged",
    "Saved",
    "Nothing is saved yet",
    "Could not save",
    "Could not load",
    "Yes",
    "No",
    "OK",
    "Overwrite this save?",
    "Delete this save?",
    "Leave the game?",
    "Go to the title screen?",
    "Go back to this line?",
    "Your place is saved.",
    "The story has been updated",
    "You are where you left off.",
    "Your place has changed, so you continue from a little earlier.",
    "The story cannot go on",
    "The End",
    "Loading…",
    "What do you do?",
    "Type your answer",
    "That was not understood.",
    "Voice",
    "Music",
    "Effects",
    "Text speed",
    "Auto speed",
    "Text size",
    "High contrast",
    "Full screen",
    "Skip unread text",
    "Language",
    "Original",
    "Text",
    "Sound",
    "Display",
    "Pictures",
    "Endings",
    "Nothing here yet",
    "Advance",
    "Walk",
    "Between map and buttons",
    "Move between buttons",
    "Pick an option",
    "Roll back",
    "Roll forward",
    "Skip while held",
    "Hide the text",
    "Delete a save",
    "Keyboard",
    "Mouse",
    "Gamepad",
    "Click",
    "Right click",
    "Middle click",
    "Wheel up",
    "Wheel down",
    "Self-voicing",
    "Reduced motion",
    "On",
    "Off",
    "Unavailable",
    "Selected",
    "Slot",
    "Picture",
    "Locked",
    "Load this save?",
    "What you have not saved will be lost.",
    "Achievement unlocked",
    "This system has no speech",
    "Export saves",
    "Import saves",
    "Saves imported",
    "The download failed. Trying again…",
    "This browser cannot run the game.",
    "The browser's storage is full. Export your saves, or delete some.",
    "The browser does not let the game keep saves. Export them before you leave.",
    "Tap",
    "Long press",
    "Swipe",
});

// One of kMenuWords, written as its English. Any other text does not compile.
struct MenuLabel {
    consteval MenuLabel(const char* english) {
        while (kMenuWords.at(index) != english) ++index;
    }

    std::size_t index = 0;
};

using MenuTranslation = std::array<std::string_view, kMenuWords.size()>;

// kMenuWords in that language, such as `pt_BR`. Null for English, and for a language that has no file under menus/.
const MenuTranslation* built_in_menus(std::string_view language);

}  // namespace ssf
