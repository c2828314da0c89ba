#include "compiler/parse/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/parse/characters.h"
#include "compiler/parse/parse.h"

namespace ssf::parsing {
namespace {

// The grammar's literal tokens.
class Spellings {
public:
    Spellings() {
        const Grammar parser(nullptr);
        for (std::uint32_t type = 1; type < spellings_.size(); ++type) {
            const std::string quoted(parser.getVocabulary().getLiteralName(type));
            if (quoted.empty()) continue;
            spellings_[type] = quoted.substr(1, quoted.size() - 2);
            std::size_t slot = slot_of(spellings_[type]);
            while (slots_[slot] != 0) slot = (slot + 1) % slots_.size();
            slots_[slot] = static_cast<std::uint8_t>(type);
        }
    }

    std::string_view spelling(std::size_t type) const { return spellings_[type]; }

    std::uint32_t type(std::string_view text) const {
        for (std::size_t slot = slot_of(text); slots_[slot] != 0; slot = (slot + 1) % slots_.size()) {
            if (spellings_[slots_[slot]] == text) return slots_[slot];
        }
        return Grammar::NAME;
    }

private:
    // Every word of a story comes here, so this looks at two bytes and not at all of them.
    std::size_t slot_of(std::string_view text) const {
        const auto at = [&](std::size_t index) -> std::size_t { return static_cast<unsigned char>(text[index]); };
        return (at(0) * 67 + at(text.size() - 1) * 13 + text.size() * 131) % slots_.size();
    }

