#pragma once

#include <functional>
#include <memory>
#include <string>

#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/media/image.h"

namespace ssf::sdl {

class Mixer;

// A video as it plays. One that cannot be played is reported, and shows black.
class Movie {
public:
    struct Order {
        std::string path;
        bool loops = false, sounds = false;
        bool at_end = false;  // Only its last frame is wanted.
    };
    struct Means {
        const AssetFiles& files;
        Mixer& mixer;
        Action wake;  // From any thread, when the first frame is ready.
        Report report;
    };
    struct Count {
        std::int64_t shown = 0, dropped = 0;
        std::int64_t farthest_ms = 0;  // Of a frame from the sound, as it was shown.
    };

    // With libvpx on a desktop, and in a browser with the browser's own decoder.
    static std::unique_ptr<Movie> open(const Order& order, const Means& means);
    virtual ~Movie() = default;

    // It stands still unless `running`. Its sound, where there is any to hear, keeps the time.
    virtual void pass(std::int64_t elapsed_ms, bool running) = 0;
    // The one that is due. Null until it is ready to start.
    virtual std::shared_ptr<Image> frame() = 0;
    virtual std::int64_t position_ms() const = 0;
    // Until the next frame.
    virtual Delay idle_ms() const = 0;
    virtual Count count() const { return {}; }
};

}  // namespace ssf::sdl
