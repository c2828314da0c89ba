#pragma once

#include "runtime/core/host/walker.h"
#include "runtime/sdl/speech/narrator.h"
#include "runtime/sdl/stage/acting.h"
#include "runtime/sdl/story/backdrop.h"
#include "runtime/sdl/story/director.h"
#include "runtime/sdl/ui/input.h"
#include "runtime/sdl/view/view.h"

namespace ssf::sdl {

// All that stands over the stage. It keeps the screens up with the game, and gives input to them or to the story.
class Interface {
public:
    Interface(Shell& shell, Kit& kit, std::shared_ptr<Speech> speech);

    // Returns whether anything is to be drawn anew.
    bool pass(std::int64_t elapsed_ms, bool skip_held, std::optional<core::Facing> way_held);
    Delay idle_ms();
    // Makes anew each screen that may have changed.
    void lay_out();
    // What the stage is to show.
    Picture picture();
    Speaking speaking();
    void paint();

    // interface_input.cpp
    void handle(const Gesture& gesture);
    // Returns whether anything is to be drawn anew.
    bool move_pointer(std::optional<Point> to);

    // interface_map.cpp
    // Whether the options that have an `object` are walked to, and so are no buttons.
    bool walks() const;

    void open(std::string screen, std::vector<core::Datum> arguments = {});
    void confirm(MenuLabel question, const std::string& detail, Action yes);
    void tell(const std::string& title, const std::string& detail);

    // Null at the title.
    Director* director() { return director_ ? &*director_ : nullptr; }
    Layers& layers() { return layers_; }
    Focus& focus() { return focus_; }
    Input& input() { return input_; }
    Narrator& narrator() { return narrator_; }
    Kit& kit() { return kit_; }
    bool has_backdrop() const { return has_backdrop_; }

private:
    // Returns whether any screen may have changed.
    bool catch_up();
    void follow_passage();
    void fit_line();
    void leave_if_over();
    std::optional<Target> tipped() const;
    void follow_tooltip();
    void show_hover_picture(Picture& picture);

    // interface_input.cpp
    void go_back();
    bool follow_link(const Gesture& gesture);
    void handle_in_story(const Gesture& gesture);

    // interface_map.cpp
    bool may_walk() const;
    bool has_button_in_focus() const;
    // These two return whether anything is to be drawn anew.
    bool follow_walk();
    bool walk(std::optional<core::Facing> held);
    std::optional<Point> pointer_on_map() const;
    // With its place in units.
    std::optional<core::Walker::Prompt> map_prompt() const;
    // These two return whether they used it.
    bool steer(const Gesture& gesture);
    bool handle_on_map(const Gesture& gesture);

    Shell& shell_;
    Session& session_;
    Kit& kit_;
    ShellView view_;
    Layers layers_;
    Focus focus_;
    Input input_;
    Narrator narrator_;
    std::optional<Director> director_;
    core::Walker walker_;
    std::pair<std::uint64_t, bool> walk_;  // The pause that it was last told of, and whether that was for walking.
    Steadier steadier_;
    std::string speaker_;
    std::vector<Canvas::Link> links_;  // As last painted, in the screens that take input.
    std::size_t next_link_ = 0;
    std::optional<std::uint64_t> serial_, passage_, ended_at_;
    bool was_acting_ = false, was_at_screen_ = false, has_backdrop_ = false;
};

}  // namespace ssf::sdl
