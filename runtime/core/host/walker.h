#pragma once

#include <ssf/game.h>

#include <deque>
#include <set>

#include "runtime/core/maps/instant.h"

namespace ssf::core {

class Crowd;

// Walks the player about a map by directions and clicks, and picks the options that are met. The game must animate.
// Points are in the map's pixels.
class Walker {
public:
    struct Prompt {
        Text label;
        Point at;  // The top of its object.
        bool operator==(const Prompt&) const = default;
    };

    explicit Walker(Game& game) : game_(game) {}

    bool map_is_shown() const;
    // Whether the pause is one to walk at, on a map that can be seen. The rest do nothing unless it is.
    bool can_walk() const;
    // Called at each new pause, and after a load or a rollback. What the player touches now has to be left before it
    // counts. A walk that `goes_on` was broken only for an instant, as by a timer, and keeps its path.
    void begin(bool goes_on);
    void show_signs(bool shown);

    // One step, even if the key is up again before the next update().
    void tap(Facing way);
    // Finds the way there; or if an option's object is there, to that, and then picks it.
    void go_to(Point point);
    // Picks what the player is on or beside. False if there is nothing.
    bool press();
    // Takes the next step, if the last is over. Returns whether anything changed.
    bool update(std::optional<Facing> held);

    // What press() would pick; and what a click there would.
    std::optional<Prompt> prompt() const;
    std::optional<Prompt> prompt_at(Point point) const;

private:
    struct Target {
        std::size_t option = 0;
        Word object = 0;
        bool by_touch = false, marked = true;
    };

    Crowd& crowd() const;
    // Null unless can_walk().
    std::shared_ptr<const MapInstant> look() const;
    Word player_cell(const MapInstant& map) const;
    bool touches(const MapInstant& map, const Target& target) const;
    bool has_left(const MapInstant& map, Word object) const;
    const Target* at_hand(const MapInstant& map) const;
    const Target* under(const MapInstant& map, Point point) const;
    std::vector<Word> path_to(const MapInstant& map, std::span<const Word> goals, Word wanted) const;
    bool meet_by_touch(const MapInstant& map);
    bool pursue(const MapInstant& map, Target target);
    bool step(const MapInstant& map, Facing way);
    bool pick(const MapInstant& map, Target target);

    Game& game_;
    std::vector<Target> targets_;
    std::set<Word> touched_;
    std::pair<std::string, Word> place_;  // The map and the cell at which it last saw the player.
    Word last_met_ = kNone;
    bool may_bump_ = false;  // A key that is still down from before this pause does not knock again.
    std::optional<Facing> tapped_;
    std::deque<Word> path_;
    std::optional<Target> sought_;
};

}  // namespace ssf::core
