#include "runtime/sdl/text/font.h"

#include <cmath>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

int zoomed(int length, float zoom) { return static_cast<int>(std::lround(static_cast<float>(length) * zoom)); }

struct FaceFont : Font {
    const Face* face() const override { return face_.get(); }
    int width(const Shaped& shaped) const override;
    Drawing draw(const Shaped& shaped, Color color) const override;

    std::string prepare(const Shaped& shaped) const;
    int overshoot(const std::string& text, const SDL_Surface& drawn, SDL_Color color) const;

    std::shared_ptr<const Face> face_;
    Handle<TTF_Font, TTF_CloseFont> font_;
    float zoom_ = 1;  // From the size of a face's bitmaps to the size asked for.
    // SDL_ttf sizes text by its ink, which may overhang. With a space each side, the pen's travel shows.
    std::string pad_;
    int pads_width_ = 0;
};

}  // namespace

int Shaped::pixel_width() const { return font == nullptr || text.empty() ? 0 : font->width(*this); }

std::unique_ptr<Font> Font::open(std::shared_ptr<const Face> face, int pixels, int made_up) {
    // For bitmaps, SDL_ttf takes the size as a place in the face's list of sizes, of which the last is the largest.
    constexpr int kLastSize = 1000;
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(face->file.get(), &length);
    auto font = std::make_unique<FaceFont>();
    font->font_.reset(TTF_OpenFontIndexRW(SDL_RWFromConstMem(bytes, static_cast<int>(length)), 1,
                                          face->bitmaps ? kLastSize : pixels, static_cast<long>(face->index)));
    TTF_Font* opened = font->font_.get();
    if (opened == nullptr) return {};
    // Letters keep their designed spacing, so lines break alike at every size of window.
    if (!face->colored) TTF_SetFontHinting(opened, TTF_HINTING_LIGHT_SUBPIXEL);
    if (!face->colored && !face->emoji) TTF_SetFontStyle(opened, made_up);
    if (face->bitmaps) {
        font->zoom_ =
            static_cast<float>(pixels) * face->line_ems / static_cast<float>(std::max(TTF_FontHeight(opened), 1));
    }
    if (face->has(U' ')) font->pad_ = " ";
    font->face_ = std::move(face);
    TTF_SizeUTF8(opened, font->prepare({}).c_str(), &font->pads_width_, nullptr);
    return font;
}

// Readies the font for this text, and returns it padded.
std::string FaceFont::prepare(const Shaped& shaped) const {
    TTF_SetFontDirection(font_.get(), shaped.right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(font_.get(), shaped.script);
    return pad_ + shaped.text + pad_;
}

int FaceFont::width(const Shaped& shaped) const {
    int padded = 0;
    TTF_SizeUTF8(font_.get(), prepare(shaped).c_str(), &padded, nullptr);
    return zoomed(std::max(padded - pads_width_, 0), zoom_);
}

// SDL_ttf moves text down to make room for a glyph above the font's ascent, and does not say how far. A line that it
// strikes through the text moves too, from half-way down the font's height.
int FaceFont::overshoot(const std::string& text, const SDL_Surface& drawn, SDL_Color color) const {
    const int height = TTF_FontHeight(font_.get());
    if (drawn.h <= height) return 0;
    const int style = TTF_GetFontStyle(font_.get());
    TTF_SetFontStyle(font_.get(), style | TTF_STYLE_STRIKETHROUGH);
    const Surface struck(TTF_RenderUTF8_Blended(font_.get(), text.c_str(), color));
    TTF_SetFontStyle(font_.get(), style);
    for (int y = height / 2; struck && y < std::min(drawn.h, struck->h); ++y) {
        if (!std::ranges::equal(row_of(drawn, y), row_of(*struck, y))) return y - height / 2;
    }
    return 0;
}

Font::Drawing FaceFont::draw(const Shaped& shaped, Color color) const {
    const std::string text = prepare(shaped);
    const SDL_Color ink{color.r, color.g, color.b, 255};
    Surface pixels(TTF_RenderUTF8_Blended(font_.get(), text.c_str(), ink));
    if (!pixels) return {};
    const int baseline = TTF_FontAscent(font_.get()) + overshoot(text, *pixels, ink);
    if (face_->bitmaps) pixels = resized(*pixels, zoomed(pixels->w, zoom_), zoomed(pixels->h, zoom_));
    return {std::move(pixels), {zoomed(pads_width_ / 2, zoom_), zoomed(baseline, zoom_)}};
}

}  // namespace ssf::sdl
