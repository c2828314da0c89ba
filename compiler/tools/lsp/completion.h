#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/tools/lsp/project.h"

namespace ssf::lsp {

struct Completion {
    std::string label;
    std::string inserted;
    std::optional<Role> role;  // None for a keyword.
    std::string detail;
    std::string doc;  // Markdown.
};

struct Completions {
    Span replaced;
    std::vector<Completion> items;  // All that may stand there; the editor filters them by what is typed.
};

Completions complete(Project& project, Span cursor);

}  // namespace ssf::lsp
