#include "compiler/tiled/read.h"

#include <fmt/core.h>
#include <ssf/abi.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/tiled/cells.h"
#include "compiler/tiled/element.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"

namespace ssf::tiled {
namespace {

constexpr auto kPropertyNames =
    std::to_array<std::string_view>({"solid", "above", "sheet", "columns", "facing", "patrol", "speed"});
// Row by row.
constexpr auto kAlignments = std::to_array<std::string_view>(
    {"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
constexpr std::uint32_t kAnyNumber = 0xFFFFFFFF;

void read_properties(const Element& owner, Properties& properties) {
    for (const Element& one : owner.children) {
        if (one.name != "property") continue;
        const auto known = std::ranges::find(kPropertyNames, to_lower(trim(one.text("name"))));
        if (known == kPropertyNames.end()) continue;
        properties[*known] = {one.text("type", "string"), std::string(trim(one.text("value"))), one.span_of("value")};
    }
}

// Tiled 1.9 alone wrote `class`.
std::string class_of(const Element& element, std::string_view absent) {
    const std::string group = element.text("type", element.text("class"));
    return group.empty() ? std::string(absent) : group;
}

// From #RRGGBB or #AARRGGBB to red, green, blue and opacity.
std::array<std::uint32_t, 4> color_of(const Element& element, std::string_view key) {
    const std::string text = element.text(key, "#ffffff");
    const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, bits, 16).ptr != end)
        throw damaged(element.span_of(key), fmt::format("`{}` is not a colour", key));
    return {bits >> 16U & 0xFFU, bits >> 8U & 0xFFU, bits & 0xFFU, digits.size() == 8 ? bits >> 24U : 0xFFU};
}

std::vector<Point> points_of(const Element& line) {
    std::vector<Point> points;
    for (std::string_view rest = trim(line.content); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        const std::size_t comma = pair.find(',');
        Point& point = points.emplace_back();
        if (comma == std::string_view::npos || !read_number(pair.substr(0, comma), point.x) ||
            !read_number(pair.substr(comma + 1), point.y)) {
            throw damaged(line.span, fmt::format("point {} of this {} is not two numbers", points.size(), line.name));
        }
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ', pair.size())));
    }
    if (points.empty()) throw damaged(line.span, fmt::format("this {} has no points", line.name));
    return points;
}

Grid grid_of(const Element& map) {
    if (const std::string kind = map.text("orientation", "orthogonal"); kind != "orthogonal") {
        throw unsupported(map.span_of("orientation"), kind + " maps",
                          "set Orientation to Orthogonal in the map's properties");
    }
    if (map.flag("infinite", false))
        throw unsupported(map.span_of("infinite"), "infinite maps", "turn Infinite off in the map's properties");
    for (const char* side : {"width", "height"}) {
        const std::uint32_t cells = map.whole(side, 0, kAnyNumber);
        if (cells <= kLongestMapSide) continue;
        throw too_large(map.span_of(side),
                        fmt::format("this map's {} is {} cells, and the most is {}", side, cells, kLongestMapSide));
    }
    for (const char* side : {"tilewidth", "tileheight"}) {
        if (map.size(side) <= kLongestCellSide) continue;
        throw Fault{Kind{"map-too-large"}, map.span_of(side),
                    fmt::format("this map's cells are over {} pixels on a side", kLongestCellSide)};
    }
    return {map.size("width"), map.size("height"), map.size("tilewidth"), map.size("tileheight")};
}

class MapReader {
public:
    MapReader(LinkedFiles& files, Diagnostics& diagnostics) : files_(files), diagnostics_(diagnostics) {}

    Map read(const std::string& name, Span use) {
        const Element root = open(name, "map", use);
        map_.grid = grid_of(root);
        if (root.find("backgroundcolor") != nullptr) {
            const auto [red, green, blue, opacity] = color_of(root, "backgroundcolor");
            map_.background = fmt::format("#{:02x}{:02x}{:02x}{:02x}", red, green, blue, opacity);
        }
        if (root.text("renderorder", "right-down") != "right-down") map_.other_order = root.span_of("renderorder");
        map_.numbering = read_tilesets(root);
        read_layers(root, {});
        return std::move(map_);
    }

private:
    void warn(Span span, std::string message) { warn_of_look(diagnostics_, span, std::move(message)); }

