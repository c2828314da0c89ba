#pragma once

// For each side of a test that no play has taken, keeps the play that came nearest, and changes it until one does.

#include <set>

#include "runtime/explore/explore.h"
#include "runtime/explore/missed.h"
#include "runtime/explore/plays.h"

namespace ssf::explore {

struct Search;

class Steering {
public:
    Steering(Search& search, const Deadline& deadline);

    Goals met;  // By the search, or by a play.

    // Stops early when no goal is open, or none is worth more tries. With `roams`, what moves are left of those
    // then go to plays that only look for errors.
    void run(std::int64_t moves, std::int64_t roams = 0);
    // The goals that are neither met nor proved impossible.
    std::vector<Word> open_goals();
    // Gives the search a route to all that was found. It must be over.
    void commit();
    // Fills in the closest route, if some play came to one of the region's tests.
    void find_closest(const Region& region, Miss& miss);

private:
    struct Aim {
        Gauge::Reading reading;
        double breadth = 0;  // How near that play came to all other sides.
        std::shared_ptr<const Play> play{};
        Word tries = 0, idle = 0;

        bool is_better_than(const Aim& other) const {
            return std::pair(reading.distance, -breadth) < std::pair(other.reading.distance, -other.breadth);
        }
    };
    struct Lane;
    // The shortest way found to each ending or fault, by its op.
    struct Stop {
        Word depth = kNone, when = 0;
        std::shared_ptr<const Play> play{};
    };
    using Stops = std::map<std::pair<Outcome::Kind, Word>, Stop>;

    std::vector<const Aim*> pick_aims(std::size_t count);
    void climb(Player& player, Lane& lane) const;
    void weigh(Player& player, Lane& lane, Aim& best, const std::shared_ptr<const Play>& played) const;
    void take_in(Lane& lane);
    void record(const Play& played, Word when);

    Search& search_;
    const Deadline deadline_;
    Players players_;
    std::vector<Missed> missed_;
    std::map<std::uint64_t, Aim> aims_;
    std::set<Word> wanted_sides_;                        // Those that lead to an open goal.
    std::vector<std::shared_ptr<const Play>> pioneers_;  // Each was the first to take some side.
    std::vector<std::shared_ptr<const Play>> finds_;
    Stops stops_;
    std::uint64_t lanes_run_ = 0;
    bool has_news_ = true;
};

}  // namespace ssf::explore
