#pragma once

#include <ssf/stage.h>

#include <map>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// What the line on screen asks of the cast.
struct Speaking {
    enum class Mouth : std::uint8_t { shut, typing, between_sounds, sounding };
    std::string character;
    Mouth mouth = Mouth::shut;
    bool at_once = false;  // After a load or a skip, nobody is seen to dim.
};

// Blinking, talking and listening. None of it is state: it follows from the line and the time.
class Acting {
public:
    void begin_frame(std::int64_t now_ms, Speaking speaking);
    // These two note in `idle` when the answer will next change.
    bool shows(const Picture::Layer& layer, Picture::Part::When when, Delay& idle) const;
    double brightness(const Picture::Layer& layer, Delay& idle);

private:
    struct Dimming {
        bool listens = false;
        double from = 0;  // How dim it was when that last changed, from 0 to 1.
        std::int64_t since_ms = 0;
    };

    std::int64_t now_ms_ = 0;
    Speaking speaking_;
    std::map<std::string, Dimming> dimmings_;
};

}  // namespace ssf::sdl