    Element open(const std::string& name, std::string_view sort, Span use) {
        const Source* source = nullptr;
        try {
            source = &files_.read(name);
        } catch (const std::runtime_error& error) {
            throw Fault{Kind{"unreadable-file"}, use, error.what()};
        }
        Element root = parse_file(*source);
        if (root.name != sort) throw damaged(root.span, fmt::format("this file is not a {} of Tiled's", sort));
        return root;
    }

    std::string linked(const Element& element, std::string_view key, std::string_view sort) {
        const Link link = follow(element.text(key), element.span_of(key), files_);
        if (link.exists) return link.name;
        throw Fault{Kind{"missing-map-file"}, element.span_of(key), fmt::format("there is no {} `{}`", sort, link.name),
                    "put it there, or open the map in Tiled and locate it"};
    }

    std::optional<Picture> picture_of(const Element& owner) {
        const Element* image = owner.child("image");
        if (image == nullptr) return {};
        const Attribute* source = image->find("source");
        if (image->child("data") != nullptr || (source != nullptr && source->value.starts_with("data:")))
            throw unsupported(image->span, "embedded images", "save the picture as a file, and choose that in Tiled");
        if (source == nullptr || source->value.empty()) return {};
        if (image->find("trans") != nullptr)
            warn(image->span_of("trans"), "this colour is not made transparent, so erase it in the picture");
        return Picture{image->text("source"), source->span, image->whole("width", 0), image->whole("height", 0)};
    }

    Tile read_tile(const Element& element) {
        Tile tile;
        tile.group = class_of(element, "");
        read_properties(element, tile.properties);
        tile.picture = picture_of(element);
        tile.x = element.whole("x", 0);
        tile.y = element.whole("y", 0);
        tile.width = element.whole("width", 0);
        tile.height = element.whole("height", 0);
        for (const Element& one : element.children) {
            if (one.name == "objectgroup" && one.child("object") != nullptr) tile.collision_shapes = one.span;
            if (one.name != "frame") continue;
            tile.frames.push_back({one.whole("tileid", 0, abi::kTileBits), one.whole("duration", 0), one.span});
        }
        return tile;
    }

    std::size_t add_tileset(const Element& element) {
        Tileset set;
        set.name = element.text("name");
        set.picture = picture_of(element);
        if (set.picture) {
            set.tile_width = element.size("tilewidth");
            set.tile_height = element.size("tileheight");
            set.margin = element.whole("margin", 0);
            set.spacing = element.whole("spacing", 0);
            set.columns = element.whole("columns", 0);
            set.count = element.whole("tilecount", 0, abi::kTileBits);
        }
        const auto aligned = std::ranges::find(kAlignments, element.text("objectalignment"));
        if (aligned != kAlignments.end()) {
            const auto [row, column] =
                std::pair((aligned - kAlignments.begin()) / 3, (aligned - kAlignments.begin()) % 3);
            set.anchor = {static_cast<double>(column) / 2, static_cast<double>(row) / 2};
        }
        if (element.text("tilerendersize", "tile") != "tile")
            warn(element.span_of("tilerendersize"), "tiles are drawn at their own size, not the grid's");
        if (element.text("fillmode", "stretch") != "stretch")
            warn(element.span_of("fillmode"), "a tile is stretched to fill its object");
        for (const Element& one : element.children) {
            if (one.name == "tileoffset") set.offset = {one.number("x", 0), one.number("y", 0)};
            if (one.name == "tile") set.tiles[one.whole("id", 0, abi::kTileBits)] = read_tile(one);
        }
        map_.tilesets.push_back(std::move(set));
        return map_.tilesets.size() - 1;
    }

    std::size_t external_tileset(const Element& element) {
        const std::string name = linked(element, "source", "tileset");
        const auto [known, added] = tilesets_.try_emplace(name);
        if (added) known->second = add_tileset(open(name, "tileset", element.span_of("source")));
        return known->second;
    }

