#pragma once

#include <ssf/text.h>

#include <deque>
#include <string>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// Short messages at the top of the screen, which go away by themselves.
class Toasts {
public:
    struct Toast {
        Text text;
        std::int64_t until = 0;
    };

    void add(Text text, std::int64_t now);
    // Returns whether any went.
    bool expire(std::int64_t now);
    // The moment at which the next one goes.
    Delay due() const;
    const std::deque<Toast>& all() const { return toasts_; }

private:
    std::deque<Toast> toasts_;
};

}  // namespace ssf::sdl
