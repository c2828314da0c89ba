#include "runtime/sdl/stage/brush.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "runtime/sdl/media/pixels.h"
#include "runtime/value/hash.h"

namespace ssf::sdl {
namespace {

// A sprite larger than this many screens is cropped before it is scaled, and is not turned.
constexpr float kLargestSprite = 8;
// How large, how quick and how solid particles are, from the farthest to the nearest.
constexpr std::array kRanks = {0.55F, 0.75F, 1.0F};
constexpr float kUsualDot = 8;

Filter filter_of(const Sprite& sprite, float blur) {
    return {sprite.flip, static_cast<float>(std::max(sprite.saturation, 0.0)),
            static_cast<float>(std::max(sprite.brightness, 1.0)), blur};
}

// What the renderer can do by itself.
Color shaded(const Sprite& sprite, Color color, double alpha) {
    const auto level = [&](Uint8 own, double tint) {
        return alpha_byte(own / 255.0 * tint * std::min(sprite.brightness, 1.0));
    };
    return {level(color.r, sprite.red), level(color.g, sprite.green), level(color.b, sprite.blue),
            alpha_byte(alpha * color.a / 255)};
}

void set_ink(SDL_Texture* texture, Color ink, SDL_BlendMode mode) {
    SDL_SetTextureBlendMode(texture, mode);
    SDL_SetTextureColorMod(texture, ink.r, ink.g, ink.b);
    SDL_SetTextureAlphaMod(texture, ink.a);
}

Point size_of_texture(SDL_Texture* texture) {
    SDL_Point size{};
    SDL_QueryTexture(texture, nullptr, nullptr, &size.x, &size.y);
    return {static_cast<float>(size.x), static_cast<float>(size.y)};
}

// A white dot with a soft edge, and a tail behind it that fades.
Surface dot(float width, Point tail) {
    const float radius = width / 2;
    const Point head{radius + 1 + std::max(tail.x, 0.0F), radius + 1 + std::max(tail.y, 0.0F)};
    const float length = std::max(tail.x * tail.x + tail.y * tail.y, 1e-3F);
    const auto side = [&](float reach) { return static_cast<int>(width + std::abs(reach)) + 2; };
    return painted(side(tail.x), side(tail.y), [&](Point at) {
        const Point back{head.x - at.x, head.y - at.y};
        const float along = std::clamp((back.x * tail.x + back.y * tail.y) / length, 0.0F, 1.0F);
        const float away = std::hypot(back.x - along * tail.x, back.y - along * tail.y);
        return kWhite.faded(std::min((radius + 0.5F - away) / std::max(radius * 0.6F, 1.0F), 1.0F) *
                            (1 - along * 0.9F));
    });
}

}  // namespace

Uint8 alpha_byte(double alpha) { return static_cast<Uint8>(std::lround(std::clamp(alpha, 0.0, 1.0) * 255)); }

void Brush::fit(Point screen, Point resolution) {
    screen_ = screen;
    resolution_ = resolution;
}

Textures::Filtered Brush::texture_for(const Sprite& sprite, const Cel& cel, const Placement& placed) {
    const float blur = static_cast<float>(std::max(sprite.blur, 0.0)) * screen_.x / resolution_.x / placed.whole.w;
    return textures_.get(cel.image, {placed.whole.w, placed.whole.h},
                         filter_of(sprite, blur > 0 ? std::min(blur, 1.0F) : 0));
}

void Brush::list_textures(const Figure& figure, std::vector<SDL_Texture*>& into) {
    for (const std::vector<Cel>* cels : {&figure.cels, &figure.old_cels, &figure.spare}) {
        const std::vector<Cel>& sizing = cels == &figure.spare ? figure.cels : *cels;
        for (const Cel& cel : *cels) {
            if (!cel.image || sizing.empty()) continue;
            for (std::size_t rank = 0; figure.sprite.particles.count > 0 && rank < kRanks.size(); ++rank)
                into.push_back(grain(figure.sprite, cel, rank));
            if (figure.sprite.particles.count > 0) continue;
            // A frame stands alone, and a layer on the others.
            const Cel& first = sizing.size() == 1 ? cel : sizing[0];
            into.push_back(texture_for(figure.sprite, cel, placed(figure.sprite, first, cel)).texture);
        }
    }
}

void Brush::draw(const Sprite& sprite, const Cel& first, const Cel& cel, Touch touch) {
    Placement at = placed(sprite, first, cel);
    const Rect screen{0, 0, screen_.x, screen_.y};
    const bool huge = std::max(at.seen.w / screen.w, at.seen.h / screen.h) > kLargestSprite;
    const double angle = huge ? 0 : std::fmod(sprite.rotate, 360);
    if (alpha_byte(touch.alpha) == 0 || !std::isfinite(at.whole.right() + at.whole.bottom() + angle) || at.seen.empty())
        return;
    if (angle == 0 && at.seen.within(screen).empty()) return;
    if (huge || (!cel.image && angle == 0)) {
        at.seen = at.seen.within(screen);
        at.cropped = true;
    }
    if (cel.map) return draw_map(sprite, *cel.map, at, angle, touch);
    cel.image ? draw_picture(sprite, cel, at, angle, touch) : draw_color(sprite, cel, at, angle, touch);
}

void Brush::draw_map(const Sprite& sprite, const MapShot& map, const Placement& placed, double angle, Touch touch) {
    const SDL_Point size{static_cast<int>(screen_.x), static_cast<int>(screen_.y)};
    // A filter needs the pixels in main memory.
    if (sprite.blur > 0 || filter_of(sprite, 0) != Filter{})
        return draw_picture(sprite, {maps_.image(map, size)}, placed, angle, touch);
    SDL_Texture* texture = maps_.texture(map, size);
    const Color shade = shaded(sprite, kWhite, touch.alpha);
    const bool solid = shade.a == 255 && angle == 0;
    set_ink(texture, shade, touch.adds ? SDL_BLENDMODE_ADD : solid ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    const Rect &whole = placed.whole, &seen = placed.seen;
    const Point texels{screen_.x / whole.w, screen_.y / whole.h};
    const SDL_Rect to = rounded(seen), from = rounded({(seen.x - whole.x) * texels.x, (seen.y - whole.y) * texels.y,
                                                       seen.w * texels.x, seen.h * texels.y});
    if (angle == 0) return void(SDL_RenderCopy(renderer_, texture, &from, &to));
    const SDL_Rect centre = rounded({placed.pivot.x - seen.x, placed.pivot.y - seen.y, 0, 0});
    const SDL_Point pivot{centre.x, centre.y};
    SDL_RenderCopyEx(renderer_, texture, &from, &to, angle, &pivot, SDL_FLIP_NONE);
}

void Brush::draw_color(const Sprite& sprite, const Cel& cel, const Placement& placed, double angle, Touch touch) {
    const Color ink = shaded(sprite, filtered(cel.color, filter_of(sprite, 0)), touch.alpha);
    const SDL_BlendMode mode = touch.adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    const SDL_Rect box = rounded(placed.seen);
    if (angle == 0) {
        SDL_SetRenderDrawColor(renderer_, ink.r, ink.g, ink.b, ink.a);
        SDL_SetRenderDrawBlendMode(renderer_, mode);
        SDL_RenderFillRect(renderer_, &box);
        SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
        return;
    }
    const Texture plain = make_texture(renderer_, *painted(2, 2, [](Point) { return kWhite; }));
    set_ink(plain.get(), ink, mode);
    const SDL_FRect to{placed.seen.x, placed.seen.y, static_cast<float>(box.w), static_cast<float>(box.h)};
    const SDL_FPoint centre{placed.pivot.x - to.x, placed.pivot.y - to.y};
    SDL_RenderCopyExF(renderer_, plain.get(), nullptr, &to, angle, &centre, SDL_FLIP_NONE);
}

void Brush::draw_picture(const Sprite& sprite, const Cel& cel, const Placement& placed, double angle, Touch touch) {
    const auto [texture, margin] = texture_for(sprite, cel, placed);
    if (texture == nullptr) return;
    const Point texels = size_of_texture(texture);
    const Point spread{margin.x * placed.whole.w, margin.y * placed.whole.h};
    const SDL_Rect box = rounded(placed.whole.inset(-spread.x, -spread.y));
    const Rect whole{static_cast<float>(box.x), static_cast<float>(box.y), static_cast<float>(box.w),
                     static_cast<float>(box.h)};
    const Point texel{whole.w / texels.x, whole.h / texels.y};
    Rect seen = placed.cropped
                    ? placed.seen.moved(whole.x + spread.x - placed.whole.x, whole.y + spread.y - placed.whole.y)
                    : whole;
    // Most of a layer is clear. Leaving that out of a scaled one may shift it by part of a pixel.
    const Rect& ink = cel.image->ink;
    if (texel == Point{1, 1} || ink.w * ink.h < 0.5F)
        seen = seen.within(
            part_of(placed.whole, ink, sprite.flip).inset(-spread.x - 2 * texel.x, -spread.y - 2 * texel.y));
    if (whole.empty() || ink.empty() || seen.empty()) return;
    const Rect wanted =
        Rect{(seen.x - whole.x) / texel.x, (seen.y - whole.y) / texel.y, seen.w / texel.x, seen.h / texel.y}.within(
            {0, 0, texels.x, texels.y});
    SDL_Rect from = rounded(wanted);
    from.x = std::min(from.x, static_cast<int>(texels.x) - 1);
    from.y = std::min(from.y, static_cast<int>(texels.y) - 1);
    from.w = std::clamp(from.w, 1, static_cast<int>(texels.x) - from.x);
    from.h = std::clamp(from.h, 1, static_cast<int>(texels.y) - from.y);
    const Rect mapped{whole.x + static_cast<float>(from.x) * texel.x, whole.y + static_cast<float>(from.y) * texel.y,
                      static_cast<float>(from.w) * texel.x, static_cast<float>(from.h) * texel.y};
    const SDL_Rect to = rounded(placed.cropped && texel != Point{1, 1} ? seen : mapped);
    const Color shade = shaded(sprite, kWhite, touch.alpha);
    const bool solid = cel.image->opaque && shade.a == 255 && angle == 0;
    set_ink(texture, shade, touch.adds ? SDL_BLENDMODE_ADD : solid ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    if (angle == 0) return void(SDL_RenderCopy(renderer_, texture, &from, &to));
    const SDL_FRect turning{static_cast<float>(to.x), static_cast<float>(to.y), static_cast<float>(to.w),
                            static_cast<float>(to.h)};
    const SDL_FPoint centre{placed.pivot.x - turning.x, placed.pivot.y - turning.y};
    SDL_RenderCopyExF(renderer_, texture, &from, &turning, angle, &centre, SDL_FLIP_NONE);
}

Point Brush::grain_size(const Sprite& sprite, const Cel& cel, std::size_t rank) const {
    const Point shape = cel.image ? cel.image->size : Point{kUsualDot, kUsualDot};
    const auto given = static_cast<float>(sprite.particles.size);
    const float zoom = static_cast<float>(sprite.scale) * kRanks[rank] * screen_.x / resolution_.x;
    const float width = std::clamp(std::round((given > 0 ? given : shape.x) * zoom), 1.0F, screen_.x);
    return {width, std::max(std::round(width * shape.y / shape.x), 1.0F)};
}

SDL_Texture* Brush::grain(const Sprite& sprite, const Cel& cel, std::size_t rank) {
    constexpr std::size_t kMostGrains = 64;
    const Point size = grain_size(sprite, cel, rank);
    if (cel.image) return textures_.get(cel.image, size, filter_of(sprite, 0)).texture;
    const Particles& all = sprite.particles;
    const double heading = std::atan2(all.dy * screen_.y, all.dx * screen_.x);
    const double length =
        std::min<double>(all.tail * sprite.scale * kRanks[rank] * screen_.x / resolution_.x, screen_.x);
    const SDL_Rect shape = rounded(
        {static_cast<float>(length * std::cos(heading)), static_cast<float>(length * std::sin(heading)), size.x, 0});
    if (grains_.size() > kMostGrains) grains_.clear();
    Texture& texture = grains_[{shape.w, shape.x, shape.y}];
    if (!texture)
        texture = make_texture(renderer_, *dot(size.x, {static_cast<float>(shape.x), static_cast<float>(shape.y)}));
    return texture.get();
}

// Where each is follows from its number and the time alone, so there is nothing to keep from frame to frame.
void Brush::scatter(const Figure& figure, Touch touch) {
    const Sprite& sprite = figure.sprite;
    const Particles& all = sprite.particles;
    const Cel& cel = figure.cels[0];
    const double seconds = static_cast<double>(figure.ms) / 1000;
    for (std::size_t rank = 0; rank < kRanks.size(); ++rank) {
        SDL_Texture* texture = grain(sprite, cel, rank);
        if (texture == nullptr) continue;
        set_ink(texture, shaded(sprite, cel.image ? kWhite : cel.color, touch.alpha * (1 + kRanks[rank]) / 2),
                touch.adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        const Point size = cel.image ? grain_size(sprite, cel, rank) : size_of_texture(texture);
        for (auto number = static_cast<std::int64_t>(rank); number < all.count; number += std::ssize(kRanks)) {
            std::uint64_t bits = hash_bytes(sprite.name, static_cast<std::uint64_t>(number));
            const auto chance = [&] {
                return static_cast<double>(std::exchange(bits, bits >> 16U) & 0xFFFFU) / 0x10000;
            };
            const double across = chance(), down = chance(), pace = kRanks[rank] * (0.85 + 0.3 * chance()),
                         phase = chance();
            const auto wrapped = [](double share, float length, float own) {
                return static_cast<float>(share - std::floor(share)) * (length + own) - own;
            };
            const double sway = all.sway * std::sin((seconds * pace / 3 + phase) * 2 * std::numbers::pi);
            const SDL_Rect to =
                rounded({wrapped(across + sprite.x + all.dx * pace * seconds + sway, screen_.x, size.x),
                         wrapped(down + sprite.y + all.dy * pace * seconds, screen_.y, size.y), size.x, size.y});
            if (all.spin == 0 || !cel.image) {
                SDL_RenderCopy(renderer_, texture, nullptr, &to);
            } else {
                const double angle = std::fmod(360 * phase + all.spin * pace * seconds, 360);
                SDL_RenderCopyEx(renderer_, texture, nullptr, &to, angle, nullptr, SDL_FLIP_NONE);
            }
        }
    }
}

}  // namespace ssf::sdl
