#include "runtime/core/maps/instant.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ssf::core {
namespace {

// With no `scale`, about this many rows of cells fill the screen.
constexpr float kUsualRows = 14;
// Bounds the work of a frame, however small the scale.
constexpr float kMostCellsInView = 256;

Rect upright_box(const abi::MapObject& row) {
    return {as_float(row.x), as_float(row.y) - as_float(row.height), as_float(row.width), as_float(row.height)};
}

// A cycle takes two cells. With an odd number of columns, the one for standing is no part of it, but for three.
Word column_for(const Pose& pose, Word columns) {
    if (!pose.walking || columns == 1) return columns == 3 ? 1 : 0;
    const bool backward = pose.facing == Facing::left || pose.facing == Facing::up;
    const float turns = (pose.at.x + pose.at.y) / (backward ? -2.0F : 2.0F);
    const Word count = columns == 3 ? 4 : columns - columns % 2;
    const Word frame = static_cast<Word>((turns - std::floor(turns)) * as_float(count)) % count;
    if (columns == 3) return frame == 3 ? 1 : frame;
    return (frame + 1) % columns;
}

// Where the camera's edge is along one axis.
float edge_of_view(float middle, float seen, float whole) {
    return seen >= whole ? (whole - seen) / 2 : std::clamp(middle - seen / 2, 0.0F, whole - seen);
}

class MapSketch {
public:
    MapSketch(const MapInstant& map, const Rect& view, std::span<const Point> sizes, std::int64_t ms)
        : map_(map),
          index_(*map.index),
          story_(index_.story),
          row_(map.grid().row),
          tile_(map.tile()),
          view_(view),
          sizes_(sizes),
          ms_(ms) {}

    MapPicture::Drawing make() {
        add_layers(false);
        add_things();
        add_layers(true);
        for (const Word object : map_.signs) {
            const float side = std::min(tile_.x, tile_.y) / 2;
            const Rect box = map_.box_of(object);
            // It would hide the player.
            if (box.contains({(map_.player.at.x + 0.5F) * tile_.x, (map_.player.at.y + 0.5F) * tile_.y})) continue;
            add({.image = MapPiece::kSign, .from = {}, .to = box.centred(side, side), .role = MapPiece::Role::walker});
        }
        return std::move(made_);
    }

private:
    bool add(const MapPiece& piece) {
        const float swing = piece.rotate != 0 ? piece.to.w + piece.to.h : 0;
        if (piece.to.inset(-swing, -swing).within(view_).empty()) return false;
        made_.pieces.push_back(piece);
        return true;
    }

    // A tile as it looks now.
    struct Frame {
        Word tile;
        std::optional<std::int64_t> left_ms{};
    };
    Frame frame_of(Word tile) const {
        const abi::MapTile& row = story_.map_tiles[row_.first_tile + tile];
        const auto length = [&](Word frame) { return story_.map_words[row.frames + 2 * frame + 1].value; };
        std::int64_t whole = 0;
        for (Word frame = 0; frame < row.frame_count; ++frame) whole += length(frame);
        if (whole == 0) return {tile};
        std::int64_t time = ms_ % whole;
        Word frame = 0;
        while (time >= length(frame)) time -= length(frame++);
        return {story_.map_words[row.frames + 2 * frame].value, length(frame) - time};
    }

    // `place` is given the tile's row, and says where the piece goes.
    template <class Place>
    void add_tile(Word shown, MapPiece piece, const Place& place) {
        const Frame frame = frame_of((shown & abi::kTileBits) - 1);
        const abi::MapTile& tile = story_.map_tiles[row_.first_tile + frame.tile];
        piece.image = index_.tile_images[frame.tile];
        piece.from = {as_float(tile.x), as_float(tile.y), as_float(tile.width), as_float(tile.height)};
        piece.flips = shown & ~abi::kTileBits;
        piece.to = place(tile);
        if (add(piece) && frame.left_ms)
            made_.still_for = std::min(made_.still_for.value_or(INT64_MAX), *frame.left_ms);
    }

    void add_layers(bool above) {
        for (Word at = 0; at < row_.layer_count; ++at) {
            const abi::MapLayer& layer = story_.map_layers[row_.first_layer + at];
            if ((layer.above != 0) != above) continue;
            layer.cells != kNone ? add_cells(layer) : add_picture(layer);
        }
    }

    void add_picture(const abi::MapLayer& layer) {
        add_tile(layer.picture + 1, {.from = {}, .to = {}, .tint = layer.tint}, [&](const abi::MapTile& tile) {
            return Rect{as_float(layer.offset_x), as_float(layer.offset_y), as_float(tile.width),
                        as_float(tile.height)};
        });
    }

