#pragma once

// A map as the script has left it: what is open, and what a path leads to.
//
// A region is all that can be walked to from a cell. A part is a piece of a region that nothing in the script can
// ever divide, so where in a part someone stands never changes how a story goes. The explorer relies on that, and
// every answer here keeps to it: the part that it leads to depends only on the parts that it was asked about.

#include <memory>

#include "runtime/core/maps/grid.h"

namespace ssf::core {

class Terrain {
public:
    Terrain(std::shared_ptr<const MapGrid> map, std::vector<MapChange> made);

    const MapGrid& grid() const { return *grid_; }
    const std::vector<MapChange>& changes() const { return changes_; }

    // Null for an object that is as Tiled has it.
    const MapChange* change_of(Word object) const;
    bool is_shown(Word object) const;
    // Where `map_walk` left it, if it did.
    std::optional<Word> moved_to(Word object) const;
    bool blocks(Word object) const;

    // kNone for a cell that is not open.
    Word region_of(Word cell) const { return label(regions_, grid_->zone_of(cell)); }
    bool is_open(Word cell) const { return region_of(cell) != kNone; }
    // The first cell of its part; or itself, if it is a wall.
    Word part_of(Word cell) const;
    // Of every part of its region.
    std::vector<Word> parts_around(Word cell) const;

    // Each gives the cell itself if it will do, or if there is no other.
    Word nearest_open(Word cell) const;
    // For one on whom something has closed.
    Word way_out(Word cell) const;
    // The nearest in the region of `from`.
    Word nearest_from(Word from, Word cell) const;
    // The nearest from which some object can be reached, so not one in a pocket that is walled off.
    Word nearest_place(Word cell) const;

    bool leads_to(Word from, Cell place) const;
    bool reaches(Word from, Word object) const;
    // Where one who walks from there stands to meet an object that they reach.
    Word approach(Word from, Word object, bool by_touch) const;

private:
    static Word label(const std::vector<Word>& labels, Word zone) { return zone != kNone ? labels[zone] : kNone; }
    // For each zone, the first that it is joined to through those that `join`.
    std::vector<Word> joined(const std::vector<bool>& join) const;
    bool any_in(const std::vector<Word>& zones, Word region) const;

    std::shared_ptr<const MapGrid> grid_;
    std::vector<MapChange> changes_;
    std::vector<Word> changed_;          // For each object, its place among those, or kNone.
    std::vector<Word> regions_, parts_;  // For each zone.
};

}  // namespace ssf::core
