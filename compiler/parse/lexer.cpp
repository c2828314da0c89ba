#include "compiler/parse/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/parse/characters.h"
#include "compiler/parse/parse.h"

namespace ssf::parsing {
namespace {

constexpr std::array<bool, 256> byte_set(std::string_view bytes) {
    std::array<bool, 256> set{};
    for (const char byte : bytes) set[static_cast<unsigned char>(byte)] = true;
    return set;
}

constexpr auto kNameBytes = byte_set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
constexpr auto kSymbolBytes = byte_set("{}(),:;.=<>+-*/%");
constexpr auto kEndsProse = byte_set({"\"\\$\r\n\0", 6});

bool is_one_of(char byte, std::string_view bytes) { return bytes.find(byte) != std::string_view::npos; }

class Lexer {
public:
    Lexer(const Source& source, Diagnostics& diagnostics)
        : source_(source),
          text_(source.text()),
          size_(static_cast<std::uint32_t>(text_.size())),
          diagnostics_(diagnostics) {}

    std::vector<Token> run() {
        tokens_.reserve(std::size_t{source_.line_count()} * 4);
        // A broken string is read twice. Only a file made of them reaches this bound.
        const std::size_t most_reread = std::size_t{size_} * 16 + (1U << 20U);
        while (at_ < size_ && reread_ < most_reread) token();
        return std::move(tokens_);
    }

private:
    enum class Stop : std::uint8_t { quote, hole, end_of_file };

    // The source is a std::string with no NUL inside, so reading one past its end gives a safe sentinel.
    char byte(std::uint32_t at) const { return text_.data()[at]; }
    Character character(std::uint32_t at) const { return first_character(text_.substr(at)); }
    Span span(std::uint32_t begin, std::uint32_t end) const { return {&source_, begin, end}; }
    void add(TokenKind kind, std::uint32_t begin) { tokens_.push_back({kind, begin, at_}); }

    std::uint32_t line_end(std::uint32_t at) const {
        while (at < size_ && !is_line_break(byte(at))) ++at;
        return at;
    }

    // Returns false only inside `${}`, for a string that is broken.
    bool token() {
        const std::uint32_t begin = at_;
        const char first = byte(at_);
        if (first == ' ') {
            while (byte(at_) == ' ') ++at_;
        } else if (first == '"' || (first == 'r' && byte(at_ + 1) == '"')) {
            return string();
        } else if (is_line_break(first)) {
            at_ += first == '\r' && byte(at_ + 1) == '\n' ? 2 : 1;
            add(TokenKind::line_break, begin);
        } else if (is_digit(first)) {
            number();
        } else if (first == '/' && byte(at_ + 1) == '/') {
            at_ = line_end(at_);
            add(TokenKind::comment, begin);
        } else if ((is_one_of(first, "=!<>+-*") && byte(at_ + 1) == '=') || (first == '-' && byte(at_ + 1) == '>')) {
            at_ += 2;
            add(TokenKind::symbol, begin);
        } else if (kSymbolBytes[static_cast<unsigned char>(first)]) {
            ++at_;
            add(TokenKind::symbol, begin);
        } else {
            word_or_other();
        }
        return true;
    }

    void skip_name() {
        for (;;) {
            while (kNameBytes[static_cast<unsigned char>(byte(at_))]) ++at_;
            if (static_cast<unsigned char>(byte(at_)) < 0x80 || !continues_name(character(at_).code)) return;
            at_ += character(at_).size;
        }
    }

    void word_or_other() {
        const std::uint32_t begin = at_;
        const Character first = character(at_);
        at_ += first.size;
        if (kNameBytes[static_cast<unsigned char>(byte(begin))] || starts_name(first.code)) {
            skip_name();
            add(TokenKind::word, begin);
        } else if (look_alike(first.code).meant == '"' && !touches_word(begin) && holes_ == 0) {
            wrongly_quoted(begin);
        } else if (!is_blank(first.code)) {
            add(TokenKind::unknown, begin);
        }
    }

    // An apostrophe does, and opens no string.
    bool touches_word(std::uint32_t at) const {
        return character(at).code != U'“' && !tokens_.empty() && tokens_.back().kind == TokenKind::word &&
               tokens_.back().end == at && !is_cjk(character(at).code);
    }

