#pragma once

// Every number of a sprite that can be tweened. Animation, saves and `:state` all go by this table.

#include <ssf/stage.h>

#include <array>

namespace ssf::core {

struct SpriteNumber {
    std::string_view name;
    double Sprite::*member;
    double usual;
    unsigned tag;  // In a save.
    bool places;   // It means something else under another parent.
};

inline constexpr auto kSpriteNumbers = std::to_array<SpriteNumber>({
    {"x", &Sprite::x, 0.5, 4, true},
    {"y", &Sprite::y, 1, 5, true},
    {"width", &Sprite::width, 0, 6, false},
    {"scale", &Sprite::scale, 1, 7, true},
    {"alpha", &Sprite::alpha, 1, 8, false},
    {"rotate", &Sprite::rotate, 0, 9, true},
    {"height", &Sprite::height, 0, 17, false},
    {"anchor_x", &Sprite::anchor_x, 0.5, 18, false},
    {"anchor_y", &Sprite::anchor_y, 1, 19, false},
    {"crop_x", &Sprite::crop_x, 0, 20, false},
    {"crop_y", &Sprite::crop_y, 0, 21, false},
    {"crop_width", &Sprite::crop_width, 1, 22, false},
    {"crop_height", &Sprite::crop_height, 1, 23, false},
    {"red", &Sprite::red, 1, 24, false},
    {"green", &Sprite::green, 1, 25, false},
    {"blue", &Sprite::blue, 1, 26, false},
    {"brightness", &Sprite::brightness, 1, 27, false},
    {"saturation", &Sprite::saturation, 1, 28, false},
    {"blur", &Sprite::blur, 0, 29, false},
    {"depth", &Sprite::depth, 1, 30, false},
});

}  // namespace ssf::core
