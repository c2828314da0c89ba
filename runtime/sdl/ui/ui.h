#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runtime/sdl/media/images.h"
#include "runtime/sdl/text/typesetter.h"
#include "runtime/sdl/theme.h"
#include "runtime/sdl/ui/canvas.h"
#include "runtime/sdl/ui/widgets.h"
#include "runtime/sdl/words.h"

namespace ssf::sdl {

// The widgets. A screen calls them each time it is drawn: a call paints one and lists what it does when pressed.
class Ui {
public:
    Canvas& canvas;
    Typesetter& type;
    Images& images;
    Widgets& widgets;
    const Theme& theme;
    const MenuWords& word;
    float art_scale = 1;  // Units to a pixel of the story's resolution.
    Scroll* scrolling = nullptr;

    // Styles of menu text, aligned to where a line starts in the menus' language.
    TextStyle font(float size) const;
    TextStyle heading(float size) const;
    Align end() const { return canvas.mirrored() ? Align::left : Align::right; }

    float width_of(std::string_view text, const TextStyle& style);
    // One line, centred from top to bottom. It is made smaller, and then cut, to fit.
    void label(const Rect& rect, std::string_view text, const TextStyle& style, Color color);
    // Wraps, from the top, and leaves out the lines that do not fit. Returns the height used.
    float paragraph(const Rect& rect, const Spans& text, const TextStyle& style, Color color);

    // The story's text box, and a menu's card.
    void box(const Rect& rect);
    void panel(const Rect& rect);
    void button_face(const Rect& rect, bool lit);
    Color button_text(bool lit) const {
        return lit && theme.button.hover_image.empty() ? theme.colors.accent : theme.colors.text;
    }
    // Dims everything drawn so far.
    void veil();

    // Returns whether it has the focus. The caller draws it.
    bool widget(Widget widget);
    bool widget(std::string_view name, const Rect& rect, Action press);

    void button(const Rect& rect, std::string_view text, Action press);
    // A row of a menu.
    void item(const Rect& rect, std::string_view text, float size, bool current, Action press);
    // One of a row of alternatives.
    void tab(const Rect& rect, std::string_view text, bool current, Action press);
    void toggle(const Rect& rect, std::string_view text, bool& value);
    void slider(const Rect& rect, std::string_view text, double& value);

    // Shows part of something `height` high, which `draw` puts in the rectangle that it is given.
    void scroller(const Rect& rect, float height, Scroll& scroll, const std::function<void(Rect)>& draw);
};

}  // namespace ssf::sdl
