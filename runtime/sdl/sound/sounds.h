#pragma once

#include "runtime/sdl/sound/mixer.h"

namespace ssf::sdl {

// Effects, loops and voice.
class Sounds {
public:
    explicit Sounds(Mixer& mixer) : mixer_(mixer) {}

    void play(const Sound& sound);
    // A sound of the menus, which nothing in the story stops.
    void click(const std::string& path);
    // An empty path only stops the voice before.
    void speak(const std::string& path, std::string_view character = {});
    bool speaking() const;
    float voice_loudness() const;
    // One-shot sounds on that channel, or on any if it is empty; and its loops, if follow() finds them gone.
    void stop(std::string_view channel, std::int64_t fade_ms);
    // Pauses the sounds of the scene being left, and resumes those of the one entered.
    void swap_scenes(const std::string& left, const std::string& entered);
    // Stops all of the story's but the loops that are heard.
    void drop_passing_sounds();
    void follow(const std::vector<Sound>& loops);

    const VoiceLevels* voice_levels = nullptr;

private:
    // A loop that is fading out counts as `once`.
    enum class Role : std::uint8_t { once, loop, voice, click };
    struct Playing {
        Sound sound;
        Role role;
        std::shared_ptr<Playback> playback;
        std::string paused_in{};  // The scene that keeps it.
        std::int64_t fade_out_ms = 0;
    };

    void add(const Sound& sound, Role role);
    void drop_finished();

    Mixer& mixer_;
    std::vector<Playing> playing_;
};

}  // namespace ssf::sdl
