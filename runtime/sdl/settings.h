#pragma once

#include <ssf/storage.h>

#include <map>
#include <optional>
#include <string>

namespace ssf::sdl {

struct Volumes {
    double music = 0.8, effects = 0.8, voice = 1;

    bool operator==(const Volumes&) const = default;
};

// By a character's name. One that is not listed is at 1.
using VoiceLevels = std::map<std::string, double, std::less<>>;

inline double level_of(const VoiceLevels& levels, std::string_view character) {
    const auto found = levels.find(character);
    return found != levels.end() ? found->second : 1;
}

// What the player chose. Every number runs from 0 to 1, as its slider does.
struct Settings {
    Volumes volumes;
    double text_speed = 0.5;  // 1 shows a line at once.
    double auto_speed = 0.5;
    double text_size = 0.25;
    bool high_contrast = false;
    bool full_screen = false;
    bool skip_unread = false;
    bool self_voicing = false;
    bool reduced_motion = false;
    std::optional<std::string> language;  // Nothing follows the system.
    VoiceLevels voices;

    float text_scale() const { return static_cast<float>(0.8 + 0.8 * text_size); }
    double characters_per_second() const { return 10 + 160 * text_speed * text_speed; }
    // Multiplies the wait before auto advances.
    double auto_patience() const { return 1.8 - 1.6 * auto_speed; }
    bool operator==(const Settings&) const = default;
};

// Calls `visit` with the name and the value of each but the language and the voices.
template <class Values, class Visit>
void visit_settings(Values& settings, const Visit& visit) {
    visit("music", settings.volumes.music);
    visit("effects", settings.volumes.effects);
    visit("voice", settings.volumes.voice);
    visit("text_speed", settings.text_speed);
    visit("auto_speed", settings.auto_speed);
    visit("text_size", settings.text_size);
    visit("high_contrast", settings.high_contrast);
    visit("full_screen", settings.full_screen);
    visit("skip_unread", settings.skip_unread);
    visit("self_voicing", settings.self_voicing);
    visit("reduced_motion", settings.reduced_motion);
}

// Empty if there is none, or it cannot be read.
std::string read_settings_file(const Storage& storage);
// What is missing or damaged stays as it is in `settings`.
Settings settings_from(std::string_view file, Settings settings = {});
// Throws SaveError.
void write_settings(const Settings& settings, Storage& storage);

}  // namespace ssf::sdl
