#include "runtime/match/rewrite.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "runtime/match/normalize.h"
#include "runtime/value/unicode.h"

namespace ssf::match {
namespace {

// PCRE2's \w lacks combining marks, without which it matches no word of Hindi or Thai.
constexpr std::string_view kWordBoundary = R"((?:(?<=[\w\p{M}])(?![\w\p{M}])|(?<![\w\p{M}])(?=[\w\p{M}])))";
constexpr std::string_view kNoWordBoundary = R"((?:(?<=[\w\p{M}])(?=[\w\p{M}])|(?<![\w\p{M}])(?![\w\p{M}])))";

// A wider range is a whole script or more, which holds its members' normal forms already.
constexpr char32_t kWidestNormalisedRange = 512;

bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

std::string quote(std::string_view literal) {
    std::string out;
    for (const char byte : literal) {
        if (is_one_of(byte, R"(\^$.|?*+()[]{}-#:= )")) out += '\\';
        out += byte;
    }
    return out;
}

class Rewriter {
public:
    Rewriter(std::string_view regex, Fit fit) : rest_(regex), fit_(fit) {}

    std::variant<std::string, PatternError> run() {
        while (!rest_.empty() && !error_) item();
        if (error_) return *error_;
        return out_;
    }

private:
    void item() {
        const char first = rest_[0];
        if (skip("\\Q")) return quoted();
        if (first == '[') return character_class();
        if (rest_.starts_with("(?") || rest_.starts_with("(*")) return group_opening();
        if (extended_ && first == '#') return copy_through("\n");
        if (first == ']' && bracket_in_class_) {
            error_ = {"one `[…]` inside another is Java's syntax", "write one class: `[a-cx-z]` for `[a-c[x-z]]`"};
            return;
        }
        if (is_one_of(first, "^$.|?*+(){}]") || (extended_ && is_one_of(first, " \t\r\n"))) return copy(1);
        if (const auto character = take_literal()) return letter(*character);
        if (skip("\\w")) return write(R"([\w\p{M}])");
        if (skip("\\W")) return write(R"([^\w\p{M}])");
        if (skip("\\b")) return write(kWordBoundary);
        if (skip("\\B")) return write(kNoWordBoundary);
        escape();
    }

    // Takes one character that stands for itself, however it is written.
    std::optional<char32_t> take_literal() {
        if (rest_[0] != '\\') return take_character(rest_);
        if (rest_.starts_with("\\x{")) {
            std::uint32_t code = 0;
            const char* end = std::from_chars(rest_.data() + 3, rest_.data() + rest_.size(), code, 16).ptr;
            const auto size = static_cast<std::size_t>(end - rest_.data());
            if (code == 0 || !rest_.substr(size).starts_with('}') || encode(code).empty() || !is_utf8(encode(code))) {
                return std::nullopt;
            }
            rest_.remove_prefix(size + 1);
            return code;
        }
        const auto is_alphanumeric = [](char c) {
            return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
        };
        if (rest_.size() == 1 || is_alphanumeric(rest_[1])) return std::nullopt;
        rest_.remove_prefix(1);
        return take_character(rest_);
    }

    void letter(char32_t character) {
        if (is_white_space(character)) return space();
        std::string written = encode(character);
        for (std::string_view after = rest_; !after.empty(); rest_ = after) {
            const char32_t next = take_character(after);
            if (!continues_letter(character, next)) break;
            written += encode(character = next);
        }
        const std::string normal = normal_form(written, fit_);
        if (normal == written && count_characters(normal) == 1 && !is_one_of(normal[0], R"(\^$.|?*+()[]{}#)")) {
            return write(normal);
        }
        // `…?` must stay optional as a whole once it is three full stops.
        write(quantifier_follows() ? "(?:" + quote(normal) + ")" : quote(normal));
    }

    void space() {
        for (std::string_view after = rest_; !after.empty() && is_white_space(take_character(after));) rest_ = after;
        const bool trimmed = rest_.empty() || (out_.empty() && !quantifier_follows());
        if (!trimmed) write("\\ ");
    }

    void quoted() {
        const std::string_view literal = rest_.substr(0, rest_.find("\\E"));
        rest_.remove_prefix(literal.size());
        skip("\\E");
        write(quote(normal_form(literal, fit_)));
    }

    // An escape that is not a literal. Its argument is a name or a number, and is not normalised.
    void escape() {
        const char kind = rest_.size() > 1 ? rest_[1] : '\0';
        if (kind == 'u') {
            error_ = {"`\\u` is Java's way to write a character", "write the character itself, or `\\x{0451}`"};
            return;
        }
        copy(kind == 'c' ? 3 : 2);
        if (!is_one_of(kind, "pPkgxoN") || rest_.empty() || !is_one_of(rest_[0], "{<'")) return;
        const char opening = rest_[0];
        copy(1);
        copy_through(opening == '{' ? "}" : opening == '<' ? ">" : "'");
    }

