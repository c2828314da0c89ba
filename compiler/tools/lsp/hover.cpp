#include "compiler/tools/lsp/hover.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/parse/lexer.h"
#include "compiler/tools/lsp/references.h"
#include "compiler/tools/lsp/signatures.h"

namespace ssf::lsp {
namespace {

std::string card(std::string_view heading, std::string_view description) {
    // A string in the heading must not be able to close the fence.
    std::string fence = "```";
    while (heading.find(fence) != std::string_view::npos) fence += fence;
    return fmt::format("{0}ssf\n{1}\n{0}{2}{3}", fence, heading, description.empty() ? "" : "\n\n", description);
}

Declaration declaration_of(const NameIndex::Symbol& symbol, Project& project) {
    for (const Declaration& one : project.declarations()) {
        if (one.role == symbol.role && symbol.declaration.source && touches(one.span, symbol.declaration)) return one;
    }
    return {symbol.role, symbol.name, symbol.scene, symbol.declaration, symbol.detail};
}

std::optional<Hover> hover_on_keyword(Span cursor) {
    Diagnostics ignored;
    for (const Token& token : lex(*cursor.source, ignored)) {
        const Span span{cursor.source, token.begin, token.end};
        if (token.kind != TokenKind::word || !touches(span, cursor)) continue;
        const Builtin* builtin =
            cursor.source->text().substr(token.end).starts_with('(') ? find_builtin(span.text(), true) : nullptr;
        if (builtin == nullptr) builtin = find_builtin(span.text(), false);
        // `on` is far more often a value.
        if (builtin != nullptr && builtin->name != "on")
            return Hover{span, card(signature_of(*builtin).label, builtin->doc)};
    }
    return {};
}

}  // namespace

std::string description_of(const Declaration& declaration, const Project& project) {
    const auto& assets = project.story().assets;
    if (declaration.role == Role::image && std::binary_search(assets.begin(), assets.end(), declaration.detail)) {
        return fmt::format("![]({})", uri_of(project.folder() / declaration.detail));
    }
    return std::string(declaration.doc);
}

std::optional<Hover> hover_at(Project& project, Span cursor) {
    if (cursor.source == nullptr) return {};
    const NameIndex::Use* use = use_at(project.index(), cursor);
    if (use == nullptr) return hover_on_keyword(cursor);
    const Declaration declaration = declaration_of(project.index().symbols[use->symbol], project);
    return Hover{use->span, card(heading_of(declaration), description_of(declaration, project))};
}

}  // namespace ssf::lsp
