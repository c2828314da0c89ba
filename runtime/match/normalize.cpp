#include "runtime/match/normalize.h"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "runtime/value/unicode.h"

namespace ssf::match {
namespace {

constexpr std::u32string_view kApostrophes = U"’‘‚ʼʻ′´`";
constexpr std::u32string_view kQuotes = U"“”„";

// Both letters take two bytes, so no place in the text moves.
std::string fold_yo(std::string text) {
    for (const auto& [from, to] : {std::pair{"ё", "е"}, std::pair{"Ё", "Е"}}) {
        for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at)) text.replace(at, 2, to);
    }
    return text;
}

char32_t first_character(std::string_view text) { return take_character(text); }

bool is_accent(char32_t character) {
    return utf8proc_get_property(static_cast<utf8proc_int32_t>(character))->combining_class != 0;
}

bool is_greek(char32_t character) {
    return (character >= 0x386 && character <= 0x3CE) || (character >= 0x1F00 && character <= 0x1FFC);
}

char32_t without_accents(char32_t character) {
    utf8proc_int32_t parts[4] = {};
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), parts, 4, UTF8PROC_DECOMPOSE, nullptr);
    return static_cast<char32_t>(parts[0]);
}

// It keeps letter case, which a pattern can ask for with `(?-i)`.
std::string loosened(std::string_view text) {
    std::string out;
    for (char32_t base = 0; !text.empty();) {
        char32_t character = take_character(text);
        // The dot is what lower-casing `İ` leaves on `i`.
        if (is_accent(character) && (is_greek(base) || (base == 'i' && character == 0x307))) continue;
        if (is_greek(character)) character = without_accents(character);
        if (character == U'ı' || character == U'İ') character = character == U'ı' ? 'i' : 'I';
        if (kApostrophes.find(character) != std::u32string_view::npos) character = '\'';
        if (kQuotes.find(character) != std::u32string_view::npos) character = '"';
        out += character == U'ß' ? "ss" : character == U'ẞ' ? "SS" : encode(character);
        base = character;
    }
    return out;
}

// Loosened before and after, since NFKC takes `´` apart, and makes Greek letters and quotes of other signs.
std::string composed_form(std::string_view text, Fit fit) {
    const auto is_plain = [](char byte) { return static_cast<unsigned char>(byte) < 0x80 && byte != '`'; };
    if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    return fit == Fit::exact ? to_nfkc(text) : loosened(to_nfkc(loosened(to_nfc(text))));
}

// Full-width punctuation with no Latin letter or digit beside it is how Chinese and Japanese are written.
void append_at_usual_width(std::string& out, std::string_view run) {
    const std::string narrow = to_nfkc(run);
    bool has_word = false;
    for (std::string_view rest = narrow; !rest.empty() && !has_word;) {
        const char32_t one = take_character(rest);
        has_word = one >= 0x80 || (one >= '0' && one <= '9') || ((one | 32U) >= 'a' && (one | 32U) <= 'z');
    }
    out += has_word ? std::string_view(narrow) : run;
}

}  // namespace

std::string normal_form(std::string_view text, Fit fit) { return fold_yo(composed_form(text, fit)); }

std::string tidied(std::string_view typed) {
    std::string out, other_width;
    for (bool after_space = false; !typed.empty();) {
        const char* start = typed.data();
        const char32_t character = take_character(typed);
        const bool space = is_white_space(character), odd = character >= 0xFF01 && character <= 0xFFDC;
        if (!odd && !other_width.empty()) append_at_usual_width(out, std::exchange(other_width, {}));
        if (!space && after_space && !out.empty()) out += ' ';
        if (!space) (odd ? other_width : out).append(start, typed.data());
        after_space = space;
    }
    if (!other_width.empty()) append_at_usual_width(out, other_width);
    return to_nfc(out);
}

NormalLine::NormalLine(std::string_view line, Fit fit) : text_(composed_form(line, fit)) {
    if (text_ != line) {
        text_.clear();
        // The line is cut wherever that leaves its normal form as it is.
        for (std::size_t begin = 0, end = 0; begin < line.size(); begin = end) {
            std::string_view rest = line.substr(begin);
            take_character(rest);
            for (end = line.size() - rest.size(); !rest.empty(); end = line.size() - rest.size()) {
                const std::string next = encode(take_character(rest)), normal = composed_form(next, fit);
                if (is_accent(first_character(normal))) continue;
                const std::string letter(line.substr(begin, end - begin));
                if (composed_form(letter + next, fit) == composed_form(letter, fit) + normal) break;
            }
            cuts_.push_back({begin, text_.size()});
            const std::string letter = composed_form(line.substr(begin, end - begin), fit);
            // The normal form of an accent by itself starts with a space.
            text_.append(letter, letter[0] == ' ' && (text_.empty() || text_.back() == ' ') ? 1 : 0);
        }
        cuts_.push_back({line.size(), text_.size()});
    }
    text_ = fold_yo(std::move(text_));
}

std::string NormalLine::original(std::string_view line, std::size_t begin, std::size_t end) const {
    if (cuts_.empty()) return std::string(line.substr(begin, end - begin));
    const auto first = std::ranges::lower_bound(cuts_, begin, {}, &Cut::in_text);
    const auto last = std::prev(std::ranges::upper_bound(cuts_, end, {}, &Cut::in_text));
    if (first >= last) return text_.substr(begin, end - begin);
    return text_.substr(begin, first->in_text - begin)
        .append(line.substr(first->in_line, last->in_line - first->in_line))
        .append(text_, last->in_text, end - last->in_text);
}

bool is_white_space(char32_t character) {
    if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    return character == 0x85 || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

std::string encode(char32_t character) {
    utf8proc_uint8_t bytes[4];
    return {bytes, bytes + utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes)};
}

bool continues_letter(char32_t previous, char32_t next) {
    return next >= 0x80 &&
           !utf8proc_grapheme_break(static_cast<utf8proc_int32_t>(previous), static_cast<utf8proc_int32_t>(next));
}

}  // namespace ssf::match
