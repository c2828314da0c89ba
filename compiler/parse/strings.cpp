#include "compiler/parse/strings.h"

#include <fmt/core.h>

#include <utility>

#include "compiler/parse/characters.h"

namespace ssf::parsing {
namespace {

// No early exit, so that the compiler can vectorise it.
template <char... Also>
bool is_plain(std::string_view text) {
    unsigned char special = 0;
    for (const char byte : text) {
        special |= static_cast<unsigned char>(static_cast<unsigned char>(byte) < ' ');
        special |= static_cast<unsigned char>(byte == '\\');
        ((special |= static_cast<unsigned char>(byte == Also)), ...);
    }
    return special == 0;
}

std::string_view skip_line_breaks(std::string_view text) {
    while (!text.empty() && is_line_break(text[0])) text = trim_front(text.substr(1));
    return text;
}

// `rest` starts at a line break. Returns what follows it and the blanks around it.
std::string_view fold_line_break(std::string& out, std::string_view rest) {
    const std::size_t kept = trim_back(out).size();
    const std::string_view after = skip_line_breaks(rest);
    const bool blanks = kept < out.size() ||
                        rest.substr(0, rest.size() - after.size()).find_first_not_of("\r\n") != std::string_view::npos;
    out.resize(kept);
    if (blanks && !(is_cjk(last_character(out).code) && is_cjk(first_character(after).code))) out += ' ';
    return after;
}

// `escape` is the backslash and the character after it. Returns how many bytes were used.
std::size_t decode_escape(std::string& out, Span escape, Diagnostics& diagnostics) {
    const std::string_view escaped = escape.text().substr(1);
    if (escaped == "\"" || escaped == "\\" || escaped == "$") {
        out += escaped;
    } else if (escaped == "n" || escaped == "[") {
        out += escaped == "n" ? '\n' : ast::kEscapedBracket;
    } else {
        const bool ends_line = escaped.empty() || is_line_break(escaped[0]);
        diagnostics.warning(Kind{"unknown-escape"}, escape,
                            ends_line
                                ? "this backslash is dropped"
                                : fmt::format("`{}` is not an escape, so its backslash is dropped", escape.text()),
                            ends_line ? "a string goes on in the next line without it"
                                      : "write `\\\\` for a backslash, or r\"…\" for a pattern");
        return 1;
    }
    return 2;
}

}  // namespace

bool is_bare(std::string_view written) { return is_plain<'[', '{'>(written); }

std::string_view cook(Span written, bool raw, ast::File& file, Diagnostics& diagnostics) {
    std::string_view rest = written.text();
    if (is_plain(rest)) return rest;
    std::string& out = file.cooked.emplace_back();
    out.reserve(rest.size());
    bool reported = false;
    while (!rest.empty()) {
        const char byte = rest[0];
        const std::uint32_t at = written.end - static_cast<std::uint32_t>(rest.size());
        if (is_line_break(byte)) {
            rest = fold_line_break(out, rest);
        } else if (byte == '\\' && !raw) {
            const Span escape{written.source, at, at + 1 + first_character(rest.substr(1)).size};
            rest.remove_prefix(decode_escape(out, escape, diagnostics));
        } else {
            if (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && !std::exchange(reported, true)) {
                diagnostics.error(Kind{"control-character"}, {written.source, at, at + 1},
                                  fmt::format("this string holds the invisible character U+{:04X}", int{byte}),
                                  "remove it; `\\n` makes a new line");
            }
            out += byte;
            rest.remove_prefix(1);
        }
    }
    return out;
}

}  // namespace ssf::parsing
