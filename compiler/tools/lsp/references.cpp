#include "compiler/tools/lsp/references.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compiler/parse/lexer.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {

const NameIndex::Use* use_at(const NameIndex& index, Span cursor) {
    const NameIndex::Use* best = nullptr;
    for (const NameIndex::Use& use : index.uses) {
        if (!touches(use.span, cursor)) continue;
        // A constant that names a file, say, is a use of both; the narrower and earlier is what is written.
        if (best == nullptr || use.span.end - use.span.begin < best->span.end - best->span.begin) best = &use;
    }
    return best;
}

Span word_at(Span cursor) {
    if (cursor.source == nullptr) return {};
    Diagnostics ignored;
    for (const Token& token : lex(*cursor.source, ignored)) {
        const Span span{cursor.source, token.begin, token.end};
        if (token.kind == TokenKind::word && touches(span, cursor)) return span;
    }
    return {};
}

const Declaration* guess_at(Project& project, Span word) {
    if (word.source == nullptr || is_keyword(word.text())) return nullptr;
    const std::string name = to_nfc(word.text());
    const std::string_view scene = surroundings_of(project.story(), word).scene_name();
    const Declaration* outer = nullptr;
    for (const Declaration& one : project.declarations()) {
        if (one.name != name || one.role >= Role::image) continue;
        if (one.owner == scene) return &one;
        if (outer == nullptr && one.owner.empty()) outer = &one;
    }
    return outer;
}

References references_of(const NameIndex& index, std::vector<std::uint32_t> symbols) {
    const NameIndex::Role role = index.symbols[symbols[0]].role;
    const std::string& name = index.symbols[symbols[0]].name;
    std::set<std::uint32_t> known(symbols.begin(), symbols.end());
    std::map<std::pair<const Source*, std::uint32_t>, Span> spans;
    for (std::size_t before = 0; before != known.size();) {
        before = known.size();
        for (const NameIndex::Use& use : index.uses) {
            if (known.contains(use.symbol)) spans[{use.span.source, use.span.begin}] = use.span;
        }
        for (const NameIndex::Use& use : index.uses) {
            const NameIndex::Symbol& other = index.symbols[use.symbol];
            if (other.role != role || other.name != name || !spans.contains({use.span.source, use.span.begin}))
                continue;
            if (known.insert(use.symbol).second) symbols.push_back(use.symbol);
        }
    }
    References references{std::move(symbols), {}};
    for (const auto& entry : spans) references.spans.push_back(entry.second);
    return references;
}

std::vector<const NameIndex::Symbol*> symbols_at(const NameIndex& index, Span use) {
    std::vector<const NameIndex::Symbol*> symbols;
    for (const NameIndex::Use& one : index.uses) {
        const NameIndex::Symbol* symbol = &index.symbols[one.symbol];
        if (one.span != use || (!symbols.empty() && symbols[0]->role != symbol->role)) continue;
        if (std::find(symbols.begin(), symbols.end(), symbol) == symbols.end()) symbols.push_back(symbol);
    }
    return symbols;
}

}  // namespace ssf::lsp
