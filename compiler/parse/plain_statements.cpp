#include "compiler/parse/plain_statements.h"

#include "compiler/parse/strings.h"
#include "compiler/parse/tree_builder.h"

namespace ssf::parsing {

std::size_t plain_length(const Lexeme* first) {
    if (first->type != Grammar::NAME && first->type != Grammar::STRING) return 0;
    for (const Lexeme* at = first + 1;; ++at) {
        if (at->type == Grammar::END) return static_cast<std::size_t>(at + 1 - first);
        // A string that touches what is before it may be the rest of a line with a quote inside.
        if (at->type == Grammar::STRING && at[-1].end == at->begin) return 0;
        if (at->type == Grammar::NAME && at[1].type == Grammar::ASSIGN) at += 2;
        if (at->type != Grammar::NAME && at->type != Grammar::STRING && !at->is_number()) return 0;
    }
}

ast::Expr TreeBuilder::plain_value(const Lexeme& value) {
    if (value.type == Grammar::STRING) {
        const std::string_view written = Span{&source_, value.begin + 1, value.end - 1}.text();
        const bool bare = is_bare(written);
        return {span(value), ast::String{bare ? written : piece(value), {}, false, bare}};
    }
    if (value.is_number()) return number(span(value), value);
    return {span(value), ast::Reference{std::make_unique<ast::Path>(ast::Path{{}, name(value)})}};
}

void TreeBuilder::plain_statements(const PlainStatements& context, std::vector<ast::Statement>& into) {
    for (const Lexeme* at = &lexeme_of(context.start); at < &lexeme_of(context.stop); ++at) {
        const Lexeme* end = at;
        std::size_t labels = 0;
        for (; end->type != Grammar::END; ++end) labels += end->type == Grammar::ASSIGN ? 1 : 0;
        ast::Statement& statement = into.emplace_back();
        statement.span = {&source_, at->begin, end->end};
        ast::Run& run = statement.node.emplace<ast::Run>();
        if (at->type == Grammar::NAME) run.target.name = name(*at++);
        run.arguments.reserve(static_cast<std::size_t>(end - at) - 2 * labels);
        for (; at != end; ++at) {
            auto label = at[1].type == Grammar::ASSIGN ? std::make_unique<ast::Name>(name(*at)) : nullptr;
            if (label) at += 2;
            run.arguments.push_back({std::move(label), plain_value(*at)});
        }
    }
}

}  // namespace ssf::parsing
