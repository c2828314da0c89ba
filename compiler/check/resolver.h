#pragma once

// Finds what a name means: among the locals, then in the scene, at top level and in the library.

#include <array>
#include <optional>

#include "compiler/check/builder.h"

namespace ssf::checking {

// An action, func, command or character, with the scope that it runs in.
struct Callee {
    RunSymbol* symbol = nullptr;
    Scope* scope = nullptr;
};

// Each lookup that fails says why, and returns an empty result.
class Resolver {
public:
    // `gotos` are the scenes that the story may be on its way to. A local of `parent` that is used here becomes a
    // parameter of `out`.
    Resolver(World& world, Scope& scope, const std::vector<Scope*>& gotos, Builder& out, Resolver* parent);

    Scope* home;  // Where the code was written: in a copy, not the scope that it runs in.

    // Returns what close_block() takes.
    std::size_t open_block();
    void close_block(std::size_t outer_locals);
    enum class Sort : std::uint8_t { let, parameter, loop_variable };
    struct Local {
        Typed slot;
        Span span;
        std::size_t depth;
        Sort sort;
    };
    void declare_local(const ast::Name& name, const Typed& slot, Sort sort);
    bool has_own_local(std::string_view name) const { return locals_.contains(name); }
    // The slots of the parent's locals that were used.
    const std::vector<Typed>& captured() const { return captured_; }

    // These report and note nothing.
    bool is_value(std::string_view name) const;
    bool is_value(const Use& use) const;
    // Whether it is `variable.field`, rather than a member of a scene or an enum.
    bool is_field(const Use& use) const { return !use.scope.empty() && is_value(use.scope) && !is_value(use); }
    bool is_loop_variable(const Use& use) const;
    TypeId peek_type(const Use& use) const;
    RunSymbol* peek_runnable(const Use& use) const;
    RunSymbol* peek_style(const Use& use) const;
    const Local* peek_local(const Use& use) const;

    // `persistent` is set to the variable's row if it is one.
    Typed named_value(const Use& use, Word& persistent);
    Callee runnable(const Use& use, bool func, bool quiet = false);
    RunSymbol* style_named(const ast::Expr& expr);
    Callee action_named(const ast::Expr& expr);
    Scope* scene_named(const ast::Expr& expr);
    Word dialog(std::string_view name, Span span);
    Typed resource(TypeId type, std::string_view name, Span span);
    // The name that `expr` must be. `what` is for the report: "an action".
    std::optional<Use> name_in(const ast::Expr& expr, std::string_view what);
    void report_unknown_place(const Use& use);

private:
    template <class Symbol, class Fits>
    std::pair<Symbol*, Scope*> look_up(Names<Symbol> Scope::*names, const Use& use, Fits fits);
    template <class Symbol>
    void report_unknown(Kind kind, std::string_view what, Names<Symbol> Scope::*names, const Use& use,
                        std::string hint);
    template <class Symbol>
    Symbol* peek(Names<Symbol> Scope::*names, const Use& use) const;
    const Local* local(std::string_view name);
    std::string value_hint(const Use& use);

    World& world_;
    Scope& scope_;
    const std::vector<Scope*>& gotos_;
    Builder& out_;
    Resolver* parent_;

    std::unordered_map<std::string_view, std::vector<Local>> locals_;
    std::vector<std::string_view> declared_;
    std::size_t depth_ = 0;
    std::vector<Typed> captured_;
    std::unordered_set<std::string_view> captured_names_;
    std::array<Callee, 32> speakers_{};  // Those found lately, since most statements name one of a few.
};

// The name, if `expr` is just one with no scene before it.
std::string_view bare_name(const ast::Expr& expr);

}  // namespace ssf::checking