    std::array<std::string, Grammar::UNKNOWN + 1> spellings_;
    std::array<std::uint8_t, 1024> slots_{};
};

const Spellings& spellings() {
    static const Spellings table;
    return table;
}

std::uint32_t unknown_type(Span span, Diagnostics& guesses) {
    const LookAlike twin = look_alike(first_character(span.text()).code);
    const std::uint32_t type = is_digit(twin.meant) ? std::uint32_t{Grammar::DAMAGED} : type_of({&twin.meant, 1});
    if (type == Grammar::NAME) return Grammar::UNKNOWN;
    guesses
        .error(Kind{"look-alike"}, span,
               fmt::format("`{}` is {} that only looks like `{}`", span.text(), twin.name, twin.meant),
               fmt::format("write the plain `{}`", twin.meant))
        .fix = Fix{span, std::string(1, twin.meant)};
    return type;
}

bool is_operator_word(std::uint32_t type) {
    return type == Grammar::IF || type == Grammar::WHILE || type == Grammar::ELSE || type == Grammar::THEN ||
           type == Grammar::OR || type == Grammar::AND || type == Grammar::NOT;
}

void settle_neighbours(Lexeme& before, Lexeme& next) {
    if (before.is_word() && ((next.type == Grammar::DOT && before.end == next.begin) || next.assigns()))
        before.type = Grammar::NAME;
    if (next.is_word() && before.type == Grammar::DOT) next.type = Grammar::NAME;
    if (before.type == Grammar::KEPT && next.type != Grammar::VAR) before.type = Grammar::NAME;
    if (next.type == Grammar::ELSE && before.type == Grammar::JUMP) next.type = Grammar::NAME;
    if (next.type == Grammar::OPEN && before.is_word() && before.end == next.begin && !is_operator_word(before.type)) {
        next.type = Grammar::CALL_OPEN;
    }
    const bool is_value = before.is_word() || before.type == Grammar::CLOSE || before.type == Grammar::RBRACKET;
    if (next.type == Grammar::LBRACKET && is_value && before.end == next.begin && !is_operator_word(before.type)) {
        next.type = Grammar::INDEX_OPEN;
    }
}

// At the end of the lexemes so far.
void settle_renamed_tag(std::vector<Lexeme>& lexemes) {
    constexpr std::array<std::uint32_t, 4> kStart = {Grammar::TAG, Grammar::STRING, Grammar::WAS, Grammar::STRING};
    if (lexemes.size() < kStart.size()) return;
    const auto first = lexemes.end() - kStart.size();
    if (!std::ranges::equal(first, lexemes.end(), kStart.begin(), kStart.end(), {}, &Lexeme::type)) return;
    const std::uint32_t before = first != lexemes.begin() ? first[-1].type : std::uint32_t{Grammar::LINE_BREAK};
    if (before == Grammar::LINE_BREAK || before == Grammar::SEMICOLON || before == Grammar::LBRACE ||
        before == Grammar::RBRACE)
        first->type = Grammar::RENAMED_TAG;
}

}  // namespace

std::uint32_t type_of(std::string_view spelling) { return spellings().type(spelling); }

std::uint32_t type_of(const Source& source, const Token& token) {
    switch (token.kind) {
        case TokenKind::word:
        case TokenKind::symbol:
            return type_of(token.text(source));
        case TokenKind::integer:
            return Grammar::INTEGER;
        case TokenKind::decimal:
            return Grammar::DECIMAL;
        case TokenKind::string:
            return Grammar::STRING;
        case TokenKind::raw_string:
            return Grammar::RAW_STRING;
        case TokenKind::string_head:
            return Grammar::STRING_HEAD;
        case TokenKind::string_middle:
            return Grammar::STRING_MIDDLE;
        case TokenKind::string_tail:
            return Grammar::STRING_TAIL;
        case TokenKind::line_break:
            return Grammar::LINE_BREAK;
        case TokenKind::comment:
            return Grammar::COMMENT;
        case TokenKind::damaged:
            return Grammar::DAMAGED;
        case TokenKind::unknown:
            break;
    }
    return Grammar::UNKNOWN;
}

std::string_view spelling_of(std::size_t type) { return spellings().spelling(type); }

std::vector<Lexeme> classify(const Source& source, const std::vector<Token>& tokens, Diagnostics& guesses) {
    std::vector<Lexeme> lexemes;
    lexemes.reserve(tokens.size());
    for (const Token& token : tokens) {
        Lexeme next{type_of(source, token), token.begin, token.end};
        if (next.type == Grammar::COMMENT) continue;
        if (next.type == Grammar::UNKNOWN) next.type = unknown_type({&source, token.begin, token.end}, guesses);
        if (!lexemes.empty()) settle_neighbours(lexemes.back(), next);
        lexemes.push_back(next);
        if (next.type == Grammar::STRING) settle_renamed_tag(lexemes);
    }
    return lexemes;
}

std::vector<Lexeme> mark_ends(const std::vector<Lexeme>& lexemes) {
    std::vector<Lexeme> marked;
    marked.reserve(lexemes.size() + lexemes.size() / 8 + 2);
    std::size_t depth = 0;
    bool broken = false;
    const auto add = [&](const Lexeme& next) {
        const bool closes = next.type == Grammar::RBRACE || next.type == kEndOfFile;
        const bool is_else = next.type == Grammar::ELSE;
        if (closes || next.type == Grammar::LBRACE) depth = 0;
        if ((broken || closes || is_else) && depth == 0 && next.type != Grammar::LBRACE && !marked.empty()) {
            const Lexeme before = marked.back();
            const bool joined = before.type == Grammar::LBRACE || (before.type == Grammar::ELSE && !closes) ||
                                (before.type == Grammar::RBRACE && is_else);
            if (!joined) marked.push_back({Grammar::END, before.end, before.end});
        }
        broken = false;
        if (next.opens() || next.opens_bracket() || next.type == Grammar::STRING_HEAD) ++depth;
        if ((next.type == Grammar::CLOSE || next.type == Grammar::RBRACKET || next.type == Grammar::STRING_TAIL) &&
            depth > 0)
            --depth;
        marked.push_back(next);
    };
    for (const Lexeme& next : lexemes) {
        if (next.type == Grammar::LINE_BREAK || (next.type == Grammar::SEMICOLON && depth == 0)) {
            broken = true;
        } else {
            add(next);
        }
    }
    const std::uint32_t end = marked.empty() ? 0 : marked.back().end;
    add({kEndOfFile, end, end});
    return marked;
}

void report_too_deep(Span span, Diagnostics& diagnostics) {
    diagnostics.error(Kind{"nested-too-deeply"}, span,
                      fmt::format("this is nested more than {} levels deep", kDeepestNesting),
                      "move the inner part into an action or a func");
}

}  // namespace ssf::parsing

namespace ssf {

bool is_keyword(std::string_view word) { return !word.empty() && parsing::type_of(word) < parsing::Grammar::NAME; }

}  // namespace ssf
