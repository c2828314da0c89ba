#pragma once

// Draws a map's pieces.
//
// Each is made once at just the size at which it is seen, with its flips and tint, and then copied pixel for pixel.
// That is what the software renderer does fastest, and no renderer can blur it or take in a neighbour's edge.

#include <array>
#include <map>
#include <optional>

#include "runtime/sdl/stage/shot.h"

namespace ssf::sdl {

class MapPainter {
public:
    explicit MapPainter(SDL_Renderer* renderer) : renderer_(renderer) {}

    // Both are good until the next call, and leave the renderer's target as it was.
    SDL_Texture* texture(const MapShot& map, SDL_Point size);
    const std::shared_ptr<Image>& image(const MapShot& map, SDL_Point size);

private:
    // A piece, or a square of a large one.
    struct Stamp {
        std::shared_ptr<Image> image;  // Keeps another image from taking its address.
        Texture texture;               // Null if it is all clear.
        std::uint64_t used_at = 0;
    };
    using Key = std::pair<const Image*, std::array<std::int32_t, 12>>;

    void paint(const MapShot& map, const MapPiece& piece);
    SDL_Texture* stamp(const MapShot& map, const MapPiece& piece, SDL_Point whole, const SDL_Rect& part);

    SDL_Renderer* renderer_;
    SDL_Point size_{};
    Texture target_;
    std::optional<MapShot> painted_;
    std::shared_ptr<Image> read_;
    std::map<Key, Stamp> stamps_;
    std::size_t pixels_ = 0;  // Of the stamps made since the last were freed.
    std::uint64_t paintings_ = 0;
};

}  // namespace ssf::sdl
