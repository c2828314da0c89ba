#include "runtime/sdl/web/page_browser.h"

#include <ssf/speech.h>

#include "runtime/page/page.h"
#include "runtime/sdl/media/pixels.h"

namespace ssf {
namespace sdl {
namespace {

class PageFont : public Font {
public:
    explicit PageFont(FontWish wish) : wish_(std::move(wish)) {}

    int width(const Shaped& shaped) const override { return page::ask("measureText", described(shaped)).get<int>(); }

    Drawing draw(const Shaped& shaped, Color color) const override {
        // Room for ink that overhangs.
        const SDL_Point origin{wish_.pixels / 2, 3 * wish_.pixels / 2};
        const int across = width(shaped) + 2 * origin.x, down = 9 * wish_.pixels / 4;
        const Surface drawn(SDL_CreateRGBSurfaceWithFormat(0, across, down, 32, SDL_PIXELFORMAT_RGBA32));
        if (!drawn) return {};
        page::ask("drawText", described(shaped), std::array{color.r, color.g, color.b},
                  std::array{origin.x, origin.y, across, down}, reinterpret_cast<std::uintptr_t>(drawn->pixels));
        return {Surface(SDL_ConvertSurfaceFormat(drawn.get(), SDL_PIXELFORMAT_ARGB8888, 0)), origin};
    }

private:
    page::Json described(const Shaped& shaped) const {
        return {{"text", shaped.text},    {"rightToLeft", shaped.right_to_left},
                {"pixels", wish_.pixels}, {"bold", wish_.bold},
                {"italic", wish_.italic}, {"family", is_generic_family(wish_.family) ? wish_.family : "sans-serif"}};
    }

    FontWish wish_;
};

class PageStorage : public Storage {
public:
    std::optional<std::string> read(const std::string& name) const override { return folder_->read(name); }
    void write(const std::string& name, std::string_view bytes) override {
        folder_->write(name, bytes);
        page::ask("keep", name);
    }
    void remove(const std::string& name) override {
        folder_->remove(name);
        page::ask("keep", name);
    }
    std::vector<std::string> list() const override { return folder_->list(); }

private:
    std::shared_ptr<Storage> folder_ = folder_storage("/saves");
};

struct PageSpeech : Speech {
    void say(const std::string& words, const std::string& language) override { page::ask("say", words, language); }
    void hush() override { page::ask("hush"); }
    bool busy() const override { return page::ask("isSpeaking").get<bool>(); }
};

}  // namespace

Browser::Browser() {
    is_browser = true;
    can_quit = has_window_frame = waits_for_vsync = finger_is_mouse = false;
    // A page can be closed with no warning.
    store_after_ms = autosave_after_ms = 1000;
}

AssetFiles::Fetch Browser::asset_fetch() const {
    return [](const std::string& path) { return page::ask("fetch", path).get<bool>(); };
}

std::unique_ptr<Font> Browser::last_font(const FontWish& wish) const { return std::make_unique<PageFont>(wish); }

// ICU's names would double the download.
std::string Browser::language_name(const std::string& code) const {
    return page::ask("languageName", code).get<std::string>();
}

bool Browser::is_touched() const { return page::ask("isTouched").get<bool>(); }
void Browser::set_full_screen(Display& /*display*/, bool on) const { page::ask("setFullScreen", on); }
void Browser::export_saves() const { page::ask("exportSaves"); }
void Browser::pick_saves() const { page::ask("pickSaves"); }

std::unique_ptr<Browser> page_browser() { return std::make_unique<Browser>(); }

std::shared_ptr<Storage> page_storage() { return std::make_shared<PageStorage>(); }

}  // namespace sdl

std::shared_ptr<Speech> system_speech() {
    return page::ask("hasSpeech").get<bool>() ? std::make_shared<sdl::PageSpeech>() : nullptr;
}

}  // namespace ssf
