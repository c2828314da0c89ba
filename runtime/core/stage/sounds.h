#pragma once

// How the sound commands change what is recorded. These throw StoryError past a limit.

#include "runtime/core/stage/commands.h"

namespace ssf::core {

// The last of the music's tracks with that file, else a track with every default.
MusicTrack listed_track(const Music& music, std::string_view audio);
// A track with no file is silence.
void replace_music(Music& music, MusicTrack track, std::int64_t fade_ms);
void queue_music(Music& music, MusicTrack track);
void set_channel_volume(Music& music, ChannelVolume volume);
void start_sound(Stage& stage, Sound sound, bool loops, Cue& cue);

}  // namespace ssf::core
