#pragma once

#include <ssf/layout.h>

#include "runtime/sdl/text/typesetter.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {

TextStyle text_style(const Lettering& lettering, const Theme& theme, bool right_to_left);
// With no markup, whatever its bytes.
Text plain_text(std::string_view words);

// Measures the text of screens. It remembers sizes, which are far smaller than layouts.
class Scribe : public Measurer {
public:
    Scribe(Typesetter& type, const Theme& theme) : type_(type), theme_(theme) {}

    Point text(const Element& element, const Lettering& lettering, float width) override;
    // Called when fonts or their scale change.
    void forget_text() { sizes_.clear(); }

    const Spans* typed = nullptr;  // What a `typed` label shows.

private:
    Typesetter& type_;
    const Theme& theme_;
    std::unordered_map<std::uint64_t, Point> sizes_;
};

}  // namespace ssf::sdl
