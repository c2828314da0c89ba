#include "runtime/sdl/stage_view.h"

#include <array>
#include <cmath>
#include <numbers>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// The share of a mask's range that is changing at any moment.
constexpr double kMaskSoftness = 0.15;
// A sprite larger than this many screens is cropped before it is scaled, and is not turned.
constexpr float kLargestSprite = 8;

SDL_Rect rounded(const Rect& rect) {
    const auto whole = [](float value) { return static_cast<int>(std::lround(std::clamp(value, -1e8F, 1e8F))); };
    return {whole(rect.x), whole(rect.y), whole(rect.w), whole(rect.h)};
}

Uint8 alpha_byte(double alpha) { return static_cast<Uint8>(std::lround(std::clamp(alpha, 0.0, 1.0) * 255)); }

Point turned(Point point, Point pivot, double degrees) {
    const auto radians = static_cast<float>(degrees * std::numbers::pi / 180);
    const Point arm{point.x - pivot.x, point.y - pivot.y};
    return {pivot.x + arm.x * std::cos(radians) - arm.y * std::sin(radians),
            pivot.y + arm.x * std::sin(radians) + arm.y * std::cos(radians)};
}

Point pivot_of(const Sprite& sprite, Point screen) {
    return {static_cast<float>(sprite.x) * screen.x, static_cast<float>(sprite.y) * screen.y};
}

// Narrows both rectangles to the texels that land on the screen.
void crop(SDL_Rect& texels, Rect& rect, const Rect& screen) {
    const Rect seen = rect.within(screen);
    const Point texel{rect.w / static_cast<float>(texels.w), rect.h / static_cast<float>(texels.h)};
    const Rect part{std::floor((seen.x - rect.x) / texel.x), std::floor((seen.y - rect.y) / texel.y),
                    std::ceil(seen.w / texel.x) + 1, std::ceil(seen.h / texel.y) + 1};
    const Rect inside = part.within({0, 0, static_cast<float>(texels.w), static_cast<float>(texels.h)});
    texels = rounded(inside);
    rect =
        Rect{rect.x + inside.x * texel.x, rect.y + inside.y * texel.y, inside.w * texel.x, inside.h * texel.y}.within(
            screen.inset(-screen.w, -screen.h));
}

}  // namespace

bool StageView::show(const Picture& picture) {
    bool ready = true;
    const auto fetch = [&](const std::string& name) -> std::shared_ptr<Image> {
        if (name.empty() || name[0] == '#') return {};
        auto image = images_.get(name);
        ready = ready && image;
        return image;
    };
    const auto fetch_all = [&](const std::vector<Picture::Layer>& layers) {
        Layers fetched;
        for (const Picture::Layer& layer : layers) {
            fetched.push_back(
                {layer.sprite, layer.old_image, fetch(layer.sprite.image), fetch(layer.old_image), layer.blend});
        }
        return fetched;
    };
    Shot shot{fetch_all(picture.layers), fetch_all(picture.old_layers), picture.blend, fetch(picture.mask)};
    if (!ready || shot == shot_) return ready;
    if (shot.blend >= 1 || shot.old_layers != shot_.old_layers || shot.mask != shot_.mask) leaving_ = {};
    shot_ = std::move(shot);
    stale_ = true;
    return true;
}

Rect StageView::place(const Sprite& sprite, const Image* image, Point screen) const {
    const Point pivot = pivot_of(sprite, screen);
    const auto scale = static_cast<float>(std::abs(sprite.scale));
    Point size = screen;
    if (sprite.fit == Sprite::Fit::width) {
        const Point shape = image != nullptr ? image->size : screen;
        const float width = static_cast<float>(sprite.width) * screen.x * scale;
        return {pivot.x, pivot.y, width, width * shape.y / shape.x};
    }
    if (sprite.fit == Sprite::Fit::natural && image != nullptr) {
        size = {image->size.x * screen.x / resolution_.x, image->size.y * screen.y / resolution_.y};
    }
    const Rect box{pivot.x - size.x * scale / 2, pivot.y - size.y * scale, size.x * scale, size.y * scale};
    return sprite.fit == Sprite::Fit::cover && image != nullptr ? box.covered(image->size) : box;
}

SDL_Texture* StageView::texture_for(const Sprite& sprite, const std::shared_ptr<Image>& image) const {
    const Rect rect = place(sprite, image.get(), {static_cast<float>(size_.x), static_cast<float>(size_.y)});
    return textures_.get(image, {rect.w, rect.h});
}

