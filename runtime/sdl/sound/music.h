#pragma once

#include "runtime/sdl/sound/mixer.h"

namespace ssf::sdl {

// Makes what is heard follow the story's Music, and knows how far its tracks have got.
class MusicPlayer {
public:
    explicit MusicPlayer(Mixer& mixer) : mixer_(mixer) {}

    // `jumped` after a load or a rollback, and while skipping: what is new in the queue is not waited for.
    void follow(const Music& music, bool jumped);
    bool fading() const;

private:
    std::size_t pick(const Music& music, const std::vector<MusicTrack>& tracks, bool jumped) const;
    // Null for silence.
    void switch_to(const MusicTrack* track, std::int64_t fade_ms);

    Mixer& mixer_;
    std::vector<MusicTrack> tracks_;
    std::shared_ptr<Playback> current_;
    std::int64_t number_ = 0;  // Of the current track.
    std::vector<std::shared_ptr<Playback>> leaving_;
};

}  // namespace ssf::sdl
