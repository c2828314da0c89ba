#include "compiler/check/map_objects.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/tiled/element.h"
#include "compiler/tiled/footprint.h"
#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/stage_words.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr auto kSheetRows = std::to_array<std::string_view>({"down", "left", "right", "up"});

tiled::Fault bad_map_property(const tiled::Property& property, std::string message, std::string hint = {}) {
    return {Kind{"map-property"}, property.span, std::move(message), std::move(hint)};
}

class MapObjects {
public:
    explicit MapObjects(MapDraft& draft) : draft_(draft), world_(draft.world), surveyor_(draft.map.grid) {}

    void lower() {
        for (const tiled::Layer& layer : draft_.map.layers) {
            for (const tiled::Object& object : layer.objects) add(object, layer);
        }
        give_names();
        for (Thing& thing : things_) finish(thing);
    }

private:
    struct Thing {
        const tiled::Object* object;
        tiled::Properties properties;  // With its tile's and its layer's.
        abi::MapObject row{};
        tiled::Footprint shape{};

        // Null if it is absent, or is empty, as Tiled leaves one that was never set.
        const tiled::Property* property(std::string_view name) const {
            const auto found = properties.find(name);
            if (found == properties.end() || found->second.value.empty()) return nullptr;
            return found->second.type == "object" && found->second.value == "0" ? nullptr : &found->second;
        }
        double number(std::string_view name, double absent, double least, double most) const {
            const tiled::Property* found = property(name);
            if (found == nullptr || (tiled::read_number(found->value, absent) && absent >= least && absent <= most))
                return absent;
            throw bad_map_property(*found, fmt::format("`{}` must be a number from {} to {}", name, least, most));
        }
    };

    void add(const tiled::Object& object, const tiled::Layer& layer) {
        if (object.name == kPlayer) {
            throw tiled::Fault{Kind{"map-object-name"}, object.span, "no object may be named `player`",
                               "scripts call the player that, so name it something like `start`"};
        }
        if (object.id != 0 && !by_id_.try_emplace(std::to_string(object.id), things_.size()).second)
            throw tiled::damaged(object.span, fmt::format("two objects have the id {}", object.id));
        by_name_[object.name].push_back(things_.size());
        Thing& thing = things_.emplace_back(Thing{&object, object.properties});
        const tiled::Tile* tile = object.tile ? draft_.tiles.described(*object.tile) : nullptr;
        if (tile != nullptr) thing.properties.insert(tile->properties.begin(), tile->properties.end());
        if (const auto solid = layer.properties.find("solid"); solid != layer.properties.end())
            thing.properties.insert(*solid);
        abi::MapObject& row = thing.row;
        row.given = world_.intern(object.name);
        row.group = world_.intern(object.group.empty() && tile != nullptr ? tile->group : object.group);
        if (map_flag(thing.properties, "solid").value_or(false)) row.traits |= abi::MapObject::solid;
        if (!object.visible) row.traits |= abi::MapObject::hidden;
        row.tint = map_tint(layer, object.opacity);
        dress(thing);
        measure(thing, layer);
    }

    abi::Str sheet_of(const tiled::Property& sheet) {
        if (sheet.type == "file") return draft_.tiles.use_file(sheet.value, sheet.span);
        const std::string image = world_.assets.resolve(world_, kImage, sheet.value, sheet.span);
        if (is_color(image) || is_figure(image) || is_folder(image) || is_video(image))
            throw bad_map_property(sheet, "a `sheet` must be one picture");
        return draft_.tiles.use_image(image);
    }

    void dress(Thing& thing) {
        const tiled::Property* sheet = thing.property("sheet");
        thing.row.columns = 3;
        if (sheet == nullptr) return;
        const auto [known, added] = sheets_.try_emplace({sheet->span.source, sheet->span.begin});
        if (added) known->second = sheet_of(*sheet);
        thing.row.sheet = known->second;
        const double columns = thing.number("columns", thing.row.columns, 1, kMostSheetColumns);
        if (columns != std::floor(columns))
            throw bad_map_property(*thing.property("columns"), "`columns` must be a whole number");
        thing.row.columns = static_cast<Word>(columns);
        const tiled::Property* facing = thing.property("facing");
        if (facing == nullptr) return;
        thing.row.facing =
            static_cast<Word>(std::ranges::find(kSheetRows, to_lower(facing->value)) - kSheetRows.begin());
        if (thing.row.facing == kSheetRows.size())
            throw bad_map_property(*facing, "`facing` must be down, left, right or up");
    }

