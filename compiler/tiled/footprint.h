#pragma once

// From an object's shape, in pixels, to cells.

#include <cstdint>
#include <vector>

#include "compiler/tiled/map.h"

namespace ssf::tiled {

// Cells side by side in one row.
struct Run {
    std::uint32_t first, length;
};

struct Footprint {
    std::uint32_t cell = 0;            // Where one who is put at it stands.
    std::vector<Run> runs;             // In order, and apart.
    std::vector<std::uint32_t> route;  // Each is beside the last.
    bool loops = false;
};

// An object's own coordinates, in the map's.
class Axes {
public:
    Axes(Point origin, double degrees);
    Point operator()(Point own) const;

private:
    Point origin_;
    double sine_, cosine_;
};

// Works out the footprints of one map's objects, and throws a Fault when together they are too large.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid) {}

    // The box has its top left corner at the origin of `axes`. One that `stands` has its cell at its feet.
    Footprint of_shape(const Object& object, const Axes& axes, Point box, bool stands);
    // Of one who starts near `cell` and walks the route of `line`.
    Footprint of_patrol(const Object& object, const Footprint& line, std::uint32_t cell);
    // Of one who stands on that cell.
    static Footprint of_character(const Footprint& shape);

private:
    struct Cell {
        std::int64_t x, y;
        bool operator==(const Cell&) const = default;
    };

    void charge(std::size_t cells);
    Cell cell_at(Point point) const;
    bool holds(Cell cell) const;
    std::uint32_t nearest(Cell cell) const;
    std::int64_t distance(std::uint32_t from, std::uint32_t to) const;
    std::uint32_t rows_above(double y) const;
    void add_run(std::vector<Run>& runs, std::uint32_t row, double left, double right);
    std::vector<Run> joined(std::vector<Run> runs) const;
    std::vector<Run> fill_polygon(const std::vector<Point>& corners);
    std::vector<Run> fill_ellipse(const Axes& axes, Point box);
    Footprint trace(const std::vector<Point>& corners, bool loops);
    Footprint of_line(const Object& object, const Axes& axes);

    Grid grid_;
    Span object_;
    std::size_t cells_ = 0;
};

}  // namespace ssf::tiled