    void group_opening() {
        if (rest_.starts_with("(*")) return copy_through(":)");
        copy(2);
        if (rest_.starts_with("<=") || rest_.starts_with("<!")) return copy(2);
        if (rest_.starts_with('<') || rest_.starts_with("P<")) return copy_through(">");
        if (rest_.starts_with('\'')) {
            copy(1);
            return copy_through("'");
        }
        if (rest_.starts_with("(?")) return;
        if (rest_.empty() || is_one_of(rest_[0], ":=!>|")) return copy(1);
        if (is_one_of(rest_[0], "#&(PR")) return copy_through(")");
        const std::string_view flags = rest_.substr(0, rest_.find_first_of(":)"));
        if (flags.find_first_of("uUd") != std::string_view::npos) {
            error_ = {"the flags `u`, `U` and `d` are Java's", "leave them out: patterns always follow Unicode"};
        }
        if (const auto x = flags.find('x'); x != std::string_view::npos) extended_ = x < flags.find('-');
        copy_through(":)");
    }

    void character_class() {
        const std::size_t start = out_.size();
        const bool negated = rest_.starts_with("[^");
        class_has_sharp_s_ = false;
        copy(negated ? 2 : 1);
        for (bool first = true; !rest_.empty() && !error_ && (first || rest_[0] != ']'); first = false) {
            if (rest_.starts_with("&&")) {
                error_ = {"`&&` inside `[…]` is Java's syntax", "use a look-ahead: `(?!b)[a-z]` for `[a-z&&[^b]]`"};
            } else if (rest_.starts_with("[:") && rest_.find(":]") != std::string_view::npos) {
                copy_through("]");
            } else if (skip("\\Q")) {
                quoted();
            } else if (skip("\\w")) {
                write(R"(\w\p{M})");
            } else {
                class_member();
            }
        }
        copy(1);
        if (!class_has_sharp_s_) return;
        // Its loose form is two letters, which no class can hold.
        out_.insert(start, negated ? "(?:(?!ss)" : "(?:");
        write(negated ? ")" : "|ss)");
    }

    // A range keeps its ends, since `[а-ё]` is not `[а-е]`, and gains the normal forms of its members.
    void class_member() {
        bracket_in_class_ = bracket_in_class_ || rest_[0] == '[';
        const std::string_view start = rest_;
        const auto low = take_literal();
        if (!low) return escape();
        auto high = low;
        if (rest_.size() > 1 && rest_[0] == '-' && rest_[1] != ']') {
            rest_.remove_prefix(1);
            high = take_literal();
        }
        write(start.substr(0, start.size() - rest_.size()));
        if (!high) return escape();
        if (*high - *low <= kWidestNormalisedRange) {
            for (char32_t member = std::max<char32_t>(*low, '`'); member <= *high; ++member) add_normal_form(member);
        } else if (*low <= U'ё' && *high >= U'Ё') {
            add_normal_form(U'ё');
        }
    }

    void add_normal_form(char32_t member) {
        const std::string normal = normal_form(encode(member), fit_);
        class_has_sharp_s_ = class_has_sharp_s_ || (fit_ == Fit::loose && (member == U'ß' || member == U'ẞ'));
        // As a range of one, so that a `-` after it cannot make it the start of another.
        if (normal != encode(member) && count_characters(normal) == 1) write(quote(normal) + "-" + quote(normal));
    }

    bool quantifier_follows() const { return !rest_.empty() && is_one_of(rest_[0], "?*+{"); }
    void write(std::string_view text) { out_ += text; }

    bool skip(std::string_view prefix) {
        if (!rest_.starts_with(prefix)) return false;
        rest_.remove_prefix(prefix.size());
        return true;
    }

    void copy(std::size_t size) {
        const std::string_view text = rest_.substr(0, size);
        out_ += text;
        rest_.remove_prefix(text.size());
    }

    // In NFC, since this is how a group's name is copied, and the story's names are compared in NFC.
    void copy_through(std::string_view closers) {
        const std::string_view text = rest_.substr(0, std::min(rest_.find_first_of(closers), rest_.size()) + 1);
        out_ += to_nfc(text);
        rest_.remove_prefix(text.size());
    }

    std::string_view rest_;
    Fit fit_;
    std::string out_;
    std::optional<PatternError> error_;
    bool extended_ = false;  // After `(?x)`, blanks and comments are layout.
    bool bracket_in_class_ = false;
    bool class_has_sharp_s_ = false;
};

}  // namespace

std::variant<std::string, PatternError> rewrite(std::string_view regex, Fit fit) { return Rewriter(regex, fit).run(); }

}  // namespace ssf::match
