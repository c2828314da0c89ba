#include "compiler/parse/recognizer.h"

#include <algorithm>
#include <array>

#include "compiler/parse/parse.h"
#include "compiler/parse/plain_statements.h"

namespace ssf::parsing {
namespace {

using antlr4::ParserRuleContext;
using antlr4::atn::ParserATNSimulator;

// ANTLR's SLL prediction, cut off after two tokens. Unbounded, a dangling `else` would make it read whole blocks
// ahead, and would blame an error on the start of the statement instead of on its token.
// tests/unit/lookahead fails on a rule that needs more.
class Predictor final : public ParserATNSimulator {
public:
    Predictor(antlr4::Parser& owner, ParserATNSimulator& plain, LexemeStream& stream)
        : ParserATNSimulator(&owner, owner.getATN(), plain.decisionToDFA, plain.getSharedContextCache()),
          stream_(stream) {
        setPredictionMode(antlr4::atn::PredictionMode::SLL);
    }

    // ANTLR's own cache takes a lock that every thread shares.
    std::size_t adaptivePredict(antlr4::TokenStream* input, std::size_t decision, ParserRuleContext* outer) override {
        static_assert(kLookahead == 2 && Grammar::UNKNOWN < 256, "the key holds two tokens of a byte each");
        const auto key = static_cast<std::uint32_t>(decision << 16U | stream_.peek().type << 8U | stream_.peek(1).type);
        Answer& answer = answers_[key * 0x9E3779B1U >> 22U];
        if (answer.alternative == 0 || answer.key != key) {
            answer = {key, static_cast<std::uint32_t>(ParserATNSimulator::adaptivePredict(input, decision, outer))};
        }
        return answer.alternative;
    }

private:
    // Never fails: the chosen alternative runs into the wrong token by itself.
    std::size_t execATN(antlr4::dfa::DFA& dfa, antlr4::dfa::DFAState* state, antlr4::TokenStream* input, std::size_t,
                        ParserRuleContext*) override {
        for (ssize_t ahead = 1; ahead <= ssize_t{kLookahead} && !state->isAcceptState; ++ahead) {
            antlr4::dfa::DFAState* next = getExistingTargetState(state, input->LA(ahead));
            if (next == nullptr) next = computeTargetState(dfa, state, input->LA(ahead));
            if (next != ERROR.get()) {
                state = next;
            } else if (ahead == 1 || input->LA(1) == Grammar::END) {
                // The last alternative leaves a loop or skips an option, which spares the statement before.
                return dfa.atnStartState->transitions.size();
            } else {
                break;
            }
        }
        return state->isAcceptState ? state->prediction : state->configs->getAlts().nextSetBit(0);
    }

    struct Answer {
        std::uint32_t key = 0;
        std::uint32_t alternative = 0;
    };
    LexemeStream& stream_;
    std::array<Answer, 1024> answers_;
};

// The rules that stand for one whole statement or declaration.
bool recovers(std::size_t rule) {
    static constexpr std::array kRules = {
        Grammar::RuleTopLevel,  Grammar::RuleScene,    Grammar::RuleDeclaration, Grammar::RuleVariable,
        Grammar::RuleCharacter, Grammar::RuleAction,   Grammar::RuleEnumeration, Grammar::RuleHandler,
        Grammar::RuleFunc,      Grammar::RuleCommand,  Grammar::RuleExternal,    Grammar::RuleStatement,
        Grammar::RuleRun,       Grammar::RuleBuiltin,  Grammar::RuleNarration,   Grammar::RuleSlOperator,
        Grammar::RuleLet,       Grammar::RuleIfChain,  Grammar::RuleWhileLoop,   Grammar::RuleChoice,
        Grammar::RuleArm,       Grammar::RuleRecord,   Grammar::RuleTable,       Grammar::RuleRow,
        Grammar::RuleForLoop,   Grammar::RuleMatching, Grammar::RuleMatchArm,    Grammar::RuleScreen,
        Grammar::RuleStyle,     Grammar::RuleElement};
    return std::find(kRules.begin(), kRules.end(), rule) != kRules.end();
}

bool declares(const Lexeme& lexeme) {
    return (lexeme.starts_declaration() && lexeme.type != Grammar::ON) || lexeme.declares_sl_name();
}

}  // namespace

class Recognizer::Strategy final : public antlr4::ANTLRErrorStrategy {
public:
    explicit Strategy(Recognizer& parser) : parser_(parser) {}

