#include "runtime/core/history/journal.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/items.h"
#include "runtime/core/machine/locals.h"
#include "runtime/core/saves/persistent.h"
#include "runtime/value/hash.h"

namespace ssf::core {

Position position_of(Program& program, const State& state) {
    // Deeper calls are a recursion, which the count of passes tells apart.
    constexpr std::size_t kMostCalls = 8;
    Position position{state.pause, state.op, {}, state.scene};
    if (state.pause == Pause::Kind::prompt || (state.is_over() && state.leaving == kNone)) position.op = kNone;
    if (position.op == kNone) return position;
    const std::vector<Frame>& frames = state.main().frames;
    Word action = frames.empty() ? program.action_of(position.op) : frames.back().action;
    for (std::size_t at = frames.size(); at > 1 && position.calls.size() < kMostCalls; --at) {
        const Frame& caller = frames[at - 2];
        const abi::Op& op = program.story.ops[caller.op];
        if (op.kind() != abi::OpKind::call || op.key == 0) continue;
        position.calls.push_back(caller.op);
        action = caller.action;
    }
    if (program.story.actions[action].scene != kNone) position.scene = kNone;
    return position;
}

Decision decision_at(Program& program, const State& state, Answer answer) {
    // A question that has words of its own needs no line to say which it is.
    const bool needs_lead = state.pause == Pause::Kind::external ||
                            (state.pause == Pause::Kind::choice && program.choice_at(state.op).line_key == 0);
    Decision made{std::move(answer), state.pause_number, position_of(program, state), needs_lead ? state.lead : 0, 0};
    Stored turn{Stored::Tag::list};
    for (const LoopValue& one : loop_values(program, state))
        turn.children.push_back(store(program, one.type, one.value));
    if (!turn.children.empty()) made.turn = std::make_shared<Stored>(std::move(turn));
    return made;
}

bool is_at_turn(const Program& program, const State& state, const Stored& turn) {
    const std::vector<LoopValue> values = loop_values(program, state);
    for (std::size_t at = 0; at < std::min(values.size(), turn.children.size()); ++at) {
        const std::optional<Datum> saved = restore_whole(program, values[at].type, turn.children[at]);
        // The words of a text follow the story.
        if (abi::kind_of(values[at].type) != abi::Type::text && saved != values[at].value) return false;
    }
    return true;
}

void Journal::cut(const State& state) {
    if (const Decision* first = next(state))
        decisions.erase(decisions.begin() + (first - decisions.data()), decisions.end());
    for (std::size_t site = 0; site < draws.size(); ++site) draws[site].cut(state.draws[site]);
    for (auto& [variable, list] : recalls) {
        const auto position = state.recalls.find(variable);
        list.resize(std::min<std::size_t>(list.size(), position != state.recalls.end() ? position->second.used : 0));
    }
}

std::uint64_t Feed::salt_of(Word site) const {
    const abi::Draw& draw = program_.story.draws[site];
    const abi::Action& action = program_.story.actions[draw.action];
    return hash_bytes(program_.full_name(action.scene, action.name) + ' ' + std::to_string(draw.key), journal_.seed);
}

std::int64_t Feed::draw(Word site, std::int64_t low, std::int64_t high) {
    journal_.draws.resize(program_.story.draws.count);
    DrawLog& log = journal_.draws[site];
    const std::uint64_t salt = log.salt ? *log.salt : log.salt.emplace(salt_of(site));
    const std::int64_t visit = state_.draws[site]++;
    const bool recorded = visit < log.size();
    std::optional<std::int64_t> given;
    if (recorded) {
        given = log.at(visit);
    } else if (!forced.empty()) {
        given = forced.back();
        forced.pop_back();
    }
    const bool fits = given && *given >= low && *given <= high;
    const std::int64_t result = fits ? *given : roll(salt, visit, low, high);
    if (recorded && !fits) redrawn_at = std::min(redrawn_at, state_.pause_number);
    if (recorded && !fits && visit + 1 == log.size()) log.cut(visit);
    if (visit >= log.size()) log.add(visit, fits ? result : low, fits ? result : high);
    if (on_draw) on_draw(result);
    return result;
}

std::size_t Feed::pick(Word site, abi::TypeId type, const Box& among) {
    const auto visit = static_cast<std::size_t>(state_.draws[site]);
    journal_.draws.resize(program_.story.draws.count);
    DrawLog& log = journal_.draws[site];
    if (visit < log.picked.size() && static_cast<std::int64_t>(visit) < log.size()) {
        const std::optional<Datum> saved = restore_whole(program_, type, log.picked[visit]);
        auto index = static_cast<std::size_t>(log.at(static_cast<std::int64_t>(visit)));
        // A text that is reworded is the one in its old place.
        const bool stays = saved && index < among.count() &&
                           (items::at(among, index) == *saved ||
                            (log.picked[visit].tag == Stored::Tag::message && saved->box.message() == kNone));
        if (saved && !stays) {
            const std::vector<Datum> all = items::flat(among);
            index = static_cast<std::size_t>(std::ranges::find(all, *saved) - all.begin());
        }
        if (saved && index < among.count()) {
            ++state_.draws[site];
            if (on_draw) on_draw(static_cast<std::int64_t>(index));
            return index;
        }
        redrawn_at = std::min(redrawn_at, state_.pause_number);
    }
    const std::size_t index = Outside::pick(site, type, among);
    if (visit == log.picked.size()) log.picked.emplace_back();
    if (visit < log.picked.size()) log.picked[visit] = store(program_, type, items::at(among, index));
    return index;
}

void Feed::recall(Word variable) {
    const abi::Variable& row = program_.story.variables[variable];
    Recalls& position = state_.recalls[variable];
    if (std::exchange(position.decision, state_.decisions) != state_.decisions) position.reads = 0;
    const Word read = position.reads++;
    std::vector<Recall>& list = journal_.recalls[variable];
    if (live_ != nullptr && live_->value(variable) != get(state_, row)) {
        position.used = static_cast<Word>(list.size());
        list.push_back({state_.decisions, read, live_->value(variable)});
    }
    // All that are due, since a patch may have removed a read.
    for (; position.used < list.size(); ++position.used) {
        const Recall& next = list[position.used];
        if (std::pair(next.decision, next.read) > std::pair(state_.decisions, read)) break;
        set(state_, row, next.value);
    }
}

void Feed::remember(Word variable) {
    if (live_ != nullptr) return live_->set(variable, get(state_, program_.story.variables[variable]));
    // A record whose read is gone must not undo this write later.
    const std::vector<Recall>& list = journal_.recalls[variable];
    Word& used = state_.recalls[variable].used;
    while (used < list.size() && list[used].decision < state_.decisions) ++used;
}

void Feed::before_entering() {
    if (on_checkpoint) on_checkpoint();
}

}  // namespace ssf::core
