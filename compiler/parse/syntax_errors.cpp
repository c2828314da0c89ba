// Wording for a token that the grammar has no place for. Known slips come first, and the general case last.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/base/nearest.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/recognizer.h"

namespace ssf::parsing {
namespace {

using antlr4::ParserRuleContext;
using Advice = std::pair<std::string_view, std::string_view>;

// By the text that starts at the token.
constexpr std::array<Advice, 15> kSymbolHabits = {{
    {"&&", "write `and`"},
    {"||", "write `or`"},
    {"!", "write `not`"},
    {"/*", "a comment starts with `//` and runs to the end of its line"},
    {"#", "a comment starts with `//`, and a colour goes in quotes"},
    {"$", "a variable needs no `$` outside a string"},
    {"/=", "write `x = x / 2`"},
    {"%=", "write `x = x % 2`"},
    {"++", "write `+= 1`"},
    {"--", "write `-= 1`"},
    {"->", "to go to a scene, write `jump SCENE`"},
    {"?", "write `if A then B else C`"},
    {"≠", "write `!=`"},
    {"≤", "write `<=`"},
    {"≥", "write `>=`"},
}};

// By the word that starts the statement.
constexpr std::array<Advice, 14> kWordHabits = {{
    {"label", "write `scene NAME { … }`"},
    {"menu", "write `choice { \"Option\" { … } }`"},
    {"elif", "write `else if`"},
    {"elseif", "write `else if`"},
    {"define", "write `const` or `character`"},
    {"default", "write `var`"},
    {"def", "write `action` or `func`"},
    {"function", "write `action` or `func`"},
    {"macro", "write `action` at top level"},
    {"foreach", "write `for ITEM in COLLECTION { … }`"},
    {"switch", "write `match VALUE { … }`"},
    {"struct", "write `record NAME(field: TYPE)`"},
    {"import", "every .ssf file in the story's folder is read without being named"},
    {"include", "every .ssf file in the story's folder is read without being named"},
}};

std::string_view example_of(std::size_t rule) {
    static constexpr std::array<std::pair<std::size_t, std::string_view>, 23> kExamples = {{
        {Grammar::RuleRecord, "record NAME(field: int = 0)"},
        {Grammar::RuleTable, "table NAME(field: int) { row 1 }` or `table NAME(field: int) from \"file.csv\""},
        {Grammar::RuleRow, "NAME 1 field=2"},
        {Grammar::RuleForLoop, "for ITEM in COLLECTION { … }"},
        {Grammar::RuleMatching, "match VALUE { A, B { … } else { … } }"},
        {Grammar::RuleMatchArm, "A, B { … }"},
        {Grammar::RuleListLiteral, "[1, 2]` or `[\"a\": 1]"},
        {Grammar::RuleItem, "[1, 2]` or `[\"a\": 1]"},
        {Grammar::RuleSuffix, "items[0]` or `item.field"},
        {Grammar::RuleScene, "scene NAME { … }"},
        {Grammar::RuleVariable, "var NAME = VALUE"},
        {Grammar::RuleEnumeration, "enum NAME { a, b }"},
        {Grammar::RuleCharacter, "character NAME \"Shown name\""},
        {Grammar::RuleAction, "action NAME { … }"},
        {Grammar::RuleHandler, "on \"message\" { … }"},
        {Grammar::RuleFunc, "func NAME(p: int) -> int = VALUE"},
        {Grammar::RuleExternal, "extern command NAME(p: int)` or `extern func NAME(p: int) -> int"},
        {Grammar::RuleParameters, "(name: string, n: int = 1)"},
        {Grammar::RuleLet, "let NAME = VALUE"},
        {Grammar::RuleIfChain, "if CONDITION { … } else { … }"},
        {Grammar::RuleWhileLoop, "while CONDITION { … }"},
        {Grammar::RuleChoice, "choice { \"Option\" { … } }"},
        {Grammar::RuleArm, "\"Option\" { … }"},
    }};
    const auto found = std::find_if(kExamples.begin(), kExamples.end(), [&](auto one) { return one.first == rule; });
    return found != kExamples.end() ? found->second : "";
}

ParserRuleContext* parent_of(const ParserRuleContext* context) {
    return static_cast<ParserRuleContext*>(context->parent);
}

bool is_list(const ParserRuleContext* context) {
    const std::size_t rule = context->getRuleIndex();
    return is_body(rule) || rule == Grammar::RuleBranch;
}

class Explainer {
public:
    Explainer(const Source& source, Recognizer& parser, const Lexeme& found, Diagnostics& diagnostics)
        : source_(source),
          found_(found),
          diagnostics_(diagnostics),
          innermost_(parser.getContext()),
          whole_(innermost_),
          expected_(parser.getExpectedTokensWithinCurrentRule()) {
        while (whole_->parent != nullptr && !is_list(parent_of(whole_))) whole_ = parent_of(whole_);
        first_ = &lexeme_of(whole_->start);
    }

