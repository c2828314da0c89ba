#include "runtime/sdl/look.h"

#include <filesystem>
#include <set>

#include "runtime/sdl/session.h"
#include "runtime/sdl/ui/canvas.h"
#include "runtime/value/numbers.h"
#include "runtime/value/paths.h"

namespace ssf::sdl {
namespace {

bool is_on_disk(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path_of(path), ignored);
}

// The folder comes from the system, since a program started through the PATH or a link is not told its own.
std::vector<std::string> places_beside(const std::string& program) {
    std::error_code ignored;
    const std::string linked = utf8_of(std::filesystem::canonical("/proc/self/exe", ignored).filename());
    const SdlString folder(SDL_GetBasePath());
    std::vector<std::string> places;
    for (std::string name : {linked, program.substr(program.find_last_of("/\\") + 1)}) {
        if (!folder || name.empty()) continue;
        if (name.ends_with(".exe")) name.resize(name.size() - 4);
        for (const char* ending : {".pak", ".exe.pak", ".assets", ".exe.assets"})
            places.push_back(folder.get() + name + ending);
    }
    return places;
}

}  // namespace

std::optional<std::string> mount_assets(AssetFiles& files, const std::string& flag, const std::string& program) {
    std::string place = flag;
    for (const std::string& beside : places_beside(program)) {
        if (place.empty() && is_on_disk(beside)) place = beside;
    }
    // A story of text alone has no assets.
    const auto cause = place.empty() ? std::nullopt : files.mount(place);
    return cause ? std::optional("cannot read the assets in " + place + ": " + *cause) : std::nullopt;
}

Theme load_theme(const AssetFiles& files, const Game& game, std::vector<std::string>& problems) {
    Theme theme = default_theme();
    const auto apply_file = [&](const std::string& path) {
        if (const auto json = files.read(path)) {
            for (std::string& problem : apply_theme(*json, path, files, theme)) problems.push_back(std::move(problem));
        }
    };
    theme.fonts.text = game.setting("font_name");
    if (const auto size = parse_int(game.setting("font_size"))) {
        const Point resolution = resolution_of(game);
        theme.text.size =
            std::clamp(static_cast<float>(*size) * Canvas::size_for(resolution).y / resolution.y, 8.0F, 72.0F);
    }
    apply_file("theme.json");
    if (const std::string_view font = game.language_font(game.language()); !font.empty()) {
        theme.fonts.text = font;
        theme.fonts.menus = theme.fonts.heading = "";
    }
    if (!files.language_folder().empty()) apply_file(files.language_folder() + "theme.json");
    if (theme.fonts.menus.empty()) theme.fonts.menus = theme.fonts.text;
    return theme;
}

void expect_fonts(const Theme& theme, Fonts& fonts) {
    for (const std::string& family : std::set{theme.fonts.text, theme.fonts.menus, theme.fonts.heading})
        fonts.expect(family);
}

}  // namespace ssf::sdl
