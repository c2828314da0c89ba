#include "runtime/explore/steering.h"

#include <algorithm>
#include <utility>

#include "runtime/explore/search.h"

namespace ssf::explore {
namespace {

// A round is that many lanes whatever the machine, so that its results are the same on all.
constexpr std::size_t kLanes = Players::kMost, kRoamingLanes = 2;
constexpr std::int64_t kMostMovesPerLane = 4000, kFewestMovesPerLane = 50, kFewestRounds = 4;
// How many lanes an aim is given without coming nearer, and how much more if it leads straight to an open goal.
constexpr Word kPatience = 40, kWanted = 16;
// The rest of the time is for playing again what was found.
constexpr double kShareOfPlays = 0.9;

}  // namespace

// One thread's work in a round. It reads the steering, and changes only itself.
struct Steering::Lane {
    const Aim* aim = nullptr;
    std::int64_t moves = 0;
    Dice dice;
    std::map<std::uint64_t, Aim> gains{};
    std::vector<std::shared_ptr<const Play>> finds{};
    Stops stops{};
    std::int64_t spent = 0;
};

Steering::Steering(Search& search, const Deadline& deadline)
    : met(search.met),
      search_(search),
      deadline_(deadline),
      players_(search.program.story, search.facts, Deadline(deadline.seconds_left() * kShareOfPlays), &search.guide) {
    missed_ = search.options.stop_at.empty() ? missed_by(search.program, met)
                                             : std::vector<Missed>{{{}, {}, search.options.stop_at}};
}

std::vector<Word> Steering::open_goals() {
    for (Word goal = 0; goal < met.size(); ++goal) met[goal] = met[goal] || search_.met[goal];
    std::erase_if(missed_,
                  [&](const Missed& one) { return one.any_in(met) || !one.any_in(search_.guide.proof().possible); });
    std::vector<Word> open;
    for (const Missed& one : missed_) open.insert(open.end(), one.goals.begin(), one.goals.end());
    return open;
}

std::vector<const Steering::Aim*> Steering::pick_aims(std::size_t count) {
    const std::vector<Word> open = open_goals();
    if (open.empty()) return {};
    if (std::exchange(has_news_, false)) {
        const std::set<Word> goals(open.begin(), open.end());
        wanted_sides_.clear();
        for (const Region& region : search_.guide.regions(met)) {
            if (std::ranges::any_of(region.goals, [&](Word goal) { return goals.contains(goal); }))
                wanted_sides_.insert(region.sides.begin(), region.sides.end());
        }
    }
    const auto weight = [&](const Aim* aim) {
        const Word asked = aim->reading.asked_at;
        const bool is_asked = asked != kNone && (wanted_sides_.contains(asked) || wanted_sides_.contains(asked + 1));
        return is_asked || wanted_sides_.contains(aim->reading.side) ? kWanted : 1;
    };
    std::set<std::pair<Word, std::uint64_t>> queue;
    const auto add = [&](Aim& aim) {
        if (aim.idle < kPatience * weight(&aim))
            queue.emplace((aim.idle + aim.tries / kWanted + 1) * kWanted / weight(&aim), aim.reading.aim);
    };
    for (auto& [id, aim] : aims_) {
        if (aim.reading.distance > 0 && !search_.guide.is_barred(aim.reading.side)) add(aim);
    }
    std::vector<const Aim*> picked;
    while (picked.size() < count && !queue.empty()) {
        Aim& aim = aims_.at(queue.extract(queue.begin()).value().second);
        ++aim.tries, ++aim.idle;
        picked.push_back(&aim);
        add(aim);
    }
    return picked;
}

void Steering::run(std::int64_t moves, std::int64_t roams) {
    const std::int64_t per_lane = std::clamp<std::int64_t>(moves / (std::int64_t{kLanes} * kFewestRounds),
                                                           kFewestMovesPerLane, kMostMovesPerLane);
    for (Player& player : players_.all) player.lister.learn_from(search_.lister);
    has_news_ = true;
    while (moves > 0 && !players_.all[0].runner.deadline.passed()) {
        const std::vector<const Aim*> aims = pick_aims(kLanes - kRoamingLanes);
        if (missed_.empty() ? roams <= 0 || !search_.options.stop_at.empty()
                            : aims.empty() && lanes_run_ > 0 && roams <= 0)
            return;
        std::vector<Lane> lanes;
        for (std::size_t at = 0; at < kLanes; ++at)
            lanes.push_back({at < aims.size() ? aims[at] : nullptr, per_lane, Dice(++lanes_run_)});
        players_.run(kLanes, [&](Player& player, std::size_t at) { climb(player, lanes[at]); });
        for (Lane& lane : lanes) {
            take_in(lane);
            moves -= lane.spent;
            roams -= lane.spent;
        }
        search_.tell_progress(0, met);
    }
}

void Steering::climb(Player& player, Lane& lane) const {
    player.met = met;
    Aim best = lane.aim != nullptr ? *lane.aim : Aim{};
    const auto any_pioneer = [&] { return pioneers_[static_cast<std::size_t>(lane.dice() % pioneers_.size())].get(); };
    while (lane.spent < lane.moves && !player.runner.deadline.passed() &&
           (lane.aim == nullptr || best.reading.distance > 0)) {
        const bool anew = pioneers_.empty() || lane.dice() % (best.play ? 10 : 2) == 0;
        Plan plan;
        if (anew) {
            plan = new_plan(lane.dice);
        } else {
            const Play* from = best.play ? best.play.get() : any_pioneer();
            const Play* other = any_pioneer();
            plan = changed(*from, best.play ? best.reading.when : static_cast<Word>(from->tries.size() - 1), *other,
                           lane.dice);
        }
        const auto played = std::make_shared<const Play>(play(player, plan, lane.dice, search_.deepest()));
        lane.spent += played->cost;
        weigh(player, lane, best, played);
    }
    // It may be no nearer, but going on from it crosses level ground.
    if (best.play) lane.gains[best.reading.aim] = best;
}

void Steering::weigh(Player& player, Lane& lane, Aim& best, const std::shared_ptr<const Play>& played) const {
    for (const Play::Event& event : played->events) {
        if (!event.goals.empty() && (lane.finds.empty() || lane.finds.back() != played)) lane.finds.push_back(played);
        if (event.kind == Outcome::Kind::decision || event.kind == Outcome::Kind::unknown) continue;
        Stop& stop = lane.stops[{event.kind, event.op}];
        if (const Word depth = played->tries[event.when].depth; depth < stop.depth) stop = {depth, event.when, played};
    }
    double breadth = 0;
    for (const Gauge::Reading& reading : player.gauge->readings()) breadth += 1 / (1 + reading.distance);
    for (const Gauge::Reading& reading : player.gauge->readings()) {
        const Aim now{reading, breadth, played};
        if (best.play && reading.aim == best.reading.aim) {
            const bool drifts = reading.distance == best.reading.distance && lane.dice() % 8 == 0;
            if (drifts || !best.is_better_than(now)) best = now;
            continue;
        }
        const auto known = aims_.find(reading.aim);
        if (known != aims_.end() && (known->second.reading.distance == 0 || !now.is_better_than(known->second)))
            continue;
        const auto [own, added] = lane.gains.try_emplace(reading.aim, now);
        if (!added && now.is_better_than(own->second)) own->second = now;
    }
}

void Steering::take_in(Lane& lane) {
    for (auto& [id, gain] : lane.gains) {
        const auto [known, added] = aims_.try_emplace(id, gain);
        Aim& aim = known->second;
        const bool is_nearer = added || gain.reading.distance < aim.reading.distance;
        if (!is_nearer && (gain.reading.distance > aim.reading.distance || gain.reading.distance == 0)) continue;
        if (gain.reading.distance == 0 && (pioneers_.empty() || pioneers_.back() != gain.play))
            pioneers_.push_back(gain.play);
        aim = {gain.reading, gain.breadth, gain.play, aim.tries, is_nearer ? 0 : aim.idle};
    }
    for (const auto& [where, stop] : lane.stops) {
        if (stop.depth < stops_[where].depth) stops_[where] = stop;
    }
    for (const auto& played : lane.finds) {
        bool is_new = false;
        for (const Play::Event& event : played->events) {
            for (const Word goal : event.goals) is_new = is_new || !met[goal], met[goal] = true;
        }
        if (is_new) finds_.push_back(played);
        if (is_new) pioneers_.push_back(played);
        has_news_ = has_news_ || is_new;
    }
}

// By the search's own runner, which gives the keys, and would show any difference between it and a play.
void Steering::record(const Play& played, Word when) {
    std::vector<std::pair<Move, Outcome>> trail;
    std::string key;
    NodeId from = Graph::kRoot;
    for (const auto& [move, as_played] : replay(players_.all[0], played, when)) {
        const Outcome& outcome =
            trail.emplace_back(move, search_.runner.outcome_with(key, move, as_played.draws)).second;
        key = outcome.key;
        const bool goes_on = Outcome::is_sound(outcome.kind);
        if (!outcome.fresh.empty() || (outcome.kind != Outcome::Kind::decision && search_.graph.find(key) == kNone)) {
            for (const auto& [made, result] : std::exchange(trail, {}))
                from = search_.record(from, search_.graph.add_step(made, result), result);
        }
        if (!goes_on) return;
    }
}

void Steering::commit() {
    // A route to an ending or a fault is worth finishing late.
    players_.all[0].runner.deadline = Deadline(search_.options.limits.seconds);
    std::set<std::pair<Outcome::Kind, Word>> stops;
    for (NodeId node = 1; node < search_.graph.size(); ++node) {
        if (search_.graph[node].kind != Outcome::Kind::decision)
            stops.emplace(search_.graph[node].kind, search_.graph[node].op);
    }
    for (const auto& [where, stop] : stops_) {
        if (!stops.contains(where)) record(*stop.play, stop.when);
    }
    for (const auto& played : finds_) {
        for (auto event = played->events.rbegin(); event != played->events.rend() && !deadline_.passed(); ++event) {
            if (std::ranges::any_of(event->goals, [&](Word goal) { return !search_.met[goal]; }))
                record(*played, event->when);
        }
    }
}

void Steering::find_closest(const Region& region, Miss& miss) {
    for (const Word side : region.sides) {
        const Aim* best = nullptr;
        bool taken = false;
        for (const auto& [id, aim] : aims_) {
            if (aim.reading.side != side) continue;
            taken = taken || aim.reading.distance == 0;
            if (best == nullptr || aim.is_better_than(*best)) best = &aim;
        }
        if (best == nullptr || taken) continue;
        miss.shortfall = search_.guide.shortfall(best->reading);
        // What a func's result lacked is told by the last of its own tests that never went one way.
        const Aim* inner = nullptr;
        for (const auto& [id, aim] : aims_) {
            if (aim.reading.asked_at == (side & ~1U) && aim.reading.distance > 1) inner = &aim;
        }
        if (inner != nullptr && !miss.shortfall.empty()) {
            best = inner;
            miss.shortfall += "; in that, " + search_.guide.shortfall(inner->reading);
        }
        if (miss.shortfall.empty()) continue;
        if (deadline_.passed() && miss.endings.empty()) return;
        const auto trail = replay(players_.all[0], *best->play, best->reading.when);
        if (!Outcome::is_pause(trail.back().second.kind)) return;
        std::vector<Word> steps;
        steps.reserve(trail.size());
        for (const auto& [move, outcome] : trail) steps.push_back(search_.graph.add_step(move, outcome));
        miss.closest = search_.graph.route(steps);
        return;
    }
}

}  // namespace ssf::explore
