#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/sdl/text/clusters.h"
#include "runtime/sdl/text/typesetter.h"
#include "runtime/sdl/ui/canvas.h"

namespace ssf::sdl {

// A line being typed, with its cursor and selection, its history and an IME's unfinished text.
class TextField {
public:
    // Where its text stands.
    struct Setting {
        const TextLayout& layout;
        Rect line, cursor;
    };

    // False if the event is not for the field.
    bool handle(const SDL_Event& event);
    Setting setting(Typesetter& type, const Rect& rect, const TextStyle& style, bool mirrored) const;
    void draw(Canvas& canvas, const Setting& setting, Color ink, Color accent) const;
    // Moves the cursor there, and with `selects` takes in what it passes.
    void point_at(const Setting& setting, float x, bool selects);
    bool is_blank() const { return text_.empty() && composing_.empty(); }

    const std::string& text() const { return text_; }
    void set_text(std::string_view text);
    // Sets it, so that typing replaces it.
    void select(std::string_view text);
    // What lies before the selection, in it and after it. A browser does the editing, and this shows it.
    using Parts = std::array<std::string, 3>;
    Parts parts() const;
    void set_parts(const Parts& parts);
    // True once after the text has changed.
    bool take_change() { return std::exchange(changed_, false); }
    // Empties the field, and keeps its line in the history.
    std::string take();

    Action on_enter;
    Action on_edit;  // Text was put in, or an IME began.
    Action on_tab;

private:
    bool handle_key(const SDL_KeyboardEvent& key);
    bool edit(SDL_Keycode key, bool by_word, bool selects);
    void cut(bool copies, bool erases);
    void insert(std::string_view text);
    void compose(const char* text, Uint32 time);
    void erase_to(std::size_t place);
    // False at either end of the history.
    bool recall(int steps);
    // The place one character or word before (-1) or after (1) the cursor.
    std::size_t place_beside(int direction, bool by_word);

    Segmenter segmenter_;
    std::string text_, composing_, draft_;
    std::size_t cursor_ = 0, anchor_ = 0;  // What lies between them is selected.
    std::vector<std::string> history_;
    std::size_t recalled_ = 0;  // Steps back into the history.
    std::optional<Uint32> composed_at_;
    bool changed_ = false;
    mutable bool right_to_left_ = false;  // As last set.
};

}  // namespace ssf::sdl
