// The order in which a search, proofs and steering are tried, and what each may spend.

#include <algorithm>

#include "runtime/explore/search.h"
#include "runtime/explore/steering.h"

namespace ssf::explore {
namespace {

// The rest of the time is for steering.
constexpr double kShareOfBreadth = 0.75;
// These go by the limit on states, so that a report does not depend on the machine's speed.
constexpr std::int64_t kMovesPerState = 8, kStatesPerRoam = 4, kWorkPerState = 400;
constexpr std::int64_t kFewestStates = 5000, kMostStates = 1LL << 40;
// A story that was searched to its edge has less left to find.
constexpr std::int64_t kFewerMovesAtEdge = 80, kLessWorkAtEdge = 10;
constexpr std::int64_t kShareOfFirstLook = 32;

class Explorer {
public:
    Explorer(const abi::Story& story, const Facts& facts, Guide& guide, const Options& options,
             const Deadline& deadline)
        : search_(story, facts, guide, options),
          deadline_(deadline),
          states_(std::clamp(options.limits.states, kFewestStates, kMostStates)),
          effort_{states_ * kWorkPerState, [this] { return deadline_.passed(); }} {}

    std::optional<Report> run(IdleOptions& idle, const Deadline& for_breadth) {
        search_.runner.deadline = for_breadth;
        bool settled = false;
        if (!search_breadth(search_, idle, [&] { return settled = settle_early(); })) return {};
        search_.runner.deadline = deadline_;
        const bool saw_all = !settled && search_.limits_reached.empty() && search_.samplings.empty();
        if (!settled && search_.limits_reached.empty()) states_ /= kFewerMovesAtEdge, effort_.work /= kLessWorkAtEdge;
        if (!saw_all && !settled && !search_.arrival) steer(true);
        if (steering_) steering_->commit();
        const std::vector<Missed> missed =
            seeks_route() ? std::vector<Missed>() : missed_by(search_.program, search_.met);
        if (saw_all) find_bounds(missed);
        Report report = report_on(search_, missed, saw_all ? nullptr : steering_.get(), !saw_all && is_proved(missed));
        if (search_.arrival) report.route_there = search_.graph.route(search_.steps_of(*search_.arrival));
        if (search_.options.cover) report.cover = cover(search_);
        return report;
    }

private:
    Guide& guide() { return search_.guide; }
    bool is_harmless() { return guide().proof().harmless; }
    bool seeks_route() const { return !search_.options.stop_at.empty(); }

    // Only a proof can take the place of the rest of the search.
    bool settle_early() {
        while (!seeks_route() && !is_harmless() && guide().prove_more(search_.met, {}, effort_)) {
        }
        if (!is_harmless() && !seeks_route()) return false;
        steer(false);
        return steering_->open_goals().empty();
    }

    void steer(bool roams) {
        if (!steering_) steering_ = std::make_unique<Steering>(search_, deadline_);
        steering_->run(states_ * kMovesPerState / kShareOfFirstLook);
        for (std::vector<Word> open; !(open = steering_->open_goals()).empty() || (!is_harmless() && !seeks_route());) {
            if (!guide().prove_more(steering_->met, open, effort_)) break;
        }
        steering_->run(states_ * kMovesPerState / (roams ? 1 : 2),
                       roams && !is_harmless() ? states_ / kStatesPerRoam : 0);
    }

    // The search has shown what cannot be reached. A proof can say why.
    void find_bounds(std::vector<Missed> missed) {
        for (std::vector<Word> open; !missed.empty(); open.clear()) {
            for (const Missed& one : missed) open.push_back(one.goals[0]);
            if (!guide().prove_more(search_.met, open, effort_)) return;
            std::erase_if(missed, [&](const Missed& one) { return !one.any_in(guide().proof().possible); });
        }
    }

    // By what the search itself has met, not what a play said.
    bool is_proved(const std::vector<Missed>& missed) {
        const Goals& possible = guide().proof().possible;
        if (seeks_route()) return !Missed{{}, {}, search_.options.stop_at}.any_in(possible);
        return is_harmless() && std::ranges::none_of(missed, [&](const Missed& one) { return one.any_in(possible); });
    }

    Search search_;
    const Deadline deadline_;
    std::int64_t states_;
    Guide::Effort effort_;
    std::unique_ptr<Steering> steering_;
};

}  // namespace

Report explore(const abi::Story& story, const Facts& facts, Guide& guide, const Options& options) {
    constexpr int kMostFreshStarts = 4;
    const Deadline for_breadth(options.limits.seconds * kShareOfBreadth), for_all(options.limits.seconds);
    IdleOptions idle;
    for (int starts = 1;; ++starts) {
        idle.allowed = starts < kMostFreshStarts;
        if (auto report = Explorer(story, facts, guide, options, for_all).run(idle, for_breadth))
            return std::move(*report);
    }
}

}  // namespace ssf::explore
