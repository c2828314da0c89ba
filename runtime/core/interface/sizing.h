#pragma once

// The properties that layout goes by, read once for each element.

#include <ssf/layout.h>

namespace ssf::core {

enum Axis : std::uint8_t { across, down };
template <class Each>
using Both = std::array<Each, 2>;

struct Length {
    enum class Unit : std::uint8_t { none, units, percent };
    Unit unit = Unit::none;
    float amount = 0;

    bool given() const { return unit != Unit::none; }
    // A share of a `whole` that is not known yet counts as not given.
    std::optional<float> of(std::optional<float> whole) const {
        if (unit == Unit::percent) return whole ? std::optional(amount * *whole / 100) : std::nullopt;
        return given() ? std::optional(amount) : std::nullopt;
    }
};

// Both in the order of their properties' words.
enum class Alignment : std::uint8_t { stretch, start, center, end };
enum class Justification : std::uint8_t { start, center, end, between };

struct Sizing {
    Both<Length> size, least, most, offset;
    Both<float> padding{};
    float aspect = 0, grow = 0, gap = 0;
    int columns = 1, rows = 0, lines = 0;
    Alignment align = Alignment::stretch;
    std::optional<Alignment> align_self;
    std::optional<Justification> justify;
    std::optional<std::uint8_t> anchor, pivot;  // Of three rows of three.
    bool wrap = false, typed = false;
    const std::string* sprite = nullptr;

    // Returns whether the style has a property of text.
    bool add(const Style& style);
    bool floats() const { return anchor || offset[across].given() || offset[down].given() || sprite != nullptr; }
    // It was put at a point of a picture or of the stage, which are not mirrored.
    bool is_exact() const { return sprite != nullptr || (!anchor && floats()); }
    float bounded(Axis axis, float length, std::optional<float> whole) const {
        return std::max(
            {std::min(length, most[axis].of(whole).value_or(length)), least[axis].of(whole).value_or(0), 0.0F});
    }
};

void add_lettering(const Style& style, Lettering& lettering);

// Something that has a part of a row or column.
struct Share {
    float size = 0, least = 0, grow = 0;
};

// Grows them into the room, or shrinks the largest first. Returns what is left, which is negative if they do not fit.
float share_out(std::span<Share> shares, float room);

}  // namespace ssf::core
