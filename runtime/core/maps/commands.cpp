// Only the recorded stage has the maps' state: the player moves on it between commands, which a copy would miss.

#include "runtime/core/maps/commands.h"

#include <algorithm>
#include <utility>

#include "runtime/core/maps/walking.h"
#include "runtime/core/stage/sprites.h"
#include "runtime/value/limits.h"
#include "runtime/value/stage_words.h"

namespace ssf {

const MapState* Maps::find(std::string_view name) const {
    const auto found = std::ranges::find(all, name, &MapState::name);
    return found != all.end() ? &*found : nullptr;
}

MapState* Maps::find(std::string_view name) { return const_cast<MapState*>(std::as_const(*this).find(name)); }

}  // namespace ssf

namespace ssf::core::commands {
namespace {

// One map's state, while a command changes it.
class MapEdit {
public:
    MapEdit(StageEdit& edit, std::string_view name)
        : atlas_(edit.program.atlas()), state_(state_of(edit, name)), before_(atlas_.terrain_of(state_)) {}

    MapState& state() { return state_; }
    const Terrain& terrain() const { return *before_; }
    const MapGrid& grid() const { return before_->grid(); }

    std::span<const Word> members(std::string_view name) const {
        const std::span<const Word> found = grid().named(name);
        if (!found.empty()) return found;
        throw StoryError{"the map \"" + state_.name + "\" has no object or group named \"" + std::string(name) + '"'};
    }

    Word only(std::string_view name) const {
        const std::span<const Word> found = members(name);
        if (found.size() == 1) return found[0];
        if (const Word own = grid().find(name); own != kNone) return own;
        throw StoryError{"the map \"" + state_.name + "\" has " + std::to_string(found.size()) + " objects named \"" +
                         std::string(name) + "\", and this needs one"};
    }

    // A patroller's is where its patrol starts.
    Word cell_of(Word object) const { return before_->moved_to(object).value_or(grid().object(object).cell); }

    // Good until the next call.
    MapChange& change(Word object) {
        const MapChange* known = before_->change_of(object);
        if (known != nullptr) return state_.changes[static_cast<std::size_t>(known - before_->changes().data())];
        return state_.changes.emplace_back(MapChange{std::string(grid().name_of(object))});
    }

    // So that equal maps are equal states, whatever the order in which they came about.
    void finish() {
        std::vector<MapChange>& all = state_.changes;
        const auto added = all.begin() + std::ssize(before_->changes());
        std::ranges::sort(added, all.end(), {}, &MapChange::object);
        std::ranges::inplace_merge(all, added, {}, &MapChange::object);
        std::erase_if(all, [](const MapChange& one) {
            return !one.solid && !one.shown && one.image.empty() && one.columns == 0 && !one.cell;
        });
        if (state_.player)
            state_.player = grid().place_of(atlas_.terrain_of(state_)->way_out(grid().cell_at(*state_.player)));
    }

private:
    static MapState& state_of(StageEdit& edit, std::string_view name) {
        if (edit.program.atlas().find(name) == kNone)
            throw StoryError{"no map is up; put one up with `tile_map` first"};
        std::vector<MapState>& all = edit.stage.maps.all;
        const auto place = std::ranges::find_if(all, [&](const MapState& one) { return one.name >= name; });
        return place != all.end() && place->name == name ? *place : *all.insert(place, MapState{std::string(name)});
    }

