#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <tuple>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/commands/story_names.h"
#include "compiler/parse/parse.h"
#include "compiler/tools/fmt/format.h"
#include "compiler/tools/import/imported.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

namespace fs = std::filesystem;
using import::Imported;
using import::Loss;

// With no link, `..` or final separator.
fs::path real_path(const fs::path& path) { return (fs::weakly_canonical(fs::absolute(path)) / "").parent_path(); }

bool lies_in(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Imported convert(const fs::path& source, const fs::path& folder) {
    if (!fs::exists(source)) throw std::runtime_error(fmt::format("there is no `{}`", source.string()));
    if (fs::is_regular_file(source) && (source.extension() == ".ink" || source.extension() == ".INK")) {
        return import::from_ink(source);
    }
    const auto is_script = [](const fs::directory_entry& entry) { return entry.path().extension() == ".rpy"; };
    const fs::path game = fs::is_directory(source / "game") ? source / "game" : source;
    if (!fs::is_directory(game) || std::none_of(fs::recursive_directory_iterator(game), {}, is_script)) {
        throw std::runtime_error(
            fmt::format("`{}` is neither an .ink file nor a folder with Ren'Py's .rpy scripts", source.string()));
    }
    if (lies_in(real_path(folder), real_path(game))) {
        throw std::runtime_error(fmt::format("`{}` is inside the game, so nothing was written", folder.string()));
    }
    return import::from_renpy(game);
}

// One that does not parse is left for `ssfc check` to explain.
std::string formatted(const std::string& name, const std::string& script) {
    Diagnostics diagnostics;
    const auto file = parse(std::make_shared<const Source>(name, name, script), diagnostics);
    return diagnostics.has_errors() ? script : format(*file);
}

std::string manifest(std::map<std::string, std::string> settings, const std::string& folder_name) {
    settings.try_emplace("quest_name", title_from(folder_name));
    settings.try_emplace("story_id", new_story_id(folder_name));
    settings.try_emplace("version", "0.1");
    settings["sl_version_req"] = "2.1.0";
    std::string text;
    for (auto& [key, value] : settings) {
        std::ranges::replace(value, ';', ',');
        std::ranges::replace_if(
            value, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
        if (!trim(value).empty()) text += fmt::format("{} = {};\n", key, trim(value));
    }
    return text;
}

// The source chooses these names, and must not reach outside the new story with them.
fs::path place_of(const std::string& name, const fs::path& root) {
    fs::path place = (root / name).lexically_normal();
    if (!lies_in(place, root)) throw std::runtime_error(fmt::format("`{}` would lie outside the new story", name));
    return place;
}

void write_story(const Imported& story, const fs::path& root) {
    for (const auto& file : story.texts) place_of(file.first, root);
    for (const auto& file : story.copies) place_of(file.first, root);
    for (const auto& [name, text] : story.texts) {
        write_if_changed(place_of(name, root), name.ends_with(".ssf") ? formatted(name, text) : text);
    }
    write_if_changed(root / "manifest.smf", manifest(story.settings, root.filename().string()));
    for (const auto& [name, original] : story.copies) {
        const fs::path place = place_of(name, root);
        fs::create_directories(place.parent_path());
        fs::copy_file(original, place, fs::copy_options::skip_existing);
        fs::permissions(place, fs::perms::owner_write, fs::perm_options::add);
    }
}

const char* weight_of(const Loss& loss) { return loss.weight == Loss::Weight::story ? "story" : "looks"; }

void print_json(const Imported& story) {
    auto losses = nlohmann::ordered_json::array();
    for (const Loss& loss : story.losses) {
        losses.push_back({{"file", loss.file},
                          {"line", loss.line},
                          {"weight", weight_of(loss)},
                          {"what", loss.what},
                          {"statements", loss.statements}});
    }
    const nlohmann::ordered_json report = {
        {"statements", story.statements}, {"converted", story.converted}, {"losses", losses}};
    fmt::print("{}\n", report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_report(const Imported& story, const std::string& folder) {
    for (const Loss& loss : story.losses) {
        fmt::print("{}:{}: {}{} [{}]\n", loss.file, loss.line, loss.what,
                   loss.statements > 1 ? fmt::format(" ({} statements)", loss.statements) : "", weight_of(loss));
    }
    // Rounded down, so that 100% means all.
    const std::size_t tenths = story.statements == 0 ? 1000 : story.converted * 1000 / story.statements;
    fmt::print("Converted {} of {} statements ({}.{}%) into `{}`.\n", story.converted, story.statements, tenths / 10,
               tenths % 10, folder);
}

}  // namespace

int import_command(CommandLine& line) {
    std::string source;
    std::string folder;
    bool as_json = false;
    line.option("PATH", "", source, "A Ren'Py project or its `game` folder, or an .ink file");
    line.required();
    line.option("-o,--output", "DIR", folder, "The new story's folder, which must be empty if it is there");
    line.required();
    line.flag("--json", as_json, "Print what was not converted as JSON");
    line.parse();

    if (folder.empty()) throw std::runtime_error("the story's folder needs a name");
    const fs::path root = real_path(folder);
    if (fs::exists(root) && !(fs::is_directory(root) && fs::is_empty(root))) {
        throw std::runtime_error(fmt::format("`{}` is not an empty folder, so nothing was written", folder));
    }
    Imported story;
    try {
        story = convert(source, folder);
    } catch (const import::BadInput& error) {
        fmt::print(stderr, "{}\n", error.what());
        return kStoryIsWrong;
    }
    write_story(story, root);
    std::ranges::stable_sort(story.losses, [](const Loss& left, const Loss& right) {
        return std::tie(left.weight, right.statements, left.file, left.line) <
               std::tie(right.weight, left.statements, right.file, right.line);
    });
    if (as_json) {
        print_json(story);
    } else {
        print_report(story, folder);
    }
    return kFine;
}

}  // namespace ssf::driver
