#pragma once

// What should be on screen and in the speakers once every animation is over.
// An image is a path such as `graphics/anna/calm.png`, or a colour such as `#102030`.
// It may also be a folder of frames, `graphics/flame/`; a video, `video/sea.webm`; or a layered character with the
// attributes that it was given, `@anna face=sad outfit=coat`, which Game::files_of() turns into paths.
// Positions are fractions of the screen.

#include <ssf/text.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

inline constexpr std::string_view kBackground = "background";

// SL's `animate`, along one axis.
struct Swing {
    double amplitude = 0;
    std::int64_t ms = 0;
    bool loops = false;

    bool operator==(const Swing&) const = default;
};

// How a folder, a sheet, an animated WebP or a video plays.
struct Frames {
    double fps = 0;  // 0 for the file's own pace, or else 12.
    std::int64_t columns = 1, rows = 1;
    std::int64_t count = 0;  // Of a sheet's cells that are used; 0 for all.
    bool loops = true;

    bool operator==(const Frames&) const = default;
};

// With a `count`, the sprite is that many copies of its image, drifting over the whole screen.
struct Particles {
    static constexpr std::int64_t kMost = 5000;

    std::int64_t count = 0;
    double dx = 0, dy = 0;      // Screens a second.
    double size = 0, tail = 0;  // Pixels of `resolution`. A colour is a dot, or with a tail a streak.
    double sway = 0, spin = 0;  // Screens from side to side, and degrees a second.

    bool operator==(const Particles&) const = default;
};

// With a `size`, the sprite is text in the colour of its image. Picture::Layer has the words.
struct Writing {
    double size = 0;  // In a screen's units.
    double wrap = 0;  // The share of the screen at which a line breaks; 0 for none.
    std::string font{};

    bool operator==(const Writing&) const = default;
};

struct Sprite {
    enum class Fit : std::uint8_t {
        natural,  // One pixel of the image to one of `resolution` (a colour fills the screen); x, y is its bottom
                  // centre.
        cover,    // Scaled to cover the screen; x, y is the bottom centre of that screen-sized box.
        width,    // `width` of the screen wide, as SL's motions are; x, y is its top left corner.
        contain,  // As large as fits in the screen,
        fill,     // or stretched to it. With a `width` and a `height`, these two and `cover` go by that box.
    };
    std::string name;
    std::string image;
    std::string parent;  // With a parent, x and y count from the parent's, and scale, alpha and z build on its own.
    Fit fit = Fit::natural;
    double x = 0.5, y = 1, width = 0, scale = 1, alpha = 1;
    double rotate = 0;  // Degrees clockwise, about x, y.
    std::int64_t z = 0;
    std::array<Swing, 2> swing;  // Across, then down.

    double height = 0;                    // This and `width` are 0 where the picture's shape decides.
    double anchor_x = 0.5, anchor_y = 1;  // The point of it that stands at x, y.
    double crop_x = 0, crop_y = 0, crop_width = 1, crop_height = 1;  // The part shown, in fractions of the picture.
    double red = 1, green = 1, blue = 1, brightness = 1, saturation = 1;
    double blur = 0;   // In pixels of `resolution`.
    double depth = 1;  // How much of the camera's movement it shows.
    bool flip = false;
    bool adds = false;  // Its light is added to what is behind.
    Frames frames{};
    Particles particles{};
    Writing writing{};

    bool operator==(const Sprite&) const = default;
};

// The part of a file that repeats, in samples of that file. The sample at `end` is the first one left out.
struct LoopPoints {
    static constexpr std::int64_t kFromFile = -1;  // As the file's tags say, else its own start or end.

    std::int64_t start = kFromFile, end = kFromFile;  // An `end` of 0 is the end of the file.

    bool operator==(const LoopPoints&) const = default;
};

struct Sound {
    static constexpr double kLowestPitch = 0.125, kHighestPitch = 8;

    std::string audio;
    std::string channel;  // A named channel plays one sound at a time.
    double volume = 1, pan = 0, pitch = 1;
    bool of_scene = false;     // From SL's `play`: it pauses on `goto` and resumes on return.
    std::int64_t fade_ms = 0;  // How long it takes to fade in.
    LoopPoints loop_points{};

    bool operator==(const Sound&) const = default;
};

struct MusicTrack {
    std::string audio;
    double volume = 1;
    bool loops = true;  // Only while it is the last: one with another behind it gives way at its loop's end.
    LoopPoints loop_points{};

    bool operator==(const MusicTrack&) const = default;
};

// The channels of the music, of voices, and of the sounds that name no channel.
inline constexpr std::string_view kMusicChannel = "music", kVoiceChannel = "voice", kSoundChannel = "sound";

