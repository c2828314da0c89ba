#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/text/clusters.h"
#include "runtime/sdl/ui/ui.h"

namespace ssf::sdl {

// A line being typed, with its cursor, its history and an IME's unfinished text.
class TextField {
public:
    // False if the event is not for the field.
    bool handle(const SDL_Event& event);
    void draw(Ui& ui, const Rect& rect, const TextStyle& style, std::string_view placeholder);

    const std::string& text() const { return text_; }
    void set_text(std::string_view text);
    // Empties the field, and keeps its line in the history.
    std::string take();
    // Where the cursor was last drawn, as seen.
    Rect cursor_box() const { return cursor_box_; }

    Action on_enter;
    Action on_edit;  // Text was put in, or an IME began.
    Action on_tab;

private:
    bool handle_key(const SDL_KeyboardEvent& key);
    bool edit(SDL_Keycode key, bool by_word);
    void insert(std::string_view text);
    void compose(const char* text, Uint32 time);
    void erase_to(std::size_t place);
    void recall(int steps);
    // The place one character or word before (-1) or after (1) the cursor.
    std::size_t place_beside(int direction, bool by_word);

    Segmenter segmenter_;
    std::string text_, composing_, draft_;
    std::size_t cursor_ = 0;
    std::vector<std::string> history_;
    std::size_t recalled_ = 0;  // Steps back into the history.
    std::optional<Uint32> composed_at_;
    bool right_to_left_ = false;
    Rect cursor_box_;
};

}  // namespace ssf::sdl
