#pragma once

// The elements of a screen and their properties, each declared once. The checker, the editor tools, the runtime and
// the manual's tables all go by these rows.

#include <array>
#include <cstdint>
#include <string_view>

// clang-format off
#define SSF_ELEMENTS(X) \
    X(row, container, "", "Puts its children side by side.") \
    X(column, container, "", "Puts its children one under another.") \
    X(stack, container, "", "Puts its children on top of one another.") \
    X(grid, container, "", "Puts its children in `columns` of equal width.") \
    X(panel, container, "", "A column on a card.") \
    X(scroll, container, "", "A column that scrolls if it does not fit.") \
    X(label, shown, "WORDS", "Text.") \
    X(picture, shown, "IMAGE", "A picture.") \
    X(bar, shown, "NUMBER", "Fills as the number goes from `min` to `max`.") \
    X(spacer, shown, "", "Takes up the room that is left, unless it is given a size.") \
    X(button, control, "WORDS", "Runs its block when pressed.") \
    X(press, control, "WORDS", "Makes its container a button. The words are for transcripts and speech.") \
    X(toggle, control, "WORDS VALUE", "Turns a bool on and off.") \
    X(slider, control, "WORDS VALUE", "Sets a number from `min` to `max`, by `step`.") \
    X(field, control, "WORDS VALUE", "Takes a typed string.") \
    X(key, control, "KEY [WORDS]", "Runs its block when the key is pressed.") \
    X(timer, control, "MS [WORDS]", "Runs its block once it has been on screen for that long.")

// A `look` may also be given for a control under the pointer, in focus, greyed or selected, as in `hover_color`.
#define SSF_PROPERTIES(X) \
    X(width, length, "", "How wide it is. Without one, as wide as it needs or is stretched.") \
    X(height, length, "", "How high it is.") \
    X(min_width, length, "", "The least width.") \
    X(min_height, length, "", "The least height.") \
    X(max_width, length, "", "The greatest width.") \
    X(max_height, length, "", "The greatest height.") \
    X(aspect, number, "", "Its width divided by its height.") \
    X(grow, number, "", "Its share of the room that is left in a row or column.") \
    X(gap, number, "", "The space between its children.") \
    X(padding, number, "", "The space inside its edges.") \
    X(padding_x, number, "", "The same, at the sides alone.") \
    X(padding_y, number, "", "The same, above and below.") \
    X(align, word, "stretch start center end", "Where children stand across a row or column.") \
    X(align_self, word, "stretch start center end", "The same, for this child alone.") \
    X(justify, word, "start center end between", "Where children stand along a row or column.") \
    X(wrap, flag, "", "A row goes on in another line when it is full.") \
    X(columns, number, "", "How many a grid has.") \
    X(rows, number, "", "A grid shares its height among this many rows.") \
    X(anchor, word, "top_left top top_right left center right bottom_left bottom bottom_right", \
      "Takes it out of the flow, to that point of its container.") \
    X(pivot, word, "top_left top top_right left center right bottom_left bottom bottom_right", \
      "Which of its own points lies there. Without one, the same point.") \
    X(x, length, "", "Takes it out of the flow, this far right of its anchor.") \
    X(y, length, "", "Takes it out of the flow, this far below its anchor.") \
    X(sprite, string, "", "Puts it where that sprite is. Only the sprite's solid pixels take a click.") \
    X(clip, flag, "", "Cuts off what lies outside it.") \
    X(color, color_look, "", "What it is filled with.") \
    X(color_to, color, "", "The colour that the fill changes to.") \
    X(gradient, word, "down across", "The way in which it changes.") \
    X(image, image_look, "", "A picture in place of the fill and the border; or of a `picture`'s or sprite's own.") \
    X(slice, number, "", "How many pixels at each edge of that picture are not stretched.") \
    X(radius, number, "", "How round its corners are.") \
    X(border, color_look, "", "The colour of its outline.") \
    X(border_width, number_look, "", "How thick that is.") \
    X(edge, color_look, "", "The colour of a stripe at the side where a line starts.") \
    X(opacity, number_look, "", "From 0 to 1, with all that is in it.") \
    X(fill, color_look, "", "The colour of the full part of a bar, slider or toggle.") \
    X(fill_image, image, "", "A picture for the full part of a bar.") \
    X(fit, word, "contain cover fill top", "How a picture takes a size of another shape. `top` is `cover` from the top.") \
    X(small, flag, "", "A `picture` is kept as a thumbnail, so that a page of them takes little memory.") \
    X(text_color, color_look, "", "The colour of text, here and inside.") \
    X(size, number, "", "The size of text, here and inside; so too the next five.") \
    X(bold, flag, "", "Heavier text.") \
    X(font, string, "", "`text`, `interface` or `heading` of the theme; or a font's name or file.") \
    X(text_align, word, "start center end natural", "Where a line stands. `natural` goes by its own script.") \
    X(line_height, number, "", "In multiples of the size.") \
    X(paragraph_gap, number, "", "The space after a line break, in multiples of the size.") \
    X(lines, number, "", "The most lines of text. With 1, it is made smaller to fit.") \
    X(tooltip, text, "", "Shown while it is under the pointer or in focus.") \
    X(alt, text, "", "What self-voicing says of it, in place of any words. Empty leaves it unsaid.") \
    X(sound, audio, "", "Played when it is pressed.") \
    X(hover_sound, audio, "", "Played when the pointer or the focus comes to it.") \
    X(enter, word, "none fade left right top bottom", "How it comes on screen.") \
    X(leave, word, "none fade left right top bottom", "How it goes.") \
    X(ms, number, "", "How long each of those takes.") \
    X(focus, flag, "", "It has the focus when it appears.") \
    X(selected, flag, "", "It is the current one of its kind, as a tab may be.") \
    X(pointer_only, flag, "", "Keys, gamepads and self-voicing pass it by.") \
    X(group, flag, "", "Up and Down keep the focus inside it.") \
    X(start, word, "top end", "Where a `scroll` starts. From `end`, it follows what is added.") \
    X(roll, number, "", "A `scroll` moves by itself from top to end, in this many milliseconds.") \
    X(repeat, flag, "", "A `timer` starts again each time.") \
    X(typed, flag, "", "A `label` shows the story's line, typed out in pages; a `field` takes the typed line.")