    void measure(Thing& thing, const tiled::Layer& layer) {
        const tiled::Object& object = *thing.object;
        abi::MapObject& row = thing.row;
        const tiled::Axes own({object.place.x + layer.offset.x, object.place.y + layer.offset.y}, object.rotation);
        tiled::Point box = {std::max(object.size.x, 0.0), std::max(object.size.y, 0.0)}, corner, nudge;
        if (object.tile) {
            row.tile = draft_.tiles.place(*object.tile, true, object.span).shown;
            const abi::MapTile& tile = draft_.tiles.row_of(row.tile);
            box = {box.x > 0 ? box.x : tile.width, box.y > 0 ? box.y : tile.height};
            const tiled::Point anchor = draft_.map.tilesets[object.tile->tileset].anchor;
            corner = {-anchor.x * box.x, -anchor.y * box.y};
            nudge = {tile.offset_x * box.x / tile.width, tile.offset_y * box.y / tile.height};
        }
        const tiled::Point foot = own({corner.x, corner.y + box.y});
        row.x = static_cast<std::int32_t>(std::lround(foot.x));
        row.y = static_cast<std::int32_t>(std::lround(foot.y));
        row.width = static_cast<Word>(std::lround(box.x));
        row.height = static_cast<Word>(std::lround(box.y));
        row.rotation = static_cast<std::int32_t>(std::lround(object.rotation) % 360);
        const tiled::Axes seen(own({corner.x + nudge.x, corner.y + nudge.y}), object.rotation);
        thing.shape = surveyor_.of_shape(object, seen, box, object.tile || row.sheet != 0);
    }

    void give_names() {
        std::unordered_set<std::string> made;
        for (std::size_t at = 0; at < things_.size(); ++at) {
            const tiled::Object& object = *things_[at].object;
            std::string name = object.name;
            if (name.empty() || by_name_[name].size() > 1) {
                name += fmt::format("#{}", object.id != 0 ? object.id : at + 1);
                while (by_name_.contains(name) || !made.insert(name).second) name += '#';
            }
            things_[at].row.name = world_.intern(name);
        }
    }

    const Thing& line_named(const tiled::Property& patrol) {
        const Thing* line = nullptr;
        if (patrol.type == "object") {
            if (const auto found = by_id_.find(patrol.value); found != by_id_.end()) line = &things_[found->second];
        } else if (const auto found = by_name_.find(patrol.value); found != by_name_.end()) {
            if (found->second.size() > 1) {
                throw bad_map_property(patrol, fmt::format("several objects are named `{}`", patrol.value),
                                       "rename one, or make `patrol` an object property");
            }
            line = &things_[found->second[0]];
        }
        if (line != nullptr && line->object->points && !line->object->tile) return *line;
        Nearest nearest(patrol.value);
        for (const Thing& one : things_) {
            if (one.object->points) nearest.consider(one.object->name);
        }
        throw bad_map_property(
            patrol, fmt::format("this map has no polyline or polygon `{}` to patrol", patrol.value),
            nearest.best().empty() ? "draw one in Tiled" : fmt::format("did you mean `{}`?", nearest.best()));
    }

    void warn_of_walls(const Thing& line) {
        if (!inspected_.insert(&line).second) return;
        const auto wall = std::ranges::find_if(line.shape.route, [&](Word cell) {
            return (world_.out.map_words[draft_.walls + cell / 32].value >> cell % 32 & 1U) != 0;
        });
        if (wall == line.shape.route.end()) return;
        const Word width = draft_.map.grid.width;
        world_.diagnostics.warning(
            Kind{"patrol-in-wall"}, line.object->span,
            fmt::format("this patrol's route crosses a wall, at cell {}, {}", *wall % width, *wall / width),
            "whoever patrols it walks through the wall");
    }

    tiled::Footprint footprint_of(Thing& thing) {
        const tiled::Property* patrol = thing.property("patrol");
        const bool is_character = thing.row.sheet != 0;
        if (patrol == nullptr && !(is_character && !thing.shape.route.empty()))
            return is_character ? tiled::Surveyor::of_character(thing.shape) : thing.shape;
        const Thing& line = patrol != nullptr ? line_named(*patrol) : thing;
        const Word start = &line == &thing && !line.shape.route.empty() ? line.shape.route[0] : thing.shape.cell;
        tiled::Footprint walked = surveyor_.of_patrol(*thing.object, line.shape, start);
        thing.row.step_ms = static_cast<Word>(std::lround(1000 / thing.number("speed", 2, 0.01, 100)));
        thing.row.traits &= ~Word{abi::MapObject::solid};
        if (!walked.route.empty()) thing.row.traits |= abi::MapObject::patrols;
        warn_of_walls(line);
        return walked;
    }

    void finish(Thing& thing) {
        const tiled::Footprint footprint = footprint_of(thing);
        std::vector<abi::MapWord>& words = world_.out.map_words;
        abi::MapObject& row = thing.row;
        row.cell = footprint.cell;
        if (footprint.loops) row.traits |= abi::MapObject::loops;
        row.runs = count_of(words);
        row.run_count = count_of(footprint.runs);
        for (const tiled::Run run : footprint.runs) words.insert(words.end(), {{run.first}, {run.length}});
        row.route = count_of(words);
        row.route_length = count_of(footprint.route);
        for (const Word cell : footprint.route) words.push_back({cell});
        world_.out.map_objects.push_back(row);
    }

    MapDraft& draft_;
    World& world_;
    tiled::Surveyor surveyor_;
    std::vector<Thing> things_;
    std::unordered_map<std::string, std::size_t> by_id_;
    std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
    std::map<std::pair<const Source*, std::uint32_t>, abi::Str> sheets_;  // By place, as many may share a template's.
    std::unordered_set<const Thing*> inspected_;
};

}  // namespace

void lower_map_objects(MapDraft& draft) { MapObjects(draft).lower(); }

}  // namespace ssf::checking
