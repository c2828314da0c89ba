#pragma once

#include <map>

#include "runtime/core/maps/terrain.h"

namespace ssf::core {

// A story's maps, each worked out when it is first wanted.
class Atlas {
public:
    explicit Atlas(const abi::Story& story);

    // The row of a map, or kNone.
    Word find(std::string_view name) const;
    // The map must be the story's. The last of each is kept, since most choices come with nothing changed.
    std::shared_ptr<const Terrain> terrain_of(const MapState& state);

private:
    struct Known {
        std::shared_ptr<const MapGrid> grid;
        std::shared_ptr<const Terrain> terrain;
    };

    const abi::Story& story_;
    std::map<std::string_view, Word> rows_;
    std::vector<Known> known_;
};

}  // namespace ssf::core
