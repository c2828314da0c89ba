#pragma once

// The player on a map, at a choice whose options are things to walk to.

#include "runtime/core/machine/answers.h"
#include "runtime/core/maps/atlas.h"

namespace ssf::core {

// Where the player stands on the map that is up.
struct Footing {
    std::shared_ptr<const Terrain> terrain;
    Word cell;

    // The members of a name or a group that a path leads to.
    std::vector<Word> in_reach(std::string_view name) const;
    // Of those, the one of that name; or with none, the nearest. kNone if there is no such.
    Word member(std::string_view name, std::string_view wanted) const;
};
// Nothing if no map has been put up.
std::optional<Footing> footing(const Program& program, const Stage& stage);

// Whether the state is at such a choice. The player may then move at will within a region, which changes no option.
bool can_walk(const Program& program, const State& state);
// To that cell, or if no path leads there, to the nearest that one does.
void walk_to(const Program& program, State& state, Cell cell);
// Takes the player to an option's object, and gives the name of the member met. Nothing if it is out of reach.
std::optional<std::string_view> meet(const Program& program, State& state, const abi::Option& option,
                                     std::string_view member);

// What a headless game is told: to walk to a cell; to get to a spot, or nothing if that is as good as where the player
// is; and after an option's number, if its group has several members.
std::string walk_input(Cell cell);
std::string walk_before(const Program& program, const State& state, const Spot& spot);
std::string member_after(const Program& program, const State& state, const Answer& answer);

// For a stage from a save, whose maps a patch may have changed. Returns what was lost, in words.
std::vector<std::string> fit_maps(const Program& program, Stage& stage);

}  // namespace ssf::core