// clang-format on

namespace ssf {

#define SSF_NAME(name, ...) name,
enum class ElementKind : std::uint8_t { SSF_ELEMENTS(SSF_NAME) };
enum class Property : std::uint8_t { SSF_PROPERTIES(SSF_NAME) };
#undef SSF_NAME

struct ElementInfo {
    enum class Sort : std::uint8_t { container, shown, control };
    std::string_view name;
    Sort sort;
    std::string_view arguments, doc;
};

struct PropertyInfo {
    enum class Takes : std::uint8_t {
        number,
        length,  // A number of units, or a share of the container such as "50%".
        flag,
        word,
        color,
        string,
        text,
        image,
        audio,
        number_look,
        color_look,
        image_look,
    };
    std::string_view name;
    Takes takes;
    std::string_view words, doc;

    constexpr bool is_look() const {
        return takes == Takes::number_look || takes == Takes::color_look || takes == Takes::image_look;
    }
};

// The state of a control for which a look is given.
enum class When : std::uint8_t { always, hover, focus, greyed, selected };
inline constexpr std::array<std::string_view, 5> kWhenPrefixes = {"", "hover_", "focus_", "greyed_", "selected_"};

// The theme's colours, which a screen may name.
inline constexpr std::array<std::string_view, 10> kThemeColors = {"text",  "muted",  "accent", "on_accent", "box",
                                                                  "panel", "button", "border", "backdrop",  "lit"};

// What `key` takes, besides a letter or a digit.
inline constexpr std::array<std::string_view, 9> kKeyNames = {"enter", "escape",  "left",      "right", "up",
                                                              "down",  "page_up", "page_down", "delete"};

#define SSF_ROW(name, sort, arguments, doc) {#name, ElementInfo::Sort::sort, arguments, doc},
inline constexpr auto kElements = std::to_array<ElementInfo>({SSF_ELEMENTS(SSF_ROW)});
#undef SSF_ROW
#define SSF_ROW(name, takes, words, doc) {#name, PropertyInfo::Takes::takes, words, doc},
inline constexpr auto kProperties = std::to_array<PropertyInfo>({SSF_PROPERTIES(SSF_ROW)});
#undef SSF_ROW

// Null if none has that name.
constexpr const ElementInfo* element_named(std::string_view name) {
    for (const ElementInfo& one : kElements) {
        if (one.name == name) return &one;
    }
    return nullptr;
}

constexpr const PropertyInfo& info_of(Property property) { return kProperties[static_cast<std::size_t>(property)]; }

constexpr bool has_sort(ElementKind kind, ElementInfo::Sort wanted) {
#define SSF_SORT(name, sort, ...) ElementInfo::Sort::sort,
    constexpr ElementInfo::Sort kSorts[] = {SSF_ELEMENTS(SSF_SORT)};
#undef SSF_SORT
    return kSorts[static_cast<std::size_t>(kind)] == wanted;
}
constexpr bool is_container(ElementKind kind) { return has_sort(kind, ElementInfo::Sort::container); }
constexpr bool is_control(ElementKind kind) { return has_sort(kind, ElementInfo::Sort::control); }

}  // namespace ssf
