#pragma once

#include <ssf/game.h>

#include "runtime/core/history/history.h"
#include "runtime/core/host/presenter.h"
#include "runtime/core/saves/decision_writer.h"
#include "runtime/core/saves/loading.h"

namespace ssf {

// What a Game is made of. The members refer to one another, so it never moves.
struct Game::Parts {
    Parts(const abi::Story& story, const GameOptions& options);
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts();

    core::Program program;
    std::uint64_t seed;
    core::Start start;
    std::shared_ptr<Storage> storage;
    core::Persistent persistent;
    core::State state;
    core::History history;
    core::DecisionCache encoded;
    core::Feed feed;
    core::Machine machine;
    core::Presenter presenter;

    std::optional<core::State> before_start;  // What screens see until there is a playthrough.
    bool started = false;
    bool act_is_open = false;

    // Runs an act that is ready, as far as it goes with no time passing.
    void open_act();
    // Does what is due after the machine has run.
    void settle();
    void hurry(bool past_unrushable);
    bool decide(core::Answer answer);
    // Follows a change of `state` to another pause.
    void restored();
    bool host_answers_at_once() const;
    // `slot` is for messages, and may be empty.
    LoadResult load(std::string_view slot, std::string_view bytes,
                    core::Provenance provenance = core::Provenance::unknown);

private:
    bool ask_host();
    bool record(core::Answer answer);
    void run_new_act();
};

}  // namespace ssf
