#pragma once

// Which screens are up, and their view state.

#include <ssf/screens.h>

#include "runtime/core/machine/program.h"
#include "runtime/core/machine/state.h"

namespace ssf::core {

using Use = ScreenTree::Use;

// A screen that is shown, run or opened.
struct Root {
    Word screen = kNone;
    Use use = Use::shown;
    std::vector<Datum> arguments{};
    bool active = true;
    bool can_decide = false;  // Its decisions are on offer.
};

// From the bottom up.
std::vector<Root> roots_of(const Program& program, const State& state);
// The upper half of op::Instance.
inline Word root_id(const Program& program, Word screen, Use use) {
    return program.story.screens[screen].key * 4 + static_cast<Word>(use);
}

inline bool offers_presses(Pause::Kind pause) {
    return pause == Pause::Kind::line || pause == Pause::Kind::blank || pause == Pause::Kind::choice ||
           pause == Pause::Kind::prompt || pause == Pause::Kind::screen;
}

// A screen that is already up takes the new arguments; an opened one also comes to the top. Throws StoryError.
void mount(const Program& program, State& state, Use use, Mount added);
void hide_screen(const Program& program, State& state, Word screen);
// False if none is open.
bool close_screen(const Program& program, State& state);
// Closes what was opened over that screen; with kNone, over the pause.
void uncover(const Program& program, State& state, Word screen = kNone, Use use = Use::shown);
// Resets the view state of every screen that is not up.
void forget_views(const Program& program, State& state);

// The variables of view state that hold something.
using ViewValues = std::vector<std::pair<Word, Box>>;
ViewValues view_values(const Program& program, const State& state);
void set_view_values(const Program& program, State& state, const ViewValues& values);

// All that a player can change with no decision.
struct View {
    std::vector<Mount> opened;
    ViewValues values;
    bool operator==(const View&) const = default;
};
inline View view_of(const Program& program, const State& state) { return {state.opened, view_values(program, state)}; }
inline void set_view(const Program& program, State& state, const View& view) {
    state.opened = view.opened;
    set_view_values(program, state, view.values);
}

}  // namespace ssf::core
