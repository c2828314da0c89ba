#include "runtime/core/maps/index.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ssf::core {
namespace {

// The lowest of its corners.
float feet_of(const abi::MapObject& row) {
    const float angle = as_float(row.rotation) * std::numbers::pi_v<float> / 180;
    return as_float(row.y) + std::max(as_float(row.width) * std::sin(angle), 0.0F) +
           std::max(-as_float(row.height) * std::cos(angle), 0.0F);
}

}  // namespace

MapIndex::MapIndex(const abi::Story& of_story, std::shared_ptr<const Terrain> of_terrain)
    : story(of_story), terrain(std::move(of_terrain)) {
    add_tiles();
    const MapChange unchanged;
    for (Word object = 0; object < terrain->grid().row.object_count; ++object) {
        const MapChange* change = terrain->change_of(object);
        if (terrain->is_shown(object)) add_object(object, change != nullptr ? *change : unchanged);
    }
    std::ranges::stable_sort(fixed, {}, &Thing::feet);
}

Word MapIndex::number_of(std::string_view image) {
    const auto [entry, added] = numbers_.try_emplace(image, static_cast<Word>(images.size()));
    if (added) images.push_back(image);
    return entry->second;
}

void MapIndex::add_tiles() {
    const abi::Map& map = terrain->grid().row;
    std::vector<bool> is_layer(map.tile_count);
    for (Word at = 0; at < map.layer_count; ++at) {
        const abi::MapLayer& layer = story.map_layers[map.first_layer + at];
        if (layer.cells == kNone) is_layer[layer.picture] = true;
    }
    tile_images.reserve(map.tile_count);
    for (Word at = 0; at < map.tile_count; ++at) {
        const abi::MapTile& tile = story.map_tiles[map.first_tile + at];
        tile_images.push_back(number_of(story.text + tile.image));
        if (is_layer[at]) continue;
        const float nudge = std::abs(as_float(tile.offset_x)) + std::abs(as_float(tile.offset_y));
        const float over =
            as_float(std::max(tile.width, tile.height)) - as_float(std::min(map.tile_width, map.tile_height));
        tile_reach = std::max(tile_reach, std::max(over, 0.0F) + nudge);
        farthest_nudge_ =
            std::max(farthest_nudge_, nudge / std::max(as_float(std::min(tile.width, tile.height)), 1.0F));
    }
}

void MapIndex::add_object(Word object, const MapChange& change) {
    const abi::MapObject& row = terrain->grid().object(object);
    const bool patrols = (row.traits & abi::MapObject::patrols) != 0;
    has_patrols = has_patrols || (patrols && !change.cell && row.route_length > 1);
    const std::string_view image = change.image.empty() ? std::string_view(story.text + row.sheet) : change.image;
    if (image.empty() && (row.tile & abi::kTileBits) == 0) return;
    Thing thing{object, image.empty() ? kNone : number_of(image), 0, feet_of(row)};
    if (!image.empty() && (row.sheet != 0 || change.columns > 0))
        thing.columns = std::max<Word>(change.columns > 0 ? static_cast<Word>(change.columns) : row.columns, 1);
    if (thing.columns > 0 || patrols || change.cell || row.width == 0 || row.height == 0)
        return walkers.push_back(thing);
    fixed.push_back(thing);
    fixed_reach = std::max(fixed_reach, (as_float(row.width) + as_float(row.height)) * (1 + farthest_nudge_));
}

}  // namespace ssf::core
