#include "compiler/tools/pack/assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "compiler/base/files.h"
#include "compiler/parse/story_files.h"
#include "compiler/parse/theme.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;

// Empty if there is no such file.
ast::Theme read_theme(const fs::path& file) {
    if (!fs::is_regular_file(file)) return {};
    ast::Theme theme = parse_theme(std::make_shared<Source>(file.string(), file.string(), read_file(file)));
    if (!theme.fault.empty()) throw StoryFault(fmt::format("`{}` is not JSON: {}", file.string(), theme.fault));
    return theme;
}

void add_files_named_in(const fs::path& folder, const std::string& theme, Names& names) {
    for (const ast::Theme::String& string : read_theme(folder / theme).strings) {
        const fs::path name = fs::path(string.value).lexically_normal();
        std::error_code not_a_path;
        if (stays_inside(name) && fs::is_regular_file(folder / name, not_a_path)) names.insert(name.generic_string());
    }
}

void copy_if_changed(const fs::path& from, const fs::path& to) {
    const auto saved = fs::last_write_time(from);
    if (fs::exists(to) && fs::last_write_time(to) == saved && fs::file_size(to) == fs::file_size(from)) return;
    fs::create_directories(to.parent_path());
    // The old copy is read-only if its original was.
    fs::remove(to);
    fs::copy_file(from, to);
    fs::last_write_time(to, saved);
}

}  // namespace

bool stays_inside(const fs::path& name) {
    return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

Names files_under(const fs::path& folder, const std::string& part) {
    if (fs::is_regular_file(folder / part)) return {part};
    if (!fs::is_directory(folder / part)) return {};
    Names names;
    for (fs::recursive_directory_iterator at(folder / part, fs::directory_options::follow_directory_symlink), end;
         at != end; ++at) {
        std::error_code broken_link;
        if (at->path().filename().string().starts_with('.')) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file(broken_link)) {
            names.insert(at->path().lexically_relative(folder).generic_string());
        }
    }
    return names;
}

Names with_player_files(const fs::path& folder, const std::vector<std::string>& assets) {
    Names names = files_under(folder, "theme.json");
    for (const std::string& name : files_under(folder, "lang")) {
        // What stands in lang/ itself is translations, which are compiled in.
        if (std::ranges::count(name, '/') > 1) names.insert(name);
    }
    for (const std::string& name : Names(names)) {
        if (is_theme(name)) add_files_named_in(folder, name, names);
    }
    names.merge(files_under(folder, "fonts"));
    names.insert(assets.begin(), assets.end());
    return names;
}

void apply_theme_string(const fs::path& theme, std::string_view key, std::string& value) {
    for (const ast::Theme::String& string : read_theme(theme).strings) {
        if (string.key == key) value = string.value;
    }
}

std::string theme_subtitle(const fs::path& folder) {
    std::string subtitle;
    apply_theme_string(folder / "theme.json", "title.subtitle", subtitle);
    return subtitle;
}

void copy_assets(const fs::path& folder, const Names& names, const fs::path& target) {
    fs::create_directories(target);
    if (fs::equivalent(folder, target)) return;
    const fs::path record = target / ".copied";
    const std::string before = fs::exists(record) ? read_file(record) : "";
    // Each name in the record ends in a NUL.
    for (const char* name = before.c_str(); name < before.c_str() + before.size(); name += std::strlen(name) + 1) {
        if (*name != '\0' && !names.contains(name) && stays_inside(name)) fs::remove(target / name);
    }
    std::string copied;
    for (const std::string& name : names) copied.append(name) += '\0';
    write_if_changed(record, copied);
    for (const std::string& name : names) copy_if_changed(folder / name, target / name);
}

}  // namespace ssf::pack
