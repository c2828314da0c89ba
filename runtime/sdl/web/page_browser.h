#pragma once

#include <ssf/storage.h>

#include "runtime/sdl/platform.h"

namespace ssf::sdl {

// Each of its functions is a call to the page: see web/player/player.ts.
class Browser : public Platform {
public:
    Browser();

    AssetFiles::Fetch asset_fetch() const override;
    std::unique_ptr<Font> last_font(const FontWish& wish) const override;
    std::string language_name(const std::string& code) const override;
    bool is_touched() const override;
    void set_full_screen(Display& display, bool on) const override;
    void export_saves() const override;
    void pick_saves() const override;
};

std::unique_ptr<Browser> page_browser();
// A folder that the page keeps in the browser's store.
std::shared_ptr<Storage> page_storage();

}  // namespace ssf::sdl
