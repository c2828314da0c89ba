#pragma once

// From a story on disk to its IR, the same way for every subcommand.

#include <filesystem>
#include <future>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"
#include "compiler/check/check.h"
#include "compiler/driver/command_line.h"
#include "compiler/ir/ir.h"
#include "compiler/parse/load.h"
#include "compiler/tools/strings/translations.h"

namespace ssf::driver {

struct StoryOptions {
    std::string path;  // A folder or one file.
    bool werror = false;
    CheckOptions check;
    bool only_checks = false;  // The story will not be played, so it need not hold its translations.

    // STORY, --werror and --allow-missing-assets.
    void declare(CommandLine& line);
    // Where its assets, tests and translations are.
    std::filesystem::path folder() const;
    // What to call a game made of it: the file's or the folder's name, or for a folder `story` its parent's.
    std::string name() const;
};

struct Compiled {
    // Spans in the rest point into these two.
    ast::Story ast;
    std::vector<strings::Language> languages;
    Diagnostics diagnostics{};
    std::optional<ir::Story> story{};  // Nothing if there was an error.
    // One PO file can be longer than all the scripts, so the languages are read while those are parsed and checked.
    std::future<std::pair<std::vector<strings::Language>, Diagnostics>> reading{};

    void await_languages();
};

// Throws std::runtime_error if nothing is at the path.
void require_story(const std::string& path);

// Throws if writing `output` would replace the story's own work, as a slip such as `-o story.ssf` would.
void guard_story(const std::filesystem::path& output);

// Prints nothing. Throws as require_story() does.
Compiled compile(const StoryOptions& options);

// The two halves of compile(), for a caller that keeps its loader and languages or adds to the tree.
// `known` must last until the languages have been awaited, which check_story() does.
Compiled load_story(const StoryOptions& options, StoryLoader& loader, std::span<const strings::Language> known = {});
void check_story(const StoryOptions& options, Compiled& compiled);

// Prints the diagnostics, and throws Exit if one is an error.
Compiled compile_or_exit(const StoryOptions& options);

}  // namespace ssf::driver