    void run() {
        // A damaged string may have taken in what is missing, and has been reported.
        const Lexeme* before = found_.type == Grammar::ELSE && type_before() == Grammar::END ? &found_ - 1 : &found_;
        if (before != first_ && before->type == Grammar::END && (before - 1)->type == Grammar::DAMAGED) return;
        if (innermost_->getRuleIndex() == Grammar::RuleOperand && found_.type == Grammar::END) {
            return report_missing_operand(source_, *static_cast<Grammar::SlOperatorContext*>(innermost_->parent),
                                          diagnostics_);
        }
        if (inner_quote() || foreign_word() || misplaced() || unquoted_prose() || misspelt_keyword()) return;
        found_.type == Grammar::UNKNOWN ? stray_character() : unexpected();
    }

private:
    Span span(const Lexeme& lexeme) const { return {&source_, lexeme.begin, lexeme.end}; }
    std::string_view text(const Lexeme& lexeme) const { return span(lexeme).text(); }
    std::uint32_t type_before() const { return &found_ == first_ ? kEndOfFile : (&found_ - 1)->type; }
    bool expects(std::size_t type) const { return expected_.contains(type); }

    bool inside(std::size_t rule) const {
        for (const ParserRuleContext* context = innermost_;; context = parent_of(context)) {
            if (context->getRuleIndex() == rule) return true;
            if (context == whole_) return false;
        }
    }

    const Lexeme* line_end() const {
        const Lexeme* end = &found_;
        while (!end->ends_statement() && end->type != Grammar::LBRACE) ++end;
        return end;
    }

    bool inner_quote() {
        const Lexeme* end = line_end();
        for (const Lexeme* at = &found_; at != first_ && (at - 1)->type != Grammar::LBRACE; --at) {
            if (!ends_inside_prose(*(at - 1), *at)) continue;
            if (std::none_of(at, end, [](const Lexeme& later) { return later.starts_string(); })) continue;
            report_inner_quote({&source_, at->begin - 1, at->begin}, diagnostics_);
            return true;
        }
        return false;
    }

    bool foreign_word() {
        // Out of its shape, it was read as a name.
        if (first_->type == Grammar::NAME && text(*first_) == "for") {
            diagnostics_.error(Kind{"foreign-keyword"}, span(*first_), "this is not how a `for` loop is written",
                               "write `for item in bag { … }` or `for i in 1..6 { … }`");
            return true;
        }
        const auto habit = std::find_if(kWordHabits.begin(), kWordHabits.end(),
                                        [&](const Advice& one) { return one.first == text(*first_); });
        if (habit == kWordHabits.end()) return false;
        diagnostics_.error(Kind{"foreign-keyword"}, span(*first_),
                           fmt::format("`{}` is not a word of this language", habit->first),
                           std::string(habit->second));
        return true;
    }

