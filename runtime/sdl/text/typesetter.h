#pragma once

#include <string>
#include <unordered_map>

#include "runtime/sdl/text/clusters.h"
#include "runtime/sdl/text/fonts.h"
#include "runtime/sdl/text/layout.h"

namespace ssf::sdl {

// Lays text out, and remembers the layouts that are in use.
class Typesetter {
public:
    // A width at which text does not wrap, and is not aligned.
    static constexpr float kUnbounded = 1e9F;

    explicit Typesetter(Fonts& fonts) : fonts_(fonts) {}

    void set_language(const std::string& language);
    bool right_to_left() const { return segmenter_.right_to_left(); }
    // Forgets every layout and closes their fonts. `scale` is the pixels to a unit from now on.
    void reset(float scale);
    float scale() const { return scale_; }

    // Good until the second sweep() after, or reset().
    const TextLayout& layout(const Spans& text, const TextStyle& style, float width = kUnbounded);
    // One that is not remembered.
    TextLayout compose_once(const Spans& text, const TextStyle& style, float width);
    // Forgets the layouts that were not asked for since the last call.
    void sweep();

private:
    Fonts& fonts_;
    Segmenter segmenter_;
    float scale_ = 1;
    std::unordered_map<std::string, TextLayout> used_, unused_;
};

}  // namespace ssf::sdl