// Multiplies the volume of whatever a channel plays.
struct ChannelVolume {
    std::string channel;
    double volume = 1;
    std::int64_t fade_ms = 0;  // How long the change to this takes,
    std::string ease{};        // and its curve; empty for a straight line.

    bool operator==(const ChannelVolume&) const = default;
};

// What is heard whatever the scene. It does not say how far the tracks have got, since that is real time.
struct Music {
    std::string audio;  // The first track; empty for silence.
    double volume = 1;
    std::int64_t fade_ms = 0;  // How long the change to this takes.
    bool loops = true;
    LoopPoints loop_points{};
    std::vector<MusicTrack> queue{};  // The tracks after the first.
    // The first track's; the queue's count on from it. A track that is asked for again, when it may have ended,
    // has a new number.
    std::int64_t number = 0;
    std::vector<ChannelVolume> channels{};  // One that is not listed is at 1.

    // The first, then the queue; none for silence.
    std::vector<MusicTrack> tracks() const;
    bool operator==(const Music&) const = default;
};

// What a character last wore, which outlasts its sprite.
struct Look {
    std::string character, image;

    bool operator==(const Look&) const = default;
};

// Of a map, from its top left.
struct Cell {
    std::int64_t x = 0, y = 0;

    bool operator==(const Cell&) const = default;
};

// What the script has made of one of a map's objects. What is absent is as Tiled has it.
struct MapChange {
    std::string object;
    std::optional<bool> solid{}, shown{};
    std::string image{};         // For a character, its sheet,
    std::int64_t columns = 0;    // and the columns of that.
    std::optional<Cell> cell{};  // Where a walk left it. It neither patrols nor blocks from then on.

    bool operator==(const MapChange&) const = default;
};

struct MapState {
    std::string name;
    std::optional<Cell> player{};      // Absent until the map is first put up.
    std::vector<MapChange> changes{};  // Sorted by name.

    bool operator==(const MapState&) const = default;
};

// The sprite "map" shows the current map, and its image is `maps/` and that map's name. All this outlasts it.
struct Maps {
    std::string current{};
    std::vector<MapState> all{};  // Sorted by name.
    double scale = 0;             // Pixels of `resolution` to one of a tile's; 0 to suit the screen.
    std::string sheet{};          // The player's walk cycles.
    std::int64_t columns = 3;
    bool player_shown = true;

    const MapState* find(std::string_view name) const;
    MapState* find(std::string_view name);
    bool operator==(const Maps&) const = default;
};

struct Stage {
    std::vector<Sprite> sprites;  // In the order shown; the background is one of them.
    std::vector<Sound> loops;
    double camera_x = 0, camera_y = 0;  // Moves every sprite.
    bool nvl = false;
    bool text_box = true;
    double camera_zoom = 1, camera_rotate = 0;  // About the middle of the screen.
    std::vector<Look> looks{};
    Maps maps{};

    const Sprite* find(std::string_view name) const;
    Sprite* find(std::string_view name);
    bool operator==(const Stage&) const = default;
};

class MapPicture;

// The stage at this instant, with parents, swings and the camera worked into each sprite.
struct Picture {
    // One file of a layered character.
    struct Part {
        enum class When : std::uint8_t { always, blinking, talking };
        std::string image;
        When when = When::always;

        bool operator==(const Part&) const = default;
    };
    // A sprite and its children, which are drawn together and then faded or added as one.
    struct Group {
        std::size_t id = 0;
        double alpha = 1;
        bool adds = false;

        bool operator==(const Group&) const = default;
    };
    struct Layer {
        Sprite sprite;
        // While a sprite changes its image: the old one, and how much of the new one shows.
        std::string old_image;
        double blend = 1;

        std::vector<Part> parts{}, old_parts{};  // Back to front, for a layered character.
        Text words{};
        std::vector<Group> groups{};  // Outermost first. The sprite's alpha has theirs in it.
        std::string character{};      // Whom it shows, or is a child of.
        double dim = 1;               // Its brightness while another character speaks.
        std::int64_t run = 0;         // A new number starts its frames again. 0 is from before a load or rollback.
        // What to draw for an image that is a map, which is no file. See ssf/map_picture.h.
        std::shared_ptr<const MapPicture> map{}, old_map{};
    };
    std::vector<Layer> layers;  // Back to front.

    // While the whole screen dissolves: the picture being left, and how far it has gone.
    // With a mask, the mask's dark parts change first.
    std::vector<Layer> old_layers;
    double blend = 1;
    std::string mask;
    std::string transition{};  // As `with` names it in `by=`.

    // What `video` is playing, in place of all that.
    struct Subtitle {
        std::int64_t from_ms = 0, to_ms = 0;
        Text words;
    };
    struct Film {
        std::string video;
        std::int64_t run = 0;
        std::vector<Subtitle> subtitles;
    };
    std::optional<Film> film{};
};

}  // namespace ssf
