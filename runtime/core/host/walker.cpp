#include "runtime/core/host/walker.h"

#include <algorithm>
#include <cmath>

#include "runtime/core/host/parts.h"
#include "runtime/core/maps/crowd.h"
#include "runtime/core/maps/paths.h"
#include "runtime/core/maps/walking.h"

namespace ssf::core {
namespace {

constexpr std::int64_t kPlayerStepMs = 170;
// In cells: how near a patrol comes to touch the player, and how far it goes before it can again. One that has just
// been met must go further, or it would catch up at once with a player who was walking away.
constexpr float kTouchingGap = 0.75F, kPartedGap = 1, kGapAfterMeeting = 2;
constexpr std::array kWays = {Facing::down, Facing::left, Facing::right, Facing::up};

// kNone past the edge.
Word cell_toward(const MapGrid& grid, Word cell, Facing way) {
    Cell place = grid.place_of(cell);
    if (way == Facing::left || way == Facing::right) place.x += way == Facing::left ? -1 : 1;
    if (way == Facing::up || way == Facing::down) place.y += way == Facing::up ? -1 : 1;
    const Word next = grid.cell_at(place);
    return next != cell ? next : kNone;
}

template <class Visit>
void each_cell_of(const MapInstant& map, Word object, const Visit& visit) {
    map.has_moved(object) ? visit(cell_under(map.grid(), map.pose_of(object))) : map.grid().each_covered(object, visit);
}

bool is_on(const MapInstant& map, Word object, Word cell) {
    if (map.has_moved(object)) return cell_under(map.grid(), map.pose_of(object)) == cell;
    const abi::MapObject& row = map.grid().object(object);
    for (Word run = 0; run < row.run_count; ++run) {
        const abi::MapWord* pair = &map.index->story.map_words[row.runs + 2 * run];
        if (cell >= pair[0].value && cell - pair[0].value < pair[1].value) return true;
    }
    return false;
}

float gap_to(const MapInstant& map, Word object) {
    const Point at = map.pose_of(object).at;
    return std::abs(at.x - map.player.at.x) + std::abs(at.y - map.player.at.y);
}

// What is picked by a step onto it is not picked from the next cell.
bool is_stepped_on(const MapInstant& map, Word object, bool by_touch) {
    return by_touch && !map.patrols(object) && !map.terrain().blocks(object);
}

Word cell_at_pixel(const MapInstant& map, Point point) {
    const auto line = [](float cells) { return static_cast<std::int64_t>(std::floor(std::clamp(cells, -1.0F, 1e9F))); };
    return map.grid().cell_at({line(point.x / map.tile().x), line(point.y / map.tile().y)});
}

}  // namespace

Crowd& Walker::crowd() const { return game_.parts_->presenter.screen->crowd(); }

bool Walker::map_is_shown() const { return game_.started() && crowd().is_shown(); }

bool Walker::can_walk() const {
    return game_.pause() != nullptr && game_.pause()->walks && !game_.acting() && map_is_shown();
}

std::shared_ptr<const MapInstant> Walker::look() const {
    return can_walk() ? crowd().instant(game_.stage().maps.current) : nullptr;
}

Word Walker::player_cell(const MapInstant& map) const {
    const Maps& maps = game_.stage().maps;
    return map.grid().cell_at(maps.find(maps.current)->player.value_or(Cell{}));
}

void Walker::begin(bool goes_on) {
    const std::shared_ptr<const MapInstant> map = look();
    const std::pair place(game_.stage().maps.current, map ? player_cell(*map) : kNone);
    goes_on = std::exchange(place_, place) == place && goes_on;
    if (!goes_on) {
        targets_.clear();
        touched_.clear();
        path_.clear();
        tapped_.reset();
        sought_.reset();
        may_bump_ = false;
    }
    if (!map) return;
    std::set<Word> watched;
    for (const Target& one : std::exchange(targets_, {})) {
        if (one.by_touch) watched.insert(one.object);
    }
    const std::optional<Target> sought = std::exchange(sought_, {});
    const Footing now{map->index->terrain, place.second};
    const std::vector<Option>& options = game_.pause()->options;
    for (std::size_t at = 0; at < options.size(); ++at) {
        for (const Word object : now.in_reach(options[at].object)) {
            const Target& one = targets_.emplace_back(Target{at, object, options[at].by_touch, options[at].marked});
            if (one.by_touch && !watched.contains(object) && !has_left(*map, object)) touched_.insert(object);
            if (sought && !sought_ && sought->object == object) sought_ = one;
        }
    }
}

void Walker::show_signs(bool shown) {
    crowd().signs.clear();
    const std::shared_ptr<const MapInstant> map = shown ? look() : nullptr;
    if (!map) return;
    for (const Target& one : targets_) {
        if (one.marked && !map->has_picture(one.object)) crowd().signs.push_back(one.object);
    }
}

bool Walker::touches(const MapInstant& map, const Target& target) const {
    if (map.patrols(target.object)) return gap_to(map, target.object) < kTouchingGap;
    return !crowd().player_walks() && is_on(map, target.object, player_cell(map));
}

bool Walker::has_left(const MapInstant& map, Word object) const {
    if (!map.patrols(object)) return !is_on(map, object, player_cell(map));
    return gap_to(map, object) >= (object == last_met_ ? kGapAfterMeeting : kPartedGap);
}

const Walker::Target* Walker::at_hand(const MapInstant& map) const {
    const Word own = player_cell(map);
    std::vector<Word> cells = {cell_toward(map.grid(), own, map.player.facing), own};
    for (const Facing way : kWays) cells.push_back(cell_toward(map.grid(), own, way));
    for (const bool by_touch : {false, true}) {
        for (const Word cell : cells) {
            for (const Target& one : targets_) {
                if (one.by_touch != by_touch || !is_on(map, one.object, cell)) continue;
                if (!is_stepped_on(map, one.object, by_touch) || cell == own) return &one;
            }
        }
    }
    return nullptr;
}

// What is drawn there comes before what only covers the cell, and of those the one in front.
const Walker::Target* Walker::under(const MapInstant& map, Point point) const {
    const Word cell = cell_at_pixel(map, point);
    const Target* best = nullptr;
    std::pair<bool, float> best_rank;
    for (const Target& one : targets_) {
        const Rect box = map.box_of(one.object);
        const bool is_drawn =
            map.has_picture(one.object) && map.grid().object(one.object).rotation == 0 && box.contains(point);
        if (!is_drawn && !is_on(map, one.object, cell)) continue;
        if (const std::pair rank(is_drawn, box.bottom()); best == nullptr || rank > best_rank)
            std::tie(best, best_rank) = std::pair(&one, rank);
    }
    return best;
}

std::optional<Walker::Prompt> Walker::prompt() const {
    const std::shared_ptr<const MapInstant> map = look();
    const Target* target = map && path_.empty() ? at_hand(*map) : nullptr;
    if (target == nullptr || (target->by_touch && !target->marked)) return {};
    // An area may be far larger than the screen, so its label stands by the player.
    const Point cell = map->tile();
    const Rect near =
        Rect{map->player.at.x * cell.x, map->player.at.y * cell.y, cell.x, cell.y}.inset(-cell.x, -cell.y);
    const Rect box = map->box_of(target->object);
    const float top = std::min(std::max(box.y, near.y - cell.y), near.y + cell.y / 2);
    return Prompt{game_.pause()->options[target->option].label,
                  {std::clamp(box.centre().x, near.x, near.right()), top}};
}

std::optional<Walker::Prompt> Walker::prompt_at(Point point) const {
    const std::shared_ptr<const MapInstant> map = look();
    const Target* target = map ? under(*map, point) : nullptr;
    if (target == nullptr || (target->by_touch && !target->marked)) return {};
    Rect box = map->box_of(target->object);
    if (const Point at = point_of(map->grid(), cell_at_pixel(*map, point)); !box.contains(point))
        box = {at.x * map->tile().x, at.y * map->tile().y, map->tile().x, map->tile().y};
    return Prompt{game_.pause()->options[target->option].label, {box.centre().x, box.y}};
}

void Walker::tap(Facing way) {
    tapped_ = way;
    may_bump_ = true;
}

std::vector<Word> Walker::path_to(const MapInstant& map, std::span<const Word> goals, Word wanted) const {
    std::vector<Word> shunned;
    for (const Target& one : targets_) {
        if (one.by_touch && one.object != wanted && !touched_.contains(one.object))
            each_cell_of(map, one.object, [&](Word cell) { shunned.push_back(cell); });
    }
    return find_path(map.terrain(), player_cell(map), goals, shunned);
}

void Walker::go_to(Point point) {
    const std::shared_ptr<const MapInstant> map = look();
    if (!map) return;
    path_.clear();
    sought_.reset();
    const Word own = player_cell(*map), cell = cell_at_pixel(*map, point);
    const Target* target = under(*map, point);
    // A click elsewhere in an area that the player has stepped into is only a walk.
    const bool is_within = target != nullptr && target->by_touch && cell != own && is_on(*map, target->object, own);
    if (target != nullptr && !is_within) {
        sought_ = *target;
        return;
    }
    const Word goal = map->terrain().nearest_from(own, cell);
    if (const std::vector<Word> path = path_to(*map, {&goal, 1}, kNone); !path.empty())
        path_.assign(path.begin() + 1, path.end());
}

bool Walker::press() {
    const std::shared_ptr<const MapInstant> map = look();
    const Target* target = map ? at_hand(*map) : nullptr;
    return target != nullptr && pick(*map, *target);
}

bool Walker::pick(const MapInstant& map, Target target) {
    const Word own = player_cell(map);
    for (const Facing way : kWays) {
        if (is_on(map, target.object, own) || !is_on(map, target.object, cell_toward(map.grid(), own, way))) continue;
        crowd().turn(kNone, way);
        crowd().turn(target.object, static_cast<Facing>(3 - static_cast<int>(way)));
    }
    last_met_ = target.object;
    may_bump_ = false;
    touched_.insert(target.object);
    sought_.reset();
    path_.clear();
    return game_.choose(target.option, map.grid().name_of(target.object));
}

bool Walker::meet_by_touch(const MapInstant& map) {
    std::erase_if(touched_, [&](Word object) { return has_left(map, object); });
    const auto met = std::ranges::find_if(targets_, [&](const Target& one) {
        return one.by_touch && !touched_.contains(one.object) && touches(map, one);
    });
    return met != targets_.end() && pick(map, *met);
}

// Picks it if the player is there. Else the path leads on toward it, and is found anew at each step if it patrols.
bool Walker::pursue(const MapInstant& map, Target target) {
    const bool patrols = map.patrols(target.object);
    if (!path_.empty() && !patrols) return false;
    const Word own = player_cell(map), region = map.terrain().region_of(own);
    std::vector<Word> on, around;
    each_cell_of(map, target.object, [&](Word cell) {
        if (map.terrain().region_of(cell) == region) on.push_back(cell);
        if (cell == own) around.push_back(cell);
        map.grid().each_beside(cell, [&](Word next) { around.push_back(next); });
    });
    const bool steps_on = is_stepped_on(map, target.object, target.by_touch) && !on.empty();
    std::vector<Word> path = path_to(map, steps_on ? on : around, target.object);
    if (path.size() == 1) return pick(map, target);
    // A patrol that is out of reach just now is waited for.
    if (path.empty() && patrols) {
        const Word goal = map.terrain().approach(own, target.object, false);
        path = path_to(map, {&goal, 1}, target.object);
    }
    if (path.empty()) sought_.reset();
    path_.assign(path.begin() + (path.empty() ? 0 : 1), path.end());
    return false;
}

bool Walker::step(const MapInstant& map, Facing way) {
    const Word own = player_cell(map), next = cell_toward(map.grid(), own, way);
    crowd().turn(kNone, way);
    if (next != kNone && game_.walk_to(map.grid().place_of(next))) {
        crowd().step(own, next, kPlayerStepMs);
        place_.second = next;
        return may_bump_ = true;
    }
    path_.clear();
    const auto bumped = std::ranges::find_if(targets_, [&](const Target& one) {
        return one.by_touch && !map.patrols(one.object) && is_on(map, one.object, next) && !is_on(map, one.object, own);
    });
    return (may_bump_ && bumped != targets_.end() && pick(map, *bumped)) || map.player.facing != way;
}

bool Walker::update(std::optional<Facing> held) {
    const std::shared_ptr<const MapInstant> map = look();
    if (!map) return false;
    if (meet_by_touch(*map)) return true;
    if (crowd().player_walks()) return false;
    if (const std::optional<Facing> way = tapped_ ? std::exchange(tapped_, {}) : held) {
        path_.clear();
        sought_.reset();
        return step(*map, *way);
    }
    if (sought_ && pursue(*map, *sought_)) return true;
    if (path_.empty()) return false;
    const Point next = point_of(map->grid(), path_.front());
    path_.pop_front();
    return step(*map, facing_along(map->player.at, next));
}

}  // namespace ssf::core
