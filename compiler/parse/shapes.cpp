// Stories were released that use these words as names, so each is a keyword only where no name could stand.

#include <ssf/elements.h>
#include <algorithm>

#include "compiler/parse/layout.h"

namespace ssf::parsing {
namespace {

class Shapes {
public:
    Shapes(const Source& source, std::vector<Lexeme>& lexemes) : source_(source), lexemes_(lexemes) {}

    void settle() {
        for (std::size_t at = 0; at < lexemes_.size(); ++at) {
            Lexeme& one = lexemes_[at];
            if (one.is_keyword() && !is_in_shape(at)) one.type = Grammar::NAME;
            if (inside() == Inside::elements) settle_element(at);
            if (one.type == Grammar::LBRACE) braces_.push_back(opens_options(at) ? Inside::options : opened_by_first());
            if (one.type == Grammar::RBRACE && !braces_.empty()) braces_.pop_back();
            if (one.type == Grammar::LBRACE || one.ends_statement()) first_ = at + 1;
            if (one.type == Grammar::GREATER_EQUAL && closes_type(at)) joined_.push_back(at);
        }
        if (!joined_.empty()) split_joined();
    }

private:
    enum class Inside : std::uint8_t { statements, options, elements, element_cases };

    const Lexeme& peek(std::size_t at) const { return lexemes_[std::min(at, lexemes_.size() - 1)]; }
    Inside inside() const { return braces_.empty() ? Inside::statements : braces_.back(); }
    bool is_among_options() const { return inside() == Inside::options; }

    static bool is_operator(const Lexeme& one) {
        return one.type == Grammar::AND || one.type == Grammar::OR || one.type == Grammar::IN;
    }

    void settle_element(std::size_t at) {
        Lexeme& one = lexemes_[at];
        const Lexeme& next = peek(at + 1);
        const bool is_assigned = next.assigns() || next.type == Grammar::DOT || next.type == Grammar::INDEX_OPEN;
        const bool is_last = next.ends_statement() || next.type == Grammar::LBRACE;
        if (at == first_ && one.type == Grammar::NAME && !is_assigned) one.type = Grammar::ELEMENT;
        if (at == first_ && one.type == Grammar::VAR) one.type = Grammar::VIEW_VAR;
        if (one.type == Grammar::NEEDS && lexemes_[first_].type == Grammar::ELEMENT && !is_last)
            one.type = Grammar::NEEDS_CLAUSE;
    }

    // Of a brace that holds no options.
    Inside opened_by_first() const {
        const Lexeme& first = lexemes_[first_];
        if (first.type == Grammar::SCREEN || inside() == Inside::element_cases) return Inside::elements;
        if (inside() != Inside::elements) return Inside::statements;
        if (first.type == Grammar::MATCH) return Inside::element_cases;
        const std::string_view name = source_.text().substr(first.begin, first.end - first.begin);
        const ElementInfo* element = element_named(name);
        const bool is_control = element != nullptr && element->sort == ElementInfo::Sort::control;
        return is_control || first.type == Grammar::CHOICE ? Inside::statements : Inside::elements;
    }

    bool is_in_shape(std::size_t at) {
        switch (lexemes_[at].type) {
            case Grammar::FOR:
                return peek(at + 1).is_word() &&
                       peek(at + (peek(at + 2).type == Grammar::COMMA ? 4 : 2)).type == Grammar::IN &&
                       ends_in_block(at);
            case Grammar::MATCH:
                return starts_statement(at) && !is_among_options() && peek(at + 1).type != Grammar::LBRACE &&
                       ends_in_block(at);
            case Grammar::CONTINUE:
            case Grammar::PASS:
                return peek(at + 1).ends_statement();
            case Grammar::RECORD:
            case Grammar::TABLE:
                // In a block, `table x(1)` runs an action.
                return at == first_ && !follows_declaration(at) && peek(at + 1).is_word() &&
                       (braces_.empty() || (peek(at + 2).opens() && peek(at + 4).type == Grammar::COLON));
            case Grammar::SCREEN:
            case Grammar::STYLE:
                return at == first_ && !follows_declaration(at) && inside() == Inside::statements &&
                       peek(at + 1).is_word() && !is_operator(peek(at + 1)) && ends_in_block(at);
            case Grammar::FROM:
                return lexemes_[first_].type == Grammar::TABLE && at > first_ + 1 && peek(at + 1).starts_string();
            default:
                return true;
        }
    }

