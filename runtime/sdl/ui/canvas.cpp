#include "runtime/sdl/ui/canvas.h"

#include <array>
#include <cmath>
#include <numbers>

#include "runtime/sdl/media/pixels.h"
#include "runtime/value/hash.h"

namespace ssf::sdl {
namespace {

constexpr Point kSmallestCanvas{960, 720};

int nearest_pixel(float value) { return static_cast<int>(std::lround(value)); }

// How far a point is inside an icon that spans -1 to 1; negative outside.
float depth_in(Icon icon, Point p, float thickness) {
    const float from_centre = std::hypot(p.x, p.y);
    switch (icon) {
        case Icon::disc:
            return 1 - from_centre;
        case Icon::ring:
            return std::min(1 - from_centre, from_centre - 1 + thickness);
        case Icon::down:
            return std::min(p.y + 0.6F, (0.75F - p.y - 1.4F * std::abs(p.x)) / 1.72F);
        case Icon::forward:
            return depth_in(Icon::down, {p.y, p.x * thickness}, 0);
        case Icon::lock:
            return std::max(std::min(0.7F - std::abs(p.x), 0.52F - std::abs(p.y - 0.4F)),
                            0.1F - std::abs(std::hypot(p.x, std::min(p.y + 0.4F, 0.0F)) - 0.4F) - std::max(p.y, 0.0F));
    }
    return 0;
}

// How far a character of a run that shakes or waves is from its place.
Point wobble(const TextRun& run, std::size_t character, std::int64_t now_ms) {
    constexpr std::int64_t kWaveMs = 1200, kShakeMs = 50;
    Point shift;
    if (run.waves) {
        const float turn =
            static_cast<float>(now_ms % kWaveMs) / kWaveMs - (run.x + run.cuts[character]) / run.size / 6;
        shift.y = std::sin(turn * 2 * std::numbers::pi_v<float>) * run.size * 0.12F;
    }
    if (!run.shakes) return shift;
    const std::uint64_t bits =
        hash_bytes(run.shaped.text, static_cast<std::uint64_t>(now_ms / kShakeMs) * 1000 + character);
    const auto jolt = [&](unsigned from) {
        return (static_cast<float>(bits >> from & 0xFFU) / 255 - 0.5F) * run.size * 0.12F;
    };
    return {jolt(0), shift.y + jolt(8)};
}

}  // namespace

Point Canvas::size_for(Point resolution) {
    const Rect size = Rect{0, 0, kSmallestCanvas.x, kSmallestCanvas.y}.covered(resolution);
    return {size.w, size.h};
}

void Canvas::fit(const Rect& window, Point resolution, float least_scale) {
    const Point size = size_for(resolution);
    compact_ = window.fitted(resolution).h / size.y < least_scale;
    const Rect box = compact_ ? window : window.fitted(resolution);
    viewport_ = {nearest_pixel(box.x), nearest_pixel(box.y), std::max(nearest_pixel(box.w), 1),
                 std::max(nearest_pixel(box.h), 1)};
    const float scale = compact_ ? least_scale : static_cast<float>(viewport_.h) / size.y;
    if (std::exchange(scale_, scale) != scale) shapes_.clear();
    clip_ = bounds_ = compact_ ? Rect{0, 0, box.w / scale, box.h / scale} : Rect{0, 0, size.x, size.y};
    stage_ = compact_ ? bounds_.fitted(resolution) : bounds_;
    // Above the middle, to leave room for the text and the options.
    stage_.y *= 0.5F;
    stage_zoom_ = stage_.h / size.y;
}

void Canvas::fit_sheet(SDL_Point pixels, float scale) {
    scale_ = scale;
    clip_ = stage_ = bounds_ = {0, 0, static_cast<float>(pixels.x) / scale, static_cast<float>(pixels.y) / scale};
}

void Canvas::begin_frame(Delay now_ms) {
    SDL_RenderSetViewport(renderer_, &viewport_);
    now_ms_ = now_ms;
    has_moving_text_ = false;
}

void Canvas::end_frame() {
    drawn_before_ = std::move(drawn_);
    drawn_.clear();
}

void Canvas::forget_text() {
    drawn_.clear();
    drawn_before_.clear();
}

SDL_Rect Canvas::pixels(const Rect& rect) const {
    const int x = nearest_pixel(rect.x * scale_);
    const int y = nearest_pixel(rect.y * scale_);
    return {x, y, nearest_pixel(rect.right() * scale_) - x, nearest_pixel(rect.bottom() * scale_) - y};
}

SDL_Rect Canvas::to_window(const Rect& rect) const {
    const SDL_Rect box = pixels(rect);
    return {box.x + viewport_.x, box.y + viewport_.y, box.w, box.h};
}

Point Canvas::from_window(Point pixel) const {
    return {(pixel.x - static_cast<float>(viewport_.x)) / scale_, (pixel.y - static_cast<float>(viewport_.y)) / scale_};
}

void Canvas::set_clip(const std::optional<Rect>& rect) {
    clip_ = rect ? rect->within(bounds_) : bounds_;
    const SDL_Rect box = clip_.empty() ? SDL_Rect{-1, -1, 1, 1} : pixels(clip_);
    SDL_RenderSetClipRect(renderer_, rect ? &box : nullptr);
}

void Canvas::fill_pixels(const SDL_Rect& rect, Color color) {
    if (rect.w <= 0 || rect.h <= 0 || color.a == 0) return;
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.faded(opacity_).a);
    SDL_RenderFillRect(renderer_, &rect);
}

