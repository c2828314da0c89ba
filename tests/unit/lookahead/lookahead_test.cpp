// The parser looks kLookahead tokens ahead, and takes the first alternative that still fits. A rule that needs more
// would be misread in silence, so this tries every choice of the grammar on every run of that many tokens.

#include <ThreeTokensParser.h>

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/parse/recognizer.h"

// Last, since its macro THEN is also the name of a token.
#include <catch2/catch.hpp>

namespace ssf::parsing {
namespace {

// One for each choice and first token that can leave several alternatives: "rule: token, how many".
using Ties = std::vector<std::string>;

class TieFinder final : public antlr4::atn::ParserATNSimulator {
public:
    TieFinder(antlr4::Parser& owner, ParserATNSimulator& plain)
        : ParserATNSimulator(&owner, owner.getATN(), plain.decisionToDFA, plain.getSharedContextCache()) {
        setPredictionMode(antlr4::atn::PredictionMode::SLL);
    }

    Ties ties;

private:
    // ANTLR calls this with the state in which a choice starts.
    std::size_t execATN(antlr4::dfa::DFA& dfa, antlr4::dfa::DFAState* start, antlr4::TokenStream*, std::size_t,
                        antlr4::ParserRuleContext*) override {
        for (const std::size_t token : tokens()) {
            const std::size_t tied = most_tied(dfa, computeTargetState(dfa, start, token), 1);
            if (tied < 2) continue;
            ties.push_back(parser->getRuleNames()[dfa.atnStartState->ruleIndex] + ": " +
                           parser->getVocabulary().getDisplayName(token) + ", " + std::to_string(tied));
        }
        return 1;
    }

    std::size_t most_tied(antlr4::dfa::DFA& dfa, antlr4::dfa::DFAState* state, std::size_t read) {
        if (state == ERROR.get()) return 0;
        // A state that accepts with several alternatives is one where no more tokens would help.
        if (state->isAcceptState || read == kLookahead) return state->configs->getAlts().count();
        std::size_t most = 0;
        for (const std::size_t token : tokens()) {
            most = std::max(most, most_tied(dfa, computeTargetState(dfa, state, token), read + 1));
        }
        return most;
    }

    std::vector<std::size_t> tokens() const {
        std::vector<std::size_t> all{antlr4::Token::EOF};
        for (std::size_t type = 1; type <= atn.maxTokenType; ++type) all.push_back(type);
        return all;
    }
};

template <class Parser>
Ties ties_in() {
    const std::vector<Lexeme> nothing{{kEndOfFile, 0, 0}};
    LexemeStream stream(nothing);
    Parser parser(&stream);
    TieFinder finder(parser, *parser.template getInterpreter<antlr4::atn::ParserATNSimulator>());
    for (std::size_t choice = 0; choice < parser.getATN().getNumberOfDecisions(); ++choice) {
        finder.adaptivePredict(&stream, choice, nullptr);
    }
    std::sort(finder.ties.begin(), finder.ties.end());
    return finder.ties;
}

TEST_CASE("The grammar ties only where the first alternative is what the language means") {
    // Add a line only if the later alternative should never be taken there. Otherwise rewrite the rule, so that its
    // alternatives share their common start.
    const Ties meant = {
        // The keyword, and no constant of that name as an option's label.
        "arm: 'otherwise', 2",
        "arm: 'timeout', 2",
        "arm: 'for', 2",
        "arm: 'if', 2",
        // An `else` belongs to the nearest test.
        "arm: 'else', 2",
        "arm: 'else', 2",
        "branches: 'else', 2",
        "branches: END, 2",
        "ifChain: 'else', 2",
        "ifChain: 'else', 2",
        // The keyword, and no variable of that name.
        "expression: 'if', 2",
        "hole: 'if', 2",
        "matchArm: 'else', 2",
        "negation: 'not', 2",
        "row: 'was', 2",
        // A `[` that touches a value indexes it, and the first `.` belongs to the name.
        "atom: INDEX_OPEN, 2",
        "run: INDEX_OPEN, 2",
        "reference: '.', 2",
        "run: '.', 2",
        // `f(x)` is a call, and not two arguments.
        "reference: CALL_OPEN, 2",
        // `name=` after `set_background` or `add_dialog` is its argument, and no assignment.
        "slOperator: NAME, 2",
        "slOperator: NAME, 2",
        // A minus sign is part of its number.
        "unary: '-', 2",
    };
    CHECK_THAT(ties_in<Grammar>(), Catch::UnorderedEquals(meant));
}

TEST_CASE("A rule that needs a third token is found, and so is one that no token decides") {
    CHECK(ties_in<grammar::ThreeTokensParser>() == Ties{"alike: 'i', 2", "three: 'd', 2"});
}

}  // namespace
}  // namespace ssf::parsing
