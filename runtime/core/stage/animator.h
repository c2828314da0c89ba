#pragma once

#include <ssf/stage.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/core/stage/commands.h"

namespace ssf::core {

// How far the screen lags behind a stage. Each animation is an offset from the stage's value that
// shrinks to nothing, so dropping them all shows the stage as it is.
class Animator {
public:
    // The screen's width over its height, for turning a child about its parent.
    explicit Animator(double aspect) : aspect_(aspect) {}

    // Follows a command. Of `before`, the sprites are left out: `changes` has those that matter.
    void change(const Stage& before, const StageEdit& after, std::span<const SpriteEdit::Change> changes, bool ambient);
    void begin_dissolve(std::vector<Picture::Layer> leaving);
    void end_dissolve(const Dissolve& how);

    void pass(std::int64_t ms);
    // Ends what the story started. What ambient tasks started goes on.
    void drop();
    // Ends what ambient tasks started on one sprite.
    void settle(const std::string& sprite);
    void reset();

    bool moving(const Stage& stage) const;
    std::vector<Picture::Layer> layers(const Stage& stage) const;
    Picture picture(const Stage& stage) const;

private:
    // One of a sprite's numbers, which a swing moves apart from any tween; or with no number, its image.
    struct Property {
        double Sprite::*number = nullptr;
        bool swings = false;
        bool operator==(const Property&) const = default;
    };
    struct Timing {
        std::int64_t begin = 0, ms = 0;
        Ease ease = Ease::linear;
        bool ambient = false;
    };
    struct Track {
        Property property;
        double offset;
        Timing timing;
        std::string old_image{};
    };
    // A sprite that has left the stage and is fading out.
    struct Ghost {
        Sprite sprite;
        std::pair<std::size_t, std::int64_t> position;  // Its place on the stage, and when it left.
        Timing timing;
    };

    double left(const Timing& timing) const;
    double lag(const std::string& sprite, Property property) const;
    double take_lag(const std::string& sprite, Property property);
    void add(const std::string& sprite, Track track);
    void glide(const std::string& sprite, Property property, double offset, const Timing& timing, bool relative);
    void change_sprite(const Sprite& before, const Sprite& after, const Timing& timing, bool relative);
    void fade_in(const Sprite& sprite, const Timing& timing);
    void start_motion(const Sprite& sprite, const Cue& cue, const Timing& timing);
    template <class Ended>
    void remove_if(const Ended& ended);

    Picture::Layer own_layer(const Sprite& sprite) const;
    double swing_offset(const Sprite& sprite, std::size_t axis) const;

    double aspect_;
    std::int64_t now_ = 0;
    std::map<std::string, std::vector<Track>> tracks_;  // The camera's are under the empty name.
    std::map<std::string, std::array<std::int64_t, 2>> swings_began_;
    std::map<std::string, std::int64_t> runs_;
    std::int64_t last_run_ = 0;
    std::map<std::string, Ghost> ghosts_;
    std::int64_t last_ghost_ = 0;
    std::vector<Picture::Layer> old_layers_;
    std::string mask_, transition_;
    Timing dissolve_;
};

}  // namespace ssf::core
