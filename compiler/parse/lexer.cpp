#include "compiler/parse/lexer.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <utility>

#include "compiler/parse/broken_strings.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/layout.h"
#include "compiler/parse/parse.h"

namespace ssf::parsing {
namespace {

constexpr std::array<bool, 256> byte_set(std::string_view bytes) {
    std::array<bool, 256> set{};
    for (const char byte : bytes) set[static_cast<unsigned char>(byte)] = true;
    return set;
}

constexpr auto kNameBytes = byte_set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
constexpr auto kSymbolBytes = byte_set("{}()[],:;.=<>+-*/%");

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
    void add(TokenKind kind, std::uint32_t begin) {
        const Token token{kind, begin, at_};
        tokens_.push_back(token);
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
            at_ = line_end(text_, at_);
            add(TokenKind::comment, begin);
        } else if ((is_one_of(first, "=!<>+-*") && byte(at_ + 1) == '=') || (first == '-' && byte(at_ + 1) == '>') ||
                   (first == '.' && byte(at_ + 1) == '.')) {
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
            at_ = take_wrongly_quoted(source_, begin, diagnostics_);
            add(TokenKind::damaged, begin);
        } else if (!is_blank(first.code)) {
            add(TokenKind::unknown, begin);
        }
    }

    // An apostrophe does, and opens no string.
    bool touches_word(std::uint32_t at) const {
        return character(at).code != U'“' && !is_cjk(character(at).code) && !tokens_.empty() &&
               tokens_.back().kind == TokenKind::word && tokens_.back().end == at;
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
            at_ += static_cast<std::uint32_t>(std::strcspn(text_.data() + at_, "\"\\$\r\n"));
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

    // Moves past the `}`.
    bool hole() {
        too_deep_ = too_deep_ || holes_ == kDeepestNesting;
        if (too_deep_) return false;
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
        if (stop == Stop::quote && !(spans_lines && opens_another_string(text_, at_ - 1))) {
            const TokenKind whole = raw ? TokenKind::raw_string : TokenKind::string;
            add(piece == opening ? whole : TokenKind::string_tail, piece);
            return true;
        }
        broken_hole_ = holes_ > 0;
        if (broken_hole_) return false;
        reread_ += at_ - opening;
        tokens_.resize(token_count);
        diagnostics_.all().resize(report_count);
        at_ = take_broken_string(source_, opening, open_hole, tokens_, diagnostics_);
        if (std::exchange(too_deep_, false)) {
            diagnostics_.all().resize(report_count);
            report_too_deep({&source_, open_hole, open_hole + 2}, diagnostics_);
        }
        return true;
    }

    const Source& source_;
    std::string_view text_;
    std::uint32_t size_;
    Diagnostics& diagnostics_;
    std::vector<Token> tokens_;
    std::uint32_t at_ = 0;
    std::size_t holes_ = 0;
    bool broken_hole_ = false;
    bool too_deep_ = false;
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
