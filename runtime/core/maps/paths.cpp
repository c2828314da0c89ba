// A search by breadth. A maze is the worst case, and there a guess at the distance would only add to the cost of each
// cell. So a cell is one byte, and the map has a wall around it, which leaves no edge to test for.
// Whether a cell is free cannot be foreseen either, so that is worked into sums and not branched on.

#include "runtime/core/maps/paths.h"

#include <algorithm>
#include <array>

namespace ssf::core {
namespace {

class PathSearch {
public:
    explicit PathSearch(const Terrain& terrain)
        : width_(terrain.grid().row.width),
          steps_{width_ + 2, Word{0} - 1, 1, Word{0} - (width_ + 2)},
          marks_(std::size_t{width_ + 2} * (terrain.grid().row.height + 2), kShut) {
        const MapGrid& grid = terrain.grid();
        // By one more than the zone, which for a wall is 0.
        std::vector<std::uint8_t> zones = {kShut};
        zones.reserve(grid.zones().size() + 1);
        for (const MapGrid::Zone& zone : grid.zones())
            zones.push_back(terrain.is_open(zone.first_cell) ? kFree : kShut);
        for (Word first = 0; first < grid.cell_count(); first += width_) {
            std::uint8_t* row = &marks_[spot_of(first)];
            for (Word x = 0, width = width_; x < width; ++x) row[x] = zones[grid.zone_of(first + x) + 1];
        }
    }

    std::vector<Word> run(Word from, std::span<const Word> goals, std::span<const Word> shunned) {
        mark(shunned, kShunned);
        mark(goals, kGoal);
        const Word start = spot_of(from);
        marks_[start] = kShut;
        std::vector<Word> queue(marks_.size()), put_off;
        std::uint8_t* const marks = marks_.data();
        const std::array<Word, 4> steps = steps_;
        Word *next = queue.data(), *end = next;
        for (*end++ = start; next != end;) {
            const Word spot = *next++;
            for (std::uint8_t way = 0; way < 4; ++way) {
                const Word beside = spot + steps[way];
                const std::uint8_t found = marks[beside];
                const int is_free = found == kFree ? 1 : 0;
                marks[beside] = static_cast<std::uint8_t>(found - is_free * (kFree - way));
                *end = beside;
                end += is_free;
                if (found <= kFree) continue;
                marks[beside] = way;
                if (found == kGoal) return way_back(start, beside);
                put_off.push_back(beside);
            }
            if (next != end) continue;
            end = std::copy(put_off.begin(), put_off.end(), end);
            put_off.clear();
        }
        return {};
    }

private:
    // Below these, a mark is the step that led to its cell.
    static constexpr std::uint8_t kShut = 4, kFree = 5, kShunned = 6, kGoal = 7;

    Word spot_of(Word cell) const { return (cell / width_ + 1) * (width_ + 2) + cell % width_ + 1; }
    Word cell_of(Word spot) const { return (spot / (width_ + 2) - 1) * width_ + spot % (width_ + 2) - 1; }

    void mark(std::span<const Word> cells, std::uint8_t as) {
        for (const Word cell : cells) {
            if (std::uint8_t& one = marks_[spot_of(cell)]; one != kShut) one = as;
        }
    }

    std::vector<Word> way_back(Word start, Word spot) const {
        std::vector<Word> path = {cell_of(spot)};
        while (spot != start) path.push_back(cell_of(spot -= steps_[marks_[spot]]));
        std::ranges::reverse(path);
        return path;
    }

    Word width_;
    std::array<Word, 4> steps_;
    std::vector<std::uint8_t> marks_;
};

}  // namespace

std::vector<Word> find_path(const Terrain& terrain, Word from, std::span<const Word> goals,
                            std::span<const Word> shunned) {
    if (std::ranges::find(goals, from) != goals.end()) return {from};
    const Word region = terrain.region_of(from);
    const auto is_joined = [&](Word goal) { return terrain.region_of(goal) == region; };
    if (region != kNone && std::ranges::none_of(goals, is_joined)) return {};
    return PathSearch(terrain).run(from, goals, shunned);
}

}  // namespace ssf::core
