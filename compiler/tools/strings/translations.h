#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/tools/strings/po.h"

namespace ssf::strings {

struct Language {
    std::string code{};
    std::shared_ptr<const Source> source{};  // Its PO file, perhaps with the lines of notes and places emptied.
    std::shared_ptr<const po::Digest> digest = std::make_shared<po::Digest>();
    std::vector<std::string> files;  // Those under lang/CODE/, relative to the story, with `/`, sorted.
    std::string stamp{};             // Of the PO file, if it was read from the disk and is sound.
};

// Such as `ru`, `pt_BR`, `zh-Hant` or `sr@latin`.
bool is_language_code(std::string_view code);

// The text of files as they stand in an editor, by path.
using OpenFiles = std::map<std::filesystem::path, std::shared_ptr<const Source>>;

bool is_po_file(const std::filesystem::path& path);
// Each lang/CODE.po of the story in `folder`, in order of code.
std::vector<std::filesystem::path> po_files(const std::filesystem::path& folder);
// Reads those, but for any of `known` that has not been saved since. Diagnostics point into the result.
std::vector<Language> read_languages(const std::filesystem::path& folder, Diagnostics& diagnostics,
                                     const OpenFiles& open = {}, std::span<const Language> known = {});

// The story must list its messages.
void check_translations(const ast::Story& written, const std::vector<Language>& languages, const ir::Story& story,
                        Diagnostics& diagnostics);
// The same, and adds them to it. They leave its hash as it was, so they affect no save.
void add_translations(const ast::Story& written, const std::vector<Language>& languages, ir::Story& story,
                      Diagnostics& diagnostics);

}  // namespace ssf::strings
