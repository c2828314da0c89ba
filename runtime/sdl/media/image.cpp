#include "runtime/sdl/media/image.h"

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

void find_solid_parts(const SDL_Surface& surface, Image& image) {
    if (image.opaque) {
        image.solid.set();
        return;
    }
    const auto height = static_cast<std::size_t>(surface.h);
    const auto width = static_cast<std::size_t>(surface.w);
    // Several samples a cell, so that a thin shape is not missed.
    constexpr std::size_t kSamples = Image::kGrid * 4;
    for (std::size_t y = 0; y < kSamples; ++y) {
        const auto row = row_of(surface, static_cast<int>(y * height / kSamples));
        for (std::size_t x = 0; x < kSamples; ++x) {
            if (row[x * width / kSamples] >> 24U > 32) image.solid.set(y / 4 * Image::kGrid + x / 4);
        }
    }
}

Rect ink_of(const SDL_Surface& surface) {
    int left = surface.w, right = 0, top = surface.h, bottom = 0;
    const auto shows = [](Uint32 pixel) { return (pixel & kAlphaBits) != 0; };
    for (int y = 0; y < surface.h; ++y) {
        const auto row = row_of(surface, y);
        const auto first = static_cast<int>(std::find_if(row.begin(), row.end(), shows) - row.begin());
        if (first == surface.w) continue;
        left = std::min(left, first);
        right = std::max(right, static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), shows)));
        top = std::min(top, y);
        bottom = y + 1;
    }
    const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
    return {share(left, surface.w), share(top, surface.h), share(right - left, surface.w),
            share(bottom - top, surface.h)};
}

}  // namespace

Image::Image(Surface pixels, Fleeting /*tag*/)
    : size{static_cast<float>(pixels->w), static_cast<float>(pixels->h)}, opaque(true), fleeting(true) {
    levels.push_back(std::move(pixels));
    solid.set();
}

Image::Image(Surface pixels, int longest_side)
    : size{static_cast<float>(pixels->w), static_cast<float>(pixels->h)}, opaque(pixels->format->Amask == 0) {
    levels.push_back(std::max(pixels->w, pixels->h) > longest_side ? fitted(*pixels, longest_side) : std::move(pixels));
    while (levels.back()->w > 1 && levels.back()->h > 1) {
        const SDL_Surface& last = *levels.back();
        levels.push_back(resized(last, last.w / 2, last.h / 2));
    }
    for (const Surface& level : levels) {
        bytes += static_cast<std::size_t>(level->pitch) * static_cast<std::size_t>(level->h);
    }
    find_solid_parts(*levels.front(), *this);
    if (!opaque) ink = ink_of(*levels.front());
}

const SDL_Surface& Image::level_for(Point least) const {
    const auto found = std::find_if(levels.rbegin(), levels.rend() - 1, [&](const Surface& level) {
        return static_cast<float>(level->w) >= least.x && static_cast<float>(level->h) >= least.y;
    });
    return **found;
}

bool Image::is_solid_at(Point point) const {
    if (!Rect{0, 0, 1, 1}.contains(point)) return false;
    return solid[static_cast<std::size_t>(point.y * kGrid) * kGrid + static_cast<std::size_t>(point.x * kGrid)];
}

Rect Image::solid_bounds() const {
    std::size_t left = kGrid, top = kGrid, right = 0, bottom = 0;
    for (std::size_t cell = 0; cell < solid.size(); ++cell) {
        if (!solid[cell]) continue;
        left = std::min(left, cell % kGrid);
        right = std::max(right, cell % kGrid + 1);
        top = std::min(top, cell / kGrid);
        bottom = cell / kGrid + 1;
    }
    if (right == 0) return {0, 0, 1, 1};
    const auto share = [](std::size_t cells) { return static_cast<float>(cells) / kGrid; };
    return {share(left), share(top), share(right - left), share(bottom - top)};
}

}  // namespace ssf::sdl
