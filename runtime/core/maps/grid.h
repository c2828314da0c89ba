#pragma once

// What never changes about a map.
//
// Whether a path leads somewhere is asked at every choice of every replay, and by the explorer in every state, so it
// is not asked of the cells. They are joined once into zones: neighbours are in one zone if the same objects could
// block them. A yard with one gate has three zones, whatever its size, and a script only opens and closes whole ones.

#include <ssf/abi.h>
#include <ssf/stage.h>

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ssf::core {

using abi::kNone;
using abi::Word;

// A cell is a Word here, and an object is an index among its map's.
class MapGrid {
public:
    struct Zone {
        Word first_cell = 0;
        bool closes = false;  // The script may close it.
        std::vector<Word> neighbours{};
    };
    // The zones of an object's cells, and of the cells beside those.
    struct Contact {
        std::vector<Word> on, beside;
    };

    MapGrid(const abi::Story& story, Word index);

    const abi::Map row;

    Word cell_count() const { return row.width * row.height; }
    Cell place_of(Word cell) const { return {cell % row.width, cell / row.width}; }
    // The nearest, for one outside the map.
    Word cell_at(Cell place) const;
    // In steps, were nothing in the way.
    Word distance(Word one, Word other) const;

    const abi::MapObject& object(Word index) const { return objects_[index]; }
    std::string_view name_of(Word object) const { return text_ + objects_[object].name; }
    // By a name or a group, in the map's order.
    std::span<const Word> named(std::string_view name) const;
    // By the name that is its alone; or kNone.
    Word find(std::string_view name) const;
    std::span<const abi::MapWord> route_of(Word object) const;

    const std::vector<Zone>& zones() const { return zones_; }
    // kNone for a wall.
    Word zone_of(Word cell) const { return zone_of_[cell]; }
    // Those that are solid at first, or may be made so.
    const std::vector<Word>& blockers() const { return blockers_; }
    const Contact& contact(Word object) const;

    template <class Visit>
    void each_covered(Word object, const Visit& visit) const {
        const abi::MapWord* run = words_ + objects_[object].runs;
        for (Word left = objects_[object].run_count; left > 0; --left, run += 2) {
            for (Word at = 0; at < run[1].value; ++at) visit(run[0].value + at);
        }
    }

    // Down, left, right and up, as a sheet's rows are.
    template <class Visit>
    void each_beside(Word cell, const Visit& visit) const {
        const Word x = cell % row.width;
        if (cell + row.width < cell_count()) visit(cell + row.width);
        if (x > 0) visit(cell - 1);
        if (x + 1 < row.width) visit(cell + 1);
        if (cell >= row.width) visit(cell - row.width);
    }

    // The nearest cell that `fits`. Of equals it is the lowest on screen, which for a door is before it.
    template <class Fits>
    std::optional<Word> nearest(Word cell, const Fits& fits) const {
        const Cell from = place_of(cell);
        const std::int64_t width = row.width, height = row.height;
        for (std::int64_t steps = 0; steps < width + height; ++steps) {
            const std::int64_t top = std::max<std::int64_t>(from.y - steps, 0);
            for (std::int64_t y = std::min(from.y + steps, height - 1); y >= top; --y) {
                const std::int64_t across = steps - (y > from.y ? y - from.y : from.y - y);
                for (const std::int64_t x : {from.x - across, from.x + across}) {
                    const auto found = static_cast<Word>(y * width + x);
                    if (x >= 0 && x < width && fits(found)) return found;
                }
            }
        }
        return {};
    }

private:
    std::vector<Word> covers() const;
    void join_zones(const std::vector<Word>& covers);

    const char* text_;
    const abi::MapObject* objects_;
    const abi::MapWord* words_;
    std::unordered_map<std::string_view, std::vector<Word>> named_;
    std::unordered_map<std::string_view, Word> by_own_name_;
    std::vector<Word> blockers_;
    std::vector<Word> zone_of_;
    std::vector<Zone> zones_;
    mutable std::vector<std::optional<Contact>> contacts_;
};

}  // namespace ssf::core
