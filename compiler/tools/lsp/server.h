#pragma once

#include <iosfwd>

namespace ssf::lsp {

// Speaks the Language Server Protocol until `exit` or the end of the input. Returns the exit status.
// Throws std::runtime_error if the input is not framed as the protocol says.
int serve(std::istream& in, std::ostream& out, bool allow_missing_assets);

}  // namespace ssf::lsp
