#include "compiler/tools/fmt/pieces.h"

#include <algorithm>
#include <utility>

#include "compiler/ast/walk.h"
#include "compiler/parse/lexer.h"

namespace ssf::formatting {
namespace {

std::vector<Piece> split(const Source& source) {
    Diagnostics already_reported;
    std::vector<Piece> pieces;
    Piece next;
    std::size_t open_strings = 0;
    for (const Token& token : lex(source, already_reported)) {
        const bool in_string = open_strings > 0;
        if (token.kind == TokenKind::string_head) ++open_strings;
        if (token.kind == TokenKind::string_tail) --open_strings;
        if (in_string) {
            pieces.back().text = source.text().substr(pieces.back().begin, token.end - pieces.back().begin);
        } else if (token.kind == TokenKind::line_break) {
            ++next.breaks_before;
        } else if (token.text(source) == ";") {
            next.after_semicolon = true;
        } else {
            next.text = token.text(source);
            next.begin = token.begin;
            next.is_comment = token.kind == TokenKind::comment;
            pieces.push_back(std::exchange(next, {}));
        }
    }
    return pieces;
}

void pair_braces(std::vector<Piece>& pieces) {
    std::vector<std::pair<Piece*, std::size_t>> open;
    std::size_t line = 0;
    for (Piece& piece : pieces) {
        line += piece.breaks_before;
        if (piece.text == "{") open.emplace_back(&piece, line);
        if (piece.text != "}") continue;
        piece.spans_lines = open.back().first->spans_lines = open.back().second != line;
        open.pop_back();
    }
}

class Marker {
public:
    explicit Marker(std::vector<Piece>& pieces) : pieces_(pieces) {}

    void declarations(const ast::Declarations& all) {
        for (const ast::Variable& one : all.variables) {
            type(one.type);
            space("=", one.name.span);
            expr(one.value);
        }
        for (const ast::Character& one : all.characters) {
            children_.each(one.shown, one.arguments);
            statements(one.body, true);
        }
        for (const ast::Routine& one : all.routines) routine(one);
        for (const ast::Record& one : all.records) {
            from(one.name.span.end).opens_call = true;
            parameters(one.fields);
            for (const ast::Row& row : one.rows) {
                children_.each(row.arguments);
                from(row.span.begin).starts_item = &row != one.rows.data();
            }
        }
    }

    void statements(const ast::Block& block, bool braced) {
        for (const ast::Statement& statement : block.statements) {
            const auto* builtin = std::get_if<ast::Builtin>(&statement.node);
            Piece& first = from(statement.span.begin);
            first.statement_end = statement.span.end;
            first.takes_else = std::holds_alternative<ast::If>(statement.node) || (builtin && builtin->else_body);
            if (braced) from(statement.span.end).starts_item = true;
            if (const auto* let = std::get_if<ast::Let>(&statement.node)) {
                if (let->type) type(*let->type);
                space("=", let->name.span);
            }
            if (const auto* match = std::get_if<ast::Match>(&statement.node); match != nullptr && match->else_body) {
                Piece* word = &from(match->else_body->span.begin);
                while (word->text != "else") --word;
                word->starts_item = true;
            }
            if (const auto* assign = std::get_if<ast::Assign>(&statement.node); assign && !assign->op) {
                space("=", assign->place ? assign->place->span : assign->target.name.span);
            }
            ast::visit_children(statement, children_);
        }
    }

private:
    // The first piece of code at or after `offset`. Inside a scene or a routine there always is one.
    Piece& from(std::uint32_t offset, std::string_view wanted = {}) {
        const auto start = std::partition_point(pieces_.begin(), pieces_.end(),
                                                [&](const Piece& piece) { return piece.begin < offset; });
        return *std::find_if(start, pieces_.end() - 1, [&](const Piece& piece) {
            return wanted.empty() ? !piece.is_comment : piece.text == wanted || (wanted == "=" && piece.text == "> =");
        });
    }

    void space(std::string_view symbol, Span after) { from(after.end, symbol).spaced = true; }

    void type(const ast::Type& one) {
        if (one.arguments.empty()) return;
        from(one.span.end).in_type = true;
        for (const ast::Type& part : one.arguments) type(part);
        Piece& closing = from(one.whole.end - 1);
        closing.in_type = true;
        if (closing.text == ">=") closing.text = "> =";
    }

    void parameters(const std::vector<ast::Parameter>& all) {
        for (const ast::Parameter& one : all) {
            type(one.type);
            if (one.fallback) space("=", one.type.span);
            children_.each(one.fallback);
        }
    }

    void routine(const ast::Routine& one) {
        from((one.was.empty() ? one.name : one.was.back()).span.end).opens_call =
            one.role != ast::Routine::Role::handler;
        parameters(one.parameters);
        type(one.result);
        if (one.value) space("=", one.result.span);
        children_.each(one.value, one.samples);
        statements(one.body, true);
    }

    // A string is one piece, so its `${}` are passed over.
    void expr(const ast::Expr& one) {
        if (const auto* call = std::get_if<ast::Call>(&one.node)) {
            from(call->callee->name.span.end).opens_call = true;
        } else if (const auto* binary = std::get_if<ast::Binary>(&one.node)) {
            if (binary->op == ast::BinaryOp::subtract) space("-", binary->left->span);
        } else if (const auto* index = std::get_if<ast::Index>(&one.node)) {
            from(index->object->span.end, "[").opens_call = true;
        }
        if (!std::holds_alternative<ast::String>(one.node)) ast::visit_children(one, children_);
    }

    std::vector<Piece>& pieces_;
    ast::Visitor children_{[this](const ast::Expr& one) { expr(one); },
                           [this](const ast::Block& one) { statements(one, one.span.text().starts_with('{')); }};
};

}  // namespace

std::vector<Piece> pieces_of(const ast::File& file) {
    std::vector<Piece> pieces = split(*file.source);
    pair_braces(pieces);
    Marker marker(pieces);
    marker.declarations(file.declarations);
    for (const ast::Scene& scene : file.scenes) {
        marker.declarations(scene.declarations);
        marker.statements(scene.body, true);
    }
    return pieces;
}

}  // namespace ssf::formatting