    void reset(antlr4::Parser*) override {}
    void reportMatch(antlr4::Parser*) override {}
    bool inErrorRecoveryMode(antlr4::Parser*) override { return false; }
    antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw antlr4::InputMismatchException(parser); }

    // Runs before each choice that the grammar makes.
    void sync(antlr4::Parser* parser) override {
        const Lexeme& next = parser_.stream_.peek();
        const std::size_t rule = parser_.innermost_rule();
        if (is_body(rule)) parser_.skip_strays(rule);
        while (parser_.take_plain_statements(rule)) parser_.skip_strays(rule);
        if (rule == RuleOperand && next.type == END &&
            !operands_continue(parser_.source_, *static_cast<SlOperatorContext*>(parser_._ctx->parent), next)) {
            throw antlr4::InputMismatchException(parser);
        }
    }

    // Runs in every rule that the error passes through, innermost first.
    void reportError(antlr4::Parser*, const antlr4::RecognitionException&) override {
        if (std::exchange(unwinding_, true)) return;
        report_syntax_error(parser_.source_, parser_, parser_.stream_.peek(), parser_.diagnostics_);
    }

    void recover(antlr4::Parser*, std::exception_ptr error) override {
        if (!recovers(parser_._ctx->getRuleIndex())) std::rethrow_exception(error);
        unwinding_ = false;
        parser_.skip_statement(*parser_._ctx);
    }

private:
    Recognizer& parser_;
    bool unwinding_ = false;
};

Recognizer::Recognizer(const Source& source, LexemeStream& stream, Diagnostics& diagnostics)
    : Grammar(&stream), source_(source), stream_(stream), diagnostics_(diagnostics) {
    // Labels in the grammar keep all that the AST needs.
    setBuildParseTree(false);
    setErrorHandler(std::make_shared<Strategy>(*this));
    setInterpreter(new Predictor(*this, *getInterpreter<ParserATNSimulator>(), stream));
}

Grammar::TopLevelContext* Recognizer::next_top_level() {
    _tracker.reset();
    open_.clear();
    while (stream_.peek().type == END) stream_.consume();
    return stream_.peek().type == kEndOfFile ? nullptr : topLevel();
}

void Recognizer::enterRule(ParserRuleContext* context, std::size_t state, std::size_t rule) {
    innermost_rule();
    const bool nests = is_body(rule) || rule == RuleExpression ||
                       (rule == RuleTypeName && stream_.peek(1).type == LESS) ||
                       (rule == RuleBranch && stream_.peek().type != LBRACE);
    const std::size_t depth = (open_.empty() ? 0 : open_.back().depth) + (nests ? 1 : 0);
    if (depth > kDeepestNesting) {
        report_too_deep({&source_, stream_.peek().begin, stream_.peek().end}, diagnostics_);
        throw TooDeep();
    }
    open_.push_back({context, rule, depth});
    Grammar::enterRule(context, state, rule);
}

// ANTLR has no hook for leaving a rule, so those that have ended are dropped here.
std::size_t Recognizer::innermost_rule() {
    while (!open_.empty() && open_.back().context != _ctx) open_.pop_back();
    return open_.empty() ? std::size_t{RuleFile} : open_.back().rule;
}

// Returns whether any came next in a block.
bool Recognizer::take_plain_statements(std::size_t rule) {
    std::size_t length = rule == RuleBlock || rule == RuleSceneBody ? plain_length(&stream_.peek()) : 0;
    if (length == 0) return false;
    auto* plain = _tracker.createInstance<PlainStatements>(_ctx, getState());
    plain->start = stream_.LT(1);
    for (; length > 0; length = plain_length(&stream_.peek()), ++plain->count) stream_.seek(stream_.index() + length);
    plain->stop = stream_.LT(-1);
    (rule == RuleBlock ? static_cast<BlockContext*>(_ctx)->statements
                       : static_cast<SceneBodyContext*>(_ctx)->statements)
        .push_back(plain);
    return true;
}

