#include "runtime/core/maps/crowd.h"

#include <algorithm>

#include "runtime/core/maps/paths.h"
#include "runtime/core/maps/walking.h"
#include "runtime/value/limits.h"
#include "runtime/value/stage_words.h"

namespace ssf::core {
namespace {

std::vector<Word> path_or_line(const Terrain& terrain, Word from, Word to) {
    std::vector<Word> path = find_path(terrain, from, {&to, 1});
    return path.empty() ? std::vector{from, to} : path;
}

}  // namespace

Crowd::OnMap& Crowd::on(std::string_view map) const {
    const auto found = maps_.find(map);
    return found != maps_.end() ? found->second : maps_[std::string(map)];
}

bool Crowd::is_shown() const {
    const Sprite* sprite = state_.scenery.stage.find(kMapSprite);
    return sprite != nullptr && is_map(sprite->image) && sprite->alpha > 0 &&
           std::string_view(sprite->image).substr(kMapFolder.size()) == maps().current;
}

bool Crowd::patrolling() const { return state_.paused() && can_walk(program_, state_) && is_shown(); }

void Crowd::pass(std::int64_t ms) {
    if (ms == 0) return;
    now_ += ms;
    step_ended_.reset();
    if (patrolling()) on(maps().current).patrol_ms += ms;
    for (auto& [name, map] : maps_) {
        const auto is_over = [&](const auto& one) { return now_ >= one.second.begin + one.second.ms; };
        if (const auto own = map.walks.find(kNone); own != map.walks.end() && is_over(*own))
            step_ended_ = own->second.begin + own->second.ms;
        std::erase_if(map.walks, is_over);
    }
}

bool Crowd::moving() const {
    if (maps().current.empty()) return false;
    if (!on(maps().current).walks.empty()) return true;
    const std::shared_ptr<const MapInstant> now = patrolling() ? instant(maps().current) : nullptr;
    return now && now->index->has_patrols;
}

void Crowd::drop() {
    step_ended_.reset();
    for (auto& [name, map] : maps_) map.walks.clear();
}

void Crowd::reset() {
    drop();
    signs.clear();
    player_facing_ = Facing::down;
    for (auto& [name, map] : maps_) map.facings.clear();
}

void Crowd::follow(const Cue::Walk& walk, std::int64_t ms) {
    const std::shared_ptr<const MapInstant> now = instant(maps().current);
    if (!now) return;
    const MapGrid& grid = now->grid();
    Word from = walk.from;
    // The state has one that patrols at the start of its route, until it is first walked elsewhere.
    if (const OnMap& map = on(maps().current); walk.who != kNone && from == grid.object(walk.who).cell)
        from = cell_under(grid, patrol_pose(grid, walk.who, map.patrol_ms));
    const auto route = walk.along != kNone ? grid.route_of(walk.along) : std::span<const abi::MapWord>();
    std::vector<Word> path = path_or_line(now->terrain(), from, route.empty() ? walk.to : route.front().value);
    for (const abi::MapWord cell : route) {
        if (cell.value != path.back()) path.push_back(cell.value);
    }
    if (path.back() != walk.to) path.push_back(walk.to);
    if (path.size() < 2) return;
    turn(walk.who, facing_along(point_of(grid, path[path.size() - 2]), point_of(grid, path.back())));
    start(walk.who, {std::move(path), now_, ms});
}

void Crowd::step(Word from, Word to, std::int64_t ms) {
    start(kNone, {{from, to}, std::max(step_ended_.value_or(now_), now_ - ms + 1), ms});
}

void Crowd::start(Word who, Walk walk) {
    std::map<Word, Walk>& walks = on(maps().current).walks;
    walks.erase(who);
    if (walk.ms > 0) walks.emplace(who, std::move(walk));
}

bool Crowd::player_walks() const { return on(maps().current).walks.contains(kNone); }

void Crowd::turn(Word who, Facing facing) {
    (who == kNone ? player_facing_ : on(maps().current).facings[who]) = facing;
}

Pose Crowd::pose_in(const MapGrid& grid, const Walk& walk) const {
    const std::int64_t gone = (now_ - walk.begin) * (std::ssize(walk.path) - 1);
    const auto at = static_cast<std::size_t>(gone / walk.ms);
    return between(point_of(grid, walk.path[at]), point_of(grid, walk.path[at + 1]),
                   as_float(gone % walk.ms) / as_float(walk.ms));
}

std::shared_ptr<const MapInstant> Crowd::instant(std::string_view map) const {
    const MapState* state = maps().find(map);
    if (state == nullptr) return nullptr;
    OnMap& own = on(map);
    std::shared_ptr<const Terrain> terrain = program_.atlas().terrain_of(*state);
    if (!own.index || own.index->terrain != terrain)
        own.index = std::make_shared<const MapIndex>(program_.story, std::move(terrain));
    auto now = std::make_shared<MapInstant>(own.index);
    const Word cell = now->grid().cell_at(state->player.value_or(Cell{}));
    now->scale = maps().scale;
    now->sheet = maps().sheet;
    now->columns = static_cast<Word>(std::clamp<std::int64_t>(maps().columns, 1, kMostSheetColumns));
    now->player_shown = maps().player_shown && state->player;
    now->player = {point_of(now->grid(), cell), player_facing_};
    now->patrol_ms = own.patrol_ms;
    now->patrolling = map == maps().current && patrolling();
    now->facings = own.facings;
    if (now->patrolling) now->signs = signs;
    for (const auto& [who, walk] : own.walks) {
        if (who != kNone) now->walks.emplace(who, pose_in(now->grid(), walk));
        // Unless the script has put the player somewhere else since.
        if (who == kNone && walk.path.back() == cell) now->player = pose_in(now->grid(), walk);
    }
    return now;
}

}  // namespace ssf::core
