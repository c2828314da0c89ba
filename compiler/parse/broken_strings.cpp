#include "compiler/parse/broken_strings.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/parse/characters.h"

namespace ssf::parsing {
namespace {

bool loose_before(std::string_view text, std::uint32_t quote) {
    return is_one_of(text[quote - 1], "(=\r\n") || is_blank(last_character(text.substr(0, quote)).code);
}

bool tight_after(std::string_view text, std::uint32_t quote) {
    return quote + 1 < text.size() && !is_one_of(text[quote + 1], "(){},;/+\r\n") &&
           !is_blank(first_character(text.substr(quote + 1)).code);
}

bool is_single_quote(char32_t code) { return look_alike(code).name == look_alike('\'').name; }

// The end of the line, less the braces that are code; or, with none, the end of the lines that it wraps onto.
std::uint32_t damage_end(const Source& source, std::uint32_t from, std::uint32_t last_seen, int open_holes) {
    const std::string_view text = source.text();
    std::uint32_t end = line_end(text, last_seen);
    std::string_view row = trim_back(text.substr(from, end - from));
    auto opened = std::count(row.begin(), row.end(), '{') - std::count(row.begin(), row.end(), '}') - open_holes;
    const std::size_t whole = row.size();
    for (; opened != 0 && row.size() > 1 && row.ends_with(opened > 0 ? '{' : '}'); opened += opened > 0 ? -1 : 1) {
        row = trim_back(row.substr(0, row.size() - 1));
    }
    const auto code = from + static_cast<std::uint32_t>(row.size());
    if (row.size() < whole && code > last_seen) return code;
    const std::size_t indent = indent_at(source, from);
    for (std::uint32_t line = source.line_of(end) + 1; line <= source.line_count(); ++line) {
        const bool wrapped = indent_at(source, source.line_start(line)) > indent &&
                             source.line_text(line).find_first_of("\"{}") == std::string_view::npos;
        if (!wrapped) break;
        end = line_end(text, source.line_start(line));
    }
    return end;
}

void report_quote(Span quote, Fix fix, Diagnostics& diagnostics) {
    diagnostics
        .error(Kind{"wrong-quote"}, quote,
               fmt::format("`{}` is {}, which cannot open or close a string", quote.text(),
                           look_alike(first_character(quote.text()).code).name),
               "write the straight quote `\"`")
        .fix = std::move(fix);
}

void report_unclosed(Span string, Diagnostics& diagnostics) {
    const std::string_view text = string.source->text();
    const std::uint32_t quote = string.begin + (string.text().starts_with('r') ? 1 : 0);
    const std::string_view written = trim_back(text.substr(quote + 1, std::max(string.end, quote + 1) - quote - 1));
    const Character last = last_character(written);
    if (look_alike(last.code).meant == '"' && !is_single_quote(last.code)) {
        const auto end = quote + 1 + static_cast<std::uint32_t>(written.size());
        const Span wrong{string.source, end - last.size, end};
        return report_quote(wrong, {wrong, "\""}, diagnostics);
    }
    const char* hint = "add a `\"` where the text ends";
    if (quote > 0 && !loose_before(text, quote) && !tight_after(text, quote)) hint = "is an earlier `\"` missing?";
    if (written.ends_with("\\\"")) hint = "its last `\"` is escaped; write `\\\\` for a backslash";
    diagnostics.error(Kind{"unclosed-string"}, {string.source, quote, quote + 1}, "this string is never closed", hint);
}

}  // namespace

// Two of three signs give it away.
bool opens_another_string(std::string_view text, std::uint32_t quote) {
    bool unpaired = false;
    for (std::uint32_t at = quote + 1, end = line_end(text, at); at < end; ++at) {
        if (text[at] == '"' && text[at - 1] != '\\') unpaired = !unpaired;
    }
    return loose_before(text, quote) ? tight_after(text, quote) || unpaired : tight_after(text, quote) && unpaired;
}

std::uint32_t take_broken_string(const Source& source, std::uint32_t opening, std::uint32_t open_hole,
                                 std::vector<Token>& tokens, Diagnostics& diagnostics) {
    const std::string_view text = source.text();
    const std::uint32_t line_start = source.line_start(source.line_of(opening));
    std::uint32_t from = opening;
    std::uint32_t blamed = opening;
    std::uint32_t closing = 0;
    int depth = 0;
    for (auto token = tokens.rbegin(); open_hole == 0 && token != tokens.rend() && token->begin >= line_start;
         ++token) {
        const bool whole = token->kind == TokenKind::string || token->kind == TokenKind::raw_string;
        if (depth == 0 && (whole || token->kind == TokenKind::string_tail)) closing = token->end - 1;
        if (token->kind == TokenKind::string_tail) ++depth;
        if (token->kind == TokenKind::string_head) --depth;
        if (depth != 0 || !(whole || token->kind == TokenKind::string_head)) continue;
        from = token->begin;
        if (loose_before(text, closing) && tight_after(text, closing)) blamed = from;
    }
    while (!tokens.empty() && tokens.back().begin >= from) tokens.pop_back();
    const std::uint32_t end = damage_end(source, from, std::max(opening, open_hole), open_hole != 0 ? 1 : 0);
    tokens.push_back({TokenKind::damaged, from, end});
    if (open_hole == 0) {
        report_unclosed({&source, blamed, end}, diagnostics);
    } else {
        diagnostics.error(Kind{"unclosed-value"}, {&source, open_hole, open_hole + 2}, "this `${` is never closed",
                          "add `}` after the value, or write `\\${` to show these characters");
    }
    return end;
}

std::uint32_t take_wrongly_quoted(const Source& source, std::uint32_t opening, Diagnostics& diagnostics) {
    const std::string_view text = source.text();
    const Character first = first_character(text.substr(opening));
    const Span quote{&source, opening, opening + first.size};
    const bool single = is_single_quote(first.code);
    for (std::uint32_t at = quote.end; at < text.size() && !is_line_break(text[at]);) {
        const Character found = first_character(text.substr(at));
        const std::string_view inside = text.substr(quote.end, at - quote.end);
        at += found.size;
        if ((found.code != '"' && look_alike(found.code).meant != '"') || single != is_single_quote(found.code))
            continue;
        if (single && starts_name(first_character(text.substr(at)).code)) continue;  // An apostrophe.
        report_quote(quote, {{&source, opening, at}, fmt::format("\"{}\"", inside)}, diagnostics);
        return at;
    }
    report_quote(quote, {quote, "\""}, diagnostics);
    return damage_end(source, opening, opening, 0);
}

}  // namespace ssf::parsing