    // A declaration's name may stand on the next line.
    bool follows_declaration(std::size_t at) const {
        const bool alone =
            at >= 2 && (at == 2 || lexemes_[at - 3].ends_statement() || lexemes_[at - 3].type == Grammar::LBRACE);
        return alone && lexemes_[at - 1].type == Grammar::END && lexemes_[at - 2].starts_declaration();
    }

    bool starts_statement(std::size_t at) const {
        if (at == first_) return !follows_declaration(at);
        const std::uint32_t before = lexemes_[at - 1].type, first = lexemes_[first_].type;
        const bool tests_tag = first == Grammar::IF_TAG || first == Grammar::IF_TAG_N;
        return at == first_ + 1 ? before == Grammar::FORK || before == Grammar::ELSE : at == first_ + 2 && tests_tag;
    }

    bool ends_in_block(std::size_t at) {
        // An `else` of an expression has an END before it.
        const auto stops = [&](std::size_t one) {
            return peek(one).type == Grammar::LBRACE ||
                   (peek(one).ends_statement() && peek(one + 1).type != Grammar::ELSE);
        };
        for (line_end_ = std::max(line_end_, at); !stops(line_end_);) ++line_end_;
        return peek(line_end_).type == Grammar::LBRACE;
    }

    bool opens_options(std::size_t brace) const {
        const std::uint32_t first = lexemes_[first_].type;
        const bool groups = first == Grammar::FOR || first == Grammar::IF ||
                            (first == Grammar::ELSE && (brace == first_ + 1 || peek(first_ + 1).type == Grammar::IF));
        if (groups) return is_among_options();
        if (is_among_options() || first == Grammar::WHILE || first == Grammar::MATCH || first == Grammar::ELEMENT ||
            lexemes_[first_].starts_declaration())
            return false;
        return std::any_of(&lexemes_[first_], &lexemes_[brace],
                           [](const Lexeme& one) { return one.type == Grammar::CHOICE; });
    }

    // As in `var bag: list<int>= []`.
    bool closes_type(std::size_t at) const {
        std::size_t open = 1;
        while (at-- > first_ + 2 && (lexemes_[at].is_word() || lexemes_[at].type == Grammar::COMMA ||
                                     lexemes_[at].type == Grammar::LESS || lexemes_[at].type == Grammar::GREATER)) {
            if (lexemes_[at].type == Grammar::GREATER) ++open;
            if (lexemes_[at].type != Grammar::LESS || --open > 0) continue;
            return lexemes_[at - 2].type == Grammar::COLON || lexemes_[at - 2].type == Grammar::ARROW;
        }
        return false;
    }

    void split_joined() {
        std::vector<Lexeme> split;
        for (std::size_t at = 0; at < lexemes_.size(); ++at) {
            const Lexeme& one = lexemes_[at];
            if (!std::ranges::binary_search(joined_, at)) {
                split.push_back(one);
                continue;
            }
            split.push_back({Grammar::GREATER, one.begin, one.begin + 1});
            split.push_back({Grammar::ASSIGN, one.begin + 1, one.end});
        }
        lexemes_ = std::move(split);
    }

    const Source& source_;
    std::vector<Lexeme>& lexemes_;
    std::vector<Inside> braces_;  // Those that are open.
    std::size_t first_ = 0;       // Of the statement at hand.
    std::size_t line_end_ = 0;
    std::vector<std::size_t> joined_;
};

}  // namespace

void settle_shapes(const Source& source, std::vector<Lexeme>& lexemes) { Shapes(source, lexemes).settle(); }

}  // namespace ssf::parsing
