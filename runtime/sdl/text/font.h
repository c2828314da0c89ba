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

// A design at one size.
class Font {
public:
    struct Drawing {
        Surface pixels;      // Null if there is nothing to draw.
        SDL_Point origin{};  // The left end of the text's baseline.
    };

    // `made_up` is the TTF_STYLE flags that the face lacks. Null if FreeType refuses the face.
    static std::unique_ptr<Font> open(std::shared_ptr<const Face> face, int pixels, int made_up);
    virtual ~Font() = default;

    // Null for a browser's, which draws any character, and some in colour.
    virtual const Face* face() const { return nullptr; }
    bool has(char32_t character) const { return face() == nullptr || face()->has(character); }
    bool colored() const { return face() == nullptr || face()->colored; }
    virtual int width(const Shaped& shaped) const = 0;
    // A glyph with colours of its own keeps them.
    virtual Drawing draw(const Shaped& shaped, Color color) const = 0;
};

}  // namespace ssf::sdl
