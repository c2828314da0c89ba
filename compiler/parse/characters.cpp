#include "compiler/parse/characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace ssf::parsing {
namespace {

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

bool is_among(char32_t code, std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; }

}  // namespace

Character first_character(std::string_view text) {
    if (text.empty()) return {};
    if (static_cast<unsigned char>(text[0]) < 0x80) return {static_cast<char32_t>(text[0]), 1};
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    return size > 0 ? Character{static_cast<char32_t>(code), static_cast<std::uint32_t>(size)} : Character{0xFFFD, 1};
}

Character last_character(std::string_view text) {
    std::size_t at = text.size();
    while (at > 0 && !starts_character(text[--at])) continue;
    return first_character(text.substr(at));
}

bool starts_name(char32_t code) {
    const auto category = category_of(code);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_NL ||
           code == '_';
}

bool continues_name(char32_t code) {
    const auto category = category_of(code);
    return starts_name(code) || category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
           category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_PC ||
           is_among(code, U"\u00B7\u200C\u200D");
}

bool is_blank(char32_t code) {
    if (code < 0x80) return code == ' ' || code == '\t' || code == '\f';
    return category_of(code) == UTF8PROC_CATEGORY_ZS || is_among(code, U"\u200B\u200E\u200F\u2060\uFEFF");
}

bool is_cjk(char32_t code) {
    constexpr std::array<std::pair<char32_t, char32_t>, 6> kRanges = {
        {{0x2E80, 0x312F}, {0x3190, 0x9FFF}, {0xF900, 0xFAFF}, {0xFE30, 0xFE4F}, {0xFF00, 0xFF9F}, {0x20000, 0x3FFFF}}};
    return std::any_of(kRanges.begin(), kRanges.end(),
                       [&](const auto& range) { return code >= range.first && code <= range.second; });
}

std::string_view trim_front(std::string_view text) {
    for (Character next; next = first_character(text), is_blank(next.code);) text.remove_prefix(next.size);
    return text;
}

std::string_view trim_back(std::string_view text) {
    for (Character last; last = last_character(text), is_blank(last.code);) text.remove_suffix(last.size);
    return text;
}

bool is_ascii(std::string_view text) {
    unsigned char bits = 0;
    for (const char byte : text) bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
}

std::string normalized(std::string_view name) {
    const std::string ended(name);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(ended.c_str())), &std::free);
    return normal ? reinterpret_cast<const char*>(normal.get()) : ended;
}

std::size_t indent_at(const Source& source, std::uint32_t offset) {
    // Enough to compare real lines, and it keeps a line of nothing but blanks from costing much.
    constexpr std::size_t kWidest = 4096;
    std::string_view row = source.line_text(source.line_of(offset));
    std::size_t width = 0;
    for (Character next; next = first_character(row), is_blank(next.code) && width < kWidest;) {
        width += next.code == '\t' ? 4 : 1;
        row.remove_prefix(next.size);
    }
    return width;
}

LookAlike look_alike(char32_t code) {
    if (is_among(code, U"“”„‟″")) return {'"', "a curly quote"};
    if (is_among(code, U"«»")) return {'"', "an angle quote"};
    if (is_among(code, U"「」『』")) return {'"', "a corner bracket"};
    if (is_among(code, U"‘’'")) return {'"', "a single quote"};
    if (code == U'＂') return {'"', "a full-width quote"};
    if (is_among(code, U"‐‑‒–—−")) return {'-', "a typographic dash"};
    if (is_among(code, U"、،")) return {',', "a comma of another script"};
    if (code == U'。') return {'.', "an ideographic full stop"};
    if (code == U'×') return {'*', "a multiplication sign"};
    if (code == U'÷') return {'/', "a division sign"};
    if (code == 0x037E) return {';', "a Greek question mark"};
    if (code >= 0xFF01 && code <= 0xFF5E) return {static_cast<char>(code - 0xFEE0), "a full-width character"};
    return {};
}

}  // namespace ssf::parsing
