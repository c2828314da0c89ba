#include "runtime/explore/map_keys.h"

#include "runtime/core/maps/atlas.h"
#include "runtime/explore/key_parts.h"

namespace ssf::explore {
namespace {

using abi::kNone;
using abi::Word;

Word code_of(std::optional<bool> flag) { return flag ? Word{*flag} : kNone; }
std::optional<bool> flag_of(Word code) { return code != kNone ? std::optional(code != 0) : std::nullopt; }

}  // namespace

void MapKeys::write(const core::State& state, std::string& key) {
    write(state.scenery.stage.maps, key);
    for (const auto& [scene, scenery] : state.left_behind) {
        if (scenery.stage.maps.all.empty()) continue;
        put_index(key, scene);
        write(scenery.stage.maps, key);
    }
    put_index(key, kNone);
}

void MapKeys::write(const Maps& maps, std::string& key) {
    put_index(key, program_.atlas().find(maps.current));
    for (const MapState& map : maps.all) write(map, key);
    put_index(key, kNone);
}

void MapKeys::write(const MapState& map, std::string& key) {
    const Word row = program_.atlas().find(map.name);
    const std::shared_ptr<const core::Terrain> terrain = program_.atlas().terrain_of(map);
    const core::MapGrid& grid = terrain->grid();
    std::vector<bool>& can_be_met = can_be_met_[row];
    if (can_be_met.size() < grid.row.object_count) {
        can_be_met.resize(grid.row.object_count);
        for (const abi::Option& option : program_.story.options) {
            for (const Word object : grid.named(program_.str(option.object))) can_be_met[object] = true;
        }
    }
    const auto part = [&](const std::optional<Cell>& cell) {
        return cell ? terrain->part_of(grid.cell_at(*cell)) : kNone;
    };
    put_index(key, row);
    put_index(key, part(map.player));
    for (const MapChange& change : map.changes) {
        const Word object = grid.find(change.object);
        const bool may_block = std::ranges::binary_search(grid.blockers(), object);
        const Word shown = may_block || can_be_met[object] ? code_of(change.shown) : kNone;
        if (!change.solid && shown == kNone && !change.cell) continue;
        for (const Word word : {object, code_of(change.solid), shown, part(change.cell)}) put_index(key, word);
    }
    put_index(key, kNone);
}

void MapKeys::read(std::string_view& key, core::State& state) const {
    state.scenery.stage.maps = read(key);
    for (Word scene = take_index(key); scene != kNone; scene = take_index(key))
        state.left_behind[scene].stage.maps = read(key);
}

Maps MapKeys::read(std::string_view& key) const {
    const abi::Story& story = program_.story;
    Maps maps;
    if (const Word current = take_index(key); current != kNone) maps.current = program_.str(story.maps[current].name);
    for (Word row = take_index(key); row != kNone; row = take_index(key)) {
        const abi::Map& map = story.maps[row];
        const auto take_cell = [&] {
            const Word cell = take_index(key);
            return cell != kNone ? std::optional(Cell{cell % map.width, cell / map.width}) : std::nullopt;
        };
        MapState& state = maps.all.emplace_back(MapState{std::string(program_.str(map.name)), take_cell()});
        for (Word object = take_index(key); object != kNone; object = take_index(key)) {
            MapChange& change = state.changes.emplace_back();
            change.object = program_.str(story.map_objects[map.first_object + object].name);
            change.solid = flag_of(take_index(key));
            change.shown = flag_of(take_index(key));
            change.cell = take_cell();
        }
    }
    return maps;
}

}  // namespace ssf::explore
