#include "runtime/sdl/view/records.h"
#include "runtime/sdl/ui/kit.h"

#include <cmath>

namespace ssf::sdl {
namespace {

void add_field(core::Stored& whole, const char* name, const Given& given) {
    whole.children.push_back({Given::Tag::member, {}, name});
    whole.children.push_back(given.value);
}

}  // namespace

core::Stored record(std::initializer_list<std::pair<const char*, Given>> fields) {
    core::Stored whole{Given::Tag::record};
    for (const auto& [name, given] : fields) add_field(whole, name, given);
    return whole;
}

core::Stored theme_record(const Theme& theme, Point window, float text_scale, const std::string& subtitle) {
    constexpr float kAroundText = 48, kNarrow = 800, kLow = 640;
    const float size = theme.text.size * text_scale;
    // A tall window keeps the box of a wide one.
    const float box_height = (std::clamp(window.y, 560.0F, 900.0F) * theme.box.height - kAroundText) * text_scale;
    return record({
        {"width", window.x},
        {"height", window.y},
        {"narrow", window.x < kNarrow},
        {"low", window.y < kLow},
        {"text_scale", text_scale},
        {"text_size", size},
        {"line_height", theme.text.line_height},
        {"high_contrast", theme.high_contrast},
        {"box_width", window.x < kNarrow ? window.x - 24 : std::max(window.x * theme.box.width, 480.0F)},
        {"box_height", std::max(std::min(box_height, window.y * 0.8F), size * theme.text.line_height)},
        {"box_padding", window.x < kNarrow ? std::min(theme.box.padding, 22.0F) : theme.box.padding},
        {"box_radius", theme.box.radius},
        {"box_image", image(theme.box.image)},
        {"box_slice", theme.box.slice},
        {"button_image", image(theme.button.image)},
        {"button_hover_image", image(theme.button.hover_image)},
        {"has_button_image", !theme.button.image.empty()},
        {"has_hover_image", !theme.button.hover_image.empty()},
        {"button_slice", theme.button.slice},
        {"button_radius", theme.button.radius},
        {"button_sound", audio(theme.button.sound)},
        {"logo", image(theme.title.logo)},
        {"has_logo", !theme.title.logo.empty()},
        {"subtitle", subtitle},
        {"centered", theme.title.centered},
        {"shade", static_cast<std::int64_t>(std::lround(theme.title.shade * 100))},
    });
}

core::Stored worded(std::string_view func, const Arguments& arguments, const MenuWords& words, const Game& game) {
    const std::string first = arguments.empty() ? "" : to_string(arguments[0]);
    if (func == "menu_word") return Given(words.find(game, first)).value;
    if (func == "symbol") return image(std::string(kSymbolPrefix) + first);
    if (func == "left_to_right") return Given(first.empty() ? "" : "\u202A" + first + "\u202C").value;
    return {};
}

core::Stored settings_record(const Settings& settings) {
    core::Stored whole = record({});
    visit_settings(settings, [&](const char* name, auto value) { add_field(whole, name, value); });
    return whole;
}

}  // namespace ssf::sdl
