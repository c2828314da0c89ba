#include "compiler/tools/lsp/hover.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/lsp/references.h"
#include "compiler/tools/lsp/signatures.h"
#include "runtime/value/unicode.h"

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

std::optional<Hover> hover_in_screen(Project& project, Span word) {
    const Surroundings around = surroundings_of(project.story(), word);
    if (!around.among_elements && (around.routine == nullptr || around.routine->role != ast::Routine::Role::style))
        return {};
    if (trim(word.source->text().substr(word.end, 2)).starts_with('=')) {
        for (const Signature::Parameter& one : property_parameters()) {
            if (one.name == word.text()) return Hover{word, card(one.name + '=', one.text)};
        }
    }
    const auto* element = element_named(word.text());
    return element != nullptr ? std::optional(Hover{word, card(signature_of(*element).label, element->doc)})
                              : std::nullopt;
}

std::optional<Hover> hover_on_word(Project& project, Span word) {
    if (word.source == nullptr) return {};
    if (std::optional<Hover> hover = hover_in_screen(project, word)) return hover;
    if (const Declaration* guess = guess_at(project, word)) {
        return Hover{word, card(heading_of(*guess), description_of(*guess, project))};
    }
    const bool called = word.source->text().substr(word.end).starts_with('(');
    const ast::BuiltinInfo* builtin = called ? find_builtin(word.text(), true) : nullptr;
    if (builtin == nullptr) builtin = find_builtin(word.text(), false);
    // `on` is far more often a value.
    if (builtin == nullptr || builtin->name == "on") return {};
    return Hover{word, card(signature_of(*builtin).label, builtin->doc)};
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
    const NameIndex::Use* use = use_at(project.index(), cursor);
    if (use == nullptr) return hover_on_word(project, word_at(cursor));
    const Declaration declaration = declaration_of(project.index().symbols[use->symbol], project);
    return Hover{use->span, card(heading_of(declaration), description_of(declaration, project))};
}

}  // namespace ssf::lsp
