#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "compiler/tools/lsp/project.h"

namespace ssf::lsp {

// Its text tells the writer why.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// These throw Refusal.

// The name at the cursor, if it can be renamed.
const NameIndex::Use& renamable_at(Project& project, Span cursor);
// Edits that do not overlap. They keep old saves working, and leave every other name meaning what it did.
std::vector<Fix> rename(Project& project, Span cursor, const std::string& new_name);

}  // namespace ssf::lsp
