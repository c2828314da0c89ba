#pragma once

// From the lexer's tokens to the grammar's, by the rules at the top of grammar/SsfParser.g4.

#include <SsfParser.h>

#include <vector>

#include "compiler/ast/builtins.h"
#include "compiler/parse/lexer.h"

namespace ssf::parsing {

using Grammar = grammar::SsfParser;

inline constexpr std::uint32_t kEndOfFile = 0;
// The keywords' tokens stand just before NAME, in the order of ast::kKeywords.
inline constexpr std::uint32_t kFirstKeyword = Grammar::NAME - ast::kKeywords.size();
static_assert(kFirstKeyword == Grammar::RENAMED_TAG + 1, "the build has misread a row of builtins.def");

struct Lexeme {
    std::uint32_t type;   // One of Grammar's token types, or kEndOfFile.
    std::uint32_t begin;  // Equal to `end` when it was not written.
    std::uint32_t end;

    bool is_keyword() const { return type >= kFirstKeyword && type < Grammar::NAME; }
    const ast::BuiltinInfo& keyword() const { return ast::kKeywords[type - kFirstKeyword]; }
    bool is_word() const { return type >= kFirstKeyword && type <= Grammar::NAME; }
    bool starts_builtin() const { return is_keyword() && keyword().starts_statement(); }
    bool starts_declaration() const { return is_keyword() && keyword().form == ast::Form::declaration; }
    bool declares_sl_name() const {
        return type == Grammar::LOAD_IMAGE || type == Grammar::LOAD_AUDIO || type == Grammar::ADD_DIALOG ||
               type == Grammar::COUNTER_SET;
    }
    bool starts_string() const { return type >= Grammar::STRING && type <= Grammar::STRING_HEAD; }
    bool is_number() const { return type == Grammar::INTEGER || type == Grammar::DECIMAL; }
    bool opens() const { return type == Grammar::OPEN || type == Grammar::CALL_OPEN; }
    bool opens_bracket() const { return type == Grammar::LBRACKET || type == Grammar::INDEX_OPEN; }
    bool assigns() const { return type >= Grammar::ASSIGN && type <= Grammar::MULTIPLY_ASSIGN; }
    bool ends_statement() const { return type == Grammar::END || type == Grammar::RBRACE || type == kEndOfFile; }
};

// The type of a keyword or a symbol, else NAME.
std::uint32_t type_of(std::string_view spelling);
std::uint32_t type_of(const Source& source, const Token& token);
std::string_view spelling_of(std::size_t type);

// What these two put in `guesses` stands only if the parser finds nothing better to say of that line.

// Drops comments, and reads a look-alike character as the one that was meant.
std::vector<Lexeme> classify(const Source& source, const std::vector<Token>& tokens, Diagnostics& guesses);

// Reports brackets that have no partner, and adds or drops one where the indentation suggests.
// Returns false if braces nest too deeply to go on.
bool balance_brackets(const Source& source, std::vector<Lexeme>& lexemes, Diagnostics& diagnostics,
                      Diagnostics& guesses);

// Turns line breaks into END, and adds kEndOfFile.
std::vector<Lexeme> mark_ends(const std::vector<Lexeme>& lexemes);

// Leaves a word that stories may use as a name a keyword only in its full shape. It follows mark_ends().
void settle_shapes(const Source& source, std::vector<Lexeme>& lexemes);

void report_too_deep(Span span, Diagnostics& diagnostics);

}  // namespace ssf::parsing