    void number() {
        const std::uint32_t begin = at_;
        while (is_digit(byte(at_))) ++at_;
        const bool decimal = byte(at_) == '.' && is_digit(byte(at_ + 1));
        if (decimal) {
            for (++at_; is_digit(byte(at_));) ++at_;
        }
        const std::uint32_t digits_end = at_;
        skip_name();
        if (at_ == digits_end) return add(decimal ? TokenKind::decimal : TokenKind::integer, begin);
        add(TokenKind::damaged, begin);
        diagnostics_.error(Kind{"bad-number"}, span(begin, at_),
                           fmt::format("`{}` is neither a number nor a name", span(begin, at_).text()),
                           "a number has no unit (times are in milliseconds), and a name starts with a letter");
    }

    // Moves past the next quote or `${`.
    Stop prose(bool raw, bool& spans_lines) {
        for (;;) {
            while (!kEndsProse[static_cast<unsigned char>(byte(at_))]) ++at_;
            if (at_ == size_) return Stop::end_of_file;
            const char found = byte(at_++);
            if (found == '"') return Stop::quote;
            if (is_line_break(found)) spans_lines = true;
            if (!raw && found == '\\' && is_one_of(byte(at_), "\"\\$")) ++at_;
            if (!raw && found == '$' && byte(at_) == '{') {
                ++at_;
                return Stop::hole;
            }
        }
    }

    // Strings may span lines, so a forgotten quote makes the next string's opening quote close this one.
    // Two of three signs give that away.
    bool opens_another_string(std::uint32_t quote) const {
        const bool loose_before = is_one_of(byte(quote - 1), "(=\r\n") ||  //
                                  is_blank(last_character(text_.substr(0, quote)).code);
        const bool tight_after =
            quote + 1 < size_ && !is_one_of(byte(quote + 1), "(){},;/+\r\n") && !is_blank(character(quote + 1).code);
        bool unpaired = false;
        for (std::uint32_t at = quote + 1; at < size_ && !is_line_break(byte(at)); ++at) {
            if (byte(at) == '"' && byte(at - 1) != '\\') unpaired = !unpaired;
        }
        return loose_before ? tight_after || unpaired : tight_after && unpaired;
    }

    // Moves past the `}`.
    bool hole() {
        if (holes_ == kDeepestNesting) return false;
        ++holes_;
        while (at_ < size_ && byte(at_) != '}' && byte(at_) != '{' && token()) continue;
        --holes_;
        const bool closed = byte(at_) == '}' && !broken_hole_;
        if (closed) ++at_;
        return closed;
    }

    bool string() {
        const std::uint32_t opening = at_;
        const std::size_t token_count = tokens_.size();
        const std::size_t report_count = diagnostics_.all().size();
        const bool raw = byte(at_) == 'r';
        at_ += raw ? 2 : 1;
        bool spans_lines = false;
        std::uint32_t piece = opening;
        std::uint32_t open_hole = 0;
        Stop stop = prose(raw, spans_lines);
        while (stop == Stop::hole && open_hole == 0) {
            add(piece == opening ? TokenKind::string_head : TokenKind::string_middle, piece);
            const std::uint32_t dollar = at_ - 2;
            if (!hole()) open_hole = dollar;
            piece = at_ - 1;
            if (open_hole == 0) stop = prose(raw, spans_lines);
        }
        if (stop == Stop::quote && !(spans_lines && opens_another_string(at_ - 1))) {
            const TokenKind whole = raw ? TokenKind::raw_string : TokenKind::string;
            add(piece == opening ? whole : TokenKind::string_tail, piece);
            return true;
        }
        broken_hole_ = holes_ > 0;
        if (broken_hole_) return false;
        reread_ += at_ - opening;
        tokens_.resize(token_count);
        diagnostics_.all().resize(report_count);
        broken_string(opening, open_hole);
        return true;
    }

