#include "runtime/sdl/media/pixels.h"

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

namespace ssf::sdl {
namespace {

Surface stretched(const SDL_Surface& source, int width, int height) {
    Surface result = make_surface(width, height, source.format->format);
    // SDL only reads the source.
    SDL_SoftStretchLinear(const_cast<SDL_Surface*>(&source), nullptr, result.get(), nullptr);
    return result;
}

// The source pixels that one pixel of the result covers along an axis, and the share of each.
struct Footprint {
    int first = 0;
    std::vector<float> shares;
};

std::vector<Footprint> footprints(int from, int to) {
    std::vector<Footprint> all(static_cast<std::size_t>(to));
    // In units that measure both kinds of pixel exactly: the source's are `to` long, and the result's `from`.
    std::int64_t begin = 0;
    for (Footprint& footprint : all) {
        const std::int64_t end = begin + from;
        footprint.first = static_cast<int>(begin / to);
        for (std::int64_t edge = begin / to * to; edge < end; edge += to) {
            const std::int64_t overlap = std::min(edge + to, end) - std::max(edge, begin);
            footprint.shares.push_back(static_cast<float>(overlap) / static_cast<float>(from));
        }
        begin = end;
    }
    return all;
}

// A sum of pixels, in which each colour counts as much as its alpha.
struct Light {
    float b = 0, g = 0, r = 0, a = 0;
};

void add_row(const Uint32* row, Uint32 forced_alpha, float share, std::vector<Light>& sums) {
    Light* sum = sums.data();
    for (std::size_t x = 0, width = sums.size(); x < width; ++x) {
        const Uint32 pixel = row[x] | forced_alpha;
        const float weight = share * static_cast<float>(static_cast<int>(pixel >> 24U));
        sum[x].b += weight * static_cast<float>(static_cast<int>(pixel & 0xFFU));
        sum[x].g += weight * static_cast<float>(static_cast<int>(pixel >> 8U & 0xFFU));
        sum[x].r += weight * static_cast<float>(static_cast<int>(pixel >> 16U & 0xFFU));
        sum[x].a += weight;
    }
}

Uint32 mean_of(const Light* sums, const Footprint& footprint) {
    Light total;
    sums += footprint.first;
    for (const float share : footprint.shares) {
        total = {total.b + share * sums->b, total.g + share * sums->g, total.r + share * sums->r,
                 total.a + share * sums->a};
        ++sums;
    }
    if (total.a <= 0) return 0;
    const float unit = 1 / total.a;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): nothing here is negative, and lround is a call.
    const auto byte = [](float value) { return static_cast<Uint32>(static_cast<int>(value + 0.5F)); };
    return byte(total.a) << 24U | byte(total.r * unit) << 16U | byte(total.g * unit) << 8U | byte(total.b * unit);
}

Surface averaged(const SDL_Surface& source, int width, int height) {
    const bool opaque = source.format->Amask == 0;
    // At exactly a half, SDL's far quicker stretch takes the same mean.
    if (opaque && source.w == 2 * width && source.h == 2 * height) return stretched(source, width, height);
    Surface result = make_surface(width, height, source.format->format);
    const std::vector<Footprint> columns = footprints(source.w, width);
    std::vector<Light> sums;
    int y = 0;
    for (const Footprint& rows : footprints(source.h, height)) {
        sums.assign(static_cast<std::size_t>(source.w), {});
        int from = rows.first;
        for (const float share : rows.shares)
            add_row(row_of(source, from++).data(), opaque ? kAlphaBits : 0, share, sums);
        Uint32* pixel = row_of(*result, y++).data();
        for (const Footprint& column : columns) *pixel++ = mean_of(sums.data(), column);
    }
    if (!opaque) bleed_edges(*result);
    return result;
}

Uint32 average(Uint32 a, Uint32 b) { return (a & b) + (((a ^ b) & 0xFEFEFEFEU) >> 1U); }

}  // namespace

Surface make_surface(int width, int height, Uint32 format) {
    Surface surface(SDL_CreateRGBSurfaceWithFormat(0, std::max(width, 1), std::max(height, 1), 32, format));
    if (!surface) throw std::bad_alloc();
    return surface;
}

Surface resized(const SDL_Surface& source, int width, int height) {
    width = std::max(width, 1);
    height = std::max(height, 1);
    if (width >= source.w && height >= source.h) return stretched(source, width, height);
    Surface smaller = averaged(source, std::min(width, source.w), std::min(height, source.h));
    return smaller->w == width && smaller->h == height ? std::move(smaller) : stretched(*smaller, width, height);
}

Surface fitted(const SDL_Surface& source, int longest_side) {
    const auto scaled = [&](std::int64_t length) {
        return static_cast<int>(length * longest_side / std::max(source.w, source.h));
    };
    return resized(source, scaled(source.w), scaled(source.h));
}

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

Texture make_texture(SDL_Renderer* renderer, const SDL_Surface& surface) {
    Texture texture(
        SDL_CreateTexture(renderer, surface.format->format, SDL_TEXTUREACCESS_STATIC, surface.w, surface.h));
    if (!texture) return texture;
    SDL_UpdateTexture(texture.get(), nullptr, surface.pixels, surface.pitch);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    if (surface.format->Amask != 0) SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

}  // namespace ssf::sdl
