#pragma once

#include <ssf/game.h>

#include <memory>
#include <vector>

#include "runtime/core/host/externs.h"
#include "runtime/core/saves/persistent.h"
#include "runtime/core/stage/screen.h"

namespace ssf::core {

// Passes live play on to listeners, the host's commands, the screen and what is marked as seen.
// It never changes the story's state.
class Presenter : public Observer {
public:
    Presenter(Program& program, State& state, Persistent& persistent)
        : program_(program), state_(state), persistent_(persistent) {}

    std::vector<Listener*> listeners;
    HostCommands commands;
    HostFuncs funcs;
    bool fast_forward = false;
    PlayerView* shown_by = nullptr;
    std::uint64_t dismissals = 0;
    std::unique_ptr<Screen> screen;  // Null unless the game animates.

    void animate();
    const Pause& pause() const { return pause_; }
    // Words it anew, as after a change of language.
    void refresh_pause() { refresh_pause(pause_.read); }
    void refresh_pause(bool read);
    // The state is a different one, from a start, a load or a rollback.
    void restored();
    void tell_notices();

    template <class... Parameters, class... Given>
    void tell(void (Listener::*event)(Parameters...), const Given&... given) {
        // By index, since a listener may subscribe another.
        std::size_t at = 0;
        while (at < listeners.size()) (listeners[at++]->*event)(given...);
    }

    // Lets time pass for what is on screen; or, when the act is rushed, for the story's own commands alone.
    void pass(std::int64_t ms, bool rushed);
    std::optional<std::int64_t> next_change() const;

    void dismissed() override { ++dismissals; }
    PlayerView* player() override { return shown_by; }
    void paused() override;
    void entered(bool by_goto) override;
    void commanded(const Call& call, Cue& cue) override;
    void reskinned(std::string_view sprite, std::string_view image) override;
    void spawned(const Spawn& spawn) override;
    void killed(std::string_view name) override;
    void dissolve_began() override;
    void dissolve_ended(const Dissolve& how) override;

private:
    void view();
    void perform(const Call& call, const Cue& cue, bool ambient);

    Program& program_;
    State& state_;
    Persistent& persistent_;
    Pause pause_;
};

}  // namespace ssf::core
