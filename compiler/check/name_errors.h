#pragma once

// Reports names that are missing or declared twice, with what the writer may have meant.

#include "compiler/base/diagnostics.h"
#include "compiler/base/nearest.h"
#include "compiler/check/symbols.h"

namespace ssf::checking {

class NameErrors {
public:
    NameErrors(const ast::Story& story, Diagnostics& diagnostics);

    // Reports a missing name, unless a syntax error may have hidden its declaration.
    void unknown(Kind kind, Span span, std::string message, const Nearest& nearest, std::string hint = {});
    void duplicate(Span span, std::string_view name, Span first);
    // Suggestions have a budget, so that many errors among many names stay quick.
    bool may_suggest(std::size_t candidates);
    template <class Symbol>
    void consider(Nearest& nearest, const Names<Symbol>& names) {
        if (!may_suggest(names.size())) return;
        for (const auto& entry : names) nearest.consider(entry.first);
    }
    template <class Symbol>
    void consider(Nearest& nearest, const Scope* scope, Names<Symbol> Scope::*names) {
        for (; scope != nullptr; scope = scope->outer) consider(nearest, scope->*names);
    }

private:
    Diagnostics& diagnostics_;
    bool lost_declarations_;
    std::size_t suggestion_budget_ = 4'000'000;
};

}  // namespace ssf::checking