    Numbering read_tilesets(const Element& owner) {
        Numbering numbering;
        for (const Element& one : owner.children) {
            if (one.name != "tileset") continue;
            const std::uint32_t first = one.whole("firstgid", 1, abi::kTileBits);
            // Tiled's own tiles for automapping are in no file.
            if (one.text("source").starts_with(":/")) continue;
            numbering[first] = one.find("source") != nullptr ? external_tileset(one) : add_tileset(one);
        }
        return numbering;
    }

    void read_shape(const Element& part, Object& object) {
        if (part.name == "capsule") throw unsupported(part.span, "capsules", "use a rectangle, ellipse or polygon");
        if (part.name == "text") warn(part.span, "a text object is not drawn");
        if (part.name == "ellipse") object.shape = Object::Shape::ellipse;
        if (part.name == "point") object.shape = Object::Shape::point;
        if (part.name != "polygon" && part.name != "polyline") return;
        object.shape = part.name == "polygon" ? Object::Shape::polygon : Object::Shape::polyline;
        object.points = std::make_shared<const std::vector<Point>>(points_of(part));
    }

    // What the element leaves unsaid stays as it is in `object`.
    Object read_object(const Element& element, const Numbering& numbering, Object object) {
        object.span = element.span;
        object.id = element.whole("id", 0, kAnyNumber);
        object.name = element.text("name", object.name);
        object.group = class_of(element, object.group);
        object.place = {element.number("x", 0), element.number("y", 0)};
        object.size = {element.number("width", object.size.x), element.number("height", object.size.y)};
        object.rotation = element.number("rotation", object.rotation);
        object.opacity = std::clamp(element.number("opacity", object.opacity), 0.0, 1.0);
        object.visible = element.flag("visible", object.visible);
        if (const std::uint32_t number = element.whole("gid", 0, kAnyNumber); (number & abi::kTileBits) != 0)
            object.tile = tile_numbered(number, numbering, element.span_of("gid"));
        for (const Element& part : element.children) read_shape(part, object);
        read_properties(element, object.properties);
        return object;
    }

    Object template_of(const Element& element) {
        if (element.find("template") == nullptr) return {};
        const std::string name = linked(element, "template", "template");
        const auto [known, added] = templates_.try_emplace(name);
        if (!added) return known->second;
        const Element root = open(name, "template", element.span_of("template"));
        const Element* object = root.child("object");
        if (object == nullptr) throw damaged(root.span, "this template has no object");
        return known->second = read_object(*object, read_tilesets(root), {});
    }

    void read_objects(const Element& element, Layer& layer) {
        layer.sort = Layer::Sort::objects;
        for (const Element& one : element.children) {
            if (one.name != "object") continue;
            if (++objects_ > kMostMapObjects)
                throw too_large(one.span, fmt::format("this map has over {} objects", kMostMapObjects));
            layer.objects.push_back(read_object(one, map_.numbering, template_of(one)));
        }
        const auto is_drawn = [](const Object& one) { return one.tile.has_value(); };
        if (element.text("draworder") == "index" && std::ranges::count_if(layer.objects, is_drawn) > 1)
            warn(element.span_of("draworder"), "objects are drawn from the top down, not in this layer's own order");
    }

    void read_cells(const Element& element, Layer& layer) {
        const Grid& grid = map_.grid;
        if (element.whole("width", grid.width) != grid.width || element.whole("height", grid.height) != grid.height ||
            element.number("x", 0) != 0 || element.number("y", 0) != 0) {
            throw unsupported(element.span, "layers of another size or place than their map",
                              "resize the map in Tiled");
        }
        const Element* data = element.child("data");
        if (data == nullptr) throw damaged(element.span, "this layer has no `data`");
        const std::size_t count = std::size_t{grid.width} * grid.height;
        cells_ += count;
        if (cells_ > kMostMapCells)
            throw too_large(element.span, fmt::format("this map's layers have over {} cells in all", kMostMapCells));
        layer.cells = decode_cells(*data, count);
    }

