#pragma once

// ANTLR's parser, with our own bound on its lookahead and our own way past an error.

#include <bitset>

#include "compiler/parse/token_stream.h"

namespace ssf::parsing {

// How many tokens the parser reads to choose between a rule's alternatives.
inline constexpr std::size_t kLookahead = 2;

// Whether the rule is a pair of braces around any number of items.
inline bool is_body(std::size_t rule) {
    return rule == Grammar::RuleBlock || rule == Grammar::RuleSceneBody || rule == Grammar::RuleChoiceBody ||
           rule == Grammar::RuleTableBody || rule == Grammar::RuleMatchBody;
}

// Thrown once the nesting limit has been reported. The rest of the file is given up.
struct TooDeep {};

class Recognizer final : public Grammar {
public:
    Recognizer(const Source& source, LexemeStream& stream, Diagnostics& diagnostics);

    // Null at the end of the file. Frees the tree that it returned last, so a file's trees never pile up.
    // A rule that failed has its `exception` set, and keeps the parts that were read and any body that followed.
    TopLevelContext* next_top_level();

    // Whether text that may declare a name was skipped.
    bool lost_declarations() const { return lost_declarations_; }

    void enterRule(antlr4::ParserRuleContext* context, std::size_t state, std::size_t rule) override;

private:
    class Strategy;

    std::size_t innermost_rule();
    bool take_plain_statements(std::size_t rule);
    void skip_strays(std::size_t rule);
    void skip_statement(antlr4::ParserRuleContext& failed);
    static bool in_branch(const antlr4::ParserRuleContext& failed);
    void skip_members();
    void take_body(antlr4::ParserRuleContext& failed);

    const Source& source_;
    LexemeStream& stream_;
    Diagnostics& diagnostics_;
    struct OpenRule {
        const antlr4::tree::ParseTree* context;
        std::size_t rule;
        std::size_t depth;
    };
    std::vector<OpenRule> open_;
    // The tokens that can start a statement, a declaration, an arm of a choice, a row and an arm of a `match`.
    std::vector<std::bitset<UNKNOWN + 1>> starters_;
    bool lost_declarations_ = false;
};

// Says in a writer's words why `found` cannot stand where the parser is.
void report_syntax_error(const Source& source, Recognizer& parser, const Lexeme& found, Diagnostics& diagnostics);

// Whether `string` is cut short by a quote that was meant as part of its text, as in "She said "hi"".
bool ends_inside_prose(const Lexeme& string, const Lexeme& next);
void report_inner_quote(Span quote, Diagnostics& diagnostics);

// Whether the next line gives the operands that an SL operator still lacks, or is a statement of its own.
bool operands_continue(const Source& source, const Grammar::SlOperatorContext& context, const Lexeme& line_end);
void report_missing_operand(const Source& source, const Grammar::SlOperatorContext& context, Diagnostics& diagnostics);

}  // namespace ssf::parsing
