// ImageMagick, Pillow, cwebp and ExifTool make these files, and ImageMagick says what they should look like.

#include <catch2/catch.hpp>

#include "compiler/base/file_kind.h"
#include "runtime/sdl/media/exif.h"
#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/media/pixels.h"
#include "tests/screens/desk.h"
#include "tests/screens/recordings.h"

namespace ssf::testing {
namespace {

class Darkroom {
public:
    explicit Darkroom(std::filesystem::path folder) : folder_(std::move(folder)) {
        std::filesystem::create_directories(folder_);
    }

    void run(const std::string& script) const {
        INFO(script);
        run_tool({"sh", "-ec", "cd \"$0\"; " + script, folder_.string()});
    }
    std::string read(const std::string& name) const { return read_file(folder_ / name); }

    // The greatest difference in any channel between the file as we decode it and `rgba`, which is raw bytes.
    int error_of(const std::string& name, const std::string& rgba, int width) const {
        const sdl::Surface ours = sdl::decode_picture(read(name));
        const std::string theirs = read(rgba);
        REQUIRE(ours);
        REQUIRE(ours->w == width);
        REQUIRE(theirs.size() == static_cast<std::size_t>(4 * ours->w * ours->h));
        const auto* wanted = reinterpret_cast<const Uint8*>(theirs.data());
        int worst = 0;
        for (int y = 0; y < ours->h; ++y) {
            for (const Uint32 pixel : sdl::row_of(*ours, y)) {
                std::array<Uint8, 4> got{};
                SDL_GetRGBA(pixel, ours->format, got.data(), &got[1], &got[2], &got[3]);
                for (std::size_t i = wanted[3] == 0 ? 3 : 0; i < 4; ++i)
                    worst = std::max(worst, std::abs(got[i] - wanted[i]));
                wanted += 4;
            }
        }
        return worst;
    }

private:
    std::filesystem::path folder_;
};

// 48 by 32, and a different colour in each quarter.
constexpr const char* kQuarters =
    R"(convert xc:red xc:lime +append \( xc:blue xc:'#804020' +append \) -append -scale 48x32! -type TrueColor -depth 8)";

// The least and the greatest grey in a square of the window.
std::pair<int, int> range_of_grey(const Screenshot& shot, double left, double top, int side) {
    std::pair<int, int> range{255, 0};
    for (int i = 0; i < side * side; ++i) {
        const int down = i / side;
        const auto grey =
            static_cast<int>(shot.at(left + (i % side + 0.5) / shot.width, top + (down + 0.5) / shot.height) & 0xFFU);
        range = {std::min(range.first, grey), std::max(range.second, grey)};
    }
    return range;
}

// One line in five is black, so from afar it is a grey of 204.
sdl::Color hatching(sdl::Point p) { return static_cast<int>(p.x) % 5 == 0 ? sdl::kBlack : sdl::kWhite; }

}  // namespace

TEST_CASE("a picture is upright in each of its orientations and kinds of file", "[pictures]") {
    const ScratchFolder scratch;
    const Darkroom room(scratch.path());
    room.run(std::string(kQuarters) +
             " a.png; cwebp -quiet -lossless a.png -o a.webp; convert a.png a.tif;"
             "convert a.png -quality 100 -sampling-factor 1x1 a.jpg");
    for (int turn = 1; turn <= 8; ++turn) {
        room.run(
            "for kind in png webp tif jpg; do cp a.$kind b.$kind; done; exiftool -q -overwrite_original -n "
            "-Orientation=" +
            std::to_string(turn) + " -ExifByteOrder=" + (turn % 3 == 0 ? "II" : "MM") +
            " b.png b.webp b.tif b.jpg;"
            "convert b.jpg -auto-orient -depth 8 rgba:upright; convert b.jpg copied.png");
        for (const char* name : {"b.jpg", "b.png", "b.webp", "b.tif", "copied.png"}) {
            INFO(name << " " << turn);
            CHECK(room.error_of(name, "upright", turn <= 4 ? 48 : 32) <= 3);
        }
    }
    for (const char* name : {"b.jpg", "b.png", "b.webp", "b.tif"}) {
        const std::string file = room.read(name);
        for (std::size_t length = 0; length < std::min<std::size_t>(file.size(), 400); ++length) {
            const int turn = sdl::recorded_orientation(file.substr(0, length));
            if (turn != 1) REQUIRE(turn == 8);
        }
    }
}

TEST_CASE("a JPEG has its colours, whatever its inks", "[pictures]") {
    const ScratchFolder scratch;
    const Darkroom room(scratch.path());
    room.run(std::string(kQuarters) +
             R"( a.png; fine="-quality 100 -sampling-factor 1x1"; convert a.png -depth 8 rgba:wanted
        convert a.png $fine -colorspace CMYK ycck.jpg; convert a.png $fine -interlace JPEG progressive.jpg
        /usr/bin/python3 -c 'from PIL import Image; Image.open("ycck.jpg").save("cmyk.jpg", quality=100)'
        convert a.png $fine -colorspace Gray grey.jpg; convert grey.jpg -depth 8 rgba:grey)");
    // The last byte of Adobe's segment says whether the inks were transformed.
    const auto transform = [&](const std::string& name) {
        return room.read(name).at(room.read(name).find("Adobe") + 11);
    };
    REQUIRE(transform("cmyk.jpg") == 0);
    REQUIRE(transform("ycck.jpg") == 2);
    for (const char* name : {"cmyk.jpg", "ycck.jpg", "progressive.jpg"}) {
        INFO(name);
        CHECK(room.error_of(name, "wanted", 48) <= 4);
    }
    CHECK(room.error_of("grey.jpg", "grey", 48) <= 1);
}

TEST_CASE("every colour type and depth of PNG is read, with and without a clear colour", "[pictures]") {
    struct Kind {
        int type, depth;
        std::string making;
        bool keyed = false;
    };
    const auto greys = [](int depth) { return "-size 23x19 gradient: -depth " + std::to_string(depth); };
    const std::string colors = "-size 23x19 'gradient:#123456789abc-#fedc3210aa55'";
    const std::string fading = R"( \( -size 23x19 gradient: -flip \) -alpha off -compose CopyOpacity -composite)";
    std::vector<Kind> kinds;
    for (const int depth : {1, 2, 4, 8, 16}) {
        kinds.push_back({0, depth, greys(depth)});
        kinds.push_back({0, depth, greys(depth) + " -transparent black", true});
        if (depth == 16) break;
        const std::string few = colors + " -depth 8 +dither -colors " + std::to_string(std::min(1 << depth, 12));
        kinds.push_back({3, depth, few});
    }
    for (const int depth : {8, 16}) {
        const std::string deep = " -depth " + std::to_string(depth);
        kinds.push_back({2, depth, colors + deep});
        kinds.push_back({2, depth, (colors + " -alpha set -channel A -fx 'j>0' +channel").append(deep), true});
        kinds.push_back({4, depth, greys(depth).append(fading).append(deep)});
        kinds.push_back({6, depth, (colors + fading).append(deep)});
    }
    kinds.push_back({3, 8, colors + fading + " -depth 8", true});

    const ScratchFolder scratch;
    const Darkroom room(scratch.path());
    for (const Kind& kind : kinds) {
        // ImageMagick picks a palette's transparency only when it is left to pick the type.
        const std::string type =
            kind.type == 3 && kind.keyed ? "" : " -define png:color-type=" + std::to_string(kind.type);
        room.run("convert " + kind.making + type +
                 " -define png:exclude-chunks=bKGD,gAMA,cHRM -define png:bit-depth=" + std::to_string(kind.depth) +
                 " -write plain.png -interlace PNG laced.png; convert plain.png -depth 8 rgba:wanted");
        for (const char* name : {"plain.png", "laced.png"}) {
            INFO(name << ": type " << kind.type << ", depth " << kind.depth << ", keyed " << kind.keyed);
            const std::string file = room.read(name);
            CHECK(std::tuple<int, int, bool>(file[25], file[24], file.find("tRNS") != file.npos) ==
                  std::tuple(kind.type, kind.depth, kind.keyed));
            CHECK(room.error_of(name, "wanted", 23) <= 1);
        }
    }
    // A palette with one clear entry, whose colour an opaque entry has too.
    room.run(R"(/usr/bin/python3 -c 'from PIL import Image
picture = Image.frombytes("P", (4, 1), bytes([0, 1, 1, 0]))
picture.putpalette([10, 200, 30] * 2)
for bits in 1, 2, 4, 8: picture.save(f"{bits}.png", bits=bits, transparency=1)'; convert 1.png -depth 8 rgba:wanted)");
    for (const char* name : {"1.png", "2.png", "4.png", "8.png"}) CHECK(room.error_of(name, "wanted", 4) == 0);
}

TEST_CASE("check passes just the pictures that the player can decode, whatever their names", "[pictures]") {
    const ScratchFolder scratch;
    const Darkroom room(scratch.path());
    room.run(R"sh(convert -seed 1 -size 64x48 plasma: -depth 8 a.png
        for kind in jpg gif bmp tif ico cur pcx ppm pgm pbm xpm webp avif heic jp2 psd tga dds pam; do convert a.png a.$kind; done
        convert a.png -colorspace CMYK -interlace JPEG inks.jpg; convert a.png \( a.png -flip \) moving.gif
        gif2webp -quiet moving.gif -o moving.webp; cp a.jpg jpeg.png; cp a.avif avif.png; : > empty.png
        head -c 3000 a.png > cut.png; head -c 300 a.webp > cut.webp; head -c 100 a.jpg > cut.jpg
        cat a.png a.gif > trailing.png; head -c -4 a.png > no_last_sum.png; tr -d '\r' < a.png > line_ends.png
        exiftool -q -Comment="$(head -c 9000 /dev/zero | tr '\0' x)" a.jpg -o long_comment.jpg
        echo '<svg width="8" height="8"><rect width="8" height="8"/></svg>' > a.svg)sh");
    std::set<std::string> refused;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.path())) {
        const FileKind kind = kind_of_file(entry.path());
        INFO(entry.path().filename() << " is " << kind.what);
        const bool only_here = kind.remedy.starts_with("the ready-made players");
        CHECK((kind.medium == Medium::picture || only_here) ==
              (sdl::decode_picture(read_file(entry.path())) != nullptr));
        if (kind.medium != Medium::picture) refused.emplace(kind.what);
    }
    for (const char* what : {"an AVIF picture", "a TIFF picture", "a HEIC picture", "a Photoshop document",
                             "a PNG picture that is cut short", "a damaged PNG picture", "an empty file"}) {
        INFO(what);
        CHECK(refused.contains(what));
    }
}

