#include "runtime/sdl/sound/music.h"

#include <algorithm>

namespace ssf::sdl {
namespace {

constexpr std::size_t kMostLeavingTracks = 8;

// A save does not know how far the queue had got. All before the last track that loops only led up to it.
std::size_t track_after_jump(const std::vector<MusicTrack>& tracks) {
    std::size_t last = tracks.size() - 1;
    while (last > 0 && !tracks[last].loops) --last;
    return last;
}

}  // namespace

void MusicPlayer::follow(const Music& music, bool jumped) {
    const std::lock_guard held(mixer_);
    std::erase_if(leaving_, [](const auto& one) { return one->over(); });
    std::vector<MusicTrack> tracks = music.tracks();
    if (tracks.empty()) return switch_to(nullptr, music.fade_ms);
    if (current_) number_ += current_->take_handovers();

    std::size_t place = pick(music, tracks, jumped);
    const bool same = current_ && number_ == music.number + static_cast<std::int64_t>(place) &&
                      current_->track().audio == tracks[place].audio;
    if (!same) {
        switch_to(&tracks[place], music.fade_ms);
    } else if (current_->over() && place + 1 < tracks.size()) {
        switch_to(&tracks[++place], 0);
    } else if (current_->over() && tracks[place].loops && !current_->track().loops) {
        switch_to(&tracks[place], 0);
    }
    number_ = music.number + static_cast<std::int64_t>(place);
    current_->change(tracks[place], music.fade_ms);
    current_->set_next(place + 1 < tracks.size() ? &tracks[place + 1] : nullptr);
    tracks_ = std::move(tracks);
}

std::size_t MusicPlayer::pick(const Music& music, const std::vector<MusicTrack>& tracks, bool jumped) const {
    const auto place = static_cast<std::size_t>(number_ - music.number);
    const bool listed =
        current_ && number_ >= music.number && place < tracks.size() && tracks[place].audio == current_->track().audio;
    const std::size_t reached = listed ? place : 0;
    return jumped && (!listed || tracks != tracks_) ? std::max(reached, track_after_jump(tracks)) : reached;
}

void MusicPlayer::switch_to(const MusicTrack* track, std::int64_t fade_ms) {
    if (current_) {
        current_->set_next(nullptr);
        leaving_.push_back(std::move(current_));
    } else if (track == nullptr) {
        return;
    }
    // A track that can still be heard carries on from where it is.
    const auto heard = std::find_if(leaving_.begin(), leaving_.end(), [&](const auto& one) {
        return track != nullptr && !one->over() && one->track().audio == track->audio;
    });
    if (heard != leaving_.end()) {
        current_ = std::move(*heard);
        leaving_.erase(heard);
        current_->take_handovers();
        current_->fade_in(fade_ms);
    } else if (track != nullptr) {
        current_ = mixer_.play(*track, {Playback::Slider::music, std::string(kMusicChannel)}, fade_ms);
    }
    for (const auto& one : leaving_) one->fade_out(fade_ms);
    if (leaving_.size() > kMostLeavingTracks) leaving_.erase(leaving_.begin());
}

bool MusicPlayer::fading() const {
    const std::lock_guard held(mixer_);
    return (current_ && current_->fading()) ||
           std::any_of(leaving_.begin(), leaving_.end(), [](const auto& one) { return one->fading(); });
}

}  // namespace ssf::sdl
