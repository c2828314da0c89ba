#pragma once

#include <SDL_ttf.h>

#include <memory>
#include <string>

#include "runtime/fonts/face.h"
#include "runtime/sdl/geometry.h"

namespace ssf::sdl {

class Font;

// What SDL_ttf can shape in one go: one font, script and direction.
struct Shaped {
    const Font* font = nullptr;  // Null where the system has no font at all.
    const char* script = "Latn";
    bool right_to_left = false;
    std::string text;

    int pixel_width() const;
};

// A face at one size.
class Font {
public:
    struct Drawing {
        Surface pixels;      // Null if there is nothing to draw.
        SDL_Point origin{};  // The left end of the text's baseline.
    };

    // `made_up` is the TTF_STYLE flags that the face lacks. Null if FreeType refuses the face.
    static std::unique_ptr<Font> open(std::shared_ptr<const Face> face, int pixels, int made_up);

    const Face& face() const { return *face_; }
    int width(const Shaped& shaped) const;
    // A glyph with colours of its own keeps them.
    Drawing draw(const Shaped& shaped, Color color) const;

private:
    std::string prepare(const Shaped& shaped) const;
    int overshoot(const std::string& text, const SDL_Surface& drawn, SDL_Color color) const;

    std::shared_ptr<const Face> face_;
    Handle<TTF_Font, TTF_CloseFont> font_;
    float zoom_ = 1;  // From the size of a face's bitmaps to the size asked for.
    std::string
        pad_;  // SDL_ttf sizes text by its ink, which may overhang. With a space each side, the pen's travel shows.
    int pads_width_ = 0;
};

}  // namespace ssf::sdl