TEST_CASE("a turned photograph is placed and clicked as it is drawn", "[pictures]") {
    Desk desk;
    Darkroom(desk.folder() / "graphics")
        .run("convert -size 400x100 xc:red photo.jpg; exiftool -q -overwrite_original -n -Orientation=6 photo.jpg");
    desk.play(R"(scene a { set_background "#00f" ; sprite "photo" "photo" ; "One." })");
    const Screenshot shot = desk.look();
    CHECK(is_near(shot.at(0.5, 0.3), kRed));
    CHECK(is_near(shot.at(0.6, 0.3), kBlue));
    const sdl::Rect bounds = desk.shell().stage().outline("photo").value_or(sdl::StageView::Outline()).bounds;
    CHECK(bounds.w * 960 == Approx(100).margin(1));
    CHECK(bounds.h * 540 == Approx(400).margin(1));
}

TEST_CASE("shrinking keeps the weight of a thin line, and the colour of an edge", "[pictures]") {
    for (const int width : {67, 51, 50, 33, 20, 7}) {
        for (int line = 40; line < 50; ++line) {
            const sdl::Surface drawn = sdl::painted(100, 8, [&](sdl::Point p) {
                return static_cast<int>(p.x) == line ? kRed : sdl::Color{0, 255, 0, 0};
            });
            const sdl::Surface small = sdl::resized(*drawn, width, 3);
            Uint32 weight = 0;
            for (const Uint32 pixel : sdl::row_of(*small, 1)) {
                weight += pixel >> 24U;
                if (pixel >> 24U != 0) CHECK((pixel & 0xFFFFFFU) == 0xFF0000U);
            }
            CHECK(weight == Approx(2.55 * width).margin(1));
        }
    }
}

TEST_CASE("line art is smooth however small it is drawn, and the window then sleeps", "[pictures]") {
    Desk desk;
    const auto is_even_grey = [&](double left, double top) {
        const auto [least, most] = range_of_grey(desk.look(), left, top, 24);
        INFO(least << " to " << most);
        CHECK((least >= 198 && most <= 210));
    };
    desk.write_picture("graphics/art.png", 600, 600, hatching);
    SECTION("as a sprite, at once and after a zoom") {
        desk.play(R"(scene a { sprite "art" "art" y=0.5 scale=0.2 ; "One." ; tween "art" scale=0.1 ms=80 ; "Two." })");
        is_even_grey(0.48, 0.42);
        desk.press("space");
        is_even_grey(0.48, 0.42);
    }
    SECTION("on a large stage in a small window") {
        desk.write("manifest.smf", "resolution = 4800x2700;");
        desk.write("theme.json", R"({"box": {"image": "graphics/art.png", "slice": 290, "height": 0.3}})");
        desk.play(R"(scene a { sprite "art" "art" y=0.5 ; "." })");
        SDL_SetWindowSize(desk.shell().display().window(), 960, 540);
        is_even_grey(0.48, 0.42);
        is_even_grey(0.08, 0.88);
    }
    SECTION("in a pop-up") {
        desk.write("manifest.smf", "resolution = 4800x2700;");
        desk.play(R"(scene a { show "" "art" none })");
        SDL_SetWindowSize(desk.shell().display().window(), 960, 540);
        is_even_grey(0.48, 0.46);
    }
    CHECK(desk.shell().still());
}

}  // namespace ssf::testing
