#pragma once

// What should be on screen and in the speakers once every animation is over.
// An image is a path such as `graphics/anna/calm.png`, or a colour such as `#102030`.
// Positions are fractions of the screen.

#include <array>
#include <cstdint>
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

struct Sprite {
    enum class Fit : std::uint8_t {
        natural,  // One pixel of the image to one of `resolution` (a colour fills the screen); x, y is its bottom
                  // centre.
        cover,    // Scaled to cover the screen; x, y is the bottom centre of that screen-sized box.
        width,    // `width` of the screen wide, as SL's motions are; x, y is its top left corner.
    };
    std::string name;
    std::string image;
    std::string parent;  // With a parent, x and y count from the parent's, and scale, alpha and z build on its own.
    Fit fit = Fit::natural;
    double x = 0.5, y = 1, width = 0, scale = 1, alpha = 1;
    double rotate = 0;  // Degrees clockwise, about x, y.
    std::int64_t z = 0;
    std::array<Swing, 2> swing;  // Across, then down.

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

struct Stage {
    std::vector<Sprite> sprites;  // In the order shown; the background is one of them.
    std::vector<Sound> loops;
    double camera_x = 0, camera_y = 0;  // Moves every sprite.
    bool nvl = false;
    bool text_box = true;

    const Sprite* find(std::string_view name) const;
    Sprite* find(std::string_view name);
    bool operator==(const Stage&) const = default;
};

// The stage at this instant, with parents, swings and the camera worked into each sprite.
struct Picture {
    struct Layer {
        Sprite sprite;
        // While a sprite changes its image: the old one, and how much of the new one shows.
        std::string old_image;
        double blend = 1;
    };
    std::vector<Layer> layers;  // Back to front.

    // While the whole screen dissolves: the picture being left, and how far it has gone.
    // With a mask, the mask's dark parts change first.
    std::vector<Layer> old_layers;
    double blend = 1;
    std::string mask;
};

}  // namespace ssf
