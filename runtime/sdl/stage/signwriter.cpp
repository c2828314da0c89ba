#include "runtime/sdl/stage/signwriter.h"

#include <cmath>

#include "runtime/sdl/media/pixels.h"
#include "runtime/sdl/ui/scribe.h"

namespace ssf::sdl {

std::shared_ptr<Image> Signwriter::get(const Picture::Layer& layer, Point resolution) {
    const Writing& writing = layer.sprite.writing;
    Lettering lettering;
    lettering.font = writing.font.empty() ? "text" : writing.font;
    lettering.size = static_cast<float>(writing.size) * canvas_.stage_zoom();
    lettering.align = Lettering::Align::center;
    const TextStyle style = text_style(lettering, theme_, false);
    // Even unwrapped, it stops somewhere that a texture can hold.
    const float width = canvas_.stage().w * (writing.wrap > 0 ? static_cast<float>(writing.wrap) : 2);
    const Key key{layer.words.marked, layer.sprite.image, style.family, style.size, width, type_.scale()};
    used_.insert(unused_.extract(key));
    std::shared_ptr<Image>& image = used_[key];
    if (image) return image;
    image = std::make_shared<Image>(
        draw(layer.words.spans(), style, width, parse_color(layer.sprite.image).value_or(kWhite)));
    const float in_resolution = resolution.y / (canvas_.stage().h * type_.scale());
    image->size = {image->size.x * in_resolution, image->size.y * in_resolution};
    return image;
}

Surface Signwriter::draw(const Spans& words, const TextStyle& style, float width, Color color) {
    constexpr float kLongestSide = 8192;
    // Lines are aligned within the longest of them.
    const TextLayout layout =
        type_.compose_once(words, style, std::ceil(type_.compose_once(words, style, width).width) + 1);
    const float margin = std::ceil(style.size / 4);
    const auto pixels = [&](float units) {
        return static_cast<int>(std::min(std::ceil((units + 2 * margin) * type_.scale()), kLongestSide));
    };
    Surface surface = make_surface(pixels(layout.width), pixels(layout.height()));
    {
        const Handle<SDL_Renderer, SDL_DestroyRenderer> renderer(SDL_CreateSoftwareRenderer(surface.get()));
        SDL_SetRenderDrawBlendMode(renderer.get(), SDL_BLENDMODE_BLEND);
        Canvas canvas(renderer.get(), textures_);
        canvas.fit_sheet({surface->w, surface->h}, type_.scale());
        canvas.text(layout, canvas.bounds().inset(margin, margin), color);
        SDL_RenderFlush(renderer.get());
    }
    // Drawing on what is clear has multiplied each colour by its alpha.
    for (int y = 0; y < surface->h; ++y) {
        for (Uint32& pixel : row_of(*surface, y)) {
            const Uint32 alpha = pixel >> 24U;
            const auto level = [&](unsigned shift) {
                return std::min((pixel >> shift & 0xFFU) * 255 / alpha, 255U) << shift;
            };
            if (alpha != 0) pixel = alpha << 24U | level(16) | level(8) | level(0);
        }
    }
    bleed_edges(*surface);
    return surface;
}

}  // namespace ssf::sdl
