#pragma once

// The pieces of the story screen. Those that take `room` use its top or bottom, and leave the rest in it.

#include "runtime/sdl/look.h"
#include "runtime/sdl/screens/passage.h"
#include "runtime/sdl/shell.h"
#include "runtime/sdl/ui/reader.h"

namespace ssf::sdl {

// story_text.cpp

// A `snug` box is only as high as its text. `waiting` shows the sign that a click goes on.
void draw_text_box(Ui& ui, const StoryLayout& layout, Rect& room, const Passage& passage, Reader& reader, bool snug,
                   bool waiting);
// Keeps `reserved` units free at the foot of the page, and leaves just those in `room`.
void draw_nvl_page(Ui& ui, const StoryLayout& layout, Rect& room, float reserved, Reader& reader, bool waiting);
void draw_popup(Ui& ui, const StoryLayout& layout, const Rect& room, const Passage& passage, Reader& reader);
void draw_standing_text(Ui& ui, const StoryLayout& layout, Rect& room, const Spans& text, bool low, Scroll& scroll);

// story_choice.cpp

class ChoiceView {
public:
    ChoiceView(Shell& shell, Ui& ui, const StoryLayout& layout, const Pause& pause);

    float height() const { return height_; }
    void draw_sprites();
    void draw_buttons(const Rect& room, Scroll& scroll);

private:
    Action pick(std::size_t option) const;
    void draw_timer(const Rect& bar);

    Shell& shell_;
    Ui& ui_;
    const StoryLayout& layout_;
    const Pause& pause_;
    std::vector<std::pair<std::size_t, const TextLayout*>> buttons_;
    std::vector<std::pair<std::size_t, StageView::Outline>> sprites_;
    float height_ = 0;
};

// story_chrome.cpp

void draw_quick_menu(Shell& shell, Ui& ui, const std::function<void(Gesture)>& act);
void draw_mode_sign(Shell& shell, Ui& ui);
void draw_ending(Shell& shell, Ui& ui, Rect& room, const Pause& pause);
void draw_story_error(Shell& shell, Ui& ui, const Pause& pause);

// story_typing.cpp

// The line that the player types at the prompt or at `ask`, with the hints above it.
class TypingBar {
public:
    explicit TypingBar(Shell& shell);

    // Called at each new pause. `asked` is the pause that will take the line: this one, the next, or none.
    void follow(const Pause* asked);
    bool shown() const { return shown_; }
    TextField& field() { return field_; }
    void draw(Ui& ui, const StoryLayout& layout, Rect& room);

    // Gets the story to where it takes the line, if it can at once; and the same as a click.
    std::function<bool()> reach_prompt;
    Action click;

private:
    void submit();
    void use_hint(const std::string& hint);
    void draw_hints(Ui& ui, Rect& room);

    Shell& shell_;
    TextField field_;
    bool shown_ = false;
    Pause::Kind kind_ = Pause::Kind::prompt;
    std::string function_;  // The `extern func` whose result is asked for.
    std::vector<std::string> hints_;
    std::size_t next_hint_ = 0;
    std::optional<std::string> refused_;
    Scroll scroll_;
};

}  // namespace ssf::sdl