void Canvas::stamp(SDL_Texture* texture, const SDL_Rect& from, const SDL_Rect& to, Color color) {
    if (from.w <= 0 || from.h <= 0 || to.w <= 0 || to.h <= 0) return;
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.faded(opacity_).a);
    // The stage may have drawn the same picture in another way.
    Uint32 format = 0;
    SDL_QueryTexture(texture, &format, nullptr, nullptr, nullptr);
    SDL_SetTextureBlendMode(texture,
                            opacity_ < 1 || SDL_ISPIXELFORMAT_ALPHA(format) ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_RenderCopy(renderer_, texture, &from, &to);
}

SDL_Texture* Canvas::shape(Icon icon, int side, int thickness) {
    Texture& texture = shapes_[{icon, side, thickness}];
    if (texture) return texture.get();
    const float half = static_cast<float>(side) / 2;
    const float detail = static_cast<float>(thickness) / (icon == Icon::ring ? half : 1);
    const Surface surface = painted(side, side, [&](Point p) {
        return kWhite.faded(depth_in(icon, {p.x / half - 1, p.y / half - 1}, detail) * half + 0.5F);
    });
    texture = make_texture(renderer_, *surface);
    return texture.get();
}

void Canvas::corners(const SDL_Rect& box, int radius, int thickness, Color color) {
    if (radius <= 0 || color.a == 0) return;
    SDL_Texture* texture = shape(thickness > 0 ? Icon::ring : Icon::disc, 2 * radius, thickness);
    for (const int right : {0, 1}) {
        for (const int lower : {0, 1}) {
            stamp(texture, {right * radius, lower * radius, radius, radius},
                  {box.x + right * (box.w - radius), box.y + lower * (box.h - radius), radius, radius}, color);
        }
    }
}

void Canvas::fill(const Rect& rect, Color color, float radius) {
    const SDL_Rect box = pixels(rect);
    const int r = std::max(std::min({nearest_pixel(radius * scale_), box.w / 2, box.h / 2}), 0);
    corners(box, r, 0, color);
    fill_pixels({box.x + r, box.y, box.w - 2 * r, r}, color);
    fill_pixels({box.x, box.y + r, box.w, box.h - 2 * r}, color);
    fill_pixels({box.x + r, box.y + box.h - r, box.w - 2 * r, r}, color);
}

