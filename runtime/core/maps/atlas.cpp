#include "runtime/core/maps/atlas.h"

#include "runtime/core/machine/program.h"

namespace ssf::core {

Atlas::Atlas(const abi::Story& story) : story_(story), known_(story.maps.count) {
    for (Word row = 0; row < story.maps.count; ++row) rows_.emplace(story.text + story.maps[row].name, row);
}

Word Atlas::find(std::string_view name) const {
    const auto found = rows_.find(name);
    return found != rows_.end() ? found->second : kNone;
}

std::shared_ptr<const Terrain> Atlas::terrain_of(const MapState& state) {
    const Word row = find(state.name);
    Known& known = known_[row];
    if (!known.grid) known.grid = std::make_shared<const MapGrid>(story_, row);
    if (!known.terrain || known.terrain->changes() != state.changes)
        known.terrain = std::make_shared<const Terrain>(known.grid, state.changes);
    return known.terrain;
}

Atlas& Program::atlas() const {
    if (!atlas_) atlas_ = std::make_shared<Atlas>(story);
    return *atlas_;
}

}  // namespace ssf::core
