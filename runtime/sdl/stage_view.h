#pragma once

#include <ssf/stage.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/media/images.h"
#include "runtime/sdl/media/textures.h"

namespace ssf::sdl {

// Draws a Picture into a texture, again only when it changes.
class StageView {
public:
    // Where a sprite can be clicked, in fractions of the screen.
    struct Outline {
        Rect bounds;
        std::function<bool(Point)> covers;
        std::size_t depth = 0;  // Greater in front.
    };

    StageView(SDL_Renderer* renderer, Images& images, Textures& textures)
        : renderer_(renderer), images_(images), textures_(textures) {}

    // Until all its images are decoded, this returns false and the picture before stays.
    bool show(const Picture& picture);
    void render(Point resolution, SDL_Point pixels);
    // The renderer lost what was drawn into textures.
    void invalidate() { size_ = {}; }

    SDL_Texture* texture() const { return target_.get(); }
    // Out of focus, to go behind menus.
    SDL_Texture* blurred();
    Surface thumbnail(int width) const;
    std::optional<Outline> outline(std::string_view sprite) const;

private:
    struct Layer {
        Sprite sprite;
        std::string old_name;
        std::shared_ptr<Image> image, old_image;  // Null for a colour.
        double blend = 1;

        bool operator==(const Layer&) const = default;
    };
    using Layers = std::vector<Layer>;
    struct Shot {
        Layers layers, old_layers;
        double blend = 1;
        std::shared_ptr<Image> mask;

        bool operator==(const Shot&) const = default;
    };
    // What a transition keeps from frame to frame.
    struct Leaving {
        Texture texture;
        Surface pixels, mask;
    };

    Rect place(const Sprite& sprite, const Image* image, Point screen) const;
    SDL_Texture* texture_for(const Sprite& sprite, const std::shared_ptr<Image>& image) const;
    std::vector<SDL_Texture*> textures_in_use() const;
    Texture make_target() const;
    Surface read_pixels(SDL_Texture* from) const;
    void paint(const Layers& layers, SDL_Texture* into);
    void paint(const Sprite& sprite, const std::string& name, const std::shared_ptr<Image>& image, double share);
    void prepare_transition();
    void apply_mask();

    SDL_Renderer* renderer_;
    Images& images_;
    Textures& textures_;
    Shot shot_;
    Point resolution_;
    SDL_Point size_{};
    bool stale_ = true;
    std::vector<SDL_Texture*> painted_from_;
    Texture target_, blurred_;
    Leaving leaving_;
};

}  // namespace ssf::sdl
