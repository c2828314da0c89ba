// Ren'Py to SSF. A Ren'Py game may hold any Python, so not all of it can be converted. What cannot be is left as a
// comment and listed as a loss, and the rest is converted around it. None of the game's code is ever run.
//
// There is no syntax tree but that of indented lines: each statement is read where it is converted.
//
//     lines.h, unfold.h, python.h    Scripts as lines, and Python's expressions.
//     game.cpp                       The order of the work. Read this first, then context.h and story.h.
//     labels.h, statements.h         Labels as scenes and actions, and Ren'Py's own statements.
//     code.h, values.h, types.h      Python as typed SSF.
//     look.h, look/                  Pictures, sound, screens and the theme.
//     translations.h                 `tl/` as PO files, once the new story compiles.

#include <set>

#include "compiler/base/files.h"
#include "compiler/tools/import/imported.h"
#include "compiler/tools/import/renpy/game.h"

namespace ssf::import {

Imported from_renpy(const std::filesystem::path& game_folder) {
    namespace fs = std::filesystem;
    std::map<std::string, std::string> sources;
    std::map<std::string, std::string> unread;
    std::set<std::string> localised;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(game_folder)) {
        const fs::path& path = entry.path();
        const std::string name = path.lexically_relative(game_folder).generic_string();
        if (!entry.is_regular_file() || path.filename().string().starts_with('.')) continue;
        if (path.extension() == ".rpy") {
            sources[name] = read_file(path);
        } else if (path.extension() == ".rpa") {
            unread[name] = "an archive, which must be unpacked first";
        } else if (path.extension() == ".rpyc" && !fs::exists(fs::path(path).replace_extension(".rpy"))) {
            unread[name] = "a compiled script with no source";
        } else if (name.starts_with("tl/") && !name.starts_with("tl/None/") &&
                   !path.extension().string().starts_with(".rpy")) {
            localised.insert(name);
        } else if (name.ends_with("_ren.py")) {
            unread[name] = "a script that is written as a Python file";
        }
    }
    Imported imported = renpy::import_game(game_folder, sources);
    for (const auto& [name, what] : unread) imported.losses.push_back({Loss::Weight::story, name, 1, what, 1});
    for (const std::string& name : localised)
        imported.losses.push_back({Loss::Weight::looks, name, 1, "a language's own file", 1});
    return imported;
}

}  // namespace ssf::import
