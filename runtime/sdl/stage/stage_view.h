#pragma once

#include <functional>
#include <string_view>

#include "runtime/sdl/stage/transition.h"

namespace ssf::sdl {

// Draws a Shot into a texture, again only when it changes.
class StageView {
public:
    // Where a sprite can be clicked, in fractions of the screen.
    struct Outline {
        Rect bounds;
        std::function<bool(Point)> covers;
        std::size_t depth = 0;  // Greater in front.
    };

    StageView(SDL_Renderer* renderer, Textures& textures) : renderer_(renderer), compositor_(renderer, textures) {}

    void show(Shot shot);
    void render(Point resolution, SDL_Point pixels);
    // The renderer lost what was drawn into textures.
    void invalidate() { size_ = {}; }

    SDL_Texture* texture() const { return target_.get(); }
    // Out of focus, to go behind menus.
    SDL_Texture* blurred();
    Surface thumbnail(int width) const;
    std::optional<Outline> outline(std::string_view sprite) const;
    // Between fractions of the screen and the pixels of the map that is up. Nothing if there is none, or none there.
    std::optional<Point> to_map(Point where) const;
    std::optional<Point> from_map(Point pixel) const;

private:
    const Figure* map_figure() const;

    SDL_Renderer* renderer_;
    Compositor compositor_;
    Shot shot_;
    Point resolution_;
    SDL_Point size_{};
    bool stale_ = true;
    std::vector<SDL_Texture*> painted_from_;
    Texture target_, blurred_;
    std::optional<Transition> transition_;
};

}  // namespace ssf::sdl