    Atlas& atlas_;
    MapState& state_;
    std::shared_ptr<const Terrain> before_;
};

void dress_player(Maps& maps, std::optional<std::string_view> sheet, std::optional<std::int64_t> columns) {
    if (sheet) maps.sheet = *sheet;
    if (sheet || columns)
        maps.columns = std::clamp<std::int64_t>(columns.value_or(Maps{}.columns), 1, kMostSheetColumns);
}

// Left as Tiled has it, a property follows a patch of the map.
void set_unless_usual(std::optional<bool>& property, std::optional<bool> given, bool usual) {
    if (given) property = *given != usual ? given : std::nullopt;
}

// Where a walk to the player, or to an object, ends. One that is a line is followed from its start.
Word end_of_walk(MapEdit& map, Cue::Walk& walk, std::string_view to, Word player) {
    const Terrain& terrain = map.terrain();
    std::optional<Word> near;
    if (to != kPlayer) {
        const Word object = map.only(to);
        const bool is_line = !map.grid().route_of(object).empty() && map.grid().object(object).sheet == 0 &&
                             (map.grid().object(object).traits & abi::MapObject::patrols) == 0;
        if (is_line) walk.along = object;
        if (is_line) return terrain.nearest_open(map.grid().route_of(object).back().value);
        if (map.grid().object(object).sheet == 0) return terrain.nearest_open(map.cell_of(object));
        near = terrain.nearest_open(map.cell_of(object));
    }
    // Beside someone, on the side that the walker comes from.
    const Word other = near.value_or(player);
    std::pair<Word, Word> best{kNone, other};
    map.grid().each_beside(other, [&](Word next) {
        if (terrain.part_of(next) == terrain.part_of(other))
            best = std::min(best, {map.grid().distance(walk.from, next), next});
    });
    return best.second;
}

Word steps_of(const MapGrid& grid, const Cue::Walk& walk) {
    if (walk.along == kNone) return grid.distance(walk.from, walk.to);
    const std::span<const abi::MapWord> route = grid.route_of(walk.along);
    return grid.distance(walk.from, route.front().value) + static_cast<Word>(route.size()) - 1;
}

}  // namespace

void handle(args::tile_map given, StageEdit& edit) {
    constexpr double kLargestScale = 64;
    show_map(edit.sprites, given.name());
    if (edit.state == nullptr) return;
    MapEdit map(edit, given.name());
    const MapGrid& grid = map.grid();
    if (given.at() || !map.state().player) {
        const Word object = given.at() ? map.only(*given.at()) : grid.find("start");
        const Word cell =
            object != kNone ? map.cell_of(object) : grid.cell_at({grid.row.width / 2, grid.row.height / 2});
        map.state().player = grid.place_of(map.terrain().nearest_open(cell));
    }
    Maps& maps = edit.stage.maps;
    maps.current = given.name();
    maps.scale = std::clamp(given.scale().value_or(maps.scale), 0.0, kLargestScale);
    dress_player(maps, given.sheet(), given.columns());
}

void handle(args::map_object given, StageEdit& edit) {
    if (edit.state == nullptr) return;
    Maps& maps = edit.stage.maps;
    if (given.name() == kPlayer) {
        maps.player_shown = given.shown().value_or(maps.player_shown);
        return dress_player(maps, given.image(), given.columns());
    }
    MapEdit map(edit, given.map().value_or(maps.current));
    for (const Word object : map.members(given.name())) {
        const Word traits = map.grid().object(object).traits;
        MapChange& change = map.change(object);
        set_unless_usual(change.solid, given.solid(), (traits & abi::MapObject::solid) != 0);
        set_unless_usual(change.shown, given.shown(), (traits & abi::MapObject::hidden) == 0);
        if (const auto image = given.image()) change.image = *image;
        if (const auto columns = given.columns())
            change.columns = std::clamp<std::int64_t>(*columns, 1, kMostSheetColumns);
    }
    edit.cue.steps = std::ssize(map.state().changes) + std::ssize(map.grid().zones());
    map.finish();
}

void handle(args::map_walk given, StageEdit& edit) {
    constexpr std::int64_t kStepMs = 250;
    if (edit.state == nullptr) return;
    MapEdit map(edit, edit.stage.maps.current);
    const MapGrid& grid = map.grid();
    const Word player = grid.cell_at(map.state().player.value_or(Cell{}));
    Cue::Walk walk{given.who() == kPlayer ? kNone : map.only(given.who())};
    walk.from = walk.who == kNone ? player : map.cell_of(walk.who);
    walk.to = end_of_walk(map, walk, given.to(), player);
    (walk.who == kNone ? map.state().player : map.change(walk.who).cell) = grid.place_of(walk.to);
    edit.cue.steps = std::ssize(map.state().changes) + std::ssize(grid.zones());
    map.finish();
    if (!given.ms()) edit.cue.own_ms = steps_of(grid, walk) * kStepMs;
    edit.cue.walk = walk;
}

}  // namespace ssf::core::commands