    bool misplaced() {
        if (&found_ != first_) return false;
        const bool at_top = whole_->parent == nullptr;
        if (found_.type == Grammar::ELSE) {
            const bool after_block = found_.begin > 0 && !at_top && (&found_ - 1)->type == Grammar::RBRACE;
            diagnostics_.error(Kind{"stray-else"}, span(found_), "this `else` belongs to no `if`",
                               after_block ? "it must follow an `if`'s block, and have `{ … }` of its own"
                                           : "it must come straight after the `}` of its `if`");
        } else if (found_.starts_declaration() && !at_top) {
            const bool variable = found_.type == Grammar::VAR || found_.type == Grammar::CONST;
            const bool scene = found_.type == Grammar::SCENE;
            const bool picture = scene && line_end()->type != Grammar::LBRACE;
            diagnostics_.error(Kind{"misplaced-declaration"}, span(found_),
                               fmt::format("`{}` cannot stand inside {}", text(found_), scene ? "a scene" : "a block"),
                               picture    ? "to change the picture, write `set_background \"image\"`"
                               : variable ? "write `let` for a local, or move this out of the block"
                                          : "move it out, or add the `}` that should come before it");
        } else if (at_top && (found_.starts_builtin() || found_.starts_string() ||
                              (found_.is_word() && (&found_)[1].starts_string()))) {
            diagnostics_.error(Kind{"outside-scene"}, span(found_), "this stands outside any scene",
                               found_.type == Grammar::LET ? "write `var` for a variable of the story"
                                                           : "put it in one: scene start { … }");
        } else {
            return false;
        }
        return true;
    }

    // Words in a row and then punctuation, or any word that ends in a full stop.
    bool unquoted_prose() {
        const Lexeme* end = line_end();
        if (first_->type != Grammar::NAME || end->type == Grammar::LBRACE || inside(Grammar::RuleArm)) return false;
        const auto is_code = [](const Lexeme& one) { return one.starts_string() || one.assigns() || one.opens(); };
        const char32_t last = last_character(text(*(end - 1))).code;
        const bool sentence = std::u32string_view(U".!?…。！？").find(last) != std::u32string_view::npos;
        if (!sentence || std::any_of(first_, end, is_code)) return false;
        const Span whole{&source_, first_->begin, (end - 1)->end};
        diagnostics_.error(Kind{"unquoted-text"}, whole, "this looks like a line of the story, but has no quotes",
                           "write it as \"Text.\" or anna \"Text.\"");
        return true;
    }

    bool misspelt_keyword() {
        if (first_->type != Grammar::NAME || (whole_->parent != nullptr && found_.type != Grammar::LBRACE))
            return false;
        if (inside(Grammar::RuleArm)) return false;
        Nearest nearest(text(*first_));
        for (const ast::BuiltinInfo& keyword : ast::kKeywords) {
            const bool blockless = keyword.form == ast::Form::sl_operator || keyword.form == ast::Form::plain ||
                                   keyword.form == ast::Form::inner;
            if (!blockless) nearest.consider(keyword.name);
        }
        if (nearest.best().empty()) return false;
        diagnostics_
            .error(Kind{"unknown-keyword"}, span(*first_),
                   fmt::format("`{}` is not a word of this language", text(*first_)))
            .did_you_mean(nearest.best());
        return true;
    }

    std::string_view symbol_habit() const {
        // `/=` and `++` are two tokens, and either may be the one that failed.
        const bool touches = &found_ != first_ && (&found_ - 1)->end == found_.begin;
        for (const std::uint32_t begin : {found_.begin, touches ? (&found_ - 1)->begin : found_.begin}) {
            for (const auto& [written, advice] : kSymbolHabits) {
                if (!source_.text().substr(begin).starts_with(written)) continue;
                if (written == "->" && &found_ != first_) continue;
                return advice;
            }
        }
        return {};
    }

    void stray_character() {
        const auto code = static_cast<std::uint32_t>(first_character(text(found_)).code);
        const std::string name = code > ' ' && code < 0x7F ? fmt::format("`{}`", text(found_))
                                                           : fmt::format("`{}` (U+{:04X})", text(found_), code);
        const std::string_view habit = symbol_habit();
        diagnostics_.error(Kind{"stray-character"}, span(found_), name + " has no meaning outside a string",
                           std::string(habit.empty() ? "remove it, or put the text in double quotes" : habit));
    }

