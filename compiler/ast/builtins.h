#pragma once

// grammar/builtins.def as data, for the parser, the checker and the language server.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ssf::ast {

// How what starts with the word is written.
enum class Form : std::uint8_t {
    sl_operator,  // A fixed number of operands, so another statement may follow on the same line.
    sl_test,      // The same, then a statement or block, and perhaps an `else`.
    plain,        // Arguments, to the end of the line.
    with_block,   // Arguments, then a block.
    own_rule,     // A statement that SsfParser.g4 spells out.
    clause,       // It goes on with the statement before.
    declaration,
    inner,
    func,
};

struct BuiltinParameter {
    std::string_view name{};
    // One of SSF's types, a sort of name such as `scene` or `tag`, or bare words with `|` between them.
    std::string_view type{};
    bool named = false;

    // A `place` is an action or a scene, and a `callback` is an action or `none`.
    constexpr bool takes_action() const { return type == "action" || type == "callback" || type == "place"; }
    // So a word there is no literal. A `borrowed` is an action of the scene named before it.
    constexpr bool takes_name() const { return takes_action() || type == "scene" || type == "borrowed"; }
    constexpr bool takes_word() const {
        return takes_name() || type == "bool" || type.find('|') != std::string_view::npos;
    }
};

// Written as `name:type` if positional and `name=type` if named, with spaces between. The positional come first.
class BuiltinParameters {
public:
    constexpr BuiltinParameters(const char* written = "") {
        for (std::string_view rest = written; !rest.empty();) {
            const std::string_view one = rest.substr(0, rest.find(' '));
            rest.remove_prefix(std::min(rest.size(), one.size() + 1));
            const std::size_t mark = one.find_first_of(":=");
            all_.at(size_++) = {one.substr(0, mark), one.substr(mark + 1), one.at(mark) == '='};
            if (one[mark] == ':') ++positional_;
        }
    }

    constexpr const BuiltinParameter* begin() const { return all_.data(); }
    constexpr const BuiltinParameter* end() const { return all_.data() + size_; }
    constexpr const BuiltinParameter& operator[](std::size_t at) const { return all_[at]; }
    constexpr std::size_t positional() const { return positional_; }

private:
    std::array<BuiltinParameter, 10> all_{};
    std::size_t size_ = 0;
    std::size_t positional_ = 0;
};

struct BuiltinInfo {
    std::string_view name{};
    Form form = Form::plain;
    BuiltinParameters parameters{};
    std::string_view doc{};       // For editors, which offer no word that lacks one.
    std::string_view operands{};  // An SL operator's, as the hint shows them when one is missing.
    std::string_view usage{};     // The hint when a statement has too many or too few arguments.
    bool handler_counts = false;  // Otherwise its handler runs only if the arguments fit `parameters`.
    bool variadic = false;        // A func that takes any number more of its last parameter.

    constexpr bool is_sl() const { return form == Form::sl_operator || form == Form::sl_test; }
    constexpr bool starts_statement() const {
        return is_sl() || form == Form::plain || form == Form::with_block || form == Form::own_rule;
    }
};

// Each indexes kKeywords.
enum class Keyword : std::uint8_t {
#define SSF_STATEMENT(word, shape, look, id, ...) id,
#include "grammar/builtins.def"
};

// In the order of the grammar's tokens.
inline constexpr auto kKeywords = std::to_array<BuiltinInfo>({
#define SSF_STATEMENT(word, shape, look, id, handler, ...) {.name = (word), .form = Form::shape, __VA_ARGS__},
#define SSF_KEYWORD(word, shape, look, ...) {.name = (word), .form = Form::shape, __VA_ARGS__},
#include "grammar/builtins.def"
});

inline constexpr auto kBuiltinFuncs = std::to_array<BuiltinInfo>({
#define SSF_FUNC(word, handler, ...) {.name = (word), .form = Form::func, __VA_ARGS__},
#include "grammar/builtins.def"
});

constexpr const BuiltinInfo& info_of(Keyword keyword) { return kKeywords[static_cast<std::size_t>(keyword)]; }

#define SSF_STATEMENT(word, shape, look, id, ...) \
    static_assert(info_of(Keyword::id).name == (word), "statements come first in builtins.def");
#include "grammar/builtins.def"

// Null if no row has that name.
template <std::size_t kSize>
constexpr const BuiltinInfo* find_builtin(const std::array<BuiltinInfo, kSize>& rows, std::string_view name) {
    const auto found = std::find_if(rows.begin(), rows.end(), [&](const BuiltinInfo& one) { return one.name == name; });
    return found != rows.end() ? &*found : nullptr;
}

}  // namespace ssf::ast
