#pragma once

// Fills the NameIndex that an editor asked for. With none, it does nothing.

#include <map>
#include <tuple>

#include "compiler/check/check.h"
#include "compiler/check/symbols.h"

namespace ssf::checking {

class Indexer {
public:
    explicit Indexer(NameIndex* index) : index_(index) {}

    bool wanted() const { return index_ != nullptr; }

    void note_use(NameIndex::Role role, std::string_view name, const Scope* scope, Span declaration, Span use,
                  std::string_view detail = {});
    void note_use(const RunSymbol& symbol, Span use);
    void note_use(const TypeSymbol& symbol, std::string_view name, Span use);
    void note_sprite(const ast::Expr& name);

private:
    NameIndex* index_;
    Names<Span> sprites_;
    std::map<std::tuple<const Source*, std::uint32_t, NameIndex::Role, std::string>, std::uint32_t> indexed_;
};

}  // namespace ssf::checking
