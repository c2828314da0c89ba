#include "runtime/core/history/history.h"

#include <algorithm>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/screens/presses.h"

namespace ssf::core {
namespace {

std::int64_t rough_bytes(const State& state) {
    std::size_t bytes =
        8 * (state.scalars.size() + state.draws.size() + state.dialogs.size() + state.main().scalars.size()) +
        4 * state.visits.size() + 1000 * state.left_behind.size() + sizeof(Sprite) * state.scenery.stage.sprites.size();
    for (const Box& box : state.boxes) bytes += sizeof(Box::Contents) + box.price();
    for (const Box& box : state.main().boxes) bytes += sizeof(Box::Contents) + box.price();
    return static_cast<std::int64_t>(bytes);
}

// The first pause after the last decision that was made before `pause`.
std::int64_t stretch_start(const Journal& journal, std::int64_t pause) {
    const auto after = std::partition_point(journal.decisions.begin(), journal.decisions.end(),
                                            [&](const Decision& one) { return one.pause < pause; });
    return after == journal.decisions.begin() ? 0 : (after - 1)->pause + 1;
}

}  // namespace

void History::keep(const State& state) {
    constexpr std::size_t kMostKept = 64;
    if (kept_.size() == kMostKept) {
        // Every other one of the older half goes, so the gaps widen with age.
        for (auto at = kept_.begin() + 1; kept_.size() > kMostKept * 3 / 4; ++at) {
            // Each save replays from this one to the last scene change.
            if (&*at != nearest(state.entered_at - 1)) at = kept_.erase(at);
        }
    }
    if (kept_.empty() || kept_.back().pause_number < state.pause_number) kept_.push_back(state);
    next_work_ = state.work + kLeastWork + 4 * rough_bytes(state);
}

const State* History::nearest(std::int64_t pause) const {
    const auto after =
        std::partition_point(kept_.begin(), kept_.end(), [&](const State& one) { return one.pause_number <= pause; });
    return after == kept_.begin() ? nullptr : &*(after - 1);
}

void History::cut(const State& state) {
    journal.cut(state);
    while (!kept_.empty() && kept_.back().pause_number > state.pause_number) kept_.pop_back();
    next_work_ = (kept_.empty() ? 0 : kept_.back().work) + kLeastWork + 4 * rough_bytes(state);
}

Replay::Replay(Program& program, History& history)
    : feed(program, state, history.journal), machine(program, state, feed), program_(program), history_(history) {}

void Replay::start() {
    const Journal& journal = history_.journal;
    if (journal.origin) {
        state = *journal.origin;
        machine.resume();
    } else {
        machine.begin(journal.start);
    }
    machine.finish_act();
}

bool Replay::seek(std::int64_t pause) {
    if (const State* kept = history_.nearest(pause)) {
        state = *kept;
    } else {
        start();
    }
    while (state.pause_number < pause) {
        history_.note(state);
        if (!step(pause)) return false;
    }
    return true;
}

bool Replay::step(std::int64_t limit, const std::vector<bool>* watched) {
    Decision* next = history_.journal.next(state);
    if (next != nullptr && next->pause == state.pause_number) {
        if (next->position.op == kNone && next->position.scene == kNone) {
            // It came from a save, which says only how to find the position in another version of the story.
            Decision here = decision_at(program_, state, {});
            next->position = std::move(here.position);
            next->lead = here.lead;
            next->turn = std::move(here.turn);
        }
        if (!machine.decide(next->answer)) return false;
    } else if (state.needs_decision() || state.is_over()) {
        return false;
    } else {
        const std::int64_t most = (next != nullptr ? std::min(limit, next->pause) : limit) - state.pause_number;
        const bool skipped = watched != nullptr ? machine.skip_lines(most, [&](Word op) { return (*watched)[op]; })
                                                : machine.skip_lines(most, [](Word /*op*/) { return false; });
        if (skipped) return true;
        machine.advance();
    }
    machine.finish_act();
    return true;
}

std::vector<Passed> last_pauses(Program& program, History& history, const State& now, std::int64_t most,
                                const std::function<void(const State&)>& visit) {
    const std::int64_t first = std::max<std::int64_t>(0, now.pause_number - most + 1);
    std::vector<Passed> passed;
    std::vector<bool> watched(program.story.ops.count);
    Replay replay(program, history);
    for (bool there = replay.seek(first); there;) {
        if (visit) visit(replay.state);
        Decision here = decision_at(program, replay.state, {});
        if (here.position.op != kNone) watched[here.position.op] = true;
        passed.push_back({std::move(here.position), here.lead, replay.state.decisions, 0, 0});
        there = replay.state.pause_number < now.pause_number && replay.step(replay.state.pause_number + 1);
    }
    const auto count = [&](const Position& position, Word decisions, std::int64_t pause) {
        for (auto at = static_cast<std::size_t>(std::max<std::int64_t>(0, pause - first)); at < passed.size(); ++at) {
            if (passed[at].decisions != decisions || passed[at].position != position) continue;
            ++passed[at].occurrence;
            if (pause >= now.entered_at) ++passed[at].since_checkpoint;
        }
    };
    const std::int64_t from = stretch_start(history.journal, first);
    for (bool there = from < first && replay.seek(from); there;) {
        const State& state = replay.state;
        if (watched[state.op]) count(position_of(program, state), state.decisions, state.pause_number);
        there = replay.step(first, &watched) && state.pause_number < first;
    }
    for (std::size_t at = 0; at < passed.size(); ++at) {
        count(passed[at].position, passed[at].decisions, first + static_cast<std::int64_t>(at));
    }
    return passed;
}

std::optional<State> last_checkpoint(Program& program, History& history, const State& now) {
    std::optional<State> checkpoint;
    Replay replay(program, history);
    replay.feed.on_checkpoint = [&] {
        if (replay.state.scene_changes + 1 == now.scene_changes) checkpoint = replay.state;
    };
    if (replay.seek(now.entered_at - 1) && now.entered_at > 0) replay.step(now.entered_at);
    return checkpoint;
}

std::vector<Pause> earlier_pauses(Program& program, History& history, const State& now, std::int64_t most) {
    std::vector<Pause> pauses;
    if (most <= 0 || now.pause_number == 0) return pauses;
    Replay replay(program, history);
    const State& state = replay.state;
    for (bool there = replay.seek(std::max<std::int64_t>(0, now.pause_number - most)); there;) {
        Pause& pause = pauses.emplace_back();
        view_pause(program, state, pause);
        pause.read = true;
        const Decision* next = history.journal.next(state);
        if (next != nullptr && next->pause == state.pause_number) {
            pause.answer = view_answer(program, state, next->answer);
            pause.interrupted = next->answer.kind == Answer::Kind::press && state.pause != Pause::Kind::screen;
        }
        there = state.pause_number + 1 < now.pause_number && replay.step(state.pause_number + 1);
    }
    return pauses;
}

std::vector<Input> list_inputs(Program& program, History& history, const State& now) {
    std::vector<Input> inputs;
    Replay replay(program, history);
    const State& state = replay.state;
    replay.feed.on_draw = [&](std::int64_t result) {
        inputs.push_back({Input::Kind::draw, state.pause_number, std::to_string(result)});
    };
    for (replay.start(); state.pause_number < now.pause_number;) {
        const Decision* next = history.journal.next(state);
        const bool decides = next != nullptr && next->pause == state.pause_number;
        if (decides && next->answer.spot) {
            std::string walk = walk_before(program, state, *next->answer.spot);
            if (!walk.empty()) inputs.push_back({Input::Kind::walk, next->pause, std::move(walk)});
        }
        if (decides && next->answer.kind == Answer::Kind::press) {
            for (std::string& line : inputs_for(program, state, next->answer))
                inputs.push_back({Input::Kind::press, next->pause, std::move(line)});
        } else if (decides) {
            constexpr std::array kKinds = {Input::Kind::option, Input::Kind::timeout, Input::Kind::typed,
                                           Input::Kind::result, Input::Kind::action};
            const Answer& answer = next->answer;
            Input& input =
                inputs.emplace_back(Input{kKinds[static_cast<std::size_t>(answer.kind)], next->pause, answer.text});
            if (answer.kind == Answer::Kind::option) {
                input.text =
                    std::to_string(find_offer(program, state, enabled_offers(program, state), answer).value_or(0) + 1);
                input.text += member_after(program, state, answer);
            } else if (answer.kind == Answer::Kind::action) {
                const abi::Action& action = program.story.actions[answer.index];
                input.text = program.full_name(action.scene, action.name);
            }
        }
        if (!replay.step(now.pause_number)) break;
    }
    return inputs;
}

}  // namespace ssf::core
