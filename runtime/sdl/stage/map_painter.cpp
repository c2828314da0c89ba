#include "runtime/sdl/stage/map_painter.h"

#include <ssf/abi.h>

#include <cmath>

#include "runtime/sdl/media/pixels.h"
#include "runtime/sdl/stage/transition.h"

namespace ssf::sdl {
namespace {

constexpr int kStampSide = 256;
// After this many new pixels, the stamps that are out of view go.
constexpr std::size_t kStampBudget = std::size_t{8} << 20U;
constexpr Color kMarkerEdge{24, 28, 40}, kMarkerFill{250, 250, 245}, kSignFill{255, 208, 90};

// How much of a pixel lies within an edge that is `inside` pixels away.
float coverage(float inside) { return std::clamp(inside + 0.5F, 0.0F, 1.0F); }

// A disc with a dot on the side that it faces, or a diamond.
Color marker_color(const MapPiece& piece, Point at, float side) {
    const Point arm{at.x - side / 2, at.y - side / 2};
    const bool is_sign = piece.image == MapPiece::kSign;
    const float inside =
        is_sign ? (side / 2 - std::abs(arm.x) - std::abs(arm.y)) * 0.7F : side * 0.4F - std::hypot(arm.x, arm.y);
    Color color = kMarkerEdge.mixed(is_sign ? kSignFill : kMarkerFill, coverage(inside - std::max(side * 0.07F, 1.0F)));
    if (!is_sign) {
        constexpr std::array<Point, 4> kHeadings = {{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};
        const Point way = kHeadings.at(static_cast<std::size_t>(piece.from.x));
        const float away = std::hypot(arm.x - way.x * side * 0.18F, arm.y - way.y * side * 0.18F);
        color = color.mixed(kMarkerEdge, coverage(side * 0.09F - away));
    }
    return color.faded(coverage(inside));
}

// The texels along one axis that a pixel stands for: one when it is enlarged.
std::pair<int, int> texels_for(int pixel, int pixels, double first, double count) {
    const double each = count / pixels;
    const int from = static_cast<int>(first + (pixel + (each <= 1 ? 0.5 : 0)) * each);
    return {from, each <= 1 ? from + 1 : static_cast<int>(first + (pixel + 1) * each)};
}

Color texel_color(const Image& image, const MapPiece& piece, SDL_Point at, SDL_Point whole) {
    if ((piece.flips & abi::kFlippedAcross) != 0) at.x = whole.x - 1 - at.x;
    if ((piece.flips & abi::kFlippedDown) != 0) at.y = whole.y - 1 - at.y;
    if ((piece.flips & abi::kFlippedDiagonally) != 0) {
        std::swap(at.x, at.y);
        std::swap(whole.x, whole.y);
    }
    const SDL_Surface& source = *image.levels.front();
    const double kept = source.w / static_cast<double>(image.size.x);
    const auto [left, right] = texels_for(at.x, whole.x, piece.from.x * kept, piece.from.w * kept);
    const auto [top, bottom] = texels_for(at.y, whole.y, piece.from.y * kept, piece.from.h * kept);
    std::uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (int y = top; y < std::min(bottom, source.h); ++y) {
        const Uint32* row = row_of(source, y).data();
        for (int x = left; x < std::min(right, source.w); ++x, ++count) {
            const std::uint64_t weight = image.opaque ? 255 : row[x] >> 24U;
            red += weight * (row[x] >> 16U & 0xFFU);
            green += weight * (row[x] >> 8U & 0xFFU);
            blue += weight * (row[x] & 0xFFU);
            alpha += weight;
        }
    }
    if (alpha == 0) return {0, 0, 0, 0};
    return {static_cast<Uint8>(red / alpha), static_cast<Uint8>(green / alpha), static_cast<Uint8>(blue / alpha),
            static_cast<Uint8>(alpha / count)};
}

Color tinted(Color color, std::uint32_t tint) {
    const auto level = [&](Uint8 own, unsigned shift) {
        return static_cast<Uint8>(own * (tint >> shift & 0xFFU) / 255);
    };
    return {level(color.r, 24), level(color.g, 16), level(color.b, 8), level(color.a, 0)};
}

Texture stamp_texture(SDL_Renderer* renderer, Surface pixels) {
    Uint32 in_all = kAlphaBits, in_any = 0;
    for (int y = 0; y < pixels->h; ++y) {
        for (const Uint32 pixel : row_of(*pixels, y)) {
            in_all &= pixel;
            in_any |= pixel;
        }
    }
    if ((in_any & kAlphaBits) == 0) return {};
    if (in_all == kAlphaBits) pixels.reset(SDL_ConvertSurfaceFormat(pixels.get(), SDL_PIXELFORMAT_RGB888, 0));
    Texture texture = pixels ? make_texture(renderer, *pixels) : Texture();
    if (texture) SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    return texture;
}

// A fixed piece's edges are rounded as places on the map, so its size is the same wherever the camera is.
std::pair<int, int> pixels_along(MapPiece::Role role, double from, double length, double camera, double zoom) {
    const auto whole = [](double value) { return std::floor(value + 0.51); };
    const double first =
        role == MapPiece::Role::followed ? whole((from - camera) * zoom) : whole(from * zoom) - whole(camera * zoom);
    const double count =
        role == MapPiece::Role::fixed ? whole((from + length) * zoom) - whole(from * zoom) : whole(length * zoom);
    return {static_cast<int>(std::clamp(first, -1e9, 1e9)), static_cast<int>(std::min(count, 1e9))};
}

}  // namespace

SDL_Texture* MapPainter::texture(const MapShot& map, SDL_Point size) {
    if (size.x != size_.x || size.y != size_.y) {
        *this = MapPainter(renderer_);
        size_ = size;
        target_ = make_target(renderer_, size);
        SDL_SetTextureScaleMode(target_.get(), SDL_ScaleModeNearest);
    }
    if (painted_ == map) return target_.get();
    painted_ = map;
    read_.reset();
    ++paintings_;
    SDL_Texture* before = SDL_GetRenderTarget(renderer_);
    SDL_SetRenderTarget(renderer_, target_.get());
    SDL_SetRenderDrawColor(renderer_, map.background.r, map.background.g, map.background.b, 255);
    SDL_RenderClear(renderer_);
    for (const MapPiece& piece : map.pieces) paint(map, piece);
    SDL_SetRenderTarget(renderer_, before);
    if (pixels_ > kStampBudget) {
        std::erase_if(stamps_, [&](const auto& one) { return one.second.used_at + 1 < paintings_; });
        pixels_ = 0;
    }
    return target_.get();
}

const std::shared_ptr<Image>& MapPainter::image(const MapShot& map, SDL_Point size) {
    SDL_Texture *drawn = texture(map, size), *before = SDL_GetRenderTarget(renderer_);
    if (!read_) read_ = std::make_shared<Image>(read_pixels(renderer_, drawn, size), Image::Fleeting{});
    SDL_SetRenderTarget(renderer_, before);
    return read_;
}

void MapPainter::paint(const MapShot& map, const MapPiece& piece) {
    const double zoom = size_.x / static_cast<double>(map.view.w);
    const auto [x, width] = pixels_along(piece.role, piece.to.x, piece.to.w, map.view.x, zoom);
    const auto [y, height] = pixels_along(piece.role, piece.to.y, piece.to.h, map.view.y, zoom);
    const Point pivot{static_cast<float>(x), static_cast<float>(y + height)};
    const SDL_Rect seen =
        rounded(bounds_of({0, 0, static_cast<float>(size_.x), static_cast<float>(size_.y)}, pivot, -piece.rotate));
    const auto first = [](int offset) { return std::max(offset, 0) / kStampSide * kStampSide; };
    for (int top = first(seen.y - y); top < std::min(height, seen.y + seen.h - y); top += kStampSide) {
        for (int left = first(seen.x - x); left < std::min(width, seen.x + seen.w - x); left += kStampSide) {
            const SDL_Rect part{left, top, std::min(kStampSide, width - left), std::min(kStampSide, height - top)};
            SDL_Texture* texture = stamp(map, piece, {width, height}, part);
            if (texture == nullptr) continue;
            const SDL_Rect to{x + left, y + top, part.w, part.h};
            const SDL_Point centre{-left, height - top};
            piece.rotate == 0
                ? SDL_RenderCopy(renderer_, texture, nullptr, &to)
                : SDL_RenderCopyEx(renderer_, texture, nullptr, &to, piece.rotate, &centre, SDL_FLIP_NONE);
        }
    }
}

SDL_Texture* MapPainter::stamp(const MapShot& map, const MapPiece& piece, SDL_Point whole, const SDL_Rect& part) {
    const bool is_marker = piece.image >= map.sources.size();
    const MapShot::Source none, &source = is_marker ? none : map.sources[piece.image];
    const auto number = [](auto value) { return static_cast<std::int32_t>(value); };
    const Key key{source.image.get(),
                  {number(piece.from.x), number(piece.from.y), number(piece.from.w), number(piece.from.h), whole.x,
                   whole.y, part.x, part.y, number(piece.flips), number(piece.tint), number(pixel_of(source.color)),
                   is_marker ? number(piece.image) : 0}};
    const auto [entry, added] = stamps_.try_emplace(key);
    Stamp& made = entry->second;
    made.used_at = paintings_;
    if (!added) return made.texture.get();
    pixels_ += static_cast<std::size_t>(part.w) * static_cast<std::size_t>(part.h);
    made.image = source.image;
    made.texture = stamp_texture(
        renderer_, painted(part.w, part.h, [&](Point in_part) {
            const Point at{in_part.x + static_cast<float>(part.x), in_part.y + static_cast<float>(part.y)};
            if (is_marker) return marker_color(piece, at, static_cast<float>(whole.x));
            return tinted(
                source.image ? texel_color(*source.image, piece, {number(at.x), number(at.y)}, whole) : source.color,
                piece.tint);
        }));
    return made.texture.get();
}

}  // namespace ssf::sdl
