#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"
#include "compiler/base/file_kinds.h"
#include "compiler/parse/story_files.h"

namespace ssf {

// The standard library, which is built into the compiler: the files of stdlib/screens/, or the others.
std::vector<std::shared_ptr<const ast::File>> parse_library(bool of_screens, Diagnostics& diagnostics);

// Reads a story from disk, again and again, parsing only the files whose text has changed.
class StoryLoader {
public:
    // A story's folder, or one .ssf file, which has no manifest and takes its assets from beside it.
    // Diagnostics spell paths the way this one is spelled.
    explicit StoryLoader(std::filesystem::path story);

    // Where graphics/, audio/ and tests/ are.
    const std::filesystem::path& folder() const { return folder_; }

    // Reports every syntax error, those of unchanged files too. The result can always be given to `check`.
    // It keeps the sources alive, so keep it for as long as the diagnostics or the IR.
    ast::Story load(Diagnostics& diagnostics);

    // Adds the files of the tables that a script declares, for one that `load` did not read.
    void load_sheets(const ast::File& file, ast::Story& story, Diagnostics& diagnostics);
    // Gives the story as much of the library as its files need.
    void load_library(ast::Story& story, Diagnostics& diagnostics);

    // Whether, since `load`, a script, a table's file, the manifest, a theme or a file of a map in use was saved, or
    // one of them or an asset came or went, or an asset in use became another kind of file.
    bool changed();

    // Text that stands in for a script, a table's file or the manifest, which need not be on disk yet.
    // `file` is absolute or relative to the working folder; one outside the story is ignored.
    void set_overlay(const std::filesystem::path& file, std::string text);
    void clear_overlay(const std::filesystem::path& file);

private:
    struct Parsed {
        std::shared_ptr<const ast::File> file;
        Diagnostics diagnostics;
    };

    std::string name_of(const std::filesystem::path& file) const;
    std::shared_ptr<const Source> read(const std::string& name, const Source* known, Diagnostics& diagnostics) const;
    void load_sheet(const ast::Record& table, ast::Story& story, Diagnostics& diagnostics);
    void parse_base_library(Diagnostics& diagnostics);
    void parse_scripts(const std::vector<std::string>& names, Diagnostics& diagnostics);

    std::filesystem::path story_;
    std::filesystem::path folder_;
    std::vector<std::shared_ptr<const ast::File>> library_, screens_;
    // By name relative to the story.
    std::map<std::string, Parsed> parsed_;
    std::map<std::string, std::string> overlays_;
    std::shared_ptr<FileKinds> file_kinds_;
    std::shared_ptr<const LinkedFiles> linked_files_;
    std::uint64_t stamp_ = 0;
    std::map<std::string, std::string> sheet_stamps_;
};

}  // namespace ssf
