#pragma once

// What changes in a screen with time alone: entrances, exits, rolling lists and timers.

#include <ssf/layout.h>

#include <memory>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// How an element looks on its way in or out.
struct Pose {
    Point shift;
    float opacity = 1;
};

// An element that has gone, while it leaves.
struct Ghost {
    std::shared_ptr<const Pane> pane;
    std::size_t at = 0;
    std::int64_t age_ms = 0;

    Pose pose() const;
    bool is_gone() const;
};

// Those elements of the pane that have a way to leave, and are not in the next tree.
std::vector<Ghost> ghosts_of(const Pane& pane, const ScreenTree& next);

class Motion {
public:
    // Called after each new tree.
    void follow(const Pane& pane);
    void restart() { clocks_.clear(); }

    // Timers and rolling go on only while the screen `runs`. Returns whether anything moved.
    bool pass(Pane& pane, std::int64_t elapsed_ms, bool runs, bool reduced);
    // A timer whose time has come; it then counts as run.
    std::optional<std::size_t> take_due(const Pane& pane);
    Delay idle_ms(const Pane& pane, bool runs) const;
    Pose pose(const Pane& pane, std::size_t at) const;

private:
    struct Clock {
        std::size_t at = 0;
        std::int64_t age_ms = 0, run_ms = 0;
        bool is_new = true, spent = false;
    };

    std::unordered_map<std::uint64_t, Clock> clocks_;
};

}  // namespace ssf::sdl