// A token that starts no statement would end the block's loop. Reading it as a statement reports and skips it.
void Recognizer::skip_strays(std::size_t rule) {
    if (starters_.empty()) {
        for (const std::size_t item : {RuleStatement, RuleDeclaration, RuleArm, RuleRow, RuleMatchArm}) {
            auto& types = starters_.emplace_back();
            for (const auto type : getATN().nextTokens(getATN().ruleToStartState[item]).toList()) {
                types.set(static_cast<std::size_t>(type));
            }
        }
    }
    while (!stream_.peek().ends_statement()) {
        const std::size_t type = stream_.peek().type;
        const std::size_t items = rule == RuleChoiceBody  ? 2
                                  : rule == RuleTableBody ? 3
                                  : rule == RuleMatchBody ? 4
                                                          : 0;
        if (starters_[items][type] || (rule == RuleSceneBody && starters_[1][type])) return;
        if (rule == RuleChoiceBody) arm();
        if (rule == RuleTableBody) row();
        if (rule == RuleMatchBody) matchArm();
        if (items == 0) statement();
    }
}

void Recognizer::skip_statement(ParserRuleContext& failed) {
    const Lexeme* start = &lexeme_of(failed.start);
    const std::size_t rule = failed.getRuleIndex();
    if (rule == RuleEnumeration) {
        const auto is_open = [](const Lexeme& lexeme) { return lexeme.type == LBRACE; };
        if (std::any_of(start, &stream_.peek(), is_open)) skip_members();
        lost_declarations_ = true;
    }
    const Lexeme* skipped = rule == RuleSlOperator ? start : &stream_.peek();
    for (;;) {
        const Lexeme& next = stream_.peek();
        if (next.type == LBRACE) {
            lost_declarations_ = lost_declarations_ || std::any_of(skipped, &next, declares);
            take_body(failed);
            skipped = &stream_.peek();
            if (stream_.peek().type != ELSE) break;
        } else if (!next.ends_statement() || (next.type == END && stream_.peek(1).type == ELSE && !in_branch(failed))) {
            stream_.consume();
        } else {
            break;
        }
    }
    lost_declarations_ = lost_declarations_ || std::any_of(skipped, &stream_.peek(), declares);
}

bool Recognizer::in_branch(const ParserRuleContext& failed) {
    const antlr4::tree::ParseTree* parent = failed.parent;
    if (dynamic_cast<const StatementContext*>(parent) != nullptr) parent = parent->parent;
    return dynamic_cast<const BranchContext*>(parent) != nullptr;
}

// Moves past the `}` of the braces that the parser is in.
void Recognizer::skip_members() {
    for (std::size_t depth = 1; depth > 0 && stream_.peek().type != kEndOfFile; stream_.consume()) {
        if (stream_.peek().type == LBRACE) ++depth;
        if (stream_.peek().type == RBRACE) --depth;
    }
}

// A broken header does not hide the mistakes in its body.
void Recognizer::take_body(ParserRuleContext& failed) {
    switch (failed.getRuleIndex()) {
        case RuleScene:
            return void(static_cast<SceneContext&>(failed).body = sceneBody());
        case RuleAction:
            return void(static_cast<ActionContext&>(failed).body = block());
        case RuleScreen:
            return void(static_cast<ScreenContext&>(failed).body = block());
        case RuleStyle:
            return void(static_cast<StyleContext&>(failed).body = block());
        case RuleElement:
            return void(static_cast<ElementContext&>(failed).body = block());
        case RuleHandler:
            return void(static_cast<HandlerContext&>(failed).body = block());
        case RuleWhileLoop:
            return void(static_cast<WhileLoopContext&>(failed).body = block());
        case RuleIfChain:
            return static_cast<IfChainContext&>(failed).bodies.push_back(block());
        case RuleChoice:
            return void(static_cast<ChoiceContext&>(failed).body = choiceBody());
        case RuleFunc:
            return void(static_cast<FuncContext&>(failed).body = block());
        case RuleForLoop:
            return void(static_cast<ForLoopContext&>(failed).body = block());
        case RuleMatching:
            return void(static_cast<MatchingContext&>(failed).body = matchBody());
        case RuleMatchArm:
            return void(static_cast<MatchArmContext&>(failed).body = block());
        case RuleArm:
            if (lexeme_of(failed.start).type == FOR || lexeme_of(failed.start).type == IF) return void(choiceBody());
            return void(static_cast<ArmContext&>(failed).body = block());
        default:
            // Its owner is unknown, and may be a misspelt `scene`, `choice` or `enum`.
            stream_.consume();
            skip_members();
            lost_declarations_ = true;
    }
}

}  // namespace ssf::parsing
