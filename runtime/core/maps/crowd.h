#pragma once

#include "runtime/core/machine/machine.h"
#include "runtime/core/maps/instant.h"

namespace ssf::core {

// Where everyone on a map is seen to be. The state has only the cells at which their walks end: steps, patrols and
// the way that anyone faces are real time, and no part of it.
class Crowd {
public:
    Crowd(const Program& program, const State& state) : program_(program), state_(state) {}

    void pass(std::int64_t ms);
    bool moving() const;
    // Ends every walk.
    void drop();
    // Forgets who has turned, too. Patrols go on from where they are.
    void reset();

    // A `map_walk`, which the state has taken.
    void follow(const Cue::Walk& walk, std::int64_t ms);
    // The player's, likewise. One that comes on the heels of the last begins when that ended, so the pace is even.
    void step(Word from, Word to, std::int64_t ms);
    bool player_walks() const;
    // kNone is the player.
    void turn(Word who, Facing facing);

    // Null if the state has no such map.
    std::shared_ptr<const MapInstant> instant(std::string_view map) const;
    // Whether the map that is up can be seen.
    bool is_shown() const;

    std::vector<Word> signs;  // Objects to point out while the player walks.

private:
    struct Walk {
        std::vector<Word> path;
        std::int64_t begin = 0, ms = 0;
    };
    struct OnMap {
        std::int64_t patrol_ms = 0;
        std::map<Word, Walk> walks;
        std::map<Word, Facing> facings;
        std::shared_ptr<const MapIndex> index;
    };

    const Maps& maps() const { return state_.scenery.stage.maps; }
    OnMap& on(std::string_view map) const;
    bool patrolling() const;
    void start(Word who, Walk walk);
    Pose pose_in(const MapGrid& grid, const Walk& walk) const;

    const Program& program_;
    const State& state_;
    std::int64_t now_ = 0;
    std::optional<std::int64_t> step_ended_;  // If it did in the time that last passed.
    Facing player_facing_ = Facing::down;
    mutable std::map<std::string, OnMap, std::less<>> maps_;
};

}  // namespace ssf::core
