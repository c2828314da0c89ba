// A map's layers, tiles, objects and words mean something only as its own, so they are verified through it.

#include <cstdlib>

#include "runtime/value/limits.h"
#include "runtime/verify/subject.h"

namespace ssf::verifying {
namespace {

class MapVerifier {
public:
    explicit MapVerifier(Subject& subject) : subject_(subject), story_(subject.story) {}

    void verify() {
        for (Word row = 0; row < story_.maps.count; ++row) {
            subject_.look_at("maps", row);
            verify_map(story_.maps[row]);
        }
        subject_.look_at("maps", story_.maps.count);
        subject_.require(layers_ == story_.map_layers.count && tiles_ == story_.map_tiles.count &&
                             objects_ == story_.map_objects.count,
                         "a row belongs to no map");
    }

private:
    Word word(Word at) const { return story_.map_words[at].value; }

    void claim_words(Word first, std::uint64_t count) {
        subject_.require_rows(first, count, story_.map_words.count);
        subject_.claim_rows(first, static_cast<Word>(count), story_.map_words.count, words_);
    }

    // Each map's rows follow those of the last.
    template <class Row>
    void verify_rows(const char* name, const abi::Table<Row>& table, Word first, Word count, Word& next) {
        subject_.look_at(name, first);
        subject_.require_rows(first, count, table.count);
        subject_.require(first == next, "its rows are another's");
        for (; next < first + count; ++next) {
            subject_.look_at(name, next);
            verify_row(table[next]);
        }
    }

    template <class... Each>
    void require_pixels(std::int64_t most, Each... lengths) const {
        subject_.require(((std::abs(std::int64_t{lengths}) <= most) && ...), "a size or a place is too large");
    }

    void require_shown(Word shown) const {
        constexpr Word kFlips = abi::kFlippedAcross | abi::kFlippedDown | abi::kFlippedDiagonally;
        subject_.require((shown & ~kFlips) <= map_.tile_count, "it shows a tile that its map lacks");
    }

    bool are_beside(Word one, Word other) const {
        const Word apart = one > other ? one - other : other - one;
        return apart == map_.width || (apart == 1 && one / map_.width == other / map_.width);
    }

    void verify_map(const abi::Map& map) {
        const auto fits = [](Word size, std::size_t most) { return size > 0 && size <= most; };
        subject_.require(fits(map.width, kLongestMapSide) && fits(map.height, kLongestMapSide) &&
                             fits(map.tile_width, kLongestCellSide) && fits(map.tile_height, kLongestCellSide),
                         "its size is past the limits");
        subject_.require(map.layer_count <= kMostMapLayers && map.object_count <= kMostMapObjects &&
                             map.tile_count <= abi::kTileBits,
                         "it has too many rows");
        map_ = map;
        cells_ = map.width * map.height;
        drawn_ = covered_ = walked_ = 0;
        claim_words(map.walls, (cells_ + 31) / 32);
        subject_.require(cells_ % 32 == 0 || word(map.walls + cells_ / 32) >> cells_ % 32 == 0,
                         "a cell lies outside its map");
        verify_rows("map_tiles", story_.map_tiles, map.first_tile, map.tile_count, tiles_);
        verify_rows("map_layers", story_.map_layers, map.first_layer, map.layer_count, layers_);
        verify_rows("map_objects", story_.map_objects, map.first_object, map.object_count, objects_);
    }

    void verify_row(const abi::MapTile& tile) {
        subject_.require(story_.text[tile.image] != 0 && tile.width > 0 && tile.height > 0, "it has no picture");
        require_pixels(kMostMapPixels, tile.x, tile.y, tile.width, tile.height, tile.offset_x, tile.offset_y);
        claim_words(tile.frames, std::uint64_t{tile.frame_count} * 2);
        std::int64_t total = 0;
        for (Word at = tile.frames; at < tile.frames + tile.frame_count * 2; at += 2) {
            subject_.require_row(word(at), map_.tile_count);
            total += word(at + 1);
            subject_.require(word(at + 1) > 0 && total <= 2 * kLongestWaitMs, "a frame takes no time, or too long");
        }
    }

    void verify_row(const abi::MapLayer& layer) {
        require_pixels(kMostMapPixels, layer.offset_x, layer.offset_y);
        if (layer.cells == kNone) return subject_.require_row(layer.picture, map_.tile_count);
        subject_.require((drawn_ += cells_) <= kMostMapCells, "its map has too many cells");
        claim_words(layer.cells, cells_);
        for (Word cell = 0; cell < cells_; ++cell) require_shown(word(layer.cells + cell));
    }

    void verify_runs(const abi::MapObject& object) {
        claim_words(object.runs, std::uint64_t{object.run_count} * 2);
        Word end = 0;
        for (Word at = object.runs; at < object.runs + object.run_count * 2; at += 2) {
            const Word first = word(at), length = word(at + 1);
            subject_.require(first < cells_, "a cell lies outside its map");
            subject_.require(length > 0 && length <= map_.width - first % map_.width, "a run is not within one row");
            subject_.require(first >= end, "it is out of order");
            subject_.require((covered_ += length) <= kMostMapCells, "its map has too many cells");
            end = first + length;
        }
    }

    void verify_route(const abi::MapObject& object) {
        claim_words(object.route, object.route_length);
        subject_.require((walked_ += object.route_length) <= kMostMapCells, "its map has too many cells");
        const Word end = object.route + object.route_length;
        for (Word at = object.route; at < end; ++at) {
            subject_.require(word(at) < cells_, "a cell lies outside its map");
            subject_.require(at == object.route || are_beside(word(at - 1), word(at)), "its route has a gap");
        }
        if ((object.traits & abi::MapObject::loops) != 0) {
            subject_.require(object.route_length > 1 && are_beside(word(end - 1), word(object.route)),
                             "its route has a gap");
        }
        if ((object.traits & abi::MapObject::patrols) == 0) return;
        subject_.require(object.route_length > 0 && object.step_ms > 0 && object.step_ms <= kLongestWaitMs &&
                             (object.traits & abi::MapObject::solid) == 0,
                         "it cannot patrol");
    }

    void verify_row(const abi::MapObject& object) {
        subject_.require(story_.text[object.name] != 0, "it has no name");
        subject_.require(object.cell < cells_, "a cell lies outside its map");
        subject_.require(object.columns > 0 && object.columns <= kMostSheetColumns && object.facing < 4,
                         "its sheet has no such part");
        require_shown(object.tile);
        require_pixels(kMostMapPixels, object.width, object.height);
        // Its own place, its layer's offset and its box's diagonal.
        require_pixels(4 * kMostMapPixels, object.x, object.y);
        require_pixels(360, object.rotation);
        verify_runs(object);
        verify_route(object);
    }

    Subject& subject_;
    const abi::Story& story_;
    Word layers_ = 0, tiles_ = 0, objects_ = 0;
    std::uint64_t words_ = 0;
    abi::Map map_{};
    Word cells_ = 0;
    std::uint64_t drawn_ = 0, covered_ = 0, walked_ = 0;  // Cells, of this map.
};

}  // namespace

void verify_maps(Subject& subject) { MapVerifier(subject).verify(); }

}  // namespace ssf::verifying
