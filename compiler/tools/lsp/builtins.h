#pragma once

// The statements and funcs that are part of the language, and so have no declaration in the library.

#include <cstdint>
#include <span>
#include <string_view>

namespace ssf::lsp {

struct Builtin {
    enum Sort : std::uint8_t {
        sl_operator,  // Another statement may follow its last positional argument on the same line.
        statement,
        func,
        declaration,
    };
    Sort sort;
    std::string_view name;
    // `name:type` if positional and `name=type` if named, with spaces between. A type is one of SSF's,
    // a sort of name such as `scene` or `tag`, or words with `|` between them, after a `"` if they are strings.
    std::string_view parameters;
    std::string_view doc;
};

std::span<const Builtin> builtins();
const Builtin* find_builtin(std::string_view name, bool func);

}  // namespace ssf::lsp
