#pragma once

// Draws figures so that what belongs together fades as one.
//
// The usual way needs a clear texture with premultiplied colour, which SDL's software renderer cannot blend. So what
// is behind is copied aside, the group is drawn whole, and the copy is laid over it again: the result is the same.

#include <deque>
#include <span>

#include "runtime/sdl/stage/brush.h"

namespace ssf::sdl {

Texture make_target(SDL_Renderer* renderer, SDL_Point size);
// Null `from` and `to` are all of it.
void lay_over(SDL_Renderer* renderer, SDL_Texture* texture, double alpha, const SDL_Rect* from = nullptr,
              const SDL_Rect* to = nullptr);

class Compositor {
public:
    Compositor(SDL_Renderer* renderer, Textures& textures) : renderer_(renderer), brush_(renderer, textures) {}

    void fit(SDL_Point pixels, Point resolution);
    // After the renderer has lost its textures.
    void forget() {
        copies_.clear();
        brush_.forget();
    }
    Brush& brush() { return brush_; }
    // It leaves `into` as the renderer's target.
    void paint(const std::vector<Figure>& figures, SDL_Texture* into);

private:
    using Touch = Brush::Touch;

    void paint(std::span<const Figure> figures, std::size_t depth, Touch done);
    void paint(const Figure& figure, Touch touch);
    void paint(const Figure& figure, const std::vector<Cel>& cels, Touch touch);
    template <class Draw>
    void together(std::span<const Figure> figures, Touch touch, const Draw& draw);
    SDL_Rect area_of(std::span<const Figure> figures) const;
    // Good until `copies_in_use_` is counted down again.
    SDL_Texture* copy_aside(const SDL_Rect& area);

    SDL_Renderer* renderer_;
    Brush brush_;
    SDL_Point pixels_{};
    float zoom_ = 1;
    SDL_Texture* target_ = nullptr;
    std::deque<Texture> copies_;
    std::size_t copies_in_use_ = 0;
};

}  // namespace ssf::sdl