    // What should have stood here; empty if the statement should have ended.
    std::string wanted() const {
        const std::size_t rule = innermost_->getRuleIndex();
        if (&found_ == first_) {
            if (whole_->parent == nullptr) return "a scene or another declaration";
            if (whole_->getRuleIndex() == Grammar::RuleRow) return "a row's name";
            if (whole_->getRuleIndex() == Grammar::RuleMatchArm) return "a value";
            return whole_->getRuleIndex() == Grammar::RuleArm ? "an option" : "a statement";
        }
        if (rule == Grammar::RuleWord && parent_of(innermost_)->getRuleIndex() == Grammar::RuleTypeName)
            return "a type";
        if (rule == Grammar::RuleTypeName) return "`>`";
        if (expects(Grammar::RBRACKET)) return "`]`";
        if (rule == Grammar::RuleWord || rule == Grammar::RuleDeclared ||
            (expected_.size() == 1 && expects(Grammar::NAME))) {
            return "a name";
        }
        if (rule >= Grammar::RuleExpression && &lexeme_of(innermost_->start) == &found_) return "a value";
        if (rule == Grammar::RuleAtom && type_before() == Grammar::MINUS) return "a number";
        if (rule == Grammar::RuleHandler && expects(Grammar::STRING)) return "a message in quotes";
        if (expects(Grammar::END) && rule != Grammar::RuleExpression && !inside(Grammar::RuleEnumeration)) return {};
        if (rule == Grammar::RuleEnumeration && expects(Grammar::COMMA)) return "`,`";
        if (rule == Grammar::RuleEnumeration && expects(Grammar::RBRACE)) return "a name";
        if (rule == Grammar::RuleFunc && &found_ > first_ + 2 && !expects(Grammar::ARROW)) return "`=`";
        if (expects(Grammar::STRING_TAIL)) return "`}`";
        for (const std::size_t type : {Grammar::LBRACE, Grammar::CLOSE, Grammar::OPEN, Grammar::COLON, Grammar::ARROW,
                                       Grammar::ASSIGN, Grammar::THEN, Grammar::ELSE, Grammar::VAR}) {
            if (expects(type)) return fmt::format("`{}`", spelling_of(type));
        }
        return rule == Grammar::RuleExternal ? "`command` or `func`" : "a value";
    }

    std::string slip_advice(std::string_view wanted) const {
        if (const std::string_view habit = symbol_habit(); !habit.empty()) return std::string(habit);
        const bool calculates = inside(Grammar::RuleExpression);
        const bool compares = found_.type >= Grammar::EQUAL && found_.type <= Grammar::GREATER_EQUAL;
        if (found_.type == Grammar::ASSIGN && (wanted == "`{`" || wanted == "`then`")) return "to compare, write `==`";
        if (found_.type == Grammar::EQUAL && &found_ == first_ + 1) return "to assign, write one `=`";
        if (found_.type == Grammar::COLON && wanted.empty()) return "write a line as: anna \"Text.\"";
        if (found_.type == Grammar::DOT ? (&found_)[1].is_number()
                                        : found_.is_number() && type_before() == Grammar::DOT) {
            return "write the 0 before the point: 0.5";
        }
        if (found_.type == Grammar::CLOSE && type_before() == Grammar::CALL_OPEN) return "run an action without ( )";
        if (found_.starts_string() && &found_ == first_ + 1 && first_->is_word() && inside(Grammar::RuleArm)) {
            return "the line goes before the `{`: choice anna \"Well?\" { … }";
        }
        if (wanted == "`]`") return "put a comma between two items: [1, 2]";
        if (wanted == "`>`") return "write a type like `list<int>` or `map<string, int>`";
        if (found_.type == Grammar::COMMA && !inside(Grammar::RuleParameters) && !inside(Grammar::RuleEnumeration)) {
            return "a statement's arguments have only spaces between them: count \"coin\" 2";
        }
        if (first_->type == Grammar::WITH && wanted == "`{`") return "write it like `with fade=500 { … }`";
        if (wanted == "a number") return "put a calculation in ( )";
        if (found_.type == Grammar::END && calculates && wanted == "a value" && !(&found_ - 1)->assigns() &&
            (&found_)[1].type != Grammar::RBRACE) {
            return "to go on in the next line, put the whole calculation in ( )";
        }
        if (found_.type >= Grammar::EQUAL && found_.type <= Grammar::PERCENT && wanted != "a value") {
            const bool chained = compares && (inside(Grammar::RuleIfChain) || inside(Grammar::RuleWhileLoop));
            return chained ? "join two comparisons with `and`" : "put a calculation in ( )";
        }
        if (type_before() == Grammar::IF || type_before() == Grammar::NOT) {
            if (&found_ - 1 != first_ && wanted != "a value") return "put this part in ( )";
        }
        if (found_.starts_string() && wanted == "a name") return "write it without quotes";
        if (found_.type == Grammar::STRING_TAIL || found_.type == Grammar::STRING_MIDDLE) {
            return "a value goes between `${` and `}`";
        }
        if (wanted == "`else`") return "an `if` that gives a value needs both: if A then B else C";
        return {};
    }

