#pragma once

#include <optional>
#include <string>

#include "compiler/tools/lsp/project.h"

namespace ssf::lsp {

struct Hover {
    Span span;
    std::string markdown;
};

std::optional<Hover> hover_at(Project& project, Span cursor);

// Its comment, and for an image its picture, as Markdown.
std::string description_of(const Declaration& declaration, const Project& project);

}  // namespace ssf::lsp
