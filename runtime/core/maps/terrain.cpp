#include "runtime/core/maps/terrain.h"

#include <algorithm>
#include <tuple>

namespace ssf::core {

Terrain::Terrain(std::shared_ptr<const MapGrid> map, std::vector<MapChange> made)
    : grid_(std::move(map)), changes_(std::move(made)), changed_(grid_->row.object_count, kNone) {
    for (Word at = 0; at < changes_.size(); ++at) {
        if (const Word object = grid_->find(changes_[at].object); object != kNone) changed_[object] = at;
    }
    const std::vector<MapGrid::Zone>& zones = grid_->zones();
    std::vector<bool> open(zones.size(), true);
    for (const Word blocker : grid_->blockers()) {
        if (!blocks(blocker)) continue;
        for (const Word zone : grid_->contact(blocker).on) open[zone] = false;
    }
    regions_ = joined(open);
    for (Word zone = 0; zone < zones.size(); ++zone) open[zone] = open[zone] && !zones[zone].closes;
    parts_ = joined(open);
    for (Word zone = 0; zone < zones.size(); ++zone) parts_[zone] = open[zone] ? parts_[zone] : zone;
}

std::vector<Word> Terrain::joined(const std::vector<bool>& join) const {
    std::vector<Word> labels(join.size(), kNone), open;
    for (Word first = 0; first < labels.size(); ++first) {
        if (!join[first] || labels[first] != kNone) continue;
        labels[first] = first;
        for (open = {first}; !open.empty();) {
            const Word zone = open.back();
            open.pop_back();
            for (const Word next : grid_->zones()[zone].neighbours) {
                if (!join[next] || labels[next] != kNone) continue;
                labels[next] = first;
                open.push_back(next);
            }
        }
    }
    return labels;
}

const MapChange* Terrain::change_of(Word object) const {
    return object != kNone && changed_[object] != kNone ? &changes_[changed_[object]] : nullptr;
}

bool Terrain::is_shown(Word object) const {
    const bool at_first = (grid_->object(object).traits & abi::MapObject::hidden) == 0;
    const MapChange* change = change_of(object);
    return change != nullptr ? change->shown.value_or(at_first) : at_first;
}

bool Terrain::blocks(Word object) const {
    const Word traits = grid_->object(object).traits;
    const bool at_first = (traits & abi::MapObject::solid) != 0;
    const MapChange* change = change_of(object);
    const bool solid = change != nullptr ? change->solid.value_or(at_first) && !change->cell : at_first;
    return solid && (traits & abi::MapObject::patrols) == 0 && is_shown(object);
}

std::optional<Word> Terrain::moved_to(Word object) const {
    const MapChange* change = change_of(object);
    return change != nullptr && change->cell ? std::optional(grid_->cell_at(*change->cell)) : std::nullopt;
}

Word Terrain::part_of(Word cell) const {
    const Word part = label(parts_, grid_->zone_of(cell));
    return part != kNone ? grid_->zones()[part].first_cell : cell;
}

std::vector<Word> Terrain::parts_around(Word cell) const {
    std::vector<Word> cells;
    const Word region = region_of(cell);
    for (Word zone = region; region != kNone && zone < parts_.size(); ++zone) {
        if (regions_[zone] == region && parts_[zone] == zone) cells.push_back(grid_->zones()[zone].first_cell);
    }
    return cells;
}

Word Terrain::nearest_open(Word cell) const {
    return grid_->nearest(cell, [&](Word one) { return is_open(one); }).value_or(cell);
}

Word Terrain::way_out(Word cell) const {
    if (is_open(cell)) return cell;
    const Word zone = grid_->zone_of(nearest_open(part_of(cell)));
    return grid_->nearest(cell, [&](Word one) { return grid_->zone_of(one) == zone && is_open(one); }).value_or(cell);
}

Word Terrain::nearest_from(Word from, Word cell) const {
    const Word region = region_of(from);
    if (region == kNone) return from;
    return grid_->nearest(cell, [&](Word one) { return region_of(one) == region; }).value_or(from);
}

Word Terrain::nearest_place(Word cell) const {
    std::vector<bool> has_object(regions_.size());
    for (Word object = 0; object < grid_->row.object_count; ++object) {
        const abi::MapObject& row = grid_->object(object);
        // One with neither a name nor a class is scenery.
        if (row.given == 0 && row.group == 0) continue;
        for (const Word zone : grid_->contact(object).beside) {
            if (regions_[zone] != kNone) has_object[regions_[zone]] = true;
        }
    }
    const auto found = grid_->nearest(cell, [&](Word one) { return is_open(one) && has_object[region_of(one)]; });
    return found ? *found : nearest_open(cell);
}

bool Terrain::any_in(const std::vector<Word>& zones, Word region) const {
    return std::ranges::any_of(zones, [&](Word zone) { return regions_[zone] == region; });
}

bool Terrain::leads_to(Word from, Cell place) const {
    const Word cell = grid_->cell_at(place);
    return grid_->place_of(cell) == place && is_open(cell) && region_of(cell) == region_of(from);
}

bool Terrain::reaches(Word from, Word object) const {
    const Word region = region_of(from);
    if (region == kNone || !is_shown(object)) return false;
    if (const std::optional<Word> cell = moved_to(object)) return region_of(*cell) == region;
    const MapGrid::Contact& contact = grid_->contact(object);
    return any_in(contact.on, region) || any_in(contact.beside, region);
}

Word Terrain::approach(Word from, Word object, bool by_touch) const {
    const Word region = region_of(from), own_part = part_of(from);
    std::tuple<Word, Word, Word> best{kNone, kNone, from};
    const auto consider = [&](Word cell) {
        if (region_of(cell) != region) return;
        const Word part = part_of(cell);
        best = std::min(
            best, std::tuple<Word, Word, Word>(part == own_part ? 0 : part + 1, grid_->distance(from, cell), cell));
    };
    if (const std::optional<Word> cell = moved_to(object)) {
        consider(*cell);
        grid_->each_beside(*cell, [&](Word next) {
            if (part_of(next) == part_of(*cell)) consider(next);
        });
        return std::get<2>(best);
    }
    const bool steps_on = by_touch && (grid_->object(object).traits & abi::MapObject::patrols) == 0 &&
                          any_in(grid_->contact(object).on, region);
    grid_->each_covered(object, [&](Word cell) {
        consider(cell);
        if (!steps_on) grid_->each_beside(cell, consider);
    });
    return std::get<2>(best);
}

}  // namespace ssf::core
