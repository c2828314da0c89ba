#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <catch2/catch.hpp>
#include <cstring>

#include "compiler/tiled/element.h"
#include "tests/support/text.h"
#include "tests/tiled/lowered.h"

namespace ssf::testing {
namespace {

using Words = std::vector<abi::Word>;
using Files = std::map<std::string, std::string>;

const std::filesystem::path kSamples = SSF_SOURCE_DIR "/tests/tiled/samples";
constexpr std::string_view kTiles = R"(<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="4" columns="2">
    <image source="tiles.png"/></tileset>)";

std::string map_of(std::size_t width, std::size_t height, std::string_view inside) {
    return fmt::format(R"(<map width="{}" height="{}" tilewidth="10" tileheight="10">{}</map>)", width, height, inside);
}

std::string with_objects(std::string_view objects, std::size_t side = 5) {
    return map_of(side, side, fmt::format("{}<objectgroup>{}</objectgroup>", kTiles, objects));
}

Lowered lower(const std::string& map, const Files& others = {}) {
    const ScratchFolder folder;
    write_if_changed(folder.path() / "maps/m.tmx", map);
    for (const auto& [name, bytes] : others) write_if_changed(folder.path() / name, bytes);
    Lowered lowered(folder.path(), "m.tmx");
    if (lowered.is_loaded) CHECK_THAT(flaw_in_maps(lowered.out), Catch::Equals(""));
    return lowered;
}

std::string error_of(const std::string& map, const Files& others = {}) {
    const Lowered lowered = lower(map, others);
    for (const Diagnostic& one : lowered.diagnostics.all()) {
        if (one.severity == Severity::error) return one.message;
    }
    return {};
}

Words words(const ir::Story& story, abi::Word first, abi::Word count) {
    Words found(count);
    for (abi::Word at = 0; at < count; ++at) found[at] = story.map_words.at(first + at).value;
    return found;
}

template <class Row>
Words fields(const Row& row) {
    Words all(sizeof row / sizeof(abi::Word));
    std::memcpy(all.data(), &row, sizeof row);
    return all;
}

// Everything that a map becomes.
std::pair<std::string, Words> tables(const Lowered& lowered) {
    INFO(render(lowered.diagnostics));
    REQUIRE(lowered.is_loaded);
    Words all;
    const auto add = [&](const auto& rows) {
        for (const auto& row : rows) std::ranges::copy(fields(row), std::back_inserter(all));
    };
    const ir::Story& out = lowered.out;
    add(out.maps), add(out.map_tiles), add(out.map_layers), add(out.map_objects), add(out.map_words);
    return {out.text, all};
}

// The last object, row by row: `#` is a cell that it covers, and `O` or, if that is not covered, `o` its own.
std::string sketch(std::string_view objects) {
    const Lowered lowered = lower(with_objects(objects));
    REQUIRE(lowered.is_loaded);
    const abi::MapObject& object = lowered.out.map_objects.back();
    std::string cells(25, '.');
    const Words runs = words(lowered.out, object.runs, object.run_count * 2);
    for (std::size_t at = 0; at < runs.size(); at += 2) cells.replace(runs[at], runs[at + 1], runs[at + 1], '#');
    cells[object.cell] = cells[object.cell] == '#' ? 'O' : 'o';
    for (std::size_t at = 20; at > 0; at -= 5) cells.insert(at, " ");
    return cells;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view three = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i) bits = bits << 8U | (i < three.size() ? three[i] & 0xFF : 0);
        for (std::size_t i = 0; i < 4; ++i) text += i <= three.size() ? kDigits[bits >> (18 - 6 * i) & 63U] : '=';
    }
    return text;
}

