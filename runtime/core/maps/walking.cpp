#include "runtime/core/maps/walking.h"

#include <algorithm>

#include "runtime/value/stage_words.h"

namespace ssf::core {

std::vector<Word> Footing::in_reach(std::string_view name) const {
    std::vector<Word> members;
    for (const Word object : terrain->grid().named(name)) {
        if (terrain->reaches(cell, object)) members.push_back(object);
    }
    return members;
}

Word Footing::member(std::string_view name, std::string_view wanted) const {
    const MapGrid& grid = terrain->grid();
    const std::span<const Word> all = grid.named(name);
    // One that has no fellows may have been renamed, or drawn again, by a patch.
    if (!wanted.empty() && all.size() > 1) {
        const Word object = grid.find(wanted);
        return std::ranges::binary_search(all, object) && terrain->reaches(cell, object) ? object : kNone;
    }
    std::pair<Word, Word> nearest{kNone, kNone};
    for (const Word object : in_reach(name))
        nearest = std::min(nearest, {grid.distance(cell, terrain->approach(cell, object, true)), object});
    return nearest.second;
}

std::optional<Footing> footing(const Program& program, const Stage& stage) {
    const MapState* map = stage.maps.find(stage.maps.current);
    if (map == nullptr || !map->player) return {};
    std::shared_ptr<const Terrain> terrain = program.atlas().terrain_of(*map);
    const Word cell = terrain->grid().cell_at(*map->player);
    return Footing{std::move(terrain), cell};
}

bool can_walk(const Program& program, const State& state) {
    if (state.pause != Pause::Kind::choice || state.scenery.stage.maps.current.empty()) return false;
    const abi::Choice& choice = program.choice_at(state.op);
    const abi::Option* first = program.story.options.rows + choice.first_option;
    return std::any_of(first, first + choice.option_count, [](const abi::Option& one) { return one.object != 0; });
}

void walk_to(const Program& program, State& state, Cell cell) {
    Maps& maps = state.scenery.stage.maps;
    const std::optional<Footing> now = footing(program, state.scenery.stage);
    if (!now) return;
    const MapGrid& grid = now->terrain->grid();
    maps.find(maps.current)->player = grid.place_of(now->terrain->nearest_from(now->cell, grid.cell_at(cell)));
}

std::optional<std::string_view> meet(const Program& program, State& state, const abi::Option& option,
                                     std::string_view member) {
    const std::optional<Footing> now = footing(program, state.scenery.stage);
    const Word object = now ? now->member(program.str(option.object), member) : kNone;
    if (!now || object == kNone) return {};
    const MapGrid& grid = now->terrain->grid();
    walk_to(program, state, grid.place_of(now->terrain->approach(now->cell, object, option.by_touch != 0)));
    return grid.name_of(object);
}

std::string walk_input(Cell cell) { return ":walk " + std::to_string(cell.x) + ',' + std::to_string(cell.y); }

std::string walk_before(const Program& program, const State& state, const Spot& spot) {
    const std::optional<Footing> now = footing(program, state.scenery.stage);
    if (!now || !spot.cell) return {};
    const Terrain& terrain = *now->terrain;
    const Word cell = terrain.nearest_from(now->cell, terrain.grid().cell_at(*spot.cell));
    return terrain.part_of(cell) != terrain.part_of(now->cell) ? walk_input(terrain.grid().place_of(cell)) : "";
}

std::string member_after(const Program& program, const State& state, const Answer& answer) {
    const std::optional<Footing> now = footing(program, state.scenery.stage);
    if (!now || !answer.spot || answer.spot->member.empty()) return {};
    const abi::Str object = program.story.options[program.choice_at(state.op).first_option + answer.index].object;
    return now->terrain->grid().named(program.str(object)).size() > 1 ? ' ' + answer.spot->member : "";
}

std::vector<std::string> fit_maps(const Program& program, Stage& stage) {
    std::vector<std::string> lost;
    Maps& maps = stage.maps;
    std::erase_if(maps.all, [&](const MapState& map) {
        if (program.atlas().find(map.name) != kNone) return false;
        lost.push_back("the map \"" + map.name + '"');
        return true;
    });
    std::erase_if(stage.sprites, [&](const Sprite& one) {
        return is_map(one.image) && maps.find(std::string_view(one.image).substr(kMapFolder.size())) == nullptr;
    });
    if (const MapState* map = maps.find(maps.current); map == nullptr || !map->player) maps.current.clear();
    for (MapState& map : maps.all) {
        const std::shared_ptr<const Terrain> terrain = program.atlas().terrain_of(map);
        const MapGrid& grid = terrain->grid();
        std::erase_if(map.changes, [&](const MapChange& one) { return grid.find(one.object) == kNone; });
        if (map.player) map.player = grid.place_of(terrain->nearest_place(grid.cell_at(*map.player)));
    }
    return lost;
}

}  // namespace ssf::core
