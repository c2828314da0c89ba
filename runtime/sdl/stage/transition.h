#pragma once

#include "runtime/sdl/stage/compositor.h"

namespace ssf::sdl {

Surface read_pixels(SDL_Renderer* renderer, SDL_Texture* from, SDL_Point size);

// Lays the picture that is being left over the new one. It keeps what it can from frame to frame.
class Transition {
public:
    Transition(SDL_Renderer* renderer, const Shot& shot, SDL_Point size);

    bool is_for(const Shot& shot) const { return shot.mask == mask_ && shot.transition == name_; }
    // Paints the shot's old figures, unless they are as they were.
    void prepare(const Shot& shot, Compositor& compositor);
    // `target` has the new picture, and is the renderer's target.
    void apply(double blend, SDL_Texture* target);

private:
    void uncover(double blend);
    void slide(double blend, SDL_Texture* target);
    void pixellate(double blend, SDL_Texture* target);

    SDL_Renderer* renderer_;
    SDL_Point size_;
    std::shared_ptr<Image> mask_;
    std::string name_;
    std::optional<std::vector<Figure>> painted_;
    Texture old_, scratch_;
    // With a mask: when each pixel changes, in green; the share of that range which is changing at any moment; and
    // the old picture, to be given its alpha.
    Surface order_, pixels_;
    double softness_ = 0;
};

}  // namespace ssf::sdl
