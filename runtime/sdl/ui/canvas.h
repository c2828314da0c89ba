#pragma once

#include <limits>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/textures.h"
#include "runtime/sdl/text/layout.h"

namespace ssf::sdl {

enum class Icon : std::uint8_t { disc, ring, down, forward, lock };

// The lines of a layout to draw, and the place at which its text stops.
struct TextPart {
    std::size_t first_line = 0;
    std::size_t end_line = std::numeric_limits<std::size_t>::max();
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

// Draws in units: a wide window is 720 of them high, whatever its pixels. Shapes and text are made at the size at
// which they are seen.
class Canvas {
public:
    Canvas(SDL_Renderer* renderer, Textures& textures) : renderer_(renderer), textures_(textures) {}

    // The units across and down a window of that shape.
    static Point size_for(Point resolution);

    // Covers the part of the window that has the story's shape. Where that would leave a unit less than `least_scale`
    // pixels, it is compact: it covers all the window in fewer units, and the stage is a part of it.
    void fit(const Rect& window, Point resolution, float least_scale = 0);
    // Covers all of a renderer that is no window's.
    void fit_sheet(SDL_Point pixels, float scale);
    // With no time, text that shakes or waves is still.
    void begin_frame(Delay now_ms);
    // Frees the text that the frame did not draw.
    void end_frame();
    // Called when fonts close.
    void forget_text();

    Rect bounds() const { return bounds_; }
    Rect stage() const { return stage_; }
    bool is_compact() const { return compact_; }
    // The stage's size in units, over what it is when the canvas is not compact.
    float stage_zoom() const { return stage_zoom_; }
    float scale() const { return scale_; }
    // Between units and the window's pixels.
    SDL_Rect to_window(const Rect& rect) const;
    Point from_window(Point pixel) const;

    void set_clip(const std::optional<Rect>& rect);
    void set_opacity(float opacity) { opacity_ = opacity; }

    void fill(const Rect& rect, Color color, float radius = 0);
    void outline(const Rect& rect, Color color, float radius = 0, float thickness = 1);
    void fade_down(const Rect& rect, Color top, Color bottom);
    void fade_across(const Rect& rect, Color start, Color end);
    void icon(Icon icon, const Rect& rect, Color color, bool mirrored = false);
    void picture(SDL_Texture* texture, const Rect& rect);
    void picture(const std::shared_ptr<Image>& image, const Rect& rect);
    // Stretches all but the image's corners, which are `slice` of its pixels square and `corner` units on screen.
    void nine_slice(const std::shared_ptr<Image>& image, const Rect& rect, float slice, float corner);
    // The first line drawn stands at the top of `rect`, which is as wide as the layout was made for.
    void text(const TextLayout& layout, const Rect& rect, Color color, const TextPart& part = {});

    struct Link {
        Rect rect;
        std::string target;
    };
    // Those drawn since the last call.
    std::vector<Link> take_links() { return std::exchange(links_, {}); }
    bool has_moving_text() const { return has_moving_text_; }

    // For a picture in a line, and for a link.
    std::function<std::shared_ptr<Image>(std::string_view path)> find_image;
    std::function<Color()> link_color;

private:
    SDL_Rect pixels(const Rect& rect) const;
    void fill_pixels(const SDL_Rect& rect, Color color);
    void stamp(SDL_Texture* texture, const SDL_Rect& from, const SDL_Rect& to, Color color);
    void corners(const SDL_Rect& box, int radius, int thickness, Color color);
    SDL_Texture* shape(Icon icon, int side, int thickness);
    void run(const TextRun& run, Point baseline, float shown_width, Color color);
    void glyphs(const TextRun& run, Point baseline, float shown_width, Color color, bool is_outline);

    struct DrawnRun {
        Texture texture;
        SDL_Point origin{};
    };
    // By font, direction, colour and text.
    using Glyphs = std::map<std::tuple<const Font*, bool, Uint32, std::string>, DrawnRun>;

    SDL_Renderer* renderer_;
    Textures& textures_;
    SDL_Rect viewport_{};
    Rect bounds_, stage_;
    bool compact_ = false;
    float scale_ = 1, stage_zoom_ = 1;
    float opacity_ = 1;
    Rect clip_;
    std::map<std::tuple<Icon, int, int>, Texture> shapes_;
    Glyphs drawn_, drawn_before_;
    std::vector<Link> links_;
    Delay now_ms_;
    bool has_moving_text_ = false;
};

}  // namespace ssf::sdl