std::string packed(std::string_view method, std::string bytes) {
    if (method.empty()) return bytes;
    std::string out(bytes.size() + 100, '\0');
    if (method == "zstd") return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? MAX_WBITS + 16 : MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

std::string packed_layer(std::string_view method, std::string_view bytes) {
    return fmt::format("<layer><data encoding='base64' compression='{}'>\r\n {}\r\n</data></layer>", method,
                       base64(bytes));
}

TEST_CASE("a map's layers, tiles and walls are as Tiled has them") {
    const Lowered green(kSamples, "green.tmx");
    REQUIRE(green.is_loaded);
    const ir::Story& out = green.out;
    CHECK_THAT(flaw_in_maps(out), Catch::Equals(""));
    CHECK(out.str(out.maps[0].name) == "green");
    CHECK(out.str(out.maps[0].background) == "#10203080");
    CHECK(words(out, out.maps[0].walls, 1) == Words{1U << 5U | 1U << 18U});
    CHECK(green.pictures ==
          std::vector<std::string>{"maps/ground.png", "maps/mist.png", "graphics/guard.png", "maps/things.png"});

    REQUIRE(out.map_layers.size() == 2);
    const Words cells = words(out, out.map_layers[0].cells, 24);
    CHECK(Words{cells[0], cells[5], cells[7], cells[18], cells[23]} ==
          Words{1, 2, 3 | abi::kFlippedAcross, 0, 1 | abi::kFlippedDown | abi::kFlippedDiagonally});
    CHECK(out.map_layers[0].above == 0);
    CHECK(fields(out.map_layers[1]) == Words{abi::kNone, 3, 1, 16, 3, 0xFF000040});

    const auto box = [&](std::size_t at) {
        const abi::MapTile& tile = out.map_tiles.at(at);
        return Words{tile.x, tile.y, tile.width, tile.height};
    };
    CHECK(box(2) == Words{19, 19, 16, 16});
    CHECK(box(3) == Words{0, 0, 96, 64});
    CHECK(box(4) == Words{8, 4, 32, 16});
    CHECK(out.map_tiles[4].offset_y == 2);
    CHECK(words(out, out.map_tiles[2].frames, out.map_tiles[2].frame_count * 2) == Words{2, 100, 5, 250});
    CHECK(box(5) == Words{37, 19, 16, 16});
}

TEST_CASE("a map's objects take after their templates, tiles and layers") {
    const Lowered green(kSamples, "green.tmx");
    const ir::Story& out = green.out;
    std::string all;
    for (const abi::MapObject& one : out.map_objects)
        all += fmt::format("{}/{}/{} {} at {}; ", out.str(one.name), out.str(one.given), out.str(one.group), one.traits,
                           one.cell);
    CHECK(all ==
          "start/start/ 0 at 6; beat/beat/ 8 at 8; guard/guard/guards 12 at 15; rock#4/rock/rocks 1 at 10; "
          "rock#5/rock/rocks 2 at 16; bench/bench/ 0 at 20; #7// 0 at 1; ");
    const abi::MapObject& guard = out.map_objects.at(2);
    CHECK(words(out, guard.route, guard.route_length) == Words{15, 14, 13, 7, 1, 2, 3, 9});
    CHECK(Words{guard.columns, guard.facing, guard.step_ms, guard.tint} == Words{4, 3, 400, 0xFF000080});
    CHECK(out.str(guard.sheet) == "graphics/guard.png");
    const abi::MapObject& bench = out.map_objects.at(5);
    CHECK(std::tuple(bench.tile, bench.x, bench.y, bench.width, bench.height) == std::tuple(5U, 16, 64, 32U, 16U));
}

TEST_CASE("both formats give the same tables") {
    CHECK(tables(Lowered(kSamples, "green.tmx")) == tables(Lowered(kSamples, "green.tmj")));
}

TEST_CASE("every encoding gives the same tables, with or without a BOM") {
    const auto with = [](const std::string& layer) { return map_of(2, 2, std::string(kTiles) + layer); };
    const auto csv = tables(lower(with("<layer><data encoding='csv'>4,0,\r\n2147483650,1\r\n</data></layer>")));
    CHECK(tables(lower("\xEF\xBB\xBF" + with("<layer><data><tile gid='4'/><tile/><tile gid='2147483650'/>"
                                             "<tile gid='1'/></data></layer>"))) == csv);
    const std::string bytes("\4\0\0\0\0\0\0\0\2\0\0\x80\1\0\0\0", 16);
    for (const char* method : {"", "zlib", "gzip", "zstd"}) {
        CAPTURE(method);
        const auto of = [&](const std::string& data) { return with(packed_layer(method, data)); };
        const std::string whole = packed(method, bytes);
        CHECK(tables(lower(of(whole))) == csv);
        CHECK(tables(lower(fmt::format(R"({{"type":"map","width":2,"height":2,"tilewidth":10,"tileheight":10,
            "tilesets":[{{"tilewidth":10,"tileheight":10,"columns":2,"image":"tiles.png"}}],
            "layers":[{{"type":"tilelayer","encoding":"base64","compression":"{}","data":"{}"}}]}})",
                                       method, base64(whole)))) == csv);
        CHECK(error_of(of(packed(method, bytes.substr(4)))) == "this layer has fewer tiles than its 4 cells");
        CHECK(error_of(of(packed(method, std::string(100'000, '\0')))) == "this layer has more tiles than its 4 cells");
        CHECK(error_of(of(whole.substr(0, whole.size() - 1))) ==
              (*method != 0 ? fmt::format("this layer's {} data is damaged", method)
                            : "this layer has fewer tiles than its 4 cells"));
    }
}

TEST_CASE("an object covers the cells whose middles are inside it") {
    CHECK(sketch("<object x='10' y='10' width='30' height='10'/>") == "..... .#O#. ..... ..... .....");
    CHECK(sketch("<object x='6' y='6' width='18' height='18'/>") == "..... .O... ..... ..... .....");
    CHECK(sketch("<object x='11' y='21' width='2' height='2'/>") == "..... ..... .O... ..... .....");
    CHECK(sketch("<object x='20' y='10' width='30' height='10' rotation='90'/>") == "..... .#... .O... .#... .....");
    CHECK(sketch("<object width='50' height='50'><ellipse/></object>") == ".###. ##### ##O## ##### .###.");
    CHECK(sketch("<object x='4' y='-4' width='60' height='11' rotation='45'><ellipse/></object>") ==
          "#.... .#... ..O.. ...#. .....");
    CHECK(sketch("<object><polygon points='0,0 50,0 50,30 40,30 40,10 10,10 10,30 0,30'/></object>") ==
          "##O## #...# #...# ..... .....");
    CHECK(sketch("<object x='5' y='5'><polyline points='0,0 20,20 40,20'/></object>") ==
          "O#... .##.. ..### ..... .....");
    CHECK(sketch("<object gid='1' x='10' y='40' width='10' height='30'/>") == "..... .#... .#... .O... .....");
    CHECK(sketch("<object gid='1' x='10' y='10' width='10' height='30' rotation='90'/>") ==
          "..... .O##. ..... ..... .....");
}

TEST_CASE("a character covers the cell of its feet, or its route") {
    const auto dressed = [](std::string_view attributes, std::string_view shape) {
        return sketch(fmt::format("<object {}>{}<property name='sheet' value='guard'/></object>", attributes, shape));
    };
    CHECK(dressed("width='30' height='30'", "") == "..... ..... .O... ..... .....");
    CHECK(dressed("x='5' y='5'", "<polygon points='0,0 20,0 20,20 0,20'/>") == "O##.. #.#.. ###.. ..... .....");
}

TEST_CASE("what lies outside a map covers nothing") {
    CHECK(sketch("<object x='-40' y='30' width='50' height='90'/>") == "..... ..... ..... #.... O....");
    CHECK(sketch("<object x='50' y='0' width='10' height='10'/>") == "....o ..... ..... ..... .....");
    CHECK(sketch("<object x='-5' y='5'><polyline points='0,0 0,30 20,30'/></object>") ==
          "..... ..... ..... O#... .....");
    CHECK(sketch("<object x='-5' y='5'><polyline points='0,0 0,30'/></object>") == "o.... ..... ..... ..... .....");
    CHECK(sketch("<object x='-9' y='-9'><polygon points='0,0 68,0 68,68 0,68'/></object>") ==
          "##### ##### ##O## ##### #####");
}

TEST_CASE("a layer says whether it is above, and whether what it holds is solid") {
    const auto layer = [](std::string_view attributes, std::string_view property) {
        return fmt::format("<layer {}>{}<data encoding='csv'>1,0</data></layer>", attributes, property);
    };
    const Lowered lowered =
        lower(map_of(2, 1,
                     std::string(kTiles) + layer("", "<property name='ABOVE' value='true'/>") +
                         "<group visible='0'><property name='solid' value='on'/><objectgroup><object/></objectgroup>" +
                         layer("offsetx='9'", "") + "</group>" + layer("", "<property name='above' value='false'/>") +
                         layer("", "")));
    const ir::Story& out = lowered.out;
    REQUIRE(out.map_layers.size() == 3);
    CHECK(Words{out.map_layers[0].above, out.map_layers[1].above, out.map_layers[2].above} == Words{1, 0, 1});
    CHECK(words(out, out.maps[0].walls, 1) == Words{2});
    CHECK(out.map_objects.at(0).traits == abi::MapObject::solid);
    CHECK(out.map_objects.at(0).tint == 0xFFFFFF00);
}

TEST_CASE("a tileset that gives no size goes by its picture") {
    const std::string gif("GIF89a\x1E\0\x14\0", 10);
    const auto with = [](int tile) {
        return map_of(1, 1,
                      fmt::format(R"(<tileset tilewidth="10" tileheight="10"><image source="..\art\a.gif"/></tileset>
            <layer><data encoding="csv">{}</data></layer>)",
                                  tile));
    };
    const Lowered lowered = lower(with(6), {{"art/a.gif", gif}});
    REQUIRE(lowered.diagnostics.all().empty());
    CHECK(lowered.out.str(lowered.out.map_tiles.at(0).image) == "art/a.gif");
    CHECK(Words{lowered.out.map_tiles[0].x, lowered.out.map_tiles[0].y} == Words{20, 10});
    CHECK_THAT(error_of(with(7), {{"art/a.gif", gif}}), Catch::Contains("no such tile"));
}

TEST_CASE("a map may reach each limit, and not pass it") {
    const auto both_sides = [](std::size_t most, const std::function<std::string(std::size_t)>& make) {
        CAPTURE(most);
        CHECK_THAT(error_of(make(most)), Catch::Equals(""));
        CHECK_THAT(error_of(make(most + 1)), Catch::Contains(std::to_string(most)));
    };
    const auto object = [](std::string_view attributes, std::string_view inside = "") {
        return with_objects(fmt::format("<object {}>{}</object>", attributes, inside));
    };
    both_sides(kLongestMapSide, [](std::size_t n) { return map_of(n, 1, ""); });
    both_sides(kLongestMapSide, [](std::size_t n) { return map_of(1, n, ""); });
    both_sides(kLongestCellSide, [](std::size_t n) {
        return fmt::format("<map width='1' height='1' tilewidth='1' tileheight='{}'/>", n);
    });
    both_sides(kMostMapObjects, [](std::size_t n) { return with_objects(repeated("<object/>", n)); });
    both_sides(kMostMapLayers,
               [](std::size_t n) { return map_of(1, 1, repeated("<layer><data>0</data></layer>", n)); });
    both_sides(kMostMapPixels, [&](std::size_t n) { return object(fmt::format("x='-{0}' width='{0}'", n)); });
    both_sides(kMostMapPixels, [](std::size_t n) {
        return map_of(1, 1, fmt::format("<group offsetx='1'><objectgroup offsetx='{}'/></group>", n - 1));
    });
    both_sides(tiled::kLongestName, [&](std::size_t n) { return object("name='" + std::string(n, 'a') + "'"); });
    both_sides(tiled::kDeepestElement,
               [](std::size_t n) { return map_of(1, 1, repeated("<group>", n - 1) + repeated("</group>", n - 1)); });
    both_sides(kMostSheetColumns, [&](std::size_t n) {
        return object("",
                      fmt::format("<property name='sheet' value='guard'/><property name='columns' value='{}'/>", n));
    });
    both_sides(kMostMapCells, [](std::size_t n) {
        const std::size_t all = kLongestMapSide * kLongestMapSide;
        return with_objects(
            repeated("<object width='10240' height='10240'/>", n / all) + repeated("<object/>", n % all),
            kLongestMapSide);
    });
    const std::size_t all = kLongestMapSide * kLongestMapSide;
    const std::string layer = packed_layer("zstd", packed("zstd", std::string(4 * all, '\0')));
    both_sides(kMostMapCells, [&](std::size_t n) {
        return map_of(kLongestMapSide, kLongestMapSide, repeated(layer, (n + all - 1) / all));
    });
    // The map and its four attributes are among them.
    both_sides(tiled::kMostParts, [](std::size_t n) { return map_of(1, 1, repeated("<a/>", n - 5)); });
    CHECK_THAT(error_of(map_of(1, 1, "") + std::string(kLargestLinkedFile - map_of(1, 1, "").size(), ' ')),
               Catch::Equals(""));
    CHECK_THAT(error_of(std::string(kLargestLinkedFile + 1, ' ')), Catch::Contains("larger than 64 MB"));
}

TEST_CASE("the verifier refuses a map whose rows lead outside it") {
    const Lowered green(kSamples, "green.tmx");
    const auto refuses = [&](const char* breach, const std::function<void(ir::Story&)>& damage) {
        ir::Story story = green.out;
        damage(story);
        CHECK_THAT(flaw_in_maps(story), Catch::EndsWith(breach));
    };
    const abi::MapObject& guard = green.out.map_objects.at(2);
    const abi::Word frames = green.out.map_tiles.at(2).frames, cells = green.out.map_layers.at(0).cells;
    refuses("past the limits", [](ir::Story& s) { s.maps[0].width = kLongestMapSide + 1; });
    refuses("past the limits", [](ir::Story& s) { s.maps[0].tile_height = 0; });
    refuses("outside their table", [](ir::Story& s) { s.maps[0].walls = abi::kNone; });
    refuses("outside their table", [](ir::Story& s) { ++s.maps[0].object_count; });
    refuses("outside their table", [](ir::Story& s) { s.map_objects[0].run_count = 1U << 31U; });
    refuses("belongs to no map", [](ir::Story& s) { --s.maps[0].layer_count; });
    refuses("another's", [](ir::Story& s) { s.maps.push_back(abi::Map(s.maps[0])); });
    refuses("outside its map", [](ir::Story& s) { s.map_words[s.maps[0].walls].value = 1U << 24U; });
    refuses("its map lacks", [&](ir::Story& s) { s.map_words[cells].value = s.maps[0].tile_count + 1; });
    refuses("its map lacks", [](ir::Story& s) { s.map_objects[0].tile = 1U << 28U; });
    refuses("outside its table", [](ir::Story& s) { s.map_layers[1].picture = s.maps[0].tile_count; });
    refuses("outside its table", [&](ir::Story& s) { s.map_words[frames].value = s.maps[0].tile_count; });
    refuses("or too long", [&](ir::Story& s) { s.map_words[frames + 1].value = 0; });
    refuses("no picture", [](ir::Story& s) { s.map_tiles[0].width = 0; });
    refuses("too large", [](ir::Story& s) { s.map_tiles[0].offset_x = INT32_MIN; });
    refuses("outside its map", [](ir::Story& s) { s.map_objects[0].cell = 24; });
    refuses("within one row", [&](ir::Story& s) { s.map_words[guard.runs + 1].value = 6; });
    refuses("out of order", [&](ir::Story& s) { s.map_words[guard.runs + 2].value = 0; });
    refuses("has a gap", [&](ir::Story& s) { s.map_words[guard.route + 1].value = 0; });
    refuses("has a gap", [](ir::Story& s) { --s.map_objects[2].route_length; });
    refuses("cannot patrol", [](ir::Story& s) { s.map_objects[2].step_ms = 0; });
    refuses("no such part", [](ir::Story& s) { s.map_objects[2].columns = 0; });
}

}  // namespace
}  // namespace ssf::testing
