#include "compiler/check/map_tiles.h"

#include <algorithm>
#include <cmath>

#include "compiler/base/media_headers.h"
#include "compiler/tiled/read.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {

std::optional<bool> map_flag(const tiled::Properties& properties, std::string_view name) {
    const auto found = properties.find(name);
    if (found == properties.end()) return {};
    const std::string value = to_lower(found->second.value);
    if (value == "true" || value == "on" || value == "yes" || value == "1") return true;
    if (value == "false" || value == "off" || value == "no" || value == "0") return false;
    throw tiled::Fault{Kind{"map-property"}, found->second.span, fmt::format("`{}` is neither true nor false", name),
                       "make it a bool property"};
}

Word map_tint(const tiled::Layer& layer, double opacity) {
    const auto byte = [](double part) { return static_cast<Word>(std::lround(part * 255)); };
    return byte(layer.tint[0]) << 24U | byte(layer.tint[1]) << 16U | byte(layer.tint[2]) << 8U |
           byte(layer.visible ? layer.tint[3] * opacity : 0);
}

MapTiles::MapTiles(World& world, const tiled::Map& map)
    : world_(world), map_(map), first_(count_of(world.out.map_tiles)) {}

abi::Str MapTiles::use_image(std::string_view image) {
    const abi::Str text = world_.intern(image);
    if (listed_.insert(text).second) pictures_.emplace_back(image);
    return text;
}

abi::Str MapTiles::use_file(const std::string& path, Span span) {
    const tiled::Link link = tiled::follow(path, span, *world_.ast.linked_files);
    if (link.exists) {
        world_.assets.note_use(world_.keep(link.name), span);
    } else {
        Assets::report_absent(world_, span, fmt::format("there is no image `{}`", link.name));
    }
    return use_image(link.name);
}

const MapTiles::Image& MapTiles::image_of(const tiled::Picture& picture) {
    if (const auto found = images_.find(&picture); found != images_.end()) return found->second;
    const abi::Str file = use_file(picture.path, picture.span);
    // Old files give no size, and the picture may have been made larger since Tiled saw it.
    const PictureSize real = picture_size(world_.ast.linked_files->path_of(std::string(world_.out.str(file))));
    const bool is_read = real.width > 0 && real.height > 0;
    return images_[&picture] = {file, is_read ? real.width : picture.width, is_read ? real.height : picture.height};
}

const tiled::Tile* MapTiles::described(const tiled::TileUse& use) const {
    const auto& tiles = map_.tilesets[use.tileset].tiles;
    const auto found = tiles.find(use.id);
    return found != tiles.end() ? &found->second : nullptr;
}

abi::MapTile MapTiles::cut(const tiled::TileUse& use, Span span) {
    const tiled::Tileset& set = map_.tilesets[use.tileset];
    const tiled::Tile* tile = described(use);
    const auto absent = [&] {
        return tiled::Fault{
            Kind{"bad-map"}, span,
            fmt::format("this uses tile {} of the tileset `{}`, which has no such tile", use.id, set.name),
            "open the map in Tiled, and replace the tiles that it marks in red"};
    };
    abi::MapTile row{};
    row.offset_x = static_cast<std::int32_t>(std::lround(set.offset.x));
    row.offset_y = static_cast<std::int32_t>(std::lround(set.offset.y));
    if (!set.picture) {
        if (tile == nullptr || !tile->picture) throw absent();
        const Image& image = image_of(*tile->picture);
        row.image = image.file;
        row.x = tile->x;
        row.y = tile->y;
        row.width = tile->width > 0 ? tile->width : image.width > 0 ? image.width : map_.grid.tile_width;
        row.height = tile->height > 0 ? tile->height : image.height > 0 ? image.height : map_.grid.tile_height;
        return row;
    }
    const Image& image = image_of(*set.picture);
    const auto fitting = [&](Word pixels, Word size) {
        return (std::max(pixels + set.spacing, set.margin) - set.margin) / (size + set.spacing);
    };
    // The tiles were numbered by the width that Tiled saw.
    const Word width = set.picture->width > 0 ? set.picture->width : image.width;
    const Word columns = std::max(1U, set.columns > 0 ? set.columns : fitting(width, set.tile_width));
    const std::uint64_t x = set.margin + std::uint64_t{use.id % columns} * (set.tile_width + set.spacing);
    const std::uint64_t y = set.margin + std::uint64_t{use.id / columns} * (set.tile_height + set.spacing);
    const bool is_past = use.id >= set.count && (image.height > 0 || set.count > 0) &&
                         use.id / columns >= fitting(image.height, set.tile_height);
    if (is_past || std::max(x, y) > kMostMapPixels) throw absent();
    row.image = image.file;
    row.x = static_cast<Word>(x);
    row.y = static_cast<Word>(y);
    row.width = set.tile_width;
    row.height = set.tile_height;
    return row;
}

