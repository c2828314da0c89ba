#pragma once

// A map as Tiled saved it, as plain data: with its tilesets and templates read, and its groups taken apart.

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/base/source.h"

namespace ssf::tiled {

struct Point {
    double x = 0, y = 0;
};

struct Property {
    std::string type, value;
    Span span;
};

// Only those that mean something to a story, by name in lower case.
using Properties = std::map<std::string_view, Property>;

struct Picture {
    std::string path;  // As written: from the folder of the span's file.
    Span span;
    std::uint32_t width = 0, height = 0;  // 0 where the file does not say.
};

struct Frame {
    std::uint32_t tile, ms;
    Span span;
};

struct Tile {
    std::string group;
    Properties properties;
    std::vector<Frame> frames;
    std::optional<Picture> picture;  // In a collection, with the part that it shows.
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
    Span collision_shapes;
};

struct Tileset {
    std::string name;
    std::optional<Picture> picture;  // Nothing for a collection.
    std::uint32_t tile_width = 0, tile_height = 0, margin = 0, spacing = 0;
    std::uint32_t columns = 0, count = 0;  // 0 where the file does not say.
    Point offset;
    Point anchor{0, 1};                   // Where an object's place is in its box, from 0 to 1.
    std::map<std::uint32_t, Tile> tiles;  // Those of which something is said.
};

struct TileUse {
    std::size_t tileset = 0;
    std::uint32_t id = 0;
    std::uint32_t flips = 0;
};

// The index of the tileset whose tiles are numbered from each number.
using Numbering = std::map<std::uint32_t, std::size_t>;

struct Object {
    enum class Shape : std::uint8_t { rectangle, ellipse, point, polygon, polyline };
    Span span;
    std::uint32_t id = 0;
    std::string name, group;
    Shape shape = Shape::rectangle;
    Point place, size;
    double rotation = 0, opacity = 1;
    bool visible = true;
    std::optional<TileUse> tile;
    std::shared_ptr<const std::vector<Point>> points;  // From its place. Shared with its template.
    Properties properties;
};

struct Layer {
    enum class Sort : std::uint8_t { tiles, picture, objects };
    Sort sort = Sort::tiles;
    Span span;
    // These four take in those of its groups.
    Point offset;
    std::array<double, 4> tint{1, 1, 1, 1};  // Red, green, blue and opacity.
    bool visible = true;
    Properties properties;

    std::vector<std::uint32_t> cells;
    Picture picture;
    std::vector<Object> objects;
};

struct Grid {
    std::uint32_t width = 0, height = 0, tile_width = 0, tile_height = 0;
};

struct Map {
    Grid grid;
    std::string background;  // As a script writes a colour, or empty.
    Span other_order;        // Where it asks for tiles not to be drawn rightwards and down.
    std::vector<Tileset> tilesets;
    Numbering numbering;
    std::vector<Layer> layers;
};

}  // namespace ssf::tiled
