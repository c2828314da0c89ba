#include "compiler/check/map_tables.h"

#include <algorithm>
#include <cmath>

#include "compiler/check/map_objects.h"
#include "compiler/check/map_tiles.h"
#include "compiler/tiled/read.h"
#include "runtime/value/stage_words.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

// In NFC, from maps/.
std::string map_name_of(std::string_view file) { return to_nfc(file.substr(kMapFolder.size())); }

std::string_view map_stem(std::string_view name) { return name.substr(0, name.rfind('.')); }

void report_missing_map(World& world, const std::string& name, Span use) {
    Nearest nearest(name);
    for (const std::string& file : world.ast.maps) {
        if (!is_utf8(file)) continue;
        const std::string whole = map_name_of(file);
        for (const std::string_view known : {map_stem(whole), std::string_view(whole)}) {
            nearest.consider(known);
            if (to_lower(known) != to_lower(name)) continue;
            world.diagnostics
                .error(
                    Kind{"asset-case"}, use,
                    fmt::format("`{}` differs in letter case from the file, so some systems would not find it", name))
                .did_you_mean(known);
            return;
        }
    }
    world.diagnostics
        .error(Kind{"missing-map"}, use, fmt::format("there is no map `{}` in {}", name, kMapFolder),
               "make it in Tiled, and save it there as .tmx or .tmj")
        .did_you_mean(nearest.best());
}

// Null after an error.
const std::string* find_map(World& world, const std::string& name, Span use) {
    std::vector<const std::string*> found;
    for (const std::string& file : world.ast.maps) {
        const std::string whole = is_utf8(file) ? map_name_of(file) : ".";
        if (!name.empty() && (whole == name || map_stem(whole) == name)) found.push_back(&file);
    }
    if (found.size() == 1) return found[0];
    if (found.empty()) {
        report_missing_map(world, name, use);
    } else {
        world.diagnostics.error(Kind{"ambiguous-asset"}, use,
                                fmt::format("`{}` could be `{}` or `{}`", name, *found[0], *found[1]),
                                "write the extension too, or remove one of the files");
    }
    return nullptr;
}

// A layer that is moved blocks where it is seen, to the nearest cell.
void add_wall(MapDraft& draft, const tiled::Layer& layer, Word cell) {
    const tiled::Grid& grid = draft.map.grid;
    const std::int64_t x = cell % grid.width + std::llround(layer.offset.x / grid.tile_width);
    const std::int64_t y = cell / grid.width + std::llround(layer.offset.y / grid.tile_height);
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) return;
    const auto wall = static_cast<Word>(y * grid.width + x);
    draft.world.out.map_words[draft.walls + wall / 32].value |= 1U << wall % 32;
}

// Returns where its cells are in `map_words`. Those of a layer that is not drawn are left out.
Word lower_map_cells(MapDraft& draft, const tiled::Layer& layer) {
    std::vector<abi::MapWord>& words = draft.world.out.map_words;
    const Word first = count_of(words);
    const bool all_solid = map_flag(layer.properties, "solid").value_or(false);
    Word number = 0;
    MapTiles::Placed placed;
    for (Word cell = 0; cell < layer.cells.size(); ++cell) {
        if (std::exchange(number, layer.cells[cell]) != layer.cells[cell]) {
            placed = (number & abi::kTileBits) == 0
                         ? MapTiles::Placed{}
                         : draft.tiles.place(tiled::tile_numbered(number, draft.map.numbering, layer.span),
                                             layer.visible, layer.span);
        }
        if ((number & abi::kTileBits) != 0 && (all_solid || placed.solid)) add_wall(draft, layer, cell);
        if (layer.visible) words.push_back({placed.shown});
    }
    return first;
}

void lower_map_layers(MapDraft& draft) {
    bool after_objects = false;
    for (const tiled::Layer& layer : draft.map.layers) {
        after_objects = after_objects || layer.sort == tiled::Layer::Sort::objects;
        const bool has_tiles = layer.sort == tiled::Layer::Sort::tiles;
        const Word cells = has_tiles ? lower_map_cells(draft, layer) : kNone;
        if (!layer.visible || layer.sort == tiled::Layer::Sort::objects) continue;
        draft.world.out.map_layers.push_back(
            {.cells = cells,
             .picture = has_tiles ? kNone : draft.tiles.add_picture(layer.picture),
             .above = map_flag(layer.properties, "above").value_or(after_objects) ? 1U : 0U,
             .offset_x = static_cast<std::int32_t>(std::lround(layer.offset.x)),
             .offset_y = static_cast<std::int32_t>(std::lround(layer.offset.y)),
             .tint = map_tint(layer, 1)});
    }
}

LoadedMap lower_map(World& world, const tiled::Map& map, std::string_view name) {
    ir::Story& out = world.out;
    const tiled::Grid& grid = map.grid;
    const Word first_layer = count_of(out.map_layers), first_tile = count_of(out.map_tiles);
    const Word first_object = count_of(out.map_objects);
    MapDraft draft{world, map, MapTiles(world, map), count_of(out.map_words)};
    out.map_words.resize(draft.walls + (grid.width * grid.height + 31) / 32);
    lower_map_layers(draft);
    lower_map_objects(draft);
    draft.tiles.add_frames();
    out.maps.push_back({world.intern(name), grid.width, grid.height, grid.tile_width, grid.tile_height,
                        world.intern(map.background), draft.walls, first_layer, count_of(out.map_layers) - first_layer,
                        first_tile, count_of(out.map_tiles) - first_tile, first_object,
                        count_of(out.map_objects) - first_object});
    return {count_of(out.maps) - 1, draft.tiles.pictures()};
}

Word read_map_once(World& world, const std::string& file, Span use) {
    const std::string name(map_stem(map_name_of(file)));
    const auto [known, added] = world.maps.try_emplace(name);
    LoadedMap& loaded = known->second;
    if (!added && loaded.file != file) {
        world.diagnostics.error(Kind{"ambiguous-asset"}, use,
                                fmt::format("`{}` and `{}` would be one map to a save", loaded.file, file),
                                "rename one of them");
        return kNone;
    }
    if (!added) return loaded.row;
    try {
        loaded = lower_map(world, tiled::read_map(file, use, *world.ast.linked_files, world.diagnostics), name);
    } catch (const tiled::Fault& fault) {
        world.diagnostics.error(fault.kind, fault.span, fault.message, fault.hint);
    }
    loaded.file = file;
    return loaded.row;
}

}  // namespace

Word load_map(World& world, std::string_view name, Span use) {
    const auto [known, added] = world.map_files.try_emplace(to_nfc(name));
    if (added) known->second = find_map(world, known->first, use);
    return known->second != nullptr ? read_map_once(world, *known->second, use) : kNone;
}

}  // namespace ssf::checking