std::vector<SDL_Texture*> StageView::textures_in_use() const {
    std::vector<SDL_Texture*> textures;
    for (const Layer& layer : shot_.layers) {
        if (layer.image) textures.push_back(texture_for(layer.sprite, layer.image));
        if (layer.old_image) textures.push_back(texture_for(layer.sprite, layer.old_image));
    }
    return textures;
}

void StageView::paint(const Sprite& sprite, const std::string& name, const std::shared_ptr<Image>& image,
                      double share) {
    const Rect screen{0, 0, static_cast<float>(size_.x), static_cast<float>(size_.y)};
    Rect rect = place(sprite, image.get(), {screen.w, screen.h});
    const Color color = image != nullptr ? kWhite : parse_color(name).value_or(Color{0, 0, 0, 0});
    const Uint8 alpha = alpha_byte(sprite.alpha * share * color.a / 255);
    const bool huge = std::max(rect.w / screen.w, rect.h / screen.h) > kLargestSprite;
    const double angle = huge ? 0 : std::fmod(sprite.rotate, 360);
    if (alpha == 0 || !std::isfinite(rect.right() + rect.bottom() + angle) || rect.empty()) return;
    if (angle == 0 && rect.within(screen).empty()) return;
    if (image == nullptr && angle == 0) {
        const SDL_Rect box = rounded(rect.within(screen));
        SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, alpha);
        SDL_RenderFillRect(renderer_, &box);
        return;
    }
    const Texture plain =
        image != nullptr ? nullptr : make_texture(renderer_, *painted(2, 2, [&](Point) { return color.opaque(); }));
    SDL_Texture* texture = image != nullptr ? texture_for(sprite, image) : plain.get();
    SDL_Rect texels{};
    if (SDL_QueryTexture(texture, nullptr, nullptr, &texels.w, &texels.h) != 0) return;
    if (huge) crop(texels, rect, screen);
    const bool solid = image != nullptr && image->opaque && alpha == 255 && angle == 0;
    SDL_SetTextureBlendMode(texture, solid ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureAlphaMod(texture, alpha);
    const Point pivot = pivot_of(sprite, {screen.w, screen.h});
    const SDL_FPoint centre{pivot.x - rect.x, pivot.y - rect.y};
    const SDL_Rect whole = rounded(rect);
    const SDL_FRect box{rect.x, rect.y, static_cast<float>(whole.w), static_cast<float>(whole.h)};
    if (angle == 0) SDL_RenderCopy(renderer_, texture, &texels, &whole);
    if (angle != 0) SDL_RenderCopyExF(renderer_, texture, &texels, &box, angle, &centre, SDL_FLIP_NONE);
}

void StageView::paint(const Layers& layers, SDL_Texture* into) {
    SDL_SetRenderTarget(renderer_, into);
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    for (const Layer& layer : layers) {
        double share = layer.blend;
        if (layer.blend < 1 && !layer.old_name.empty()) {
            // Both are whole half-way, so that a face does not turn see-through as it changes.
            const bool fills_screen = layer.sprite.fit == Sprite::Fit::cover || !layer.image;
            paint(layer.sprite, layer.old_name, layer.old_image, fills_screen ? 1 : std::min(2 - 2 * share, 1.0));
            if (!fills_screen) share = std::min(2 * share, 1.0);
        }
        paint(layer.sprite, layer.sprite.image, layer.image, share);
    }
}

Texture StageView::make_target() const {
    return Texture(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, size_.x, size_.y));
}

Surface StageView::read_pixels(SDL_Texture* from) const {
    Surface pixels = make_surface(size_.x, size_.y, SDL_PIXELFORMAT_RGB888);
    if (from == nullptr) return pixels;
    SDL_SetRenderTarget(renderer_, from);
    SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGB888, pixels->pixels, pixels->pitch);
    SDL_SetRenderTarget(renderer_, nullptr);
    return pixels;
}

void StageView::prepare_transition() {
    leaving_.texture = make_target();
    paint(shot_.old_layers, leaving_.texture.get());
    if (shot_.mask && !shot_.mask->placeholder) {
        leaving_.pixels = read_pixels(leaving_.texture.get());
        leaving_.mask = resized(*shot_.mask->levels.front(), size_.x, size_.y);
        leaving_.texture.reset(
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, size_.x, size_.y));
    }
    SDL_SetTextureBlendMode(leaving_.texture.get(), SDL_BLENDMODE_BLEND);
}