    // When no known slip fits.
    std::string general_advice(std::string_view wanted) const {
        for (const ParserRuleContext* context = innermost_; &found_ != first_ || inside(Grammar::RuleArm);) {
            const std::string_view example = example_of(context->getRuleIndex());
            if (!example.empty() && !wanted.empty()) return fmt::format("write it like `{}`", example);
            if (context == whole_) break;
            context = parent_of(context);
        }
        if (!wanted.empty()) return {};
        return found_.type == Grammar::LBRACE ? "this statement takes no block"
                                              : "remove it, or start a new statement on a new line";
    }

    std::string description() const {
        if (found_.starts_string() || found_.type == Grammar::DAMAGED) return "a string";
        if (found_.type == Grammar::STRING_MIDDLE || found_.type == Grammar::STRING_TAIL) return "`}`";
        return fmt::format("`{}`", text(found_));
    }

    void unexpected() {
        const std::string missing = wanted();
        std::string hint = slip_advice(missing);
        if (hint.empty()) hint = general_advice(missing);
        const bool in_string = found_.type == Grammar::STRING_MIDDLE || found_.type == Grammar::STRING_TAIL;
        const Span place{&source_, found_.begin, in_string ? found_.begin + 1 : found_.end};
        if (missing.empty()) {
            diagnostics_.error(Kind{"unexpected-token"}, place,
                               fmt::format("the statement should have ended before {}", description()), hint);
        } else if (found_.ends_statement() || found_.begin == found_.end) {
            diagnostics_.error(Kind{"missing-token"}, place, missing + " is missing here", hint);
        } else {
            diagnostics_.error(Kind{"unexpected-token"}, place,
                               fmt::format("{} should stand here, not {}", missing, description()), hint);
        }
    }

    const Source& source_;
    const Lexeme& found_;
    Diagnostics& diagnostics_;
    ParserRuleContext* innermost_;
    ParserRuleContext* whole_;  // The statement or declaration.
    antlr4::misc::IntervalSet expected_;
    const Lexeme* first_ = nullptr;
};

}  // namespace

bool ends_inside_prose(const Lexeme& string, const Lexeme& next) {
    const bool ends_string = string.type == Grammar::STRING || string.type == Grammar::STRING_TAIL;
    return ends_string && string.end == next.begin &&
           (next.is_word() || next.is_number() || next.type == Grammar::UNKNOWN);
}

void report_inner_quote(Span quote, Diagnostics& diagnostics) {
    diagnostics.error(Kind{"quote-in-string"}, quote, "this quote ends the string",
                      "write `\\\"` for a quote inside the text, or use “curly” ones");
}

void report_syntax_error(const Source& source, Recognizer& parser, const Lexeme& found, Diagnostics& diagnostics) {
    // An `else` may follow a line break, so its absence shows only on the next line.
    const bool after_break = parser.getContext()->getRuleIndex() == Grammar::RuleExpression &&
                             &lexeme_of(parser.getContext()->start) != &found && (&found - 1)->type == Grammar::END;
    if (after_break) parser.getTokenStream()->seek(parser.getTokenStream()->index() - 1);
    Explainer(source, parser, after_break ? *(&found - 1) : found, diagnostics).run();
}

}  // namespace ssf::parsing
