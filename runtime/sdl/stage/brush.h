#pragma once

#include <map>
#include <tuple>

#include "runtime/sdl/media/textures.h"
#include "runtime/sdl/stage/map_painter.h"
#include "runtime/sdl/stage/placement.h"

namespace ssf::sdl {

Uint8 alpha_byte(double alpha);

// Draws one cel, or a sprite's particles, on the renderer's target.
class Brush {
public:
    // How a cel meets what is behind it.
    struct Touch {
        double alpha = 1;
        bool adds = false;
    };

    Brush(SDL_Renderer* renderer, Textures& textures) : renderer_(renderer), textures_(textures), maps_(renderer) {}

    void fit(Point screen, Point resolution);
    void forget() { maps_ = MapPainter(renderer_); }
    Placement placed(const Sprite& sprite, const Cel& first, const Cel& cel) const {
        return place(sprite, first, cel, screen_, resolution_);
    }
    // Asking keeps them, and finds when a smoother one is ready.
    void list_textures(const Figure& figure, std::vector<SDL_Texture*>& into);

    void draw(const Sprite& sprite, const Cel& first, const Cel& cel, Touch touch);
    void scatter(const Figure& figure, Touch touch);

private:
    Textures::Filtered texture_for(const Sprite& sprite, const Cel& cel, const Placement& placed);
    void draw_picture(const Sprite& sprite, const Cel& cel, const Placement& placed, double angle, Touch touch);
    void draw_color(const Sprite& sprite, const Cel& cel, const Placement& placed, double angle, Touch touch);
    void draw_map(const Sprite& sprite, const MapShot& map, const Placement& placed, double angle, Touch touch);
    // `rank` is 0 for the farthest, which are the smallest.
    Point grain_size(const Sprite& sprite, const Cel& cel, std::size_t rank) const;
    SDL_Texture* grain(const Sprite& sprite, const Cel& cel, std::size_t rank);

    SDL_Renderer* renderer_;
    Textures& textures_;
    MapPainter maps_;
    Point screen_, resolution_;
    std::map<std::tuple<int, int, int>, Texture> grains_;  // By their width, and their tails' across and down.
};

}  // namespace ssf::sdl
