#pragma once

#include <map>
#include <mutex>

#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/media/loader.h"
#include "runtime/sdl/settings.h"
#include "runtime/sdl/sound/playback.h"

namespace ssf::sdl {

// The sound device, and the sum of all that plays on it. Every file is streamed: a loader opens it, and the device's
// callback decodes what it needs as it goes, so nothing is ever decoded whole and no thread is required.
// SDL_mixer owns the device. It has one stream and decodes its chunks whole, so this sum takes the place of its music,
// and its channels are left to a game's own C++.
// The device opens when first needed; where there is none, every sound is over at once.
class Mixer {
public:
    // `wake` is called, on another thread, when update() has something to do.
    Mixer(const AssetFiles& files, std::function<void()> wake, Report report);
    Mixer(const Mixer&) = delete;
    ~Mixer();

    // Keeps the device's thread away. It can be taken again while it is held.
    void lock() const { SDL_LockMutex(mutex_.get()); }
    void unlock() const { SDL_UnlockMutex(mutex_.get()); }

    // It plays for as long as the caller keeps it.
    std::shared_ptr<Playback> play(MusicTrack track, Playback::Route route, std::int64_t fade_ms,
                                   decltype(Reel::open) open = nullptr);
    void follow(const std::vector<ChannelVolume>& channels);
    void finish_fades();
    // Opens what has been asked for, and starts what has been opened.
    // While a voice speaks, the music is at `under_voice` of its volume.
    void update(const Volumes& volumes, double under_voice);
    const Volumes& volumes() const { return volumes_; }
    // Opens again the files that have changed.
    void refresh();
    bool busy() const { return loader_ && loader_->busy(); }

private:
    bool open_device();
    void open_files(const std::vector<std::shared_ptr<Reel>>& reels);
    void set_loop(Reel& reel);
    std::vector<std::shared_ptr<Playback>> playbacks() const;
    void mix(std::span<std::int16_t> out);

    const AssetFiles& files_;
    std::function<void()> wake_;
    Report report_;
    // Its own, so that a sound never waits behind a picture.
    std::unique_ptr<Loader> loader_;
    bool tried_device_ = false, has_device_ = false;
    Handle<SDL_mutex, SDL_DestroyMutex> mutex_{SDL_CreateMutex()};
    std::vector<ChannelVolume> followed_;

    // Shared with the device's thread.
    std::vector<std::weak_ptr<Playback>> playbacks_;
    std::map<std::string, Ramp> channels_;
    Volumes volumes_;
    double under_voice_ = 1;
    Ramp ducking_{1};
    Stereo sum_;
};

}  // namespace ssf::sdl
