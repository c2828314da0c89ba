#pragma once

// What the layers and the objects of a map share while it is lowered. Errors are thrown as tiled::Fault.

#include <optional>
#include <unordered_map>

#include "compiler/check/world.h"
#include "compiler/tiled/map.h"

namespace ssf::checking {

// Gives a row to each tile that is drawn, and to no other, so a picture that no tile shows is not shipped.
class MapTiles {
public:
    MapTiles(World& world, const tiled::Map& map);

    struct Placed {
        Word shown = 0;  // As a layer's cell holds it.
        bool solid = false;
    };
    Placed place(const tiled::TileUse& use, bool is_drawn, Span span);
    // Null if its tileset says nothing of it.
    const tiled::Tile* described(const tiled::TileUse& use) const;
    const abi::MapTile& row_of(Word shown) const;
    // Returns the index of a tile that is the whole of it.
    Word add_picture(const tiled::Picture& picture);
    // Last, since `map_words` holds each layer in one piece.
    void add_frames();

    // The file that a path in one of Tiled's files leads to, noted as used.
    abi::Str use_file(const std::string& path, Span span);
    abi::Str use_image(std::string_view image);
    const std::vector<std::string>& pictures() const { return pictures_; }

private:
    struct Known {
        Word index = kNone;
        bool solid = false;
    };
    struct Image {
        abi::Str file;
        Word width, height;
    };

    Known& known(const tiled::TileUse& use);
    Word index_of(const tiled::TileUse& use, Span span);
    const Image& image_of(const tiled::Picture& picture);
    abi::MapTile cut(const tiled::TileUse& use, Span span);

    World& world_;
    const tiled::Map& map_;
    Word first_;
    std::unordered_map<std::uint64_t, Known> known_;
    std::unordered_map<const tiled::Picture*, Image> images_;
    std::vector<tiled::TileUse> animated_;
    std::vector<std::string> pictures_;
    std::unordered_set<abi::Str> listed_;
    std::unordered_set<std::size_t> warned_;  // Tilesets.
};

struct MapDraft {
    World& world;
    const tiled::Map& map;
    MapTiles tiles;
    Word walls;
};

// Nothing if there is no such property.
std::optional<bool> map_flag(const tiled::Properties& properties, std::string_view name);
Word map_tint(const tiled::Layer& layer, double opacity);

}  // namespace ssf::checking
