// web/player/movies.ts plays it in a <video>, and copies its frames here.

#include "runtime/page/page.h"
#include "runtime/sdl/media/movie.h"
#include "runtime/sdl/media/pixels.h"
#include "runtime/sdl/sound/mixer.h"

namespace ssf::sdl {
namespace {

class PageMovie : public Movie {
public:
    PageMovie(Order order, Means means) : order_(std::move(order)), means_(std::move(means)) {}
    PageMovie(const PageMovie&) = delete;
    ~PageMovie() override {
        if (id_ != 0) page::ask("closeMovie", id_);
    }

    void pass(std::int64_t /*elapsed_ms*/, bool running) override {
        if (shown_) page::ask("runMovie", id_, running, order_.sounds ? means_.mixer.volumes().effects : 0);
    }

    std::shared_ptr<Image> frame() override {
        const std::string path = means_.files.localized(order_.path);
        if (id_ == 0 && !means_.files.fetch()(path)) return {};
        if (id_ == 0) id_ = page::ask("openMovie", path, order_.loops, order_.at_end).get<int>();
        const page::Json state = page::ask("movieState", id_);
        position_ms_ = state.at("ms").get<std::int64_t>();
        ended_ = state.at("ended").get<bool>();
        if (state.at("failed").get<bool>()) {
            means_.report(order_.path + " is missing or damaged, or this browser cannot play it");
            if (!shown_)
                shown_ = std::make_shared<Image>(make_surface(16, 9, SDL_PIXELFORMAT_RGB888), Image::Fleeting{});
        } else if (state.at("isNew").get<bool>()) {
            take_frame(state.at("width").get<int>(), state.at("height").get<int>());
        }
        return shown_;
    }

    std::int64_t position_ms() const override { return position_ms_; }
    Delay idle_ms() const override { return ended_ ? Delay() : 0; }

private:
    void take_frame(int width, int height) {
        // A canvas has red first.
        Surface pixels = make_surface(width, height, SDL_PIXELFORMAT_RGB888);
        page::ask("copyFrame", id_, reinterpret_cast<std::uintptr_t>(pixels->pixels));
        for (int y = 0; y < pixels->h; ++y) {
            for (Uint32& pixel : row_of(*pixels, y))
                pixel = (pixel & 0xFFU) << 16U | (pixel & 0xFF00U) | (pixel >> 16U & 0xFFU);
        }
        shown_ = std::make_shared<Image>(std::move(pixels), Image::Fleeting{});
    }

    Order order_;
    Means means_;
    int id_ = 0;
    std::shared_ptr<Image> shown_;
    std::int64_t position_ms_ = 0;
    bool ended_ = false;
};

}  // namespace

std::unique_ptr<Movie> Movie::open(const Order& order, const Means& means) {
    return std::make_unique<PageMovie>(order, means);
}

}  // namespace ssf::sdl