    void broken_string(std::uint32_t opening, std::uint32_t open_hole) {
        const std::uint32_t quote = byte(opening) == 'r' ? opening + 1 : opening;
        at_ = damage_end(open_hole != 0 ? open_hole : opening, opening);
        add(TokenKind::damaged, opening);
        if (open_hole != 0) {
            diagnostics_.error(Kind{"unclosed-value"}, span(open_hole, open_hole + 2), "this `${` is never closed",
                               "add `}` after the value, or write `\\${` to show these characters");
            return;
        }
        const std::string_view written = trim_back(span(quote + 1, at_).text());
        const Character last = last_character(written);
        if (look_alike(last.code).meant == '"' && last.code != '\'') {
            const auto end = quote + 1 + static_cast<std::uint32_t>(written.size());
            return report_quote(span(end - last.size, end), span(end - last.size, end), "\"");
        }
        diagnostics_.error(
            Kind{"unclosed-string"}, span(quote, quote + 1), "this string is never closed",
            written.empty() ? "is the `\"` at the start of the text missing?" : "add a `\"` where the text ends");
        if (written.ends_with("\\\""))
            diagnostics_.all().back().hint = "its last `\"` is escaped; write `\\\\` for a backslash";
    }

    // Guesses where a broken string was meant to end, so that what follows is read as written.
    std::uint32_t damage_end(std::uint32_t from, std::uint32_t opening) const {
        std::uint32_t end = line_end(from);
        const std::string_view row = trim_back(span(from, end).text());
        const auto count = [&](char wanted) { return std::count(row.begin(), row.end(), wanted); };
        if ((row.ends_with(" {") && count('{') > count('}')) || (row.ends_with(" }") && count('}') > count('{')) ||
            (row.ends_with(" }") && byte(from) == '$' && count('}') == count('{'))) {
            return from + static_cast<std::uint32_t>(row.size()) - 1;
        }
        const std::size_t indent = indent_at(source_, opening);
        for (std::uint32_t line = source_.line_of(end) + 1; line <= source_.line_count(); ++line) {
            const std::uint32_t start = source_.line_start(line);
            const bool wrapped = indent_at(source_, start) > indent &&
                                 source_.line_text(line).find_first_of("\"{}") == std::string_view::npos;
            if (!wrapped) break;
            end = line_end(start);
        }
        return end;
    }

    // Takes text in quotes of the wrong sort as one token, so that its words are not reported too.
    void wrongly_quoted(std::uint32_t opening) {
        const Span quote = span(opening, at_);
        const bool single = look_alike(character(opening).code).name == look_alike('\'').name;
        const std::uint32_t end = line_end(at_);
        reread_ += end - at_;
        for (std::uint32_t at = at_; at < end; at += character(at).size) {
            const Character found = character(at);
            const bool quotes = found.code == '"' || look_alike(found.code).meant == '"';
            const bool same_sort = single == (look_alike(found.code).name == look_alike('\'').name);
            if (!quotes || !same_sort || (single && starts_name(character(at + found.size).code))) continue;
            const std::string fixed = fmt::format("\"{}\"", span(at_, at).text());
            at_ = at + found.size;
            add(TokenKind::damaged, opening);
            return report_quote(quote, span(opening, at_), fixed);
        }
        at_ = damage_end(opening, opening);
        add(TokenKind::damaged, opening);
        report_quote(quote, quote, "\"");
    }

    void report_quote(Span quote, Span fixed, std::string replacement) {
        diagnostics_
            .error(Kind{"wrong-quote"}, quote,
                   fmt::format("`{}` is {}, which cannot open or close a string", quote.text(),
                               look_alike(character(quote.begin).code).name),
                   "write the straight quote `\"`")
            .fix = Fix{fixed, std::move(replacement)};
    }

    const Source& source_;
    std::string_view text_;
    std::uint32_t size_;
    Diagnostics& diagnostics_;
    std::vector<Token> tokens_;
    std::uint32_t at_ = 0;
    std::size_t holes_ = 0;
    bool broken_hole_ = false;
    std::size_t reread_ = 0;
};

}  // namespace
}  // namespace ssf::parsing

namespace ssf {

std::vector<Token> lex(const Source& source, Diagnostics& diagnostics) {
    if (!check_encoding(source, diagnostics)) return {};
    return parsing::Lexer(source, diagnostics).run();
}

}  // namespace ssf
