#pragma once

// What the library may write in place of a parameter's type, to say what the value is for. See stdlib/stage.ssf.

#include <array>
#include <span>
#include <string_view>

#include "runtime/value/easing.h"
#include "runtime/value/stage_words.h"

namespace ssf::checking {

struct ParameterKind {
    enum class Role : std::uint8_t {
        sprite,      // Names one that is on stage.
        new_sprite,  // The same; but with an image among the arguments, the command puts it there.
        word,        // One of `words`. Any other is a story error.
        duration,    // How long the command suspends its task.
        screen,      // A screen's name, with no quotes.
        color,       // Such as "#f80". Any other string is a story error.
        video,       // A constant that names a file under video/.
        map,         // The same under maps/.
        map_object,  // Names an object of a map, a group, or the player.
        map_place,   // The same, but never the player.
        solidity,    // Whether that object is to block the way.
        visibility,  // Whether it is to be shown.
    };
    std::string_view name, type;
    Role role;
    std::span<const std::string_view> words{};
    bool for_stories = false;  // They may write it too, and so can copy the library's effects.
};

inline constexpr std::array<std::string_view, 2> kTextModes = {"adv", "nvl"};

inline constexpr auto kEntrances = std::to_array<std::string_view>({"fade", "grow", "left", "right", "top", "bottom"});

inline constexpr auto kParameterKinds = std::to_array<ParameterKind>({
    {"sprite", "string", ParameterKind::Role::sprite, {}, true},
    {"new_sprite", "string", ParameterKind::Role::new_sprite, {}, true},
    {"ease", "string", ParameterKind::Role::word, kEaseNames},
    {"text_mode", "string", ParameterKind::Role::word, kTextModes},
    {"duration", "int", ParameterKind::Role::duration},
    {"screen_name", "string", ParameterKind::Role::screen},
    {"anchor", "string", ParameterKind::Role::word, kAnchors},
    {"fit", "string", ParameterKind::Role::word, kFitNames},
    {"blend", "string", ParameterKind::Role::word, kBlendNames},
    {"transition", "string", ParameterKind::Role::word, kTransitions, true},
    {"entrance", "string", ParameterKind::Role::word, kEntrances, true},
    {"color", "string", ParameterKind::Role::color},
    {"video", "image", ParameterKind::Role::video},
    {"map_name", "string", ParameterKind::Role::map},
    {"map_object", "string", ParameterKind::Role::map_object},
    {"map_place", "string", ParameterKind::Role::map_place},
    {"solidity", "bool", ParameterKind::Role::solidity},
    {"visibility", "bool", ParameterKind::Role::visibility},
});

// Null for a plain type.
inline const ParameterKind* find_parameter_kind(std::string_view name) {
    for (const ParameterKind& kind : kParameterKinds) {
        if (kind.name == name) return &kind;
    }
    return nullptr;
}

}  // namespace ssf::checking
