#include "runtime/core/saves/attempts.h"

#include <map>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/locals.h"
#include "runtime/core/saves/screens.h"
#include "runtime/core/saves/snapshot_reader.h"

namespace ssf::core {
namespace {

bool holds_all(const abi::Story& story, abi::TypeId type, const Box& whole, const Box& part) {
    const auto less = [&](const Datum& left, const Datum& right) { return compare(story, type, left, right) < 0; };
    std::vector<Datum> all = items::flat(whole), some = items::flat(part);
    std::ranges::sort(all, less);
    std::ranges::sort(some, less);
    return std::ranges::includes(all, some, less);
}

}  // namespace

const State& Attempt::stand_at(Program& program, std::int64_t pause) {
    if (retraced.state && retraced.state->pause_number == (retraced.stop = pause)) return *retraced.state;
    Replay replay(program, history);
    Archive::require(replay.seek(retraced.stop = pause));
    retraced.redrawn_at = std::min(retraced.redrawn_at, replay.feed.redrawn_at);
    return retraced.state.emplace(std::move(replay.state));
}

// All of the journal but its decisions.
std::optional<Attempt> Attempts::prepare(const Snapshot* origin) {
    Attempt attempt;
    Journal& journal = attempt.history.journal;
    journal.seed = file_.seed;
    if (origin != nullptr) {
        journal.origin = read_snapshot(program_, names_, finder_, *origin, file_.seed, attempt.lost);
        if (!journal.origin) return {};
        attempt.drawn = origin->draws;
    } else {
        journal.start.scene = names_.scene(file_.start_scene);
        for (const SavedValue& saved : file_.set) {
            const Word variable = names_.variable(saved.name);
            auto value = variable != kNone ? restore(program_, program_.story.variables[variable].type, saved.value)
                                           : std::nullopt;
            if (value) journal.start.set.emplace_back(variable, std::move(*value));
        }
    }
    journal.draws.resize(program_.story.draws.count);
    for (const auto& [ref, log] : file_.draws) {
        if (const Word draw = finder_.draw(ref); draw != kNone) journal.draws[draw] = log;
    }
    for (const auto& [key, list] : file_.recalls) {
        const Word variable = names_.persistent(key);
        if (variable == kNone) continue;
        const abi::Variable& row = program_.story.variables[variable];
        for (const SavedRecall& one : list) {
            journal.recalls[variable].push_back(
                {one.decision, one.read,
                 restore(program_, row.type, one.value).value_or(starting_value(program_, row))});
        }
    }
    return attempt;
}

std::optional<Attempt> Attempts::exactly() {
    std::optional<Attempt> made = prepare(file_.origin ? &(scratch_ = complete(*file_.origin)) : nullptr);
    if (!made) return {};
    std::vector<Decision>& decisions = made->history.journal.decisions;
    decisions.reserve(file_.decisions.size());
    for (const SavedDecision& one : file_.decisions) {
        const SavedAnswer* saved = one.details != kNone ? &file_.answers[one.details] : nullptr;
        decisions.push_back({one.kind == Answer::Kind::press && saved != nullptr
                                 ? read_press(program_, names_, *saved, one.index)
                                 : file_.answer(one),
                             one.pause,
                             {},
                             0,
                             saved != nullptr ? saved->occurrence : 0});
        decisions.back().answer.spot = file_.spot(one);
    }
    made->retraced.stop = file_.pause;
    return made;
}

std::optional<Attempt> Attempts::replay(const std::optional<Snapshot>& origin, bool from_checkpoint) {
    std::optional<Attempt> made = prepare(origin ? &(scratch_ = complete(*origin)) : nullptr);
    if (made) made->retraced = retrace(program_, names_, finder_, file_, made->history, from_checkpoint);
    return made;
}

const Snapshot* Attempts::snapshot_at(std::size_t pause) {
    if (pause + 1 == file_.trail.size()) return file_.now ? &*file_.now : nullptr;
    const std::optional<Snapshot>& part = file_.trail[pause].snapshot;
    return part ? &(scratch_ = complete(*part)) : nullptr;
}

std::optional<Attempt> Attempts::from_snapshot(std::size_t pause) {
    const std::vector<Ref>& path = file_.positions[file_.trail[pause].position].path;
    const Word op = path.empty() ? kNone : finder_.statement(path[0]);
    const Snapshot* snapshot = path.empty() || op != kNone ? snapshot_at(pause) : nullptr;
    std::optional<Attempt> made = snapshot != nullptr ? prepare(snapshot) : std::nullopt;
    if (!made) return {};
    // A choice may have no option left, a prompt no dialog, and a line may fail on the saved values.
    const State& state = made->stand_at(program_, 0);
    if (state.pause != snapshot->pause || (op != kNone && state.op != op)) return {};
    return made;
}

void Attempts::rebase(Program& program, Attempt& attempt, const std::vector<std::pair<Word, Datum>>& values) {
    State origin = attempt.stand_at(program, attempt.retraced.stop);
    if (values.empty() || origin.pause == Pause::Kind::error) return;
    for (const auto& [variable, value] : values) set(origin, program.story.variables[variable], value);
    origin.pause_number = origin.entered_at = origin.page_start = origin.earliest = origin.work = 0;
    Journal journal = std::move(attempt.history.journal);
    journal.decisions.clear();
    journal.start = {};
    journal.origin = std::move(origin);
    attempt.history = {};
    attempt.history.journal = std::move(journal);
    attempt.retraced.state.reset();
    attempt.stand_at(program, 0);
}

// A `random` that is new may be rolled, and one that is gone is no loss. But if both happen, or if one is drawn
// more or less often, then some result has been rolled again or has gone to another occasion.
bool Attempts::has_other_draws(const Attempt& attempt, const State& state, const Snapshot* saved) {
    if (attempt.retraced.redrawn_at <= state.pause_number) return true;
    std::map<Ref, std::int64_t> recorded;
    if (saved != nullptr) {
        recorded.insert(saved->draws.begin(), saved->draws.end());
    } else {
        for (const auto& [ref, log] : file_.draws) recorded.emplace(ref, log.size());
    }
    const std::map<Ref, std::int64_t> at_origin(attempt.drawn.begin(), attempt.drawn.end());
    std::vector<std::int64_t> unexplained = state.draws;
    bool unused = false;
    for (const auto& [ref, count] : recorded) {
        const auto known = at_origin.find(ref);
        const std::int64_t start = known != at_origin.end() ? known->second : 0;
        const Word draw = finder_.draw(ref);
        const std::int64_t replayed = draw != kNone ? state.draws[draw] : start;
        if (count > 0 && replayed != count && replayed > start) return true;
        unused = unused || replayed < count;
        if (draw != kNone && count > 0) unexplained[draw] = 0;
    }
    const std::optional<State>& origin = attempt.history.journal.origin;
    for (Word draw = 0; unused && draw < unexplained.size(); ++draw) {
        if (unexplained[draw] > (origin ? origin->draws[draw] : 0)) return true;
    }
    return false;
}

// Whether each `for` that both are in stands at the saved value, and has still to go over all that it had then.
bool Attempts::keeps_loops(const State& state, const Snapshot& saved) {
    if (!program_.has_for_loops()) return true;
    const Task& main = state.main();
    auto frame = main.frames.begin();
    for (const SavedFrame& old : saved.frames) {
        const Word op = finder_.statement(old.statement);
        const auto same = std::ranges::find(frame, main.frames.end(), op, &Frame::op);
        if (same == main.frames.end()) continue;
        frame = same + 1;
        const std::vector<const abi::Local*> locals = locals_at(program_.story, same->action, op);
        auto next = old.locals.begin();
        for (std::size_t at = 0; at < locals.size(); ++at) {
            const abi::Local& local = *locals[at];
            if (local.role != abi::Local::loop_value && local.role != abi::Local::loop_items) continue;
            const auto found = std::ranges::find(next, old.locals.end(), program_.str(local.name), &SavedLocal::name);
            if (found == old.locals.end()) continue;
            next = found + 1;
            const bool is_value = local.role == abi::Local::loop_value;
            const abi::TypeId type = is_value ? local.type : item_type(program_.story, local.type);
            if (abi::kind_of(type) == abi::Type::text) continue;
            const std::optional<Datum> then = restore(program_, local.type, found->value);
            if (is_value ? then != get(main, *same, local)
                         : then && !holds_all(program_.story, type, items_to_come(main, *same, locals, at), then->box))
                return false;
        }
    }
    return true;
}

// In a loop, a pause that has moved across the last decision is next met a turn later, or earlier.
bool Attempts::is_other_turn(const Attempt& attempt, const State& state, const Snapshot& saved, Side last_decision) {
    const Side side =
        side_of_last_decision(program_, attempt.history.journal, state.decisions, position_of(program_, state));
    if (side != last_decision && side != Side::unrelated && last_decision != Side::unrelated) return true;
    if (!keeps_loops(state, saved)) return true;
    Word visits = 0;
    for (const SavedVisits& one : saved.visits) visits += names_.scene(one.scene) == state.scene ? one.count : 0;
    return visits != 0 && visits != state.visits[state.scene];
}

Flaw Attempts::flaw_of(const Attempt& attempt, std::size_t pause) {
    if (!attempt.retraced.state || file_.trail.empty()) return Flaw::none;
    const State& state = *attempt.retraced.state;
    const Snapshot* saved = snapshot_at(pause);
    if (saved != nullptr) {
        if (!kept_values(program_, names_, *saved, state).empty()) return Flaw::other_kept_value;
        if (is_other_turn(attempt, state, *saved, file_.trail[pause].last_decision)) return Flaw::other_turn;
    }
    return has_other_draws(attempt, state, saved) ? Flaw::other_draws : Flaw::none;
}

}  // namespace ssf::core
