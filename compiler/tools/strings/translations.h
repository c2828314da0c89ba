#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/tools/strings/po.h"

namespace ssf::strings {

struct Language {
    std::string code;
    std::shared_ptr<const Source> source;  // Its PO file.
    po::Catalog catalog;
    std::vector<std::string> files;  // Those under lang/CODE/, relative to the story, with `/`, sorted.
};

// Such as `ru`, `pt_BR`, `zh-Hant` or `sr@latin`.
bool is_language_code(std::string_view code);

// Reads each lang/CODE.po of the story in `folder`, in order of code. Diagnostics point into the result.
std::vector<Language> read_languages(const std::filesystem::path& folder, Diagnostics& diagnostics);

// check(), then checks the translations and adds them. They leave the story's hash as it was, so they affect no save.
std::optional<ir::Story> check_translated(const ast::Story& written, const std::vector<Language>& languages,
                                          CheckOptions options, Diagnostics& diagnostics);

}  // namespace ssf::strings