void Canvas::outline(const Rect& rect, Color color, float radius, float thickness) {
    const SDL_Rect box = pixels(rect);
    const int t = std::max(static_cast<int>(thickness * scale_), 1);
    const int r = std::max(std::min({nearest_pixel(radius * scale_), box.w / 2, box.h / 2}), 0);
    const int side = std::max(r, t);
    corners(box, r, t, color);
    fill_pixels({box.x + r, box.y, box.w - 2 * r, t}, color);
    fill_pixels({box.x + r, box.y + box.h - t, box.w - 2 * r, t}, color);
    fill_pixels({box.x, box.y + side, t, box.h - 2 * side}, color);
    fill_pixels({box.x + box.w - t, box.y + side, t, box.h - 2 * side}, color);
}

void Canvas::fade_down(const Rect& rect, Color top, Color bottom) {
    const SDL_Rect box = pixels(rect);
    for (int y = 0; y < box.h; ++y) {
        fill_pixels({box.x, box.y + y, box.w, 1}, top.mixed(bottom, static_cast<float>(y) / static_cast<float>(box.h)));
    }
}

void Canvas::fade_across(const Rect& rect, Color start, Color end) {
    const SDL_Rect box = pixels(rect);
    if (box.w <= 0) return;
    // Eased, because the eye sees an edge where a straight ramp ends.
    const Surface strip = painted(box.w, 1, [&](Point p) {
        const float t = p.x / static_cast<float>(box.w);
        return start.mixed(end, t * t * (3 - 2 * t));
    });
    const Texture texture = make_texture(renderer_, *strip);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    stamp(texture.get(), {0, 0, box.w, 1}, box, kWhite);
}

void Canvas::icon(Icon icon, const Rect& rect, Color color, bool mirrored) {
    const SDL_Rect box = pixels(rect);
    const int side = std::max(nearest_pixel(rect.w * scale_), 1);
    stamp(shape(icon, side, mirrored ? -1 : 1), {0, 0, side, side}, {box.x, box.y, side, side}, color);
}

void Canvas::picture(SDL_Texture* texture, const Rect& rect) {
    const SDL_Rect box = pixels(rect);
    SDL_Rect whole{};
    if (texture != nullptr && SDL_QueryTexture(texture, nullptr, nullptr, &whole.w, &whole.h) == 0)
        stamp(texture, whole, box, kWhite);
}

void Canvas::picture(const std::shared_ptr<Image>& image, const Rect& rect) {
    const SDL_Rect box = pixels(rect);
    picture(textures_.get(image, {static_cast<float>(box.w), static_cast<float>(box.h)}), rect);
}

