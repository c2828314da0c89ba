#pragma once

#include <functional>

#include "runtime/core/host/screen_host.h"
#include "runtime/sdl/ui/kit.h"
#include "runtime/sdl/ui/motion.h"
#include "runtime/sdl/ui/text_field.h"

namespace ssf::sdl {

// A screen that is up in the window.
struct Layer {
    core::ScreenHost::Sheet sheet;
    std::vector<core::Control> controls{};  // Of the tree in `pane`.
    Pane pane{};
    Motion motion{};
    bool stale = true, follows_stage = false;
    bool is_new = true;  // The focus has not been given its first place.
    Action on_yes{};
    std::string track{};  // What `play_track` started from it.

    // For the developer's tools, which are no screens of a story's.
    std::function<ScreenTree()> own_tree{};
    TextField* field = nullptr;
};

// Every screen of the window, the story's and the player's, made anew only when it may have changed.
class Layers {
public:
    Layers(Game& game, core::PlayerView& player, Kit& kit, Report report);

    // Whether the story is at the bottom, or the title.
    void set_playing(bool playing);
    Layer& open(std::string name, std::vector<core::Datum> arguments = {});
    void close_top();
    void close_menus();
    // Null if none is open.
    Layer* menu() const { return menus_.empty() ? nullptr : menus_.back().get(); }
    // Whether time passes for the story.
    bool story_runs() const;
    // While a scene plays aside, the menus that it was started from wait.
    void put_menus_away() { away_ = std::exchange(menus_, {}); }
    void bring_menus_back() { menus_ = std::exchange(away_, {}); }
    void drop_menus() {
        close_menus();
        away_.clear();
    }
    // Null for none.
    void set_banner(std::function<ScreenTree()> tree);
    float banner_bottom() const;
    // While a video plays, its subtitle stands in place of the story's text and screens.
    void set_film(bool plays, const Text& subtitle);
    void set_tooltip(std::vector<core::Datum> arguments);

    // Anything may have changed; or just what the player's own screens show of the line, or the notices.
    void touch();
    void touch_line() { base_.stale = hotspots_.stale = true; }
    void touch_notices() { notices_.stale = true; }
    void touch_looks() { looks_stale_ = true; }
    void restart_timers();
    // The story has been compiled anew, so no value of its types holds.
    void forget_story();
    // Of all but the screens that are run or opened.
    void clear_story_focus();
    // Returns whether any was made anew.
    bool refresh();
    // Whether the story's own screen of that name has no elements.
    bool is_left_empty(std::string name, std::vector<core::Datum> arguments);

    // False if the control does not take it.
    bool press(Layer& layer, const Element& control, const std::string& value = {});
    // Returns whether anything moved. Timers count only while `timing`.
    bool pass(std::int64_t elapsed_ms, bool timing);
    Delay idle_ms(bool timing);

    // From the back.
    std::vector<Layer*> all();
    // Those that take input, from the back.
    std::vector<Layer*> on_top();
    Layer& base() { return base_; }
    Layer& notices() { return notices_; }
    const std::vector<Ghost>& ghosts() const { return ghosts_; }
    std::string track();

    bool hidden = false;  // The player has put the story's text and screens out of the way.
    bool reduced_motion = false;
    bool menus_mirrored = false, story_mirrored = false;

private:
    using Owned = std::vector<std::unique_ptr<Layer>>;

    void follow_roots();
    core::Page make(Layer& layer);
    void rebuild(Layer& layer);
    void retire(const Layer& layer, const ScreenTree& next = {});
    Layer* opened() const;

    core::ScreenHost host_;
    Kit& kit_;
    Report report_;
    bool playing_ = false, roots_stale_ = true, looks_stale_ = true;
    std::uint64_t dismissals_ = 0;
    Layer hotspots_, base_, notices_;
    Owned roots_, menus_, away_;
    std::optional<Layer> banner_, tooltip_, subtitle_;
    bool film_plays_ = false;
    std::vector<Ghost> ghosts_;
};

}  // namespace ssf::sdl
