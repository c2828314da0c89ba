#include <algorithm>
#include <array>

#include "compiler/tools/import/renpy/lines.h"
#include "compiler/tools/import/renpy/python.h"

namespace ssf::import::renpy {
namespace {

bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_keyword(std::string_view word) {
    static constexpr std::array<std::string_view, 10> kKeywords = {
        "as", "at", "behind", "expression", "if", "in", "onlayer", "transform", "with", "zorder"};
    return std::ranges::find(kKeywords, word) != kKeywords.end();
}

std::string unescaped(std::string_view inside) {
    std::string text;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        const char byte = inside[at];
        if (is_blank(byte)) {
            while (at + 1 < inside.size() && is_blank(inside[at + 1])) ++at;
            text += ' ';
        } else if (byte != '\\' || at + 1 == inside.size()) {
            text += byte;
        } else if (const char next = inside[++at]; next == '{' || next == '[' || next == '%') {
            text.append(2, next);
        } else if (next == 'u' && append_code(text, inside.substr(at + 1, 4))) {
            at += 4;
        } else if (next != '\n') {
            text += next == 'n' ? '\n' : next;
        }
    }
    return text;
}

}  // namespace

void Cursor::skip_blanks() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
}

bool Cursor::at_end() {
    skip_blanks();
    return at_ >= text_.size();
}

std::string_view Cursor::peek_word() {
    skip_blanks();
    std::size_t end = at_;
    while (end < text_.size() && is_word_byte(text_[end])) ++end;
    return text_.substr(at_, end - at_);
}

std::string_view Cursor::word() {
    const std::string_view found = peek_word();
    at_ += found.size();
    return found;
}

bool Cursor::keyword(std::string_view word) {
    if (peek_word() != word) return false;
    at_ += word.size();
    return true;
}

bool Cursor::symbol(std::string_view characters) {
    skip_blanks();
    if (!text_.substr(at_).starts_with(characters)) return false;
    at_ += characters.size();
    return true;
}

std::string_view Cursor::name() {
    const std::string_view found = peek_word();
    if (found.empty() || is_digit(found[0]) || is_keyword(found)) return {};
    const std::string_view after = text_.substr(at_ + found.size(), 1);
    if ((found == "r" || found == "u") && (after == "\"" || after == "'")) return {};
    return word();
}

std::string_view Cursor::dotted_name() {
    skip_blanks();
    const std::size_t start = at_;
    if (!text_.substr(at_).starts_with('.')) name();
    while (at_ + 1 < text_.size() && text_[at_] == '.' && is_word_byte(text_[at_ + 1])) {
        ++at_;
        word();
    }
    return text_.substr(start, at_ - start);
}

std::string_view Cursor::image_word() {
    skip_blanks();
    std::size_t end = at_;
    while (end < text_.size() && (is_word_byte(text_[end]) || text_[end] == '-')) ++end;
    const std::string_view found = text_.substr(at_, end - at_);
    if (is_keyword(found) || (found == "r" && text_.substr(end, 1) == "\"")) return {};
    at_ = end;
    return found;
}

std::optional<std::string_view> Cursor::quoted(bool& raw, bool& triple) {
    const std::string_view prefix = peek_word();
    raw = prefix == "r";
    if (!prefix.empty() && !raw && prefix != "u") return {};
    const std::size_t start = at_ + prefix.size();
    if (start >= text_.size() || (text_[start] != '"' && text_[start] != '\'' && text_[start] != '`')) return {};
    const std::size_t end = end_of_string(text_, start);
    if (end == std::string_view::npos) return {};
    triple = end - start >= 6 && text_[start + 1] == text_[start];
    const std::size_t marks = triple ? 3 : 1;
    at_ = end;
    return text_.substr(start + marks, end - start - 2 * marks);
}

std::optional<std::string> Cursor::string() {
    bool raw = false;
    bool triple = false;
    const auto inside = quoted(raw, triple);
    if (!inside) return {};
    return raw ? std::string(*inside) : unescaped(*inside);
}

std::vector<std::string> Cursor::paragraphs() {
    bool raw = false;
    bool triple = false;
    const auto inside = quoted(raw, triple);
    if (!inside) return {};
    if (raw || !triple) return {raw ? std::string(*inside) : unescaped(*inside)};
    std::vector<std::string> found;
    std::string paragraph;
    for (std::size_t at = 0; at <= inside->size();) {
        const std::size_t end = std::min(inside->find('\n', at), inside->size());
        const std::string_view row = Cursor(inside->substr(at, end - at)).rest();
        if (!row.empty()) paragraph.append(paragraph.empty() ? "" : " ").append(row);
        at = end + 1;
        if (paragraph.empty() || (!row.empty() && at <= inside->size())) continue;
        found.push_back(unescaped(paragraph));
        paragraph.clear();
    }
    if (found.empty()) found.emplace_back();
    return found;
}

bool Cursor::skip_brackets() {
    if (at_ >= text_.size() || (text_[at_] != '(' && text_[at_] != '[' && text_[at_] != '{')) return false;
    std::size_t depth = 0;
    for (std::size_t at = at_; at < text_.size();) {
        const char byte = text_[at];
        at = byte == '"' || byte == '\'' ? end_of_string(text_, at) : at + 1;
        if (byte == '(' || byte == '[' || byte == '{') ++depth;
        if ((byte == ')' || byte == ']' || byte == '}') && --depth == 0) {
            at_ = at;
            return true;
        }
    }
    return false;
}

bool Cursor::skip_atom() {
    while (symbol("-") || symbol("+") || symbol("~") || keyword("not")) {
    }
    if (at_ + 1 < text_.size() && text_[at_] == '.' && is_digit(text_[at_ + 1])) ++at_;
    if (peek_word() == "f" && text_.substr(at_ + 1, 1) == "\"") ++at_;
    bool raw = false;
    bool triple = false;
    if (!quoted(raw, triple) && !skip_brackets() && (is_keyword(peek_word()) || word().empty())) return false;
    while (true) {
        if (at_ < text_.size() && text_[at_] == '.') {
            for (++at_; at_ < text_.size() && is_word_byte(text_[at_]);) ++at_;
        } else if (!skip_brackets()) {
            return true;
        }
    }
}

std::string_view Cursor::simple_expression() {
    static constexpr std::array<std::string_view, 15> kOperators = {"**", "//", "<=", ">=", "==", "!=", "+", "-",
                                                                    "*",  "/",  "%",  "<",  ">",  "|",  "&"};
    skip_blanks();
    const std::size_t start = at_;
    std::size_t end = start;
    while (skip_atom()) {
        end = at_;
        const bool goes_on = std::ranges::any_of(kOperators, [&](std::string_view sign) { return symbol(sign); });
        if (!goes_on && !keyword("and") && !keyword("or") && !keyword("is")) break;
    }
    at_ = end;
    return text_.substr(start, end - start);
}

std::optional<std::string_view> Cursor::parenthesised() {
    skip_blanks();
    const std::size_t start = at_;
    if (text_.substr(at_, 1) != "(" || !skip_brackets()) return {};
    return text_.substr(start, at_ - start);
}

std::string_view Cursor::rest() {
    skip_blanks();
    std::string_view found = text_.substr(at_);
    while (!found.empty() && is_blank(found.back())) found.remove_suffix(1);
    at_ = text_.size();
    return found;
}

}  // namespace ssf::import::renpy
