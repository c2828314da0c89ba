#include "runtime/core/maps/grid.h"

#include <algorithm>

namespace ssf::core {
namespace {

void keep_each_zone_once(std::vector<Word>& zones) {
    std::erase(zones, kNone);
    std::ranges::sort(zones);
    zones.erase(std::unique(zones.begin(), zones.end()), zones.end());
}

void add_zone(std::vector<Word>& zones, Word zone) {
    if (zones.empty() || zones.back() != zone) zones.push_back(zone);
}

}  // namespace

MapGrid::MapGrid(const abi::Story& story, Word index)
    : row(story.maps[index]),
      text_(story.text),
      objects_(story.map_objects.rows + row.first_object),
      words_(story.map_words.rows),
      contacts_(row.object_count) {
    for (Word at = 0; at < row.object_count; ++at) {
        const abi::MapObject& one = objects_[at];
        by_own_name_.emplace(name_of(at), at);
        for (const abi::Str name : {one.name, one.given, one.group}) {
            if (text_[name] == 0) continue;
            std::vector<Word>& members = named_[text_ + name];
            if (members.empty() || members.back() != at) members.push_back(at);
        }
        const bool may_block = (one.traits & (abi::MapObject::solid | abi::MapObject::closes)) != 0;
        if (may_block && (one.traits & abi::MapObject::patrols) == 0) blockers_.push_back(at);
    }
    join_zones(covers());
    for (const Word blocker : blockers_) {
        if ((objects_[blocker].traits & abi::MapObject::closes) == 0) continue;
        for (const Word zone : contact(blocker).on) zones_[zone].closes = true;
    }
}

// For each cell, a number for the set of blockers on it; kNone for a wall.
std::vector<Word> MapGrid::covers() const {
    std::vector<Word> all(cell_count());
    Word last = 0;
    for (const Word blocker : blockers_) {
        std::unordered_map<Word, Word> with_it;
        each_covered(blocker, [&](Word cell) {
            const auto [entry, added] = with_it.try_emplace(all[cell], last + 1);
            last += added ? 1 : 0;
            all[cell] = entry->second;
        });
    }
    for (Word cell = 0; cell < all.size(); ++cell) {
        if ((words_[row.walls + cell / 32].value >> cell % 32 & 1U) != 0) all[cell] = kNone;
    }
    return all;
}

void MapGrid::join_zones(const std::vector<Word>& covers) {
    zone_of_.assign(cell_count(), kNone);
    std::vector<Word> open;
    for (Word first = 0; first < cell_count(); ++first) {
        if (covers[first] == kNone || zone_of_[first] != kNone) continue;
        const auto zone = static_cast<Word>(zones_.size());
        std::vector<Word> earlier;
        zone_of_[first] = zone;
        for (open = {first}; !open.empty();) {
            const Word cell = open.back();
            open.pop_back();
            each_beside(cell, [&](Word next) {
                if (covers[next] != covers[first]) {
                    add_zone(earlier, zone_of_[next]);
                } else if (zone_of_[next] == kNone) {
                    zone_of_[next] = zone;
                    open.push_back(next);
                }
            });
        }
        keep_each_zone_once(earlier);
        for (const Word other : earlier) zones_[other].neighbours.push_back(zone);
        zones_.push_back({first, false, std::move(earlier)});
    }
}

Word MapGrid::cell_at(Cell place) const {
    return static_cast<Word>(std::clamp<std::int64_t>(place.y, 0, row.height - 1) * row.width +
                             std::clamp<std::int64_t>(place.x, 0, row.width - 1));
}

Word MapGrid::distance(Word one, Word other) const {
    const Cell from = place_of(one), to = place_of(other);
    return static_cast<Word>(std::abs(from.x - to.x) + std::abs(from.y - to.y));
}

std::span<const Word> MapGrid::named(std::string_view name) const {
    const auto found = named_.find(name);
    return found != named_.end() ? std::span<const Word>(found->second) : std::span<const Word>();
}

Word MapGrid::find(std::string_view name) const {
    const auto found = by_own_name_.find(name);
    return found != by_own_name_.end() ? found->second : kNone;
}

std::span<const abi::MapWord> MapGrid::route_of(Word object) const {
    const abi::MapObject& one = objects_[object];
    return one.route_length > 0 ? std::span(words_ + one.route, one.route_length) : std::span<const abi::MapWord>();
}

const MapGrid::Contact& MapGrid::contact(Word object) const {
    std::optional<Contact>& known = contacts_[object];
    if (known) return *known;
    Contact& made = known.emplace();
    each_covered(object, [&](Word cell) {
        add_zone(made.on, zone_of_[cell]);
        each_beside(cell, [&](Word next) { add_zone(made.beside, zone_of_[next]); });
    });
    keep_each_zone_once(made.on);
    keep_each_zone_once(made.beside);
    return made;
}

}  // namespace ssf::core
