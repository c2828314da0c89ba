#pragma once

#include <ssf/storage.h>

#include <optional>
#include <string>

namespace ssf::sdl {

struct Volumes {
    double music = 0.8, effects = 0.8, voice = 1;

    bool operator==(const Volumes&) const = default;
};

// What the player chose. Every number runs from 0 to 1, as its slider does.
struct Settings {
    Volumes volumes;
    double text_speed = 0.5;  // 1 shows a line at once.
    double auto_speed = 0.5;
    double text_size = 0.25;
    bool high_contrast = false;
    bool full_screen = false;
    bool skip_unread = false;
    std::optional<std::string> language;  // Nothing follows the system.

    float text_scale() const { return static_cast<float>(0.8 + 0.8 * text_size); }
    double characters_per_second() const { return 10 + 160 * text_speed * text_speed; }
    // Multiplies the wait before auto advances.
    double auto_patience() const { return 1.8 - 1.6 * auto_speed; }
    bool operator==(const Settings&) const = default;
};

// What is missing or damaged keeps its default.
Settings read_settings(const Storage& storage);
// Throws SaveError.
void write_settings(const Settings& settings, Storage& storage);

}  // namespace ssf::sdl