MapTiles::Known& MapTiles::known(const tiled::TileUse& use) {
    const auto [entry, added] = known_.try_emplace(std::uint64_t{use.tileset} << 32U | use.id);
    const tiled::Tile* tile = added ? described(use) : nullptr;
    if (tile == nullptr) return entry->second;
    const std::optional<bool> solid = map_flag(tile->properties, "solid");
    entry->second.solid = solid.value_or(false);
    if (!solid && tile->collision_shapes.source != nullptr && warned_.insert(use.tileset).second) {
        world_.diagnostics.warning(Kind{"map-collision-shapes"}, tile->collision_shapes,
                                   "a tile's collision shapes block nothing",
                                   "give each such tile the bool property `solid`, on or off");
    }
    return entry->second;
}

Word MapTiles::index_of(const tiled::TileUse& use, Span span) {
    Known& tile = known(use);
    if (tile.index != kNone) return tile.index;
    const abi::MapTile row = cut(use, span);
    tile.index = count_of(world_.out.map_tiles) - first_;
    world_.out.map_tiles.push_back(row);
    if (const tiled::Tile* more = described(use); more != nullptr && !more->frames.empty()) animated_.push_back(use);
    if (map_.other_order.source != nullptr &&
        (row.width > map_.grid.tile_width || row.height > map_.grid.tile_height) &&
        warned_.insert(map_.tilesets.size()).second) {
        tiled::warn_of_look(world_.diagnostics, map_.other_order, "tiles that overlap are drawn rightwards and down");
    }
    return tile.index;
}

MapTiles::Placed MapTiles::place(const tiled::TileUse& use, bool is_drawn, Span span) {
    return {is_drawn ? (index_of(use, span) + 1) | use.flips : 0, known(use).solid};
}

const abi::MapTile& MapTiles::row_of(Word shown) const {
    return world_.out.map_tiles[first_ + (shown & abi::kTileBits) - 1];
}

Word MapTiles::add_picture(const tiled::Picture& picture) {
    const Image& image = image_of(picture);
    const tiled::Grid& grid = map_.grid;
    world_.out.map_tiles.push_back({image.file, 0, 0, image.width > 0 ? image.width : grid.tile_width,
                                    image.height > 0 ? image.height : grid.tile_height, 0, 0, 0, 0});
    return count_of(world_.out.map_tiles) - 1 - first_;
}

void MapTiles::add_frames() {
    ir::Story& out = world_.out;
    while (!animated_.empty()) {
        const tiled::TileUse use = animated_.back();
        animated_.pop_back();
        const Word first = count_of(out.map_words);
        std::int64_t total = 0;
        for (const tiled::Frame& frame : described(use)->frames) {
            total += frame.ms;
            if (total > kLongestWaitMs) {
                throw tiled::Fault{Kind{"map-too-large"}, frame.span,
                                   fmt::format("this animation lasts over {} ms", kLongestWaitMs)};
            }
            out.map_words.push_back({index_of({use.tileset, frame.tile, 0}, frame.span)});
            // Tiled stops for good at a frame that takes no time.
            out.map_words.push_back({frame.ms > 0 ? frame.ms : static_cast<Word>(kLongestWaitMs)});
            if (frame.ms == 0) break;
        }
        abi::MapTile& row = out.map_tiles[first_ + known(use).index];
        row.frames = first;
        row.frame_count = (count_of(out.map_words) - first) / 2;
    }
}

}  // namespace ssf::checking
