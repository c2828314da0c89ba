#pragma once

// A renderer shrinks a texture by sampling it, which breaks up thin lines, and SDL has no mipmaps. So a picture that
// is drawn smaller than it is gets a copy of just that size, made on the loader's thread. That copy is drawn pixel for
// pixel, which is also what the software renderer does fastest. Until it is ready, and for as long as the size
// changes from frame to frame, the nearest of the picture's levels stands in.

#include <map>
#include <memory>
#include <tuple>

#include "runtime/sdl/media/filter.h"
#include "runtime/sdl/media/image.h"
#include "runtime/sdl/media/loader.h"

namespace ssf::sdl {

class Textures {
public:
    Textures(SDL_Renderer* renderer, Loader& loader) : renderer_(renderer), loader_(loader) {}

    // The best there is yet for drawing the image that many pixels large. Good until the second sweep() after.
    SDL_Texture* get(const std::shared_ptr<Image>& image, Point size) { return get(image, size, {}).texture; }
    struct Filtered {
        SDL_Texture* texture = nullptr;
        Point margin{};  // What a blur adds on each side, in fractions of the picture.
    };
    Filtered get(const std::shared_ptr<Image>& image, Point size, const Filter& filter);
    // Ends a frame, and frees what was not asked for in it. Returns whether it takes another frame to tell if a size
    // has come to rest.
    bool sweep();

private:
    struct Entry {
        std::shared_ptr<Image> image;  // Keeps another image from taking its address.
        Texture texture;
        bool used = true;
        bool fresh = true;  // First asked for in this frame.
        bool ordered = false;
        Point margin{};
    };
    using Key = std::tuple<const Image*, float, float, Filter>;

    const std::shared_ptr<Entry>& entry_for(const std::shared_ptr<Image>& image, Point size, const Filter& filter);
    Filtered whole(const std::shared_ptr<Image>& image, const SDL_Surface& level, const Filter& filter);
    bool was_on_screen(const Image* image) const;
    void order(const std::shared_ptr<Entry>& entry, Point size, const Filter& filter);

    SDL_Renderer* renderer_;
    Loader& loader_;
    std::map<Key, std::shared_ptr<Entry>> entries_;
};

}  // namespace ssf::sdl
