// The two JSON files, theme and settings. They share a source file because the parser is slow to compile.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <variant>

#include "runtime/sdl/settings.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kDefaultTheme =
#include "default_theme.inc"
    ;
constexpr const char* kSettingsFile = "settings.json";

struct NumberKey {
    float* value;
    int least, most;
};
struct FileKey {
    std::string* path;
};
struct FontKey {
    std::string* family_or_path;
};
struct ThemeKey {
    std::string_view group, name;
    std::variant<Color*, std::string*, bool*, double*, NumberKey, FileKey, FontKey> target;
};

std::vector<ThemeKey> theme_keys(Theme& t) {
    std::vector<ThemeKey> keys = {
        {"colors", "text", &t.colors.text},
        {"colors", "muted", &t.colors.muted},
        {"colors", "accent", &t.colors.accent},
        {"colors", "on_accent", &t.colors.on_accent},
        {"colors", "box", &t.colors.box},
        {"colors", "panel", &t.colors.panel},
        {"colors", "button", &t.colors.button},
        {"colors", "border", &t.colors.border},
        {"colors", "backdrop", &t.colors.backdrop},
        {"colors", "letterbox", &t.colors.letterbox},
        {"fonts", "text", FontKey{&t.fonts.text}},
        {"fonts", "interface", FontKey{&t.fonts.menus}},
        {"fonts", "heading", FontKey{&t.fonts.heading}},
        {"text", "size", NumberKey{&t.text.size, 8, 72}},
        {"text", "line_height", NumberKey{&t.text.line_height, 1, 3}},
        {"box", "image", FileKey{&t.box.image}},
        {"box", "slice", NumberKey{&t.box.slice, 0, 1000}},
        {"box", "width", NumberKey{&t.box.width, 0, 1}},
        {"box", "height", NumberKey{&t.box.height, 0, 1}},
        {"box", "padding", NumberKey{&t.box.padding, 0, 150}},
        {"box", "radius", NumberKey{&t.box.radius, 0, 100}},
        {"button", "image", FileKey{&t.button.image}},
        {"button", "hover_image", FileKey{&t.button.hover_image}},
        {"button", "slice", NumberKey{&t.button.slice, 0, 1000}},
        {"button", "radius", NumberKey{&t.button.radius, 0, 100}},
        {"button", "sound", FileKey{&t.button.sound}},
        {"title", "background", FileKey{&t.title.background}},
        {"title", "logo", FileKey{&t.title.logo}},
        {"title", "subtitle", &t.title.subtitle},
        {"title", "music", FileKey{&t.title.music}},
        {"title", "centered", &t.title.centered},
        {"title", "shade", NumberKey{&t.title.shade, 0, 1}},
    };
    visit_settings(t.defaults, [&](const char* name, auto& value) { keys.push_back({"defaults", name, &value}); });
    return keys;
}

// Each call stores the value, or returns what it should have been.
struct KeyReader {
    const Json& value;
    const AssetFiles* files;

    std::string operator()(Color* color) const {
        const auto parsed = value.is_string() ? parse_color(value.get<std::string>()) : std::nullopt;
        if (!parsed) return R"(a colour such as "#f80", "#ff8800" or "#ff8800c0")";
        *color = *parsed;
        return {};
    }
    std::string operator()(std::string* text) const {
        if (!value.is_string()) return "text in quotes";
        *text = value.get<std::string>();
        return {};
    }
    std::string operator()(bool* flag) const {
        if (!value.is_boolean()) return "true or false";
        *flag = value.get<bool>();
        return {};
    }
    std::string operator()(double* share) const {
        if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > 1) return "a number from 0 to 1";
        *share = value.get<double>();
        return {};
    }
    std::string operator()(NumberKey number) const {
        if (!value.is_number() || value.get<double>() < number.least || value.get<double>() > number.most) {
            return "a number from " + std::to_string(number.least) + " to " + std::to_string(number.most);
        }
        *number.value = value.get<float>();
        return {};
    }
    std::string operator()(FileKey file) const {
        const std::string path = value.is_string() ? value.get<std::string>() : "";
        if (path.empty() || files->size(files->localized(path))) return (*this)(file.path);
        return "the path of a file in the story's folder, with its extension and in the same letter case";
    }
    std::string operator()(FontKey font) const {
        const bool is_path = value.is_string() && value.get<std::string>().find('/') != std::string::npos;
        if (!is_path) return (*this)(font.family_or_path);
        if (!value.get<std::string>().starts_with("fonts/")) return "a family's name, or a file under fonts/";
        return (*this)(FileKey{font.family_or_path});
    }
};

