#include "runtime/sdl/media/filter.h"

#include <array>
#include <cmath>
#include <vector>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// As CSS's saturate() and brightness(), in 256ths.
class Recoloring {
public:
    explicit Recoloring(const Filter& filter)
        : own_(static_cast<int>(std::lround(256 * filter.gain * filter.saturation))),
          grey_(static_cast<int>(std::lround(256 * filter.gain)) - own_) {}

    Uint32 operator()(Uint32 pixel) const {
        const auto r = static_cast<int>(pixel >> 16U & 0xFFU), g = static_cast<int>(pixel >> 8U & 0xFFU),
                   b = static_cast<int>(pixel & 0xFFU);
        const int base = (54 * r + 183 * g + 19 * b) / 256 * grey_;
        const auto level = [&](int own) { return static_cast<Uint32>(std::clamp(base + own * own_, 0, 0xFFFF)) >> 8U; };
        return (pixel & kAlphaBits) | level(r) << 16U | level(g) << 8U | level(b);
    }

private:
    int own_, grey_;
};

// Blue, green and red, each times alpha; then alpha.
using Channels = std::array<float, 4>;

// Lets each of `count` values, `step` apart, take in some of the one before; for `lines` that lie side by side.
void smear(Channels* first, std::ptrdiff_t step, int count, int lines, float carried) {
    for (Channels* at = first + step; --count > 0; at += step) {
        for (int line = 0; line < lines; ++line) {
            const Channels before = at[line - step];
            for (std::size_t one = 0; one < before.size(); ++one)
                at[line][one] += (before[one] - at[line][one]) * carried;
        }
    }
}

// Four smears each way come close to a Gaussian, at a cost that does not grow with its width.
Surface blurred(const SDL_Surface& source, float deviation) {
    const bool opaque = source.format->Amask == 0;
    const int margin = opaque ? 0 : static_cast<int>(std::ceil(3 * deviation));
    Surface result = make_surface(source.w + 2 * margin, source.h + 2 * margin, source.format->format);
    const std::ptrdiff_t width = result->w;
    std::vector<Channels> all(static_cast<std::size_t>(width * result->h));
    for (int y = 0; y < source.h; ++y) {
        Channels* to = all.data() + (y + margin) * width + margin;
        for (const Uint32 pixel : row_of(source, y)) {
            const auto level = [&](unsigned shift) {
                return static_cast<float>(static_cast<int>(pixel >> shift & 0xFFU));
            };
            const float alpha = opaque ? 1 : level(24) / 255;
            *to++ = {level(0) * alpha, level(8) * alpha, level(16) * alpha, alpha};
        }
    }
    // One smear's variance is c / (1 - c)^2.
    const float variance = std::max(deviation * deviation / 4, 1e-3F);
    const float carried = 1 + (1 - std::sqrt(1 + 4 * variance)) / (2 * variance);
    for (int pass = 0; pass < 2; ++pass) {
        for (int y = 0; y < result->h; ++y) {
            smear(all.data() + y * width, 1, result->w, 1, carried);
            smear(all.data() + (y + 1) * width - 1, -1, result->w, 1, carried);
        }
        smear(all.data(), width, result->h, result->w, carried);
        smear(all.data() + (result->h - 1) * width, -width, result->h, result->w, carried);
    }
    const Channels* from = all.data();
    for (int y = 0; y < result->h; ++y) {
        for (Uint32& pixel : row_of(*result, y)) {
            const Channels& one = *from++;
            const float unit = 1 / std::max(one[3], 1e-6F);
            const auto byte = [](float value) {
                return static_cast<Uint32>(std::min(static_cast<int>(value + 0.49F), 255));
            };
            pixel = byte(one[3] * 255) << 24U | byte(one[2] * unit) << 16U | byte(one[1] * unit) << 8U |
                    byte(one[0] * unit);
        }
    }
    return result;
}

}  // namespace

Color filtered(Color color, const Filter& filter) {
    const Uint32 pixel = Recoloring(filter)(pixel_of(color));
    return {static_cast<Uint8>(pixel >> 16U), static_cast<Uint8>(pixel >> 8U), static_cast<Uint8>(pixel), color.a};
}

Surface filtered(const SDL_Surface& source, const Filter& filter) {
    Surface result = filter.blur > 0 ? blurred(source, filter.blur * static_cast<float>(source.w))
                                     : make_surface(source.w, source.h, source.format->format);
    const Recoloring recolor(filter);
    for (int y = 0; y < result->h; ++y) {
        const auto row = row_of(*result, y);
        if (filter.blur <= 0) std::ranges::copy(row_of(source, y), row.begin());
        if (filter.mirrors) std::ranges::reverse(row);
        if (filter.saturation != 1 || filter.gain != 1) std::ranges::transform(row, row.begin(), recolor);
    }
    return result;
}

}  // namespace ssf::sdl