// SDL's renderers have no shaders, so the picture being left gets its alpha here.
void StageView::apply_mask() {
    std::array<Uint32, 256> alphas{};
    for (std::size_t level = 0; level < alphas.size(); ++level) {
        const double lead = static_cast<double>(level) / 255 + kMaskSoftness - shot_.blend * (1 + kMaskSoftness);
        alphas[level] = Uint32{alpha_byte(lead / kMaskSoftness)} << 24U;
    }
    for (int y = 0; y < size_.y; ++y) {
        const Uint32* mask = row_of(*leaving_.mask, y).data();
        for (Uint32& pixel : row_of(*leaving_.pixels, y)) pixel = (pixel & 0xFFFFFFU) | alphas[*mask++ >> 8U & 0xFFU];
    }
    SDL_UpdateTexture(leaving_.texture.get(), nullptr, leaving_.pixels->pixels, leaving_.pixels->pitch);
}

void StageView::render(Point resolution, SDL_Point pixels) {
    resolution_ = resolution;
    if (pixels.x != size_.x || pixels.y != size_.y) {
        size_ = pixels;
        target_ = make_target();
        leaving_ = {};
        stale_ = true;
    }
    // Asking keeps them, and finds when a smoother one is ready.
    const std::vector<SDL_Texture*> before = std::exchange(painted_from_, textures_in_use());
    if (std::exchange(stale_, false) || before != painted_from_) {
        if (shot_.blend < 1 && !leaving_.texture) prepare_transition();
        if (leaving_.mask) apply_mask();
        paint(shot_.layers, target_.get());
        if (shot_.blend < 1) {
            SDL_SetTextureAlphaMod(leaving_.texture.get(), leaving_.mask ? 255 : alpha_byte(1 - shot_.blend));
            SDL_RenderCopy(renderer_, leaving_.texture.get(), nullptr, nullptr);
        }
        SDL_SetRenderTarget(renderer_, nullptr);
        blurred_.reset();
    }
}

SDL_Texture* StageView::blurred() {
    if (!blurred_) {
        const Surface small = thumbnail(128);
        blur(*small);
        blurred_ = make_texture(renderer_, *small);
    }
    return blurred_.get();
}

Surface StageView::thumbnail(int width) const {
    return resized(*read_pixels(target_.get()), width,
                   std::clamp(width * size_.y / std::max(size_.x, 1), 1, 2 * width));
}

std::optional<StageView::Outline> StageView::outline(std::string_view sprite) const {
    const auto layer = std::find_if(shot_.layers.begin(), shot_.layers.end(),
                                    [&](const Layer& shown) { return shown.sprite.name == sprite; });
    if (layer == shot_.layers.end() || resolution_.x == 0) return {};
    const Point screen = resolution_;
    const Rect rect = place(layer->sprite, layer->image.get(), screen);
    const Point pivot = pivot_of(layer->sprite, screen);
    const double angle = layer->sprite.rotate;
    const Rect solid = layer->image ? layer->image->solid_bounds() : Rect{0, 0, 1, 1};
    Point least{1, 1};
    Point most;
    for (const float x : {solid.x, solid.right()}) {
        for (const float y : {solid.y, solid.bottom()}) {
            const Point corner = turned({rect.x + x * rect.w, rect.y + y * rect.h}, pivot, angle);
            least = {std::min(least.x, corner.x / screen.x), std::min(least.y, corner.y / screen.y)};
            most = {std::max(most.x, corner.x / screen.x), std::max(most.y, corner.y / screen.y)};
        }
    }
    const Rect bounds = Rect{least.x, least.y, most.x - least.x, most.y - least.y}.within({0, 0, 1, 1});
    if (bounds.empty() || rect.empty()) return {};
    const auto covers = [=, image = layer->image](Point at) {
        const Point point = turned({at.x * screen.x, at.y * screen.y}, pivot, -angle);
        return image ? image->is_solid_at({(point.x - rect.x) / rect.w, (point.y - rect.y) / rect.h})
                     : rect.contains(point);
    };
    return Outline{bounds, covers, static_cast<std::size_t>(layer - shot_.layers.begin())};
}

}  // namespace ssf::sdl
