#include "runtime/sdl/stage/compositor.h"

#include <cmath>

namespace ssf::sdl {

Texture make_target(SDL_Renderer* renderer, SDL_Point size) {
    return Texture(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, size.x, size.y));
}

void lay_over(SDL_Renderer* renderer, SDL_Texture* texture, double alpha, const SDL_Rect* from, const SDL_Rect* to) {
    SDL_SetTextureBlendMode(texture, alpha >= 1 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureAlphaMod(texture, alpha_byte(alpha));
    SDL_RenderCopy(renderer, texture, from, to);
}

void Compositor::fit(SDL_Point pixels, Point resolution) {
    pixels_ = pixels;
    zoom_ = static_cast<float>(pixels.x) / resolution.x;
    brush_.fit({static_cast<float>(pixels.x), static_cast<float>(pixels.y)}, resolution);
}

void Compositor::paint(const std::vector<Figure>& figures, SDL_Texture* into) {
    SDL_SetRenderTarget(renderer_, target_ = into);
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    paint(figures, 0, {});
}

SDL_Rect Compositor::area_of(std::span<const Figure> figures) const {
    const Rect screen{0, 0, static_cast<float>(pixels_.x), static_cast<float>(pixels_.y)};
    Rect area;
    for (const Figure& figure : figures) {
        const Sprite& sprite = figure.sprite;
        const float spread = 4 * static_cast<float>(sprite.blur) * zoom_ + 2;
        for (const std::vector<Cel>* cels : {&figure.cels, &figure.old_cels}) {
            for (const Cel& cel : *cels) {
                const Placement at = brush_.placed(sprite, cels->front(), cel);
                area = joined(area, bounds_of(at.seen.inset(-spread, -spread), at.pivot, sprite.rotate));
            }
        }
        if (sprite.particles.count > 0 || !std::isfinite(area.right() + area.bottom())) return rounded(screen);
    }
    return rounded(area.within(screen));
}

SDL_Texture* Compositor::copy_aside(const SDL_Rect& area) {
    if (copies_.size() == copies_in_use_) copies_.push_back(make_target(renderer_, pixels_));
    SDL_Texture* copy = copies_[copies_in_use_++].get();
    SDL_SetRenderTarget(renderer_, copy);
    lay_over(renderer_, target_, 1, &area, &area);
    SDL_SetRenderTarget(renderer_, target_);
    return copy;
}

template <class Draw>
void Compositor::together(std::span<const Figure> figures, Touch touch, const Draw& draw) {
    const SDL_Rect area = area_of(figures);
    if (SDL_RectEmpty(&area) == SDL_TRUE || alpha_byte(touch.alpha) == 0) return;
    const auto darken = [&](double alpha) {
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, alpha_byte(alpha));
        SDL_RenderFillRect(renderer_, &area);
    };
    SDL_Texture* behind = copy_aside(area);
    if (touch.adds) darken(1);
    draw();
    if (touch.adds) {
        darken(1 - touch.alpha);
        SDL_SetTextureBlendMode(behind, SDL_BLENDMODE_ADD);
        SDL_SetTextureAlphaMod(behind, 255);
        SDL_RenderCopy(renderer_, behind, &area, &area);
    } else {
        lay_over(renderer_, behind, 1 - touch.alpha, &area, &area);
    }
    --copies_in_use_;
}

// `done` is what the groups around these figures see to.
void Compositor::paint(std::span<const Figure> figures, std::size_t depth, Touch done) {
    while (!figures.empty()) {
        const Figure& first = figures[0];
        if (first.groups.size() <= depth) {
            paint(first, {first.sprite.alpha / done.alpha, first.sprite.adds && !done.adds});
            figures = figures.subspan(1);
            continue;
        }
        const Picture::Group& group = first.groups[depth];
        const auto is_outside = [&](const Figure& one) {
            return one.groups.size() <= depth || one.groups[depth] != group;
        };
        const std::span members(figures.begin(), std::ranges::find_if(figures, is_outside));
        together(members, {group.alpha, group.adds}, [&] {
            paint(members, depth + 1, {done.alpha * group.alpha, done.adds || group.adds});
        });
        figures = figures.subspan(members.size());
    }
}

void Compositor::paint(const Figure& figure, Touch touch) {
    if (figure.cels.empty() && figure.old_cels.empty()) return;
    if (figure.sprite.particles.count > 0) return figure.cels.empty() ? void() : brush_.scatter(figure, touch);
    if (figure.blend >= 1) return paint(figure, figure.cels, touch);
    const SDL_Rect area = area_of({&figure, 1});
    if (SDL_RectEmpty(&area) == SDL_TRUE) return;
    SDL_Texture* behind = copy_aside(area);
    paint(figure, figure.old_cels, touch);
    SDL_Texture* before = copy_aside(area);
    lay_over(renderer_, behind, 1, &area, &area);
    paint(figure, figure.cels, touch);
    lay_over(renderer_, before, 1 - figure.blend, &area, &area);
    copies_in_use_ -= 2;
}

void Compositor::paint(const Figure& figure, const std::vector<Cel>& cels, Touch touch) {
    const bool as_one = cels.size() > 1 && (alpha_byte(touch.alpha) < 255 || touch.adds);
    const auto draw = [&] {
        for (const Cel& cel : cels) brush_.draw(figure.sprite, cels[0], cel, as_one ? Touch{} : touch);
    };
    as_one ? together({&figure, 1}, touch, draw) : draw();
}

}  // namespace ssf::sdl
