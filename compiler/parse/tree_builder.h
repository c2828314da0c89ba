#pragma once

// From ANTLR's trees to the AST. Any part of a rule that failed may be null.

#include <span>

#include "compiler/ast/ast.h"
#include "compiler/parse/plain_statements.h"
#include "compiler/parse/recognizer.h"

namespace ssf::parsing {

class TreeBuilder {
public:
    TreeBuilder(ast::File& file, Diagnostics& diagnostics)
        : file_(file), source_(*file.source), diagnostics_(diagnostics) {}

    void add(const Grammar::TopLevelContext& context);

private:
    using Node = decltype(ast::Statement::node);

    using Context = antlr4::ParserRuleContext;

    // declarations.cpp
    void scene(const Grammar::SceneContext& context);
    void declaration(const Grammar::DeclarationContext& context, ast::Declarations& into);
    ast::Enum enumeration(const Grammar::EnumerationContext& context);
    ast::Record record(const Context& context, const Grammar::DeclaredContext* name,
                       const Grammar::ParametersContext* signature);
    ast::Record table(const Grammar::TableContext& context);
    std::vector<ast::Parameter> parameters(const Grammar::ParametersContext& context, bool are_fields);
    ast::Type type(const Grammar::TypeNameContext* context);
    Node renamed_tag(const Grammar::RenamedTagContext& context);
    ast::Name quoted_name(const Lexeme& string);
    ast::Variable variable(const Grammar::VariableContext& context);
    ast::Routine routine(ast::Routine::Role role, const Context& context, const Grammar::DeclaredContext* name,
                         const Grammar::ParametersContext* signature);
    template <class Rule>
    ast::Routine with_body(ast::Routine::Role role, const Rule& context);
    ast::Routine handler(const Grammar::HandlerContext& context);
    ast::Name declared(const Grammar::DeclaredContext* context);
    std::vector<ast::Name> names(const std::vector<Grammar::WordContext*>& words);
    std::string doc(const Context& context) const;

    // statements.cpp
    ast::Block block(const Grammar::BlockContext* context);
    std::vector<ast::Statement> statements(const std::vector<Grammar::StatementContext*>& contexts);
    std::unique_ptr<ast::Block> branch(const Grammar::BranchContext* context);
    ast::Statement statement(const Grammar::StatementContext& context);
    Node run(const Grammar::RunContext& context);
    Node element(const Grammar::ElementContext& context);
    Node narration(const Grammar::NarrationContext& context);
    Node sl_operator(const Grammar::SlOperatorContext& context);
    Node builtin(const Grammar::BuiltinContext& context);
    Node let(const Grammar::LetContext& context);
    Node if_chain(const Grammar::IfChainContext& context);
    static void take_version(ast::Choice& choice);
    Node choice(const Grammar::ChoiceContext& context);
    std::unique_ptr<ast::LoopHead> loop_head(const Grammar::LoopHeadContext& context);
    Node for_loop(const Grammar::ForLoopContext& context);
    Node matching(const Grammar::MatchingContext& context);
    std::vector<ast::Offering> arms(const Grammar::ChoiceBodyContext& context, ast::Choice& into, bool nested);
    void arm(const Grammar::ArmContext& context, ast::Choice& into);
    void modifier(const Grammar::ModifierContext& context, ast::Option& into);
    void unknown_modifier(const Lexeme& word, bool is_bare);
    void met_name(const Lexeme& word, const ast::Expr& value, ast::Option& into);
    void repeated(const Lexeme& word, std::string_view owner);
    void arguments(std::span<Grammar::ArgumentContext* const> contexts, std::vector<ast::Argument>& into);
    bool has_inner_quote(const Context& context);

    // plain_statements.cpp
    void plain_statements(const PlainStatements& context, std::vector<ast::Statement>& into);
    ast::Expr plain_value(const Lexeme& value);

    // expressions.cpp
    // `owner` gives a missing expression its place.
    ast::Expr value(const Grammar::ExpressionContext* context, const Context& owner);
    ast::Expr expression(const Grammar::ExpressionContext& context);
    template <class Chain>
    ast::Expr chain(const Chain& context);
    ast::Expr term(const Grammar::ConjunctionContext& context);
    ast::Expr term(const Grammar::NegationContext& context);
    ast::Expr term(const Grammar::RangeContext& context);
    ast::Expr term(const Grammar::SumContext& context);
    ast::Expr term(const Grammar::ProductContext& context);
    ast::Expr term(const Grammar::UnaryContext& context);
    ast::Expr prefixed(ast::UnaryOp op, const std::vector<antlr4::Token*>& ops, ast::Expr operand);
    bool count_operator(const antlr4::Token* op);
    ast::Expr atom(const Grammar::AtomContext& context);
    ast::Expr suffixed(ast::Expr object, const std::vector<Grammar::SuffixContext*>& suffixes);
    ast::Expr list(const Grammar::ListLiteralContext& context);
    ast::Expr operand(const Grammar::AtomContext& context, bool names_something);
    ast::Expr number(Span whole, const Lexeme& digits);
    ast::Expr reference(const Grammar::ReferenceContext& context, bool literals);
    ast::Expr hole(const Grammar::HoleContext& context);
    ast::Expr string(const Grammar::StringContext& context);
    std::string_view piece(const Lexeme& lexeme);

    ast::Name name(const Lexeme& word);
    ast::Name name(const antlr4::Token* token) { return name(lexeme_of(token)); }
    ast::Name name(const Grammar::WordContext* word) { return word != nullptr ? name(word->start) : ast::Name{}; }
    ast::Path path(const antlr4::Token* first, const antlr4::Token* second);
    Span span(const Lexeme& lexeme) const { return {&source_, lexeme.begin, lexeme.end}; }
    Span span(const Context& context) const;

    ast::File& file_;
    const Source& source_;
    Diagnostics& diagnostics_;
    std::size_t open_expressions_ = 0;
    std::size_t operators_ = 0;  // In the outermost open expression.
};

}  // namespace ssf::parsing
