#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "runtime/sdl/text/fonts.h"

namespace ssf::sdl {

class Display;

// All that differs between a window on a desktop and one in a browser. As it stands it is a desktop; a browser is in
// web/page_browser.h.
class Platform {
public:
    virtual ~Platform() = default;

    bool is_browser = false;  // For screens to read. The window goes by the rest.
    bool can_quit = true;
    bool has_window_frame = true;  // And so an icon, and a least size.
    bool waits_for_vsync = true;
    bool finger_is_mouse = true;
    // How long settings and read marks, and how long play, may go unsaved.
    std::int64_t store_after_ms = 3000, autosave_after_ms = 60'000;

    // Empty if every asset is at hand.
    virtual AssetFiles::Fetch asset_fetch() const { return nullptr; }
    // For a character that no other font has. It may be null.
    virtual std::unique_ptr<Font> last_font(const FontWish& /*wish*/) const { return nullptr; }
    // In that language itself.
    virtual std::string language_name(const std::string& code) const;
    // Whether a finger is the usual pointer.
    virtual bool is_touched() const { return false; }
    virtual void set_full_screen(Display& display, bool on) const;
    // These hand the player a file of saves, and ask for one. A desktop's saves are files already.
    virtual void export_saves() const {}
    virtual void pick_saves() const {}
};

const Platform& desktop_platform();

}  // namespace ssf::sdl