    Layer within(const Layer& group, const Element& element) {
        Layer layer = group;
        layer.span = element.span;
        // Before Tiled 0.15, a picture's offset was its `x` and `y`.
        const Point old =
            element.name == "imagelayer" ? Point{element.number("x", 0), element.number("y", 0)} : Point{};
        layer.offset = {group.offset.x + element.number("offsetx", old.x),
                        group.offset.y + element.number("offsety", old.y)};
        if (std::max(std::abs(layer.offset.x), std::abs(layer.offset.y)) > kMostMapPixels)
            throw damaged(element.span, fmt::format("this layer is moved by over {} pixels in all", kMostMapPixels));
        const auto color = color_of(element, "tintcolor");
        for (std::size_t at = 0; at < color.size(); ++at) layer.tint[at] *= color[at] / 255.0;
        layer.tint[3] *= std::clamp(element.number("opacity", 1), 0.0, 1.0);
        layer.visible = group.visible && element.flag("visible", true);
        read_properties(element, layer.properties);
        if (!layer.visible) return layer;
        if (element.number("parallaxx", 1) != 1 || element.number("parallaxy", 1) != 1)
            warn(element.span, "this layer moves with the map, without parallax");
        if (element.flag("repeatx", false) || element.flag("repeaty", false))
            warn(element.span, "this layer's picture is drawn once, not repeated");
        if (element.text("mode", "normal") != "normal")
            warn(element.span_of("mode"), "this layer is drawn without its blend mode");
        return layer;
    }

    void read_layers(const Element& owner, const Layer& group) {
        for (const Element& one : owner.children) {
            if (one.name != "layer" && one.name != "objectgroup" && one.name != "imagelayer" && one.name != "group")
                continue;
            if (++layers_ > kMostMapLayers)
                throw too_large(one.span, fmt::format("this map has over {} layers", kMostMapLayers));
            Layer layer = within(group, one);
            if (one.name == "group") {
                read_layers(one, layer);
                continue;
            }
            if (one.name == "layer") read_cells(one, layer);
            if (one.name == "objectgroup") read_objects(one, layer);
            if (one.name == "imagelayer") {
                std::optional<Picture> picture = picture_of(one);
                if (!picture) continue;
                layer.sort = Layer::Sort::picture;
                layer.picture = *std::move(picture);
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    LinkedFiles& files_;
    Diagnostics& diagnostics_;
    Map map_;
    std::map<std::string, std::size_t> tilesets_;
    std::map<std::string, Object> templates_;
    std::size_t cells_ = 0, objects_ = 0, layers_ = 0;
};

}  // namespace

Map read_map(const std::string& name, Span use, LinkedFiles& files, Diagnostics& diagnostics) {
    return MapReader(files, diagnostics).read(name, use);
}

Link follow(std::string path, Span span, LinkedFiles& files) {
    std::ranges::replace(path, '\\', '/');
    const std::filesystem::path from = std::filesystem::path(span.source->name()).parent_path();
    const std::string name = (from / path).lexically_normal().generic_string();
    const bool has_root = path.starts_with('/') || path.find(":/") != std::string::npos || path.find(':') == 1;
    if (has_root || name == ".." || name.starts_with("../")) {
        throw Fault{Kind{"outside-story"}, span, fmt::format("`{}` is outside the story's folder", path),
                    "move it into maps/, then open the map in Tiled and locate it"};
    }
    const std::string found = files.find(name);
    if (found.empty()) return {name, false};
    if (to_nfc(found) == to_nfc(name)) return {found, true};
    throw Fault{Kind{"asset-case"}, span,
                fmt::format("`{}` differs in letter case from the file, so some systems would not find it", path),
                fmt::format("the file is `{}`", found)};
}

TileUse tile_numbered(std::uint32_t number, const Numbering& numbering, Span span) {
    const std::uint32_t plain = number & abi::kTileBits;
    auto set = numbering.upper_bound(plain);
    if (set == numbering.begin()) throw damaged(span, fmt::format("no tileset has the tile numbered {}", plain));
    --set;
    return {set->second, plain - set->first,
            number & (abi::kFlippedAcross | abi::kFlippedDown | abi::kFlippedDiagonally)};
}

void warn_of_look(Diagnostics& diagnostics, Span span, std::string message) {
    diagnostics.warning(Kind{"map-look"}, span, std::move(message), "the game will not look as it does in Tiled");
}

}  // namespace ssf::tiled