    void add_cells(const abi::MapLayer& layer) {
        const Point offset{as_float(layer.offset_x), as_float(layer.offset_y)};
        const Rect near = view_.moved(-offset.x, -offset.y).inset(-index_.tile_reach, -index_.tile_reach);
        const auto line = [](float cells, Word most) {
            return static_cast<Word>(std::clamp(cells, 0.0F, as_float(most)));
        };
        const Word left = line(near.x / tile_.x, row_.width), right = line(near.right() / tile_.x + 1, row_.width);
        const Word bottom = line(near.bottom() / tile_.y + 1, row_.height);
        for (Word y = line(near.y / tile_.y, row_.height); y < bottom; ++y) {
            for (Word x = left; x < right; ++x) {
                const Word shown = story_.map_words[layer.cells + y * row_.width + x].value;
                if ((shown & abi::kTileBits) == 0) continue;
                add_tile(shown, {.from = {}, .to = {}, .tint = layer.tint}, [&](const abi::MapTile& tile) {
                    Point size{as_float(tile.width), as_float(tile.height)};
                    if ((shown & abi::kFlippedDiagonally) != 0) std::swap(size.x, size.y);
                    return Rect{offset.x + as_float(x) * tile_.x + as_float(tile.offset_x),
                                offset.y + as_float(y + 1) * tile_.y + as_float(tile.offset_y) - size.y, size.x,
                                size.y};
                });
            }
        }
    }

    void add_things() {
        std::vector<std::pair<float, MapPiece>> things;
        const std::size_t first = made_.pieces.size();
        const auto take = [&](float feet) {
            if (made_.pieces.size() == first) return;
            things.emplace_back(feet, made_.pieces.back());
            made_.pieces.pop_back();
        };
        const auto top =
            std::ranges::lower_bound(index_.fixed, view_.y - index_.fixed_reach, {}, &MapIndex::Thing::feet);
        for (auto one = top; one != index_.fixed.end() && one->feet <= view_.bottom() + index_.fixed_reach; ++one) {
            add_object(*one, upright_box(map_.grid().object(one->object)), MapPiece::Role::fixed);
            take(one->feet);
        }
        for (const MapIndex::Thing& one : index_.walkers) take(add_walker(one));
        if (map_.player_shown) add_player();
        take((map_.player.at.y + 1) * tile_.y);
        std::ranges::stable_sort(things, {}, &std::pair<float, MapPiece>::first);
        for (const auto& [feet, piece] : things) made_.pieces.push_back(piece);
    }

    void add_object(const MapIndex::Thing& thing, const Rect& box, MapPiece::Role role) {
        const abi::MapObject& row = map_.grid().object(thing.object);
        MapPiece piece{thing.image, {}, box, 0, row.tint, as_float(row.rotation), role};
        if (thing.image != kNone) {
            piece.from = {0, 0, sizes_[thing.image].x, sizes_[thing.image].y};
            add(piece);
            return;
        }
        add_tile(row.tile, piece, [&](const abi::MapTile& tile) {
            const float angle = piece.rotate * std::numbers::pi_v<float> / 180;
            const Point nudge{as_float(tile.offset_x) * box.w / std::max(as_float(tile.width), 1.0F),
                              as_float(tile.offset_y) * box.h / std::max(as_float(tile.height), 1.0F)};
            return box.moved(nudge.x * std::cos(angle) - nudge.y * std::sin(angle),
                             nudge.x * std::sin(angle) + nudge.y * std::cos(angle));
        });
    }

    // Returns where its feet are.
    float add_walker(const MapIndex::Thing& thing) {
        const abi::MapObject& row = map_.grid().object(thing.object);
        if (thing.columns == 0 && row.width > 0 && row.height > 0) {
            const Rect box = map_.box_of(thing.object);
            add_object(thing, box, MapPiece::Role::walker);
            return box.bottom();
        }
        const Pose pose = map_.pose_of(thing.object);
        if (thing.image != kNone) {
            MapPiece piece = standing(thing.image, thing.columns, pose);
            piece.tint = row.tint;
            add(piece);
        }
        return (pose.at.y + 1) * tile_.y;
    }

    void add_player() {
        const float side = std::min(tile_.x, tile_.y);
        const Rect cell{map_.player.at.x * tile_.x, map_.player.at.y * tile_.y, tile_.x, tile_.y};
        MapPiece piece =
            map_.sheet.empty()
                ? MapPiece{MapPiece::kMarker, {as_float(map_.player.facing), 0, 1, 1}, cell.centred(side, side)}
                : standing(index_.images.size(), map_.columns, map_.player);
        piece.role = MapPiece::Role::followed;
        add(piece);
    }

    // A picture or a frame of a sheet at its own size, with its feet in a cell.
    MapPiece standing(std::size_t image, Word columns, const Pose& pose) const {
        Rect from{0, 0, sizes_[image].x, sizes_[image].y};
        if (columns > 0) {
            const Point frame{std::floor(from.w / as_float(columns)), std::floor(from.h / 4)};
            from = {frame.x * as_float(column_for(pose, columns)), frame.y * as_float(pose.facing), frame.x, frame.y};
        }
        const Point size = from.empty() ? tile_ : Point{from.w, from.h};
        const Rect to{pose.at.x * tile_.x + std::floor((tile_.x - size.x) / 2), (pose.at.y + 1) * tile_.y - size.y,
                      size.x, size.y};
        return {.image = image, .from = from, .to = to, .role = MapPiece::Role::walker};
    }

