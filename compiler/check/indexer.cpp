#include "compiler/check/indexer.h"

namespace ssf::checking {

void Indexer::note_use(NameIndex::Role role, std::string_view name, const Scope* scope, Span declaration, Span use,
                       std::string_view detail) {
    if (index_ == nullptr || use.source == nullptr) return;
    auto& symbols = index_->symbols;
    const std::string identity(declaration.source == nullptr ? detail : "");
    const auto [entry, added] =
        indexed_.try_emplace({declaration.source, declaration.begin, role, identity}, count_of(symbols));
    const auto unquoted = [](Span span) {
        if (span.source != nullptr && span.text().size() >= 2 && span.text().starts_with('"') &&
            span.text().ends_with('"')) {
            return Span{span.source, span.begin + 1, span.end - 1};
        }
        return span;
    };
    if (added) {
        symbols.push_back({role, std::string(name), std::string(scope != nullptr ? scope->name : ""),
                           unquoted(declaration), std::string(detail)});
    }
    index_->uses.push_back({unquoted(use), entry->second});
}

void Indexer::note_sprite(const ast::Expr& name) {
    const auto* string = std::get_if<ast::String>(&name.node);
    if (index_ == nullptr || string == nullptr || !string->holes.empty() || string->head.empty()) return;
    const Span first = sprites_.try_emplace(string->head, name.span).first->second;
    note_use(NameIndex::Role::sprite, string->head, nullptr, first, name.span);
}

void Indexer::note_use(const TypeSymbol& symbol, std::string_view name, Span use) {
    using Role = NameIndex::Role;
    note_use(symbol.record == nullptr ? Role::enumeration
             : symbol.is_table()      ? Role::table
                                      : Role::record,
             name, nullptr, symbol.span, use);
}

void Indexer::note_use(const RunSymbol& symbol, Span use) {
    if (index_ == nullptr) return;
    using Role = NameIndex::Role;
    Role role = symbol.is_func() ? Role::func : Role::command;
    if (symbol.is_action()) role = Role::action;
    if (symbol.is(RunSymbol::Role::screen)) role = Role::screen;
    if (symbol.is(RunSymbol::Role::style)) role = Role::style;
    if (symbol.character != nullptr) role = Role::character;
    note_use(role, symbol.name, symbol.scope, symbol.span, use);
}

}  // namespace ssf::checking
