// gui.rpy and options.rpy, as theme.json and the manifest.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {
namespace {

using Json = nlohmann::ordered_json;

constexpr double kUnitsHigh = 720;

double rounded(double value, double least, double most) {
    return std::round(std::clamp(value, least, most) * 100) / 100;
}

// With no text tags, and nothing that would end a setting of the manifest.
std::string plain(std::string_view text) {
    std::string words;
    bool in_tag = false;
    for (const char byte : text) {
        if (byte == '{' || byte == '}') in_tag = byte == '{';
        if (!in_tag && byte != '}') words += byte == ';' ? ',' : byte == '\n' ? ' ' : byte;
    }
    return words;
}

// White is 150.
bool is_dark(const std::string& color, int below = 70) {
    const std::size_t digits = color.size() > 5 ? 2 : 1;
    const auto level = [&](std::size_t part) { return std::stoi(color.substr(1 + part * digits, 1), nullptr, 16); };
    return 3 * level(0) + 6 * level(1) + level(2) < below;
}

class ThemeWriter {
public:
    explicit ThemeWriter(Studio& studio) : studio_(studio), unit_(kUnitsHigh / studio.screen.height) {}

    void write() {
        manifest();
        colors();
        fonts();
        box();
        title();
        if (!theme_.empty())
            studio_.context.imported.texts["theme.json"] =
                theme_.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    }

private:
    Expr get(std::string_view name) const { return setting(studio_.context, name); }

    std::optional<std::string> color(std::string_view name) const {
        const Expr value = get(name);
        return color_of(&value);
    }

    void lose(std::string_view name, const std::string& what) {
        const auto line = studio_.settings.find(std::string(name));
        if (line != studio_.settings.end()) studio_.lose(*line->second, what);
    }

    // The file that a setting names, by itself or through an image's name.
    Asset* file(std::string_view name, Medium medium) {
        const Expr value = get(name);
        const std::string given = value.string().value_or("");
        const auto line = studio_.settings.find(std::string(name));
        if (medium == Medium::picture && value.kind != Expr::Kind::none && line != studio_.settings.end())
            return read_displayable(studio_, value, *line->second).picture.asset;
        Asset* asset = studio_.assets.find(given.substr(given.starts_with('<') ? given.find('>') + 1 : 0), medium);
        // Ren'Py brings its own usual font, and so does SSF.
        if (asset == nullptr && !given.empty() && !given.starts_with("DejaVuSans"))
            lose(name, studio_.assets.fault(given, medium));
        return asset;
    }

    void put(const char* group, const char* key, Asset* asset) {
        if (asset != nullptr) theme_[group][key] = studio_.assets.use(*asset).path;
    }

    void manifest() {
        auto& settings = studio_.context.imported.settings;
        settings["resolution"] = decimal(studio_.screen.width) + 'x' + decimal(studio_.screen.height);
        for (const auto& [key, name] : {std::pair{"quest_name", "config.window_title"},
                                        {"quest_name", "config.name"},
                                        {"version", "config.version"}}) {
            const std::string value = plain(get(name).string().value_or(""));
            if (!words_of(value).empty()) settings[key] = value;
        }
        if (Asset* icon = file("config.window_icon", Medium::picture))
            settings["icon"] = studio_.assets.use(*icon, "icon").name;
    }

    void colors() {
        const auto text = color("gui.text_color"), accent = color("gui.accent_color");
        if (!text && !accent) return;
        // One colour of text serves the box and the menus, so all that lies under it must suit it.
        const bool on_light = text && is_dark(*text, 90);
        Json& colors = theme_["colors"];
        if (text) colors["text"] = *text;
        if (accent) {
            const auto hover = color("gui.hover_color");
            const std::string& lit =
                hover && is_dark(*accent) != on_light && is_dark(*hover) == on_light ? *hover : *accent;
            colors["accent"] = lit;
            colors["on_accent"] = is_dark(lit) ? "#ffffff" : "#000000";
        }
        colors["muted"] = on_light ? "#555555" : "#aaaaaa";
        colors["box"] = on_light ? "#ffffffdd" : "#000000cc";
        colors["panel"] = on_light ? "#f4f4f4" : "#1a1a1a";
        colors["button"] = on_light ? "#ffffffe6" : "#000000cc";
        colors["border"] = on_light ? "#00000030" : "#ffffff24";
        colors["backdrop"] = on_light ? "#e8e8e8" : "#0c0c0c";
    }

    void fonts() {
        put("fonts", "text", file("gui.text_font", Medium::font));
        put("fonts", "interface", file("gui.interface_text_font", Medium::font));
        if (const auto size = get("gui.text_size").number()) {
            theme_["text"]["size"] = rounded(*size * unit_, 8, 72);
            theme_["text"]["line_height"] = 1.3;
        }
    }

    void box() {
        const auto height = get("gui.textbox_height").number();
        if (!height) return;
        Json& box = theme_["box"];
        Asset* picture = studio_.assets.find("gui/textbox.png", Medium::picture);
        const double drawn = picture != nullptr ? studio_.assets.size_of(*picture).width : 0;
        const double width = drawn > 0 ? std::min(drawn, studio_.screen.width) : studio_.screen.width;
        const double words = get("gui.dialogue_width").number().value_or(width * 0.8);
        box["width"] = rounded(width / studio_.screen.width, 0.4, 1);
        box["height"] = rounded(*height / studio_.screen.height, 0.15, 0.5);
        box["padding"] = rounded((width - words) / 2 * unit_, 20, 150);
        box["radius"] = 0;
        put("box", "image", picture);
        put("button", "sound", file("gui.activate_sound", Medium::sound));
    }

    void title() {
        put("title", "background", file("gui.main_menu_background", Medium::picture));
        put("title", "music", file("config.main_menu_music", Medium::sound));
        for (const auto& [key, name] : {std::pair{"music", "config.default_music_volume"},
                                        {"effects", "config.default_sfx_volume"},
                                        {"voice", "config.default_voice_volume"}}) {
            if (const auto volume = get(name).number()) theme_["defaults"][key] = rounded(*volume, 0, 1);
        }
    }

    Studio& studio_;
    double unit_;
    Json theme_ = Json::object();
};

}  // namespace

void write_theme(Studio& studio) { ThemeWriter(studio).write(); }

bool is_theme_setting(std::string_view name) {
    return name.starts_with("gui.") ||
           (name.starts_with("config.") &&
            is_among(name.substr(name.find('.') + 1),
                     "name window_title version window_icon main_menu_music screen_width screen_height auto_voice "
                     "voice_filename_format default_music_volume default_sfx_volume default_voice_volume"));
}

}  // namespace ssf::import::renpy::looks
