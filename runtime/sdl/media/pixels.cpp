#include "runtime/sdl/media/pixels.h"

#include <SDL_image.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

namespace ssf::sdl {
namespace {

constexpr Uint32 kAlphaBits = 0xFF000000;

Surface stretched(SDL_Surface& source, int width, int height) {
    Surface result = make_surface(width, height, source.format->format);
    SDL_SoftStretchLinear(&source, nullptr, result.get(), nullptr);
    return result;
}

bool is_opaque(const SDL_Surface& surface) {
    Uint32 common = kAlphaBits;
    for (int y = 0; y < surface.h && common == kAlphaBits; ++y) {
        for (const Uint32 pixel : row_of(surface, y)) common &= pixel;
    }
    return common == kAlphaBits;
}

// Scaling mixes clear pixels into an edge, which would darken it: they take their neighbours' colour.
void bleed_edges(const SDL_Surface& surface) {
    for (int y = 0; y < surface.h; ++y) {
        const auto above = row_of(surface, std::max(y - 1, 0));
        const auto row = row_of(surface, y);
        const auto below = row_of(surface, std::min(y + 1, surface.h - 1));
        for (std::size_t x = 0; x < row.size(); ++x) {
            if ((row[x] & kAlphaBits) != 0) continue;
            const Uint32 across = std::max(row[x == 0 ? x : x - 1], row[std::min(x + 1, row.size() - 1)]);
            row[x] = std::max(across, std::max(above[x], below[x])) & ~kAlphaBits;
        }
    }
}

Uint32 average(Uint32 a, Uint32 b) { return (a & b) + (((a ^ b) & 0xFEFEFEFEU) >> 1U); }

}  // namespace

Surface make_surface(int width, int height, Uint32 format) {
    Surface surface(SDL_CreateRGBSurfaceWithFormat(0, std::max(width, 1), std::max(height, 1), 32, format));
    if (!surface) throw std::bad_alloc();
    return surface;
}

Surface resized(SDL_Surface& source, int width, int height) {
    if (source.w <= 2 * width && source.h <= 2 * height) return stretched(source, width, height);
    return resized(*stretched(source, std::max(source.w / 2, width), std::max(source.h / 2, height)), width, height);
}

Surface decode_picture(std::string_view bytes) {
    const Surface raw(IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1));
    if (!raw) return {};
    const bool has_alpha =
        raw->format->Amask != 0 || raw->format->palette != nullptr || SDL_HasColorKey(raw.get()) == SDL_TRUE;
    Surface full(SDL_ConvertSurfaceFormat(raw.get(), has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888, 0));
    if (!full || !has_alpha) return full;
    if (is_opaque(*full)) return Surface(SDL_ConvertSurfaceFormat(full.get(), SDL_PIXELFORMAT_RGB888, 0));
    bleed_edges(*full);
    return full;
}

std::string encode_jpeg(SDL_Surface& surface) {
    // Room for the header, and for noise that does not compress.
    std::string bytes(static_cast<std::size_t>(surface.pitch) * static_cast<std::size_t>(surface.h) + 4096, '\0');
    const Stream stream(SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size())));
    if (IMG_SaveJPG_RW(&surface, stream.get(), 0, 88) != 0) return {};
    return bytes.substr(0, static_cast<std::size_t>(SDL_RWtell(stream.get())));
}

void blur(SDL_Surface& surface) {
    const auto smooth = [](Uint32 a, Uint32 b, Uint32 c) { return average(average(a, c), b); };
    for (int pass = 0; pass < 4; ++pass) {
        std::vector<Uint32> above(row_of(surface, 0).begin(), row_of(surface, 0).end());
        for (int y = 0; y < surface.h; ++y) {
            const auto row = row_of(surface, y);
            const auto below = row_of(surface, std::min(y + 1, surface.h - 1));
            for (std::size_t x = 0; x < row.size(); ++x) {
                above[x] = std::exchange(row[x], smooth(above[x], row[x], below[x]));
            }
            Uint32 left = row[0];
            for (std::size_t x = 0; x < row.size(); ++x) {
                left = std::exchange(row[x], smooth(left, row[x], row[std::min(x + 1, row.size() - 1)]));
            }
        }
    }
}

Texture make_texture(SDL_Renderer* renderer, SDL_Surface& surface) {
    Texture texture(
        SDL_CreateTexture(renderer, surface.format->format, SDL_TEXTUREACCESS_STATIC, surface.w, surface.h));
    if (!texture) return texture;
    SDL_UpdateTexture(texture.get(), nullptr, surface.pixels, surface.pitch);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    if (surface.format->Amask != 0) SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

}  // namespace ssf::sdl