// The names in a group, or with no group the groups.
std::string known_names(const std::vector<ThemeKey>& keys, std::string_view group) {
    std::string names;
    for (const ThemeKey& key : keys) {
        const std::string_view name = group.empty() ? key.group : key.group == group ? key.name : "";
        if (!name.empty() && !names.ends_with(", " + std::string(name))) names.append(", ").append(name);
    }
    return names.empty() ? names : names.substr(2);
}

std::string quoted_value(const Json& value) {
    return value.is_object() ? "an object" : value.is_array() ? "a list" : value.dump();
}

std::string apply_theme_key(const std::vector<ThemeKey>& keys, const std::string& group, const std::string& name,
                            const KeyReader& reader) {
    const auto key = std::find_if(keys.begin(), keys.end(),
                                  [&](const ThemeKey& known) { return known.group == group && known.name == name; });
    const std::string full = "`" + group + "." + name + "`";
    if (key == keys.end()) return "there is no key " + full + "; `" + group + "` has " + known_names(keys, group);
    const std::string wanted = std::visit(reader, key->target);
    return wanted.empty() ? "" : full + " is " + quoted_value(reader.value) + ", and must be " + wanted;
}

std::vector<std::string> apply_theme_groups(const Json& root, const AssetFiles* files, Theme& theme) {
    if (!root.is_object()) return {"the file must hold one object, in { }"};
    const std::vector<ThemeKey> keys = theme_keys(theme);
    std::vector<std::string> problems;
    for (auto group = root.begin(); group != root.end(); ++group) {
        if (group.key().empty() || known_names(keys, group.key()).empty()) {
            problems.push_back("there is no key `" + group.key() + "`; the keys are " + known_names(keys, ""));
        } else if (!group->is_object()) {
            problems.push_back("`" + group.key() + "` must be an object with any of " + known_names(keys, group.key()));
        } else {
            for (auto entry = group->begin(); entry != group->end(); ++entry) {
                problems.push_back(apply_theme_key(keys, group.key(), entry.key(), {*entry, files}));
            }
        }
    }
    std::erase(problems, "");
    return problems;
}

void read_setting(const Json& value, double& share) {
    if (value.is_number()) share = std::clamp(value.get<double>(), 0.0, 1.0);
}

void read_setting(const Json& value, bool& flag) {
    if (value.is_boolean()) flag = value.get<bool>();
}

}  // namespace

Theme default_theme() {
    Theme theme;
    apply_theme_groups(Json::parse(kDefaultTheme), nullptr, theme);
    return theme;
}

std::vector<std::string> apply_theme(std::string_view json, const std::string& name, const AssetFiles& files,
                                     Theme& theme) {
    std::vector<std::string> problems;
    try {
        if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF")) {
            problems = {"the file is in UTF-16; save it as UTF-8"};
        } else {
            problems = apply_theme_groups(Json::parse(json, nullptr, true, /*ignore_comments=*/true), &files, theme);
        }
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        problems = {std::string(message.substr(message.find(' ') + 1))};  // Without the library's error number.
    }
    for (std::string& problem : problems) problem.insert(0, name + ": ");
    return problems;
}

std::string read_settings_file(const Storage& storage) {
    try {
        return storage.read(kSettingsFile).value_or("");
    } catch (const SaveError&) {
        return {};
    }
}

Settings settings_from(std::string_view file, Settings settings) {
    Json root = Json::parse(file, nullptr, false);
    if (!root.is_object()) return settings;
    visit_settings(settings, [&](const char* key, auto& value) { read_setting(root[key], value); });
    if (root["language"].is_string()) settings.language = root["language"].get<std::string>();
    if (!root["voices"].is_object()) return settings;
    for (const auto& one : root["voices"].items()) read_setting(one.value(), settings.voices[one.key()] = 1);
    return settings;
}

void write_settings(const Settings& settings, Storage& storage) {
    Json root;
    visit_settings(settings, [&](const char* key, const auto& value) { root[key] = value; });
    if (settings.language) root["language"] = *settings.language;
    for (const auto& [character, level] : settings.voices) root["voices"][character] = level;
    storage.write(kSettingsFile, root.dump(2) + "\n");
}

}  // namespace ssf::sdl
