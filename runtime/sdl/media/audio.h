#pragma once

#include <SDL_mixer.h>
#include <ssf/stage.h>

#include <list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/media/cache.h"

namespace ssf::sdl {

struct Volumes {
    double music = 0.8, effects = 0.8, voice = 1;

    bool operator==(const Volumes&) const = default;
};

// The sound device. It opens when first needed; where there is none, every sound is over at once.
class Speakers {
public:
    Speakers() = default;
    Speakers(const Speakers&) = delete;
    ~Speakers();

    bool open();

private:
    std::optional<bool> open_;
};

// The one track that plays, as it follows what the story wants.
class MusicTrack {
public:
    MusicTrack(Speakers& speakers, const AssetFiles& files, Report report)
        : speakers_(speakers), files_(files), report_(std::move(report)) {}

    // A change takes `music.fade_ms`, or no time if `at_once`.
    void follow(const Music& music, bool at_once);
    void update(std::int64_t elapsed_ms, double volume);
    // Starts again if the file has changed.
    void refresh();
    bool fading() const { return playing_ != wanted_ || level_ != wanted_level_; }

private:
    void start();

    Speakers& speakers_;
    const AssetFiles& files_;
    Report report_;
    Handle<Mix_Music, Mix_FreeMusic> stream_;
    Music music_;
    std::string playing_, wanted_;
    std::optional<std::int64_t> file_size_;
    double level_ = 0, wanted_level_ = 0;
    double change_per_ms_ = 0;  // 0 for at once.
};

// Effects, loops and voice.
class Sounds {
public:
    Sounds(Speakers& speakers, const AssetFiles& files, Loader& loader, Report report);

    void play(const Sound& sound);
    // An empty path only stops the voice before.
    void speak(const std::string& path);
    bool speaking() const;
    // One-shot sounds on that channel, or on any if it is empty.
    void stop(std::string_view channel);
    void stop_scene_sounds();
    // Pauses the sounds of the scene being left, and resumes those of the one entered.
    void swap_scenes(const std::string& left, const std::string& entered);
    // Stops everything but the loops that are heard.
    void drop_passing_sounds();
    void follow(const std::vector<Sound>& loops);

    // Starts what has been decoded, and decodes ahead from `expected`.
    void update(const Volumes& volumes, const std::vector<std::string>& expected);
    void refresh();

private:
    struct Clip {
        Handle<Mix_Chunk, Mix_FreeChunk> chunk;  // Null if the file would not decode.
        std::vector<Uint8> samples;              // Of a copy at another pitch.
        std::size_t bytes = 0;
    };
    enum class Role : std::uint8_t { once, loop, voice };
    struct Playing {
        Playing(Sound what, Role as) : sound(std::move(what)), role(as) {}
        Playing(const Playing&) = delete;
        ~Playing();

        Sound sound;
        Role role;
        std::shared_ptr<Clip> clip;
        int channel = -1;       // Until it starts.
        std::string paused_in;  // The scene that keeps it.
    };

    void add(const Sound& sound, Role role);
    // False once it is over.
    bool keep_playing(Playing& playing, const Volumes& volumes);
    int free_channel() const;
    bool is_short(const std::string& path);
    Cache<Clip>::Decode prepare(const std::string& path);
    static std::shared_ptr<Clip> at_pitch(const Clip& clip, double pitch);

    Speakers& speakers_;
    const AssetFiles& files_;
    Report report_;
    Cache<Clip> clips_;
    std::map<std::string, bool> short_;
    std::list<Playing> playing_;
};

inline constexpr int kSampleRate = 48000;
inline constexpr int kMixerChannels = 64;

// From 0 to 1, as the mixer counts it.
int mixer_volume(double volume);
// What to tell the player of a file that would not play.
std::string sound_problem(const std::string& path, bool exists);

}  // namespace ssf::sdl
