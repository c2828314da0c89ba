#include "runtime/core/stage/sounds.h"

#include <algorithm>
#include <utility>

#include "runtime/value/limits.h"

namespace ssf {

std::vector<MusicTrack> Music::tracks() const {
    if (audio.empty()) return {};
    std::vector<MusicTrack> all{{audio, volume, loops, loop_points}};
    all.insert(all.end(), queue.begin(), queue.end());
    return all;
}

}  // namespace ssf

namespace ssf::core {
namespace {

void set_first_track(Music& music, MusicTrack track) {
    music.audio = std::move(track.audio);
    music.volume = track.volume;
    music.loops = track.loops;
    music.loop_points = track.loop_points;
}

bool same_but_for_fade(Sound one, const Sound& other) {
    one.fade_ms = other.fade_ms;
    return one == other;
}

}  // namespace

MusicTrack listed_track(const Music& music, std::string_view audio) {
    for (auto track = music.queue.rbegin(); track != music.queue.rend(); ++track) {
        if (track->audio == audio) return *track;
    }
    return music.audio == audio ? MusicTrack{{}, music.volume, music.loops, music.loop_points} : MusicTrack{};
}

void replace_music(Music& music, MusicTrack track, std::int64_t fade_ms) {
    // A lone track that loops cannot have ended, so it needs no new number.
    if (!music.loops || !music.queue.empty()) music.number += 1 + static_cast<std::int64_t>(music.queue.size());
    music.queue.clear();
    music.fade_ms = fade_ms;
    set_first_track(music, std::move(track));
}

void queue_music(Music& music, MusicTrack track) {
    if (music.audio.empty()) return replace_music(music, std::move(track), 0);
    // A scene that queues its loop at each visit has nothing to add.
    if (track.loops && music.tracks().back() == track) return;
    music.queue.push_back(std::move(track));
    if (music.queue.size() <= kMostQueuedTracks) return;
    // The record cannot tell which tracks have been played, and a long story may never do anything but queue.
    set_first_track(music, std::move(music.queue.front()));
    music.queue.erase(music.queue.begin());
    ++music.number;
}

void set_channel_volume(Music& music, ChannelVolume volume) {
    // By name, so that the order of the commands leaves no trace.
    const auto place = std::partition_point(music.channels.begin(), music.channels.end(),
                                            [&](const ChannelVolume& one) { return one.channel < volume.channel; });
    if (place != music.channels.end() && place->channel == volume.channel) {
        *place = std::move(volume);
    } else if (music.channels.size() < kMostSprites) {
        music.channels.insert(place, std::move(volume));
    } else {
        throw StoryError{"more than " + std::to_string(kMostSprites) + " channels have a volume"};
    }
}

void start_sound(Stage& stage, Sound sound, bool loops, Cue& cue) {
    std::vector<Sound>& playing = stage.loops;
    const auto is_it = [&](const Sound& one) { return one.audio == sound.audio && same_but_for_fade(one, sound); };
    if (loops && std::any_of(playing.begin(), playing.end(), is_it)) return;
    if (!sound.channel.empty()) {
        std::erase_if(playing, [&](const Sound& one) { return one.channel == sound.channel; });
        cue.stop_channel = sound.channel;
        cue.stop_ms = sound.fade_ms;
    }
    if (!loops) {
        cue.sound = std::move(sound);
        return;
    }
    if (playing.size() >= kMostSprites) {
        throw StoryError{"more than " + std::to_string(kMostSprites) + " sounds are looping"};
    }
    playing.push_back(std::move(sound));
}

}  // namespace ssf::core
