#pragma once

// What a map looks like at one instant.

#include <ssf/map_picture.h>

#include <map>

#include "runtime/core/maps/facing.h"
#include "runtime/core/maps/index.h"

namespace ssf::core {

Facing facing_along(Point from, Point to);

struct Pose {
    Point at;  // In cells.
    Facing facing = Facing::down;
    bool walking = false;
};
Pose between(Point from, Point to, float share);
Point point_of(const MapGrid& grid, Word cell);
Word cell_under(const MapGrid& grid, const Pose& pose);
// It follows from the time alone, so there is nothing to keep from frame to frame. One with no patrol stands still.
Pose patrol_pose(const MapGrid& grid, Word object, std::int64_t ms);

class MapInstant : public MapPicture {
public:
    explicit MapInstant(std::shared_ptr<const MapIndex> of) : index(std::move(of)) {}

    std::string_view background() const override { return index->story.text + grid().row.background; }
    std::vector<std::string_view> images() const override;
    Rect view(Point resolution) const override;
    Drawing draw(const Rect& view, std::span<const Point> sizes, std::int64_t ms) const override;

    const Terrain& terrain() const { return *index->terrain; }
    const MapGrid& grid() const { return terrain().grid(); }
    Point tile() const { return {as_float(grid().row.tile_width), as_float(grid().row.tile_height)}; }
    Pose pose_of(Word object) const;
    // Whether it is on its patrol; and whether it is anywhere but where Tiled has it.
    bool patrols(Word object) const;
    bool has_moved(Word object) const;
    bool has_picture(Word object) const;
    // Where its picture is, as if it were upright; for a character, its cell and the room for a head.
    Rect box_of(Word object) const;

    std::shared_ptr<const MapIndex> index;
    double scale = 0;
    std::string sheet;
    Word columns = 3;
    bool player_shown = true;
    Pose player;
    std::int64_t patrol_ms = 0;
    bool patrolling = false;
    std::map<Word, Pose> walks;      // Of those in a cut scene.
    std::map<Word, Facing> facings;  // Of those that have turned.
    std::vector<Word> signs;         // Objects to point out.
};

}  // namespace ssf::core
