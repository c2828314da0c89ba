#include "runtime/sdl/stage/transition.h"

#include <array>
#include <cmath>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

constexpr double kMaskSoftness = 0.15, kEdgeSoftness = 0.04;
constexpr float kBlinds = 12;
constexpr double kFewestBlocks = 24;

// The way in which a wipe or a slide moves.
Point heading_of(std::string_view name) {
    if (name.ends_with("left") || name.ends_with("right")) return {name.ends_with("left") ? -1.0F : 1.0F, 0};
    return {0, name.ends_with("up") ? -1.0F : 1.0F};
}

// Null for a transition that needs none.
Surface mask_named(std::string_view name, SDL_Point size) {
    const Point half{static_cast<float>(size.x) / 2, static_cast<float>(size.y) / 2}, heading = heading_of(name);
    const auto made = [&](const auto& when) {
        return painted(size.x, size.y, [&](Point at) {
            return Color{0, alpha_byte(when(Point{at.x - half.x, at.y - half.y})), 0};
        });
    };
    if (name.starts_with("wipe"))
        return made([&](Point at) { return (1 + at.x / half.x * heading.x + at.y / half.y * heading.y) / 2; });
    if (name == "blinds") return made([&](Point at) { return std::fmod((at.x / half.x + 1) / 2 * kBlinds, 1.0F); });
    if (!name.starts_with("iris")) return {};
    const float farthest = std::hypot(half.x, half.y), start = name == "iris_open" ? 0 : 1;
    return made([&](Point at) { return std::abs(std::sqrt(at.x * at.x + at.y * at.y) / farthest - start); });
}

}  // namespace

Surface read_pixels(SDL_Renderer* renderer, SDL_Texture* from, SDL_Point size) {
    Surface pixels = make_surface(size.x, size.y, SDL_PIXELFORMAT_RGB888);
    if (from == nullptr) return pixels;
    SDL_SetRenderTarget(renderer, from);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB888, pixels->pixels, pixels->pitch);
    SDL_SetRenderTarget(renderer, nullptr);
    return pixels;
}

Transition::Transition(SDL_Renderer* renderer, const Shot& shot, SDL_Point size)
    : renderer_(renderer), size_(size), mask_(shot.mask), name_(shot.transition), old_(make_target(renderer, size)) {
    const bool has_mask = mask_ && !mask_->placeholder;
    order_ = has_mask ? resized(*mask_->levels.front(), size.x, size.y) : mask_named(name_, size);
    softness_ = has_mask || name_ == "blinds" ? kMaskSoftness : kEdgeSoftness;
    if (order_) {
        scratch_.reset(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
    } else if (name_.starts_with("slide") || name_ == "pixellate") {
        scratch_ = make_target(renderer, size);
    }
}

void Transition::prepare(const Shot& shot, Compositor& compositor) {
    if (painted_ == shot.old_figures) return;
    painted_ = shot.old_figures;
    compositor.paint(shot.old_figures, old_.get());
    if (order_) pixels_ = read_pixels(renderer_, old_.get(), size_);
}

void Transition::apply(double blend, SDL_Texture* target) {
    if (order_) return uncover(blend);
    if (name_.starts_with("slide")) return slide(blend, target);
    lay_over(renderer_, old_.get(), name_ == "pixellate" ? std::clamp(3 - 5 * blend, 0.0, 1.0) : 1 - blend);
    if (name_ == "pixellate") pixellate(blend, target);
}

// SDL's renderers have no shaders, so the picture being left gets its alpha here.
void Transition::uncover(double blend) {
    std::array<Uint32, 256> alphas{};
    for (std::size_t level = 0; level < alphas.size(); ++level) {
        const double lead = static_cast<double>(level) / 255 + softness_ - blend * (1 + softness_);
        alphas[level] = Uint32{alpha_byte(lead / softness_)} << 24U;
    }
    for (int y = 0; y < size_.y; ++y) {
        const Uint32* order = row_of(*order_, y).data();
        for (Uint32& pixel : row_of(*pixels_, y)) pixel = (pixel & 0xFFFFFFU) | alphas[*order++ >> 8U & 0xFFU];
    }
    SDL_UpdateTexture(scratch_.get(), nullptr, pixels_->pixels, pixels_->pitch);
    SDL_SetTextureBlendMode(scratch_.get(), SDL_BLENDMODE_BLEND);
    SDL_RenderCopy(renderer_, scratch_.get(), nullptr, nullptr);
}

void Transition::slide(double blend, SDL_Texture* target) {
    const Point heading = heading_of(name_);
    const SDL_Point whole{static_cast<int>(heading.x) * size_.x, static_cast<int>(heading.y) * size_.y};
    const double gone = blend * blend * (3 - 2 * blend);
    const SDL_Rect leaving{static_cast<int>(whole.x * gone), static_cast<int>(whole.y * gone), size_.x, size_.y};
    const SDL_Rect coming{leaving.x - whole.x, leaving.y - whole.y, size_.x, size_.y};
    SDL_SetRenderTarget(renderer_, scratch_.get());
    lay_over(renderer_, target, 1);
    SDL_SetRenderTarget(renderer_, target);
    lay_over(renderer_, scratch_.get(), 1, nullptr, &coming);
    lay_over(renderer_, old_.get(), 1, nullptr, &leaving);
}

void Transition::pixellate(double blend, SDL_Texture* target) {
    const auto block = static_cast<int>(std::pow(size_.x / kFewestBlocks, 1 - std::abs(2 * blend - 1)));
    if (block <= 1) return;
    const SDL_Rect small{0, 0, std::max(size_.x / block, 1), std::max(size_.y / block, 1)};
    SDL_SetRenderTarget(renderer_, scratch_.get());
    lay_over(renderer_, target, 1, nullptr, &small);
    SDL_SetRenderTarget(renderer_, target);
    SDL_SetTextureScaleMode(scratch_.get(), SDL_ScaleModeNearest);
    lay_over(renderer_, scratch_.get(), 1, &small, nullptr);
}

}  // namespace ssf::sdl
