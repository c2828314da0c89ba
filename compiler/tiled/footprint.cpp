// A shape covers the cells whose middles are inside it. Each row's middles lie on one line, so a shape is cut with
// that line, and costs as much as it has rows. A middle on a left or top edge is inside, and on the others is not.

#include "compiler/tiled/footprint.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compiler/tiled/fault.h"
#include "runtime/value/limits.h"

namespace ssf::tiled {
namespace {

// How many of `count` cells, each `size` long, have their middles before `place`.
std::uint32_t middles_before(double place, std::uint32_t size, std::uint32_t count) {
    return static_cast<std::uint32_t>(std::clamp<double>(std::ceil(place / size - 0.5), 0, count));
}

}  // namespace

Axes::Axes(Point origin, double degrees)
    : origin_(origin),
      sine_(std::sin(degrees * std::numbers::pi / 180)),
      cosine_(std::cos(degrees * std::numbers::pi / 180)) {}

Point Axes::operator()(Point own) const {
    // Rounded, so that a right angle is exact, and every system's sine gives the same cells.
    const auto settled = [](double value) { return std::round(value * 1024) / 1024; };
    return {settled(origin_.x + own.x * cosine_ - own.y * sine_), settled(origin_.y + own.x * sine_ + own.y * cosine_)};
}

void Surveyor::charge(std::size_t cells) {
    cells_ += cells;
    if (cells_ > kMostMapCells)
        throw too_large(object_, fmt::format("this map's objects take up over {} cells in all", kMostMapCells));
}

Surveyor::Cell Surveyor::cell_at(Point point) const {
    return {std::llround(std::floor(point.x / grid_.tile_width)),
            std::llround(std::floor(point.y / grid_.tile_height))};
}

bool Surveyor::holds(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid_.width && cell.y < grid_.height;
}

std::uint32_t Surveyor::nearest(Cell cell) const {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(cell.y, 0, grid_.height - 1) * grid_.width +
                                      std::clamp<std::int64_t>(cell.x, 0, grid_.width - 1));
}

std::int64_t Surveyor::distance(std::uint32_t from, std::uint32_t to) const {
    const std::int64_t width = grid_.width;
    return std::abs(from % width - to % width) + std::abs(from / width - to / width);
}

std::uint32_t Surveyor::rows_above(double y) const { return middles_before(y, grid_.tile_height, grid_.height); }

void Surveyor::add_run(std::vector<Run>& runs, std::uint32_t row, double left, double right) {
    const std::uint32_t first = middles_before(left, grid_.tile_width, grid_.width);
    const std::uint32_t end = middles_before(right, grid_.tile_width, grid_.width);
    if (end <= first) return;
    runs.push_back({row * grid_.width + first, end - first});
    charge(end - first - 1);  // The caller has paid for the row.
}

std::vector<Run> Surveyor::joined(std::vector<Run> runs) const {
    std::ranges::sort(runs, {}, &Run::first);
    std::vector<Run> apart;
    for (const Run run : runs) {
        if (apart.empty() || apart.back().first + apart.back().length < run.first ||
            apart.back().first / grid_.width != run.first / grid_.width) {
            apart.push_back(run);
        } else {
            apart.back().length = std::max(apart.back().length, run.first + run.length - apart.back().first);
        }
    }
    return apart;
}

std::vector<Run> Surveyor::fill_polygon(const std::vector<Point>& corners) {
    std::vector<std::pair<std::uint32_t, double>> crossings;
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Point from = corners[at], to = corners[(at + 1) % corners.size()];
        for (std::uint32_t row = rows_above(std::min(from.y, to.y)); row < rows_above(std::max(from.y, to.y)); ++row) {
            const double y = (row + 0.5) * grid_.tile_height;
            crossings.emplace_back(row, from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            charge(crossings.size() % 2);
        }
    }
    std::ranges::sort(crossings);
    std::vector<Run> runs;
    for (std::size_t at = 0; at + 1 < crossings.size(); at += 2)
        add_run(runs, crossings[at].first, crossings[at].second, crossings[at + 1].second);
    return runs;
}

// The ellipse is middle + u cos t + v sin t. Its chords' middles lie on a line through its own.
std::vector<Run> Surveyor::fill_ellipse(const Axes& axes, Point box) {
    const Point middle = axes({box.x / 2, box.y / 2});
    const auto from_middle = [&](Point own) { return Point{axes(own).x - middle.x, axes(own).y - middle.y}; };
    const Point u = from_middle({box.x, box.y / 2}), v = from_middle({box.x / 2, box.y});
    const double squared = u.y * u.y + v.y * v.y, reach = std::sqrt(squared);
    std::vector<Run> runs;
    for (std::uint32_t row = rows_above(middle.y - reach); row < rows_above(middle.y + reach); ++row) {
        const double y = (row + 0.5) * grid_.tile_height - middle.y;
        const double x = middle.x + y * (u.x * u.y + v.x * v.y) / squared;
        const double half = std::abs(u.x * v.y - u.y * v.x) * std::sqrt(std::max(0.0, squared - y * y)) / squared;
        charge(1);
        add_run(runs, row, x - half, x + half);
    }
    return runs;
}

