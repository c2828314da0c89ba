#pragma once

#include <memory>
#include <string>

#include "runtime/sdl/text/fonts.h"

namespace ssf::sdl {

// What a window asks of the browser that it is in. A desktop has none.
class Browser {
public:
    virtual ~Browser() = default;

    // Whether the asset has arrived. If not, it is sent for.
    virtual bool fetch(const std::string& path) = 0;
    virtual std::unique_ptr<Font> font(const FontWish& wish) = 0;
    // In that language itself.
    virtual std::string language_name(const std::string& code) = 0;
    // Whether a finger is the usual pointer.
    virtual bool is_touched() = 0;
    virtual void set_full_screen(bool on) = 0;
    virtual void export_saves() = 0;
    // Asks the player for a file to import.
    virtual void pick_saves() = 0;
};

}  // namespace ssf::sdl
