#include "tests/explore/brute_force.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/items.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/screens/presses.h"

namespace ssf::testing {
namespace {

using core::Answer;
using core::State;

class Brute : core::Outside {
public:
    Brute(const abi::Story& story, const std::set<std::string>& lines, bool fold)
        : program_(story), lines_(lines), fold_(fold) {
        result_.reached.resize(story.ops.count);
        for (abi::Word at = 0; at < story.ops.count; ++at) {
            if (story.ops[at].kind() == abi::OpKind::turn)
                turns_.push_back(op::read<op::Turn>(story.ops[at], story.operands.rows).draw.row());
        }
    }

    std::optional<BruteForce> run(std::size_t most_states) {
        nodes_.emplace_back();
        follow(0, [](core::Machine& machine) { return machine.begin({}), true; });
        for (std::size_t at = 1; at < nodes_.size(); ++at) {
            for (const Answer& answer : answers(nodes_[at].state))
                follow(at, [&](core::Machine& machine) { return machine.decide(answer); });
            if (nodes_[at].state.can_advance())
                follow(at, [](core::Machine& machine) { return machine.advance(), true; });
            if (may_press(nodes_[at].state)) press_each(at);
            if (nodes_.size() > most_states) return {};
        }
        // Stuck: it cannot end, and need not fail.
        const auto is = [&](Pause::Kind kind) {
            return [=, this](std::size_t at) { return nodes_[at].state.pause == kind; };
        };
        const std::vector<bool> ends = spread(is(Pause::Kind::end), false),
                                fails = spread(is(Pause::Kind::error), true);
        for (std::size_t at = 1; at < nodes_.size(); ++at) result_.can_get_stuck |= !ends[at] && !fails[at];
        return result_;
    }

private:
    struct Node {
        State state;
        std::size_t depth = 0;
        std::vector<std::size_t> next;
    };

    std::int64_t draw(abi::Word /*site*/, std::int64_t low, std::int64_t high) override {
        if (drawn_ == draws_.size()) draws_.emplace_back(low, high);
        return draws_[drawn_++].first;
    }

    template <class Seed>
    std::vector<bool> spread(const Seed& seed, bool needs_all) const {
        std::vector<bool> marks(nodes_.size());
        for (bool grew = true; std::exchange(grew, false);) {
            for (std::size_t at = nodes_.size(); at-- > 1;) {
                const auto& next = nodes_[at].next;
                const auto count = std::ranges::count_if(next, [&](std::size_t one) { return marks[one]; });
                const bool follows = count > 0 && (!needs_all || count == std::ssize(next));
                if (!marks[at] && (seed(at) || follows)) marks[at] = grew = true;
            }
        }
        return marks;
    }

    std::vector<Answer> answers(const State& state) {
        std::vector<Answer> all;
        if (state.pause == Pause::Kind::choice) {
            all = core::answers_for(program_, state, core::enabled_offers(program_, state));
            all.push_back({Answer::Kind::timeout});
        }
        for (const std::string& line : lines_) {
            if (auto answer = core::understand(program_, state, line)) all.push_back(*answer);
        }
        return all;
    }

    void press_each(std::size_t from) {
        State state = nodes_[from].state;
        for (const core::Pressable& one : core::pressables({program_, state, *this, &result_.reached}).all) {
            const bool slides = one.element.kind == ElementKind::slider;
            for (int value = 0; value <= (slides ? one.element.max : 0); ++value) {
                const Answer answer = one.with(std::to_string(value)).first;
                if (one.element.decides) {
                    follow(from, [&](core::Machine& machine) { return machine.decide(answer); });
                    continue;
                }
                State seen = state;
                core::look({program_, seen, *this, &result_.reached}, answer);
                arrive(from, std::move(seen));
            }
        }
    }

    static bool may_press(const State& state) {
        return core::offers_presses(state.pause) &&
               (state.pause == Pause::Kind::screen || !state.scenery.screens.empty() || !state.opened.empty());
    }

    std::string key_of(const State& state) const {
        std::string key;
        const auto add = [&](std::int64_t value) { key += std::to_string(value) + ' '; };
        const auto count = [&](std::int64_t value) { add(fold_ && value >= 12 ? 12 + value % 6 : value); };
        for (const abi::Word index : {state.op, state.scene, state.going_to, abi::Word{state.come_is_due}}) add(index);
        add(static_cast<int>(state.pause));
        if (state.is_over()) return key;
        for (const core::Frame& frame : state.main().frames) add(frame.op * 4 + static_cast<int>(frame.next));
        for (const auto* mounts : {&state.scenery.screens, &state.opened}) {
            key += '|';
            for (const core::Mount& one : *mounts) {
                add(one.screen * 2 + one.pressed);
                core::pack(core::items::of(one.arguments), key);
            }
        }
        for (const core::Queued& queued : state.queue) add(std::int64_t{queued.op} - queued.callback);
        for (const auto* bank : {&state.scalars, &state.main().scalars}) {
            for (const abi::Slot& slot : *bank) count(slot.i);
        }
        for (const auto* bank : {&state.boxes, &state.main().boxes}) {
            for (const core::Box& box : *bank) core::pack(box, key);
        }
        for (const abi::Word visits : state.visits) count(visits);
        for (const abi::Word site : turns_) count(state.draws[site]);
        for (const core::DialogState& dialog : state.dialogs)
            add(dialog.pattern == abi::kNone ? -1 : dialog.order * 2 + dialog.enabled);
        return key;
    }

    void follow(std::size_t from, const std::function<bool(core::Machine&)>& move) {
        do {
            State state = nodes_[from].state;
            core::Machine machine(program_, state, *this);
            machine.coverage = &result_.reached;
            drawn_ = 0;
            if (!move(machine)) return;
            for (machine.finish_act(); state.can_advance() && !may_press(state); machine.finish_act())
                machine.advance();
            arrive(from, std::move(state));
            while (!draws_.empty() && draws_.back().first++ == draws_.back().second) draws_.pop_back();
        } while (!draws_.empty());
    }

    void arrive(std::size_t from, State state) {
        const auto [known, added] = numbers_.try_emplace(key_of(state), nodes_.size());
        nodes_[from].next.push_back(known->second);
        if (!added) return;
        if (state.pause == Pause::Kind::error) result_.error_lines.insert(program_.place(state.op).line);
        if (state.pause == Pause::Kind::end) {
            Pause pause;
            core::view_pause(program_, state, pause);
            result_.endings.try_emplace(pause.name, nodes_[from].depth);
        }
        nodes_.push_back({std::move(state), nodes_[from].depth + 1, {}});
    }

    core::Program program_;
    const std::set<std::string>& lines_;
    const bool fold_;
    std::vector<abi::Word> turns_;  // The draws of `sequence` and `cycle`.
    BruteForce result_;
    std::deque<Node> nodes_;
    std::map<std::string, std::size_t> numbers_;
    std::vector<std::pair<std::int64_t, std::int64_t>> draws_;  // The result to give, and the last.
    std::size_t drawn_ = 0;
};

}  // namespace

std::optional<BruteForce> brute_force(const abi::Story& story, const std::set<std::string>& lines, bool fold,
                                      std::size_t most_states) {
    return Brute(story, lines, fold).run(most_states);
}

}  // namespace ssf::testing
