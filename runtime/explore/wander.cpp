// Random play, for what a search that stopped short did not get to.

#include <algorithm>
#include <utility>

#include "runtime/explore/search.h"
#include "runtime/value/hash.h"

namespace ssf::explore {
namespace {

constexpr std::int64_t kStatesPerStep = 4;  // Of the limit on states.
constexpr std::int64_t kFewestSteps = 5000;
constexpr std::size_t kShortestPlay = 64, kDoublings = 9;

class Wanderer {
public:
    explicit Wanderer(Search& search) : search_(search), graph_(search.graph), searched_(graph_.size()) {
        // A story that was searched to its edge, with only some values sampled, has less to find.
        const std::int64_t share = search.limits_reached.empty() ? 10 * kStatesPerStep : kStatesPerStep;
        steps_left_ = std::max<std::int64_t>(search.options.limits.states / share, kFewestSteps);
    }

    void run() {
        while (steps_left_ > 0 && !search_.arrival && !search_.runner.deadline.passed()) {
            search_.tell_progress(0);
            play(starting_point());
        }
    }

private:
    std::size_t below(std::size_t count) { return dice_() % count; }

    NodeId starting_point() {
        const std::vector<Witness>& witnesses = search_.witnesses;
        const std::size_t way = below(4);
        if (way == 0 || witnesses.empty()) return Graph::kRoot;
        if (way == 1) return static_cast<NodeId>(searched_ - 1 - below(searched_ / 2 + 1) % searched_);
        if (way == 2 && graph_.size() > searched_) return static_cast<NodeId>(graph_.size() - 1);
        return witnesses[std::max(below(witnesses.size()), below(witnesses.size()))].from;
    }

    // Each play has tastes of its own, since picking evenly would never save up or always agree.
    const Move& pick(const std::vector<Move>& moves) {
        const auto liking = [&](const Move& move) {
            const std::uint64_t salt = by_place_ ? taste_ : taste_ + move.op;
            return hash_bytes(by_place_ || move.option == kNone ? move.input : std::to_string(move.option), salt);
        };
        if (below(100) < whims_) return moves[below(moves.size())];
        return *std::ranges::max_element(moves, {}, liking);
    }

    void play(NodeId from) {
        constexpr std::size_t kWhims[] = {0, 2, 20, 100};
        taste_ = dice_();
        by_place_ = below(2) == 0;
        whims_ = kWhims[below(std::size(kWhims))];
        --steps_left_;
        std::vector<std::pair<Move, Outcome>> trail;
        std::string key(graph_.key(from));
        Outcome::Kind kind = graph_[from].kind;
        // Most plays are short, and a few very long.
        std::size_t length = kShortestPlay + search_.program.story.choices.count;
        for (std::size_t doublings = 0; doublings < kDoublings && below(2) == 0; ++doublings) length *= 2;
        for (; length > 0 && Outcome::is_sound(kind) && !search_.runner.deadline.passed(); --length, --steps_left_) {
            const Moves& moves = search_.moves_at(key);
            if (moves.all.empty()) return;
            const Move& move = pick(moves.all);
            const Outcome& outcome = trail.emplace_back(move, search_.runner.any_outcome(key, move, dice_)).second;
            key = outcome.key;
            kind = outcome.kind;
            const bool is_new_trouble =
                kind != Outcome::Kind::decision && kind != Outcome::Kind::end && graph_.find(key) == kNone;
            if (outcome.fresh.empty() && !is_new_trouble) continue;
            for (const auto& [made, result] : std::exchange(trail, {})) {
                from = search_.record(from, graph_.add_step(made, result), result);
            }
        }
    }

    Search& search_;
    Graph& graph_;
    const std::size_t searched_;
    std::int64_t steps_left_ = 0;
    std::mt19937_64 dice_;
    std::uint64_t taste_ = 0;
    bool by_place_ = false;  // It likes, say, every first option.
    std::size_t whims_ = 0;  // How many picks in a hundred are made evenly.
};

}  // namespace

void wander(Search& search) { Wanderer(search).run(); }

}  // namespace ssf::explore