// Where the line leaves the map, its route keeps to the edge, and it covers nothing.
Footprint Surveyor::trace(const std::vector<Point>& corners, bool loops) {
    Footprint made;
    const auto visit = [&](Cell cell) {
        charge(1);
        if (made.route.empty() || made.route.back() != nearest(cell)) made.route.push_back(nearest(cell));
        if (holds(cell)) made.runs.push_back({nearest(cell), 1});
    };
    Cell here = cell_at(corners[0]);
    visit(here);
    for (std::size_t at = 1; at < corners.size() + (loops ? 1 : 0); ++at) {
        const Cell from = here, to = cell_at(corners[at % corners.size()]);
        if (from == to) charge(1);
        while (here != to) {
            // Whichever border of the cell the line crosses first.
            const std::int64_t across = (2 * std::abs(here.x - from.x) + 1) * std::abs(to.y - from.y);
            const std::int64_t down = (2 * std::abs(here.y - from.y) + 1) * std::abs(to.x - from.x);
            if (across <= down) {
                here.x += to.x > from.x ? 1 : -1;
            } else {
                here.y += to.y > from.y ? 1 : -1;
            }
            visit(here);
        }
    }
    made.cell = made.runs.empty() ? made.route[0] : made.runs[0].first;
    made.loops = loops && made.route.size() > 1;
    if (made.loops) made.route.pop_back();
    return made;
}

Footprint Surveyor::of_line(const Object& object, const Axes& axes) {
    std::vector<Point> corners(object.points->size());
    std::ranges::transform(*object.points, corners.begin(), axes);
    const bool is_polygon = object.shape == Object::Shape::polygon;
    Footprint made = trace(corners, is_polygon);
    const bool touches_map = !made.runs.empty();
    if (is_polygon) {
        const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
        const std::uint32_t middle = nearest(cell_at({(left.x + right.x) / 2, (top.y + bottom.y) / 2}));
        made.runs = fill_polygon(corners);
        if (made.runs.empty() && touches_map) made.runs = {{middle, 1}};
        // The middle of a horseshoe is not in it.
        const auto closest = [&](Run run) {
            return run.first / grid_.width * grid_.width +
                   std::clamp(middle % grid_.width, run.first % grid_.width, run.first % grid_.width + run.length - 1);
        };
        const auto best =
            std::ranges::min_element(made.runs, {}, [&](Run run) { return distance(middle, closest(run)); });
        made.cell = best != made.runs.end() ? closest(*best) : middle;
    }
    if (made.runs.empty()) return {made.cell, {}, {}, false};
    made.runs = joined(std::move(made.runs));
    return made;
}

Footprint Surveyor::of_shape(const Object& object, const Axes& axes, Point box, bool stands) {
    object_ = object.span;
    if (object.points && !object.tile) return of_line(object, axes);
    if (object.shape == Object::Shape::point && !object.tile) box = {};
    const double feet = box.y - std::min<double>(box.y, grid_.tile_height) / 2;
    const Cell own = cell_at(axes({box.x / 2, stands ? feet : box.y / 2}));
    std::vector<Run> runs = object.shape == Object::Shape::ellipse
                                ? fill_ellipse(axes, box)
                                : fill_polygon({axes({}), axes({box.x, 0}), axes(box), axes({0, box.y})});
    const std::uint32_t cell = nearest(own);
    const auto has_cell = [&](Run run) { return cell >= run.first && cell < run.first + run.length; };
    if ((holds(own) || !runs.empty()) && std::ranges::none_of(runs, has_cell)) {
        charge(1);
        runs.push_back({cell, 1});
    }
    return {cell, joined(std::move(runs)), {}, false};
}

Footprint Surveyor::of_patrol(const Object& object, const Footprint& line, std::uint32_t cell) {
    object_ = object.span;
    charge(line.route.size());
    Footprint made{cell, {}, line.route, line.loops};
    if (made.route.empty()) return made;
    const auto start = std::ranges::min_element(made.route, {}, [&](std::uint32_t one) { return distance(cell, one); });
    made.cell = *start;
    if (made.loops) std::rotate(made.route.begin(), start, made.route.end());
    made.runs.reserve(made.route.size());
    for (const std::uint32_t one : made.route) made.runs.push_back({one, 1});
    made.runs = joined(std::move(made.runs));
    return made;
}

Footprint Surveyor::of_character(const Footprint& shape) {
    Footprint made{shape.cell, {}, {}, false};
    if (!shape.runs.empty()) made.runs = {{shape.cell, 1}};
    return made;
}

}  // namespace ssf::tiled