    const MapInstant& map_;
    const MapIndex& index_;
    const abi::Story& story_;
    const abi::Map& row_;
    Point tile_;
    Rect view_;
    std::span<const Point> sizes_;
    std::int64_t ms_;
    MapPicture::Drawing made_;
};

}  // namespace

Facing facing_along(Point from, Point to) {
    if (std::abs(to.x - from.x) > std::abs(to.y - from.y)) return to.x < from.x ? Facing::left : Facing::right;
    return to.y < from.y ? Facing::up : Facing::down;
}

Pose between(Point from, Point to, float share) {
    return {{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}, facing_along(from, to), true};
}

Point point_of(const MapGrid& grid, Word cell) {
    const Cell place = grid.place_of(cell);
    return {as_float(place.x), as_float(place.y)};
}

Word cell_under(const MapGrid& grid, const Pose& pose) {
    return grid.cell_at({std::lround(pose.at.x), std::lround(pose.at.y)});
}

Pose patrol_pose(const MapGrid& grid, Word object, std::int64_t ms) {
    const abi::MapObject& row = grid.object(object);
    const std::span<const abi::MapWord> route = grid.route_of(object);
    if ((row.traits & abi::MapObject::patrols) == 0 || route.size() < 2)
        return {point_of(grid, row.cell), static_cast<Facing>(row.facing % 4)};
    const std::int64_t count = std::ssize(route), step_ms = std::max<std::int64_t>(row.step_ms, 1);
    const std::int64_t round = (row.traits & abi::MapObject::loops) != 0 ? count : 2 * (count - 1);
    const std::int64_t first = std::ranges::find(route, row.cell, &abi::MapWord::value) - route.begin();
    const auto after = [&](std::int64_t steps) {
        const std::int64_t at = (first + steps) % round;
        return point_of(grid, route[static_cast<std::size_t>(at < count ? at : round - at)].value);
    };
    return between(after(ms / step_ms), after(ms / step_ms + 1), as_float(ms % step_ms) / as_float(step_ms));
}

std::vector<std::string_view> MapInstant::images() const {
    std::vector<std::string_view> all = index->images;
    if (!sheet.empty()) all.emplace_back(sheet);
    return all;
}

Rect MapInstant::view(Point resolution) const {
    const Point cell = tile();
    const float wanted = scale > 0 ? as_float(scale) : std::max(std::round(resolution.y / cell.y / kUsualRows), 1.0F);
    const float zoom = std::max(wanted, std::max(resolution.x / cell.x, resolution.y / cell.y) / kMostCellsInView);
    const Point seen{resolution.x / zoom, resolution.y / zoom};
    return {edge_of_view((player.at.x + 0.5F) * cell.x, seen.x, as_float(grid().row.width) * cell.x),
            edge_of_view((player.at.y + 0.5F) * cell.y, seen.y, as_float(grid().row.height) * cell.y), seen.x, seen.y};
}

MapPicture::Drawing MapInstant::draw(const Rect& view, std::span<const Point> sizes, std::int64_t ms) const {
    return MapSketch(*this, view, sizes, ms).make();
}

bool MapInstant::patrols(Word object) const {
    return (grid().object(object).traits & abi::MapObject::patrols) != 0 && !terrain().moved_to(object);
}

bool MapInstant::has_moved(Word object) const {
    return (grid().object(object).traits & abi::MapObject::patrols) != 0 || terrain().moved_to(object);
}

bool MapInstant::has_picture(Word object) const {
    const MapChange* change = terrain().change_of(object);
    const abi::MapObject& row = grid().object(object);
    return row.sheet != 0 || row.tile != 0 || (change != nullptr && !change->image.empty());
}

Pose MapInstant::pose_of(Word object) const {
    if (const auto walk = walks.find(object); walk != walks.end()) return walk->second;
    Pose pose = patrol_pose(grid(), object, patrol_ms);
    if (const std::optional<Word> cell = terrain().moved_to(object))
        pose = {point_of(grid(), *cell), static_cast<Facing>(grid().object(object).facing % 4)};
    pose.walking = pose.walking && patrolling;
    if (const auto turned = facings.find(object); turned != facings.end() && !pose.walking)
        pose.facing = turned->second;
    return pose;
}

Rect MapInstant::box_of(Word object) const {
    const abi::MapObject& row = grid().object(object);
    const Point cell = tile(), at = pose_of(object).at, home = point_of(grid(), row.cell);
    if (row.sheet != 0) return {at.x * cell.x, (at.y - 0.5F) * cell.y, cell.x, 1.5F * cell.y};
    if (row.width == 0 || row.height == 0 || !has_picture(object))
        return {at.x * cell.x, at.y * cell.y, cell.x, cell.y};
    return upright_box(row).moved((at.x - home.x) * cell.x, (at.y - home.y) * cell.y);
}

}  // namespace ssf::core