void Canvas::nine_slice(const std::shared_ptr<Image>& image, const Rect& rect, float slice, float corner) {
    slice = std::min(std::round(slice), std::floor((std::min(image->size.x, image->size.y) - 1) / 2));
    if (slice < 1) return picture(image, rect);
    const SDL_Rect box = pixels(rect);
    const int to = std::min(nearest_pixel(corner * scale_), std::min(box.w, box.h) / 2);
    // The whole is scaled as its corners are, and then cut.
    const float zoom = static_cast<float>(to) / slice;
    SDL_Texture* texture = textures_.get(image, {image->size.x * zoom, image->size.y * zoom});
    SDL_Point size{};
    if (SDL_QueryTexture(texture, nullptr, nullptr, &size.x, &size.y) != 0) return;
    const int from =
        std::min(nearest_pixel(slice * static_cast<float>(size.x) / image->size.x), (std::min(size.x, size.y) - 1) / 2);
    const auto cuts = [](int start, int length, int edge) {
        return std::array{start, start + edge, start + length - edge, start + length};
    };
    const auto cell = [](const std::array<int, 4>& xs, const std::array<int, 4>& ys, std::size_t i) {
        return SDL_Rect{xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
    };
    for (std::size_t i = 0; i < 9; ++i) {
        stamp(texture, cell(cuts(0, size.x, from), cuts(0, size.y, from), i),
              cell(cuts(box.x, box.w, to), cuts(box.y, box.h, to), i), kWhite);
    }
}

void Canvas::text(const TextLayout& layout, const Rect& rect, Color color, const TextPart& part) {
    if (part.first_line >= layout.lines.size()) return;
    const float left = rect.x;
    const float top = rect.y - layout.lines[part.first_line].top;
    for (std::size_t i = part.first_line; i < std::min(part.end_line, layout.lines.size()); ++i) {
        const TextLine& line = layout.lines[i];
        if (top + line.bottom < clip_.y || top + line.top > clip_.bottom()) continue;
        for (const TextRun& piece : line.runs) {
            run(piece, {left + piece.x, top + line.baseline - piece.rise}, layout.width_before(piece, part.end),
                piece.color.value_or(!piece.link.empty() && link_color ? link_color() : color));
        }
    }
}

void Canvas::run(const TextRun& run, Point baseline, float shown_width, Color color) {
    if (shown_width <= 0) return;
    const Rect box{baseline.x + (run.shaped.right_to_left ? run.width - shown_width : 0), baseline.y - run.size * 0.93F,
                   shown_width, run.size * 1.15F};
    if (const auto image = !run.picture.empty() && find_image ? find_image(run.picture) : nullptr)
        picture(image, box.fitted(image->size));
    if (!run.link.empty()) links_.push_back({box.inset(0, -run.size / 6).within(clip_), run.link});
    const float stroke = std::max(run.size / 16, 1 / scale_);
    for (int side = 0; run.outline && side < 8; ++side) {
        const float angle = static_cast<float>(side) * std::numbers::pi_v<float> / 4;
        glyphs(run, {baseline.x + stroke * std::cos(angle), baseline.y + stroke * std::sin(angle)}, shown_width,
               *run.outline, true);
    }
    glyphs(run, baseline, shown_width, color, false);
    if (run.underline) fill({box.x, baseline.y + run.size * 0.12F, box.w, stroke}, color);
    if (run.strike) fill({box.x, baseline.y - run.size * 0.3F, box.w, stroke}, color);
}

// A run is rendered once, and revealed by clipping. It is white, to be tinted, unless that would tint an emoji.
void Canvas::glyphs(const TextRun& run, Point baseline, float shown_width, Color color, bool is_outline) {
    const Shaped& shaped = run.shaped;
    if (shaped.font == nullptr) return;
    const bool colored = shaped.font->colored() && !is_outline;
    const Color ink = colored ? color.opaque() : kWhite;
    const Glyphs::key_type key{shaped.font, shaped.right_to_left, pixel_of(ink), shaped.text};
    drawn_.insert(drawn_before_.extract(key));
    const auto [entry, added] = drawn_.try_emplace(key);
    DrawnRun& drawn = entry->second;
    if (added) {
        const Font::Drawing drawing = shaped.font->draw(shaped, ink);
        if (drawing.pixels) drawn = {make_texture(renderer_, *drawing.pixels), drawing.origin};
    }
    SDL_Point size{};
    if (!drawn.texture || SDL_QueryTexture(drawn.texture.get(), nullptr, nullptr, &size.x, &size.y) != 0) return;
    const int pad = drawn.origin.x;
    const int width = shown_width >= run.width ? size.x : std::min(pad + nearest_pixel(shown_width * scale_), size.x);
    const SDL_Point corner{nearest_pixel(baseline.x * scale_) - pad,
                           nearest_pixel(baseline.y * scale_) - drawn.origin.y};
    const bool moves = now_ms_ && !run.cuts.empty();
    has_moving_text_ = has_moving_text_ || moves;
    // One that moves is cut into strips, a character wide.
    std::size_t strip = 0;
    for (int from = 0; from < width; ++strip) {
        const bool is_last = !moves || strip + 1 >= run.cuts.size();
        const int to = is_last ? width : std::clamp(pad + nearest_pixel(run.cuts[strip] * scale_), from, width);
        const Point shift = moves ? wobble(run, strip, now_ms_.value_or(0)) : Point{};
        const int left = shaped.right_to_left ? size.x - to : from;
        stamp(drawn.texture.get(), {left, 0, to - from, size.y},
              {corner.x + left + nearest_pixel(shift.x * scale_), corner.y + nearest_pixel(shift.y * scale_), to - from,
               size.y},
              colored ? Color{255, 255, 255, color.a} : color);
        from = to;
    }
}

}  // namespace ssf::sdl
