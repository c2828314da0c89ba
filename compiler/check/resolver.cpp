#include "compiler/check/resolver.h"

#include <algorithm>

#include "compiler/check/declare.h"

namespace ssf::checking {
namespace {

constexpr auto kAnySymbol = [](const auto&) { return true; };

// Statements that writers bring from other engines.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kHabits = {{
    {"say", "write a line as \"text\", or as `anna \"text\"` for a character"},
    {"print", "write a line as \"text\""},
    {"narrator", "write narration as \"text\", with no name before it"},
    {"menu", "offer options with `choice { \"Yes\" { … } }`"},
    {"label", "mark a place to jump to with `action NAME { … }` or `scene NAME { … }`"},
    {"bg", "write `set_background \"image\"`"},
    {"background", "write `set_background \"image\"`"},
    {"voice", "put `voice=\"file\"` after the line"},
    {"stop", "write `stop_music`, `stop_sound` or `stop_all`"},
    {"end", "write `ending \"name\"`"},
    {"sleep", "write `wait 500`, in milliseconds"},
}};

std::string_view sort_of(const RunSymbol& symbol) {
    if (symbol.character != nullptr) return "a character";
    if (symbol.is_func()) return "a func";
    if (symbol.is(RunSymbol::Role::screen)) return "a screen";
    return symbol.is_action() ? "an action" : "a command";
}

}  // namespace

std::string_view bare_name(const ast::Expr& expr) {
    const auto* reference = std::get_if<ast::Reference>(&expr.node);
    return reference != nullptr && reference->path->scope.text.empty() ? reference->path->name.text
                                                                       : std::string_view();
}

Resolver::Resolver(World& world, Scope& scope, const std::vector<Scope*>& gotos, Builder& out, Resolver* parent)
    : home(parent != nullptr ? parent->home : &scope),
      world_(world),
      scope_(scope),
      gotos_(gotos),
      out_(out),
      parent_(parent) {}

template <class Symbol, class Fits>
std::pair<Symbol*, Scope*> Resolver::look_up(Names<Symbol> Scope::*names, const Use& use, Fits fits) {
    const auto in = [&](Scope& scope) {
        Symbol* symbol = scope.find(names, use.name);
        return symbol != nullptr && fits(*symbol) ? symbol : nullptr;
    };
    if (!use.scope.empty()) {
        const auto scene = world_.scene_names.find(use.scope);
        if (scene == world_.scene_names.end() || in(*scene->second) == nullptr) return {};
        return {in(*scene->second), world_.scene(use.scope, use.scope_span)};
    }
    if (Symbol* own = in(scope_)) {
        for (Scope* next : gotos_) {
            if (next == &scope_ || scope_.scene == kNone || in(*next) == nullptr) continue;
            world_.diagnostics.error(
                Kind{"ambiguous-after-goto"}, use.name_span,
                fmt::format("`{}` follows `goto {}`, and both scenes declare it", use.name, next->name),
                fmt::format("write `{0}.{2}` or `{1}.{2}`", scope_.name, next->name, use.name));
        }
        return {own, &scope_};
    }
    if constexpr (std::is_same_v<Symbol, RunSymbol>) {
        if (Symbol* borrowed = home != &scope_ ? in(*home) : nullptr) return {borrowed, &scope_};
    }
    for (Scope* scope = scope_.outer; scope != nullptr; scope = scope->outer) {
        if (Symbol* symbol = in(*scope)) return {symbol, scope};
    }
    return {};
}

template <class Symbol>
void Resolver::report_unknown(Kind kind, std::string_view what, Names<Symbol> Scope::*names, const Use& use,
                              std::string hint) {
    Nearest nearest(use.name);
    if (!use.scope.empty()) {
        const Scope* scene = world_.scene(use.scope, use.scope_span);
        if (scene == nullptr) return;
        world_.name_errors.consider(nearest, scene->*names);
        return world_.name_errors.unknown(kind, use.name_span,
                                          fmt::format("the scene `{}` has no {} named `{}`", use.scope, what, use.name),
                                          nearest);
    }
    std::string message = fmt::format("no {} is named `{}`", what, use.name);
    if (home != &scope_)
        message +=
            scope_.scene != kNone ? fmt::format(" in `{}`, which runs this with `call_extern`", scope_.name) : "";
    if (world_.name_errors.may_suggest(world_.scenes.size())) {
        for (Scope& scene : world_.scenes) {
            if (scene.find(names, use.name) == nullptr) continue;
            return world_.name_errors.unknown(
                kind, use.name_span, message, nearest,
                fmt::format("the scene `{0}` has one; write `{0}.{1}`", scene.name, use.name));
        }
    }
    world_.name_errors.consider(nearest, &scope_, names);
    for (const Resolver* level = this; std::is_same_v<Symbol, ValueSymbol> && level != nullptr;
         level = level->parent_) {
        world_.name_errors.consider(nearest, level->locals_);
    }
    if (std::is_same_v<Symbol, RunSymbol> && what == "func") {
        for (const ast::BuiltinInfo& func : ast::kBuiltinFuncs) nearest.consider(func.name);
    } else if (std::is_same_v<Symbol, RunSymbol> && what != "style") {
        for (const ast::BuiltinInfo& keyword : ast::kKeywords) {
            if (keyword.starts_statement()) nearest.consider(keyword.name);
        }
    }
    world_.name_errors.unknown(kind, use.name_span, std::move(message), nearest, std::move(hint));
}

std::size_t Resolver::open_block() {
    ++depth_;
    return declared_.size();
}

void Resolver::close_block(std::size_t outer_locals) {
    --depth_;
    for (; declared_.size() > outer_locals; declared_.pop_back()) {
        const auto found = locals_.find(declared_.back());
        found->second.pop_back();
        if (found->second.empty()) locals_.erase(found);
    }
}

void Resolver::declare_local(const ast::Name& name, const Typed& slot, Sort sort) {
    std::vector<Local>& hidden = locals_[name.text];
    // A parameter stands in the same place as the statements of the body.
    const std::size_t depth = std::max<std::size_t>(depth_, 1);
    if (!hidden.empty() && hidden.back().depth == depth)
        world_.name_errors.duplicate(name.span, name.text, hidden.back().span);
    hidden.push_back({slot, name.span, depth, sort});
    declared_.push_back(name.text);
    if (!world_.index.wanted() || &scope_ == &world_.library) return;
    world_.index.note_use(sort == Sort::parameter ? NameIndex::Role::parameter : NameIndex::Role::local, name.text,
                          &scope_, name.span, name.span, world_.types.name(slot.type));
}

const Resolver::Local* Resolver::local(std::string_view name) {
    if (const auto found = locals_.find(name); found != locals_.end()) return &found->second.back();
    const Local* outer = parent_ != nullptr ? parent_->local(name) : nullptr;
    if (outer != nullptr && captured_names_.insert(name).second) {
        captured_.push_back(outer->slot);
        out_.add_parameter(name, outer->slot);
    }
    return outer;
}

bool Resolver::is_value(std::string_view name) const {
    for (const Resolver* level = this; level != nullptr; level = level->parent_) {
        if (level->locals_.contains(name)) return true;
    }
    for (Scope* scope = &scope_; scope != nullptr; scope = scope->outer) {
        if (scope->values.contains(name)) return true;
    }
    return false;
}

const Resolver::Local* Resolver::peek_local(const Use& use) const {
    for (const Resolver* level = this; level != nullptr && use.scope.empty(); level = level->parent_) {
        if (const auto found = level->locals_.find(use.name); found != level->locals_.end())
            return &found->second.back();
    }
    return nullptr;
}

template <class Symbol>
Symbol* Resolver::peek(Names<Symbol> Scope::*names, const Use& use) const {
    if (!use.scope.empty()) {
        const auto scene = world_.scene_names.find(use.scope);
        return scene != world_.scene_names.end() ? scene->second->find(names, use.name) : nullptr;
    }
    for (Scope* scope = &scope_; scope != nullptr; scope = scope->outer) {
        if (Symbol* symbol = scope->find(names, use.name)) return symbol;
        if (Symbol* borrowed =
                std::is_same_v<Symbol, RunSymbol> && scope == &scope_ ? home->find(names, use.name) : nullptr)
            return borrowed;
    }
    return nullptr;
}

bool Resolver::is_value(const Use& use) const {
    if (peek_local(use) != nullptr || peek(&Scope::values, use) != nullptr) return true;
    const auto type = world_.types.declared.find(use.scope);
    return type != world_.types.declared.end() && type->second.members.contains(use.name);
}

bool Resolver::is_loop_variable(const Use& use) const {
    const Local* found = peek_local(use);
    return found != nullptr && found->sort == Sort::loop_variable;
}

TypeId Resolver::peek_type(const Use& use) const {
    if (const Local* found = peek_local(use)) return found->slot.type;
    ValueSymbol* symbol = peek(&Scope::values, use);
    return symbol != nullptr && symbol->progress != Progress::working ? value_of(world_, *symbol).type : kWrong;
}

RunSymbol* Resolver::peek_runnable(const Use& use) const { return peek(&Scope::runs, use); }

RunSymbol* Resolver::peek_style(const Use& use) const { return peek(&Scope::styles, use); }

RunSymbol* Resolver::style_named(const ast::Expr& expr) {
    const auto use = name_in(expr, "a style");
    RunSymbol* symbol = use ? peek_style(*use) : nullptr;
    if (symbol != nullptr && &scope_ != &world_.library) world_.index.note_use(*symbol, use->name_span);
    if (symbol == nullptr && use)
        report_unknown(Kind{"unknown-style"}, "style", &Scope::styles, *use,
                       fmt::format("declare it with `style {} {{ … }}`", use->name));
    return symbol;
}

Typed Resolver::named_value(const Use& use, Word& persistent) {
    persistent = kNone;
    if (const Local* found = use.scope.empty() ? local(use.name) : nullptr) {
        if (&scope_ == &world_.library) return found->slot;
        world_.index.note_use(found->sort == Sort::parameter ? NameIndex::Role::parameter : NameIndex::Role::local,
                              use.name, &scope_, found->span, use.name_span);
        return found->slot;
    }
    if (ValueSymbol* symbol = look_up(&Scope::values, use, kAnySymbol).first) {
        Typed value = value_of(world_, *symbol);
        persistent = symbol->persistent;
        if (&scope_ != &world_.library) world_.note_value(*symbol, use.name, use.name_span);
        return value;
    }
    if (const auto found = world_.types.declared.find(use.scope); found != world_.types.declared.end()) {
        const TypeSymbol& type = found->second;
        world_.index.note_use(type, use.scope, use.scope_span);
        if (const auto member = type.members.find(use.name); member != type.members.end()) {
            world_.index.note_use(NameIndex::Role::member, use.name, nullptr, type.member_spans[member->second],
                                  use.name_span);
            return {type.id, Place::constant, member->second};
        }
        if (!type.is_whole) return {};
        Nearest nearest(use.name);
        world_.name_errors.consider(nearest, type.members);
        world_.name_errors.unknown(
            Kind{"unknown-member"}, use.name_span,
            fmt::format("`{}` has no {} `{}`", use.scope, type.is_table() ? "row" : "member", use.name), nearest,
            type.record == nullptr ? "add it to the enum"
            : type.is_table()
                ? "add it to the table"
                : fmt::format("that is a type; keep one in a variable, as in `var one = {}()`", use.scope));
        return {};
    }
    if (!use.scope.empty() && !world_.scene_names.contains(use.scope)) {
        Nearest nearest(use.scope);
        world_.name_errors.consider(nearest, world_.types.declared);
        world_.name_errors.consider(nearest, world_.scene_names);
        world_.name_errors.consider(nearest, &scope_, &Scope::values);
        world_.name_errors.consider(nearest, locals_);
        world_.name_errors.unknown(Kind{"unknown-scene"}, use.scope_span,
                                   fmt::format("no variable, scene, enum or table is named `{}`", use.scope), nearest);
        return {};
    }
    report_unknown(Kind{"unknown-variable"}, "variable", &Scope::values, use, value_hint(use));
    return {};
}

std::string Resolver::value_hint(const Use& use) {
    if (const RunSymbol* symbol = runnable(use, true, true).symbol)
        return fmt::format("to use the func, write `{}(…)`", symbol->name);
    if (world_.name_errors.may_suggest(world_.types.declared.size())) {
        std::string_view first;
        for (const auto& [name, type] : world_.types.declared) {
            if (type.members.contains(use.name) && (first.empty() || name < first)) first = name;
        }
        if (!first.empty()) return fmt::format("for the enum's member, write `{}.{}`", first, use.name);
    }
    if (use.name_span.text().starts_with('"')) return fmt::format("start it with `counter_set \"{}\" 0`", use.name);
    return fmt::format("declare it with `var {} = …`, or put it in quotes if it is a string", use.name);
}

Callee Resolver::runnable(const Use& use, bool func, bool quiet) {
    const bool is_plain = !func && !use.name.empty() && use.scope.empty() && gotos_.empty();
    Callee& recent =
        speakers_[is_plain ? (static_cast<unsigned char>(use.name[0]) + use.name.size()) % speakers_.size() : 0];
    const auto [symbol, scope] =
        is_plain && recent.symbol != nullptr && recent.symbol->name == use.name
            ? std::pair(recent.symbol, recent.scope)
            : look_up(&Scope::runs, use, [&](const RunSymbol& one) { return one.is_func() == func; });
    if (is_plain && symbol != nullptr && symbol->character != nullptr) recent = {symbol, scope};
    if (symbol != nullptr && &scope_ != &world_.library) world_.index.note_use(*symbol, use.name_span);
    if (symbol != nullptr || quiet || use.name.empty()) return {symbol, scope};
    if (const RunSymbol* other = look_up(&Scope::runs, use, kAnySymbol).first) {
        world_.diagnostics.error(
            Kind{"wrong-sort-of-name"}, use.name_span,
            fmt::format("`{}` is {}, so it {}", use.name, sort_of(*other), func ? "gives no value" : "is no statement"),
            func ? (other->is_action() ? "give it a result with `-> TYPE`, or make it a `func`"
                                       : "only a `func` can stand in an expression")
                 : fmt::format("use its value, as in `let x = {}(…)`", use.name));
    } else if (func) {
        report_unknown(Kind{"unknown-func"}, "func", &Scope::runs, use, "declare it with `func NAME(…) -> TYPE = …`");
    } else {
        const auto habit =
            std::find_if(kHabits.begin(), kHabits.end(), [&](const auto& one) { return one.first == use.name; });
        const bool is_scene = use.scope.empty() && world_.scene_names.contains(use.name);
        if (habit != kHabits.end() || is_scene) {
            world_.name_errors.unknown(
                Kind{"unknown-action"}, use.name_span, fmt::format("no action or character is named `{}`", use.name),
                Nearest(""),
                is_scene ? fmt::format("to go to that scene, write `jump {}`", use.name) : std::string(habit->second));
        } else {
            report_unknown(Kind{"unknown-action"}, "action or character", &Scope::runs, use,
                           fmt::format("declare it with `action {0} {{ … }}` or `character {0} \"Name\"`", use.name));
        }
    }
    return {};
}

std::optional<Use> Resolver::name_in(const ast::Expr& expr, std::string_view what) {
    if (const auto* reference = std::get_if<ast::Reference>(&expr.node)) return use_of(*reference->path);
    if (std::holds_alternative<ast::Invalid>(expr.node)) return {};
    const auto* string = std::get_if<ast::String>(&expr.node);
    Diagnostic& report =
        world_.diagnostics.error(Kind{"expected-name"}, expr.span, fmt::format("the name of {} goes here", what));
    if (string != nullptr && string->holes.empty()) {
        report.hint = "write it without quotes";
        report.fix = Fix{expr.span, std::string(string->head)};
    }
    return {};
}

Callee Resolver::action_named(const ast::Expr& expr) {
    const auto use = name_in(expr, "an action");
    const Callee target = use ? runnable(*use, false) : Callee{};
    if (target.symbol == nullptr || target.symbol->is_action()) return target;
    world_.diagnostics.error(
        Kind{"wrong-sort-of-name"}, expr.span,
        fmt::format("`{}` is {}, and an action goes here", target.symbol->name, sort_of(*target.symbol)),
        "write an action that uses it, and name that");
    return {};
}

Scope* Resolver::scene_named(const ast::Expr& expr) {
    const auto use = name_in(expr, "a scene");
    if (!use) return nullptr;
    if (use->scope.empty()) return world_.scene(use->name, use->name_span);
    world_.diagnostics.error(Kind{"expected-name"}, expr.span, "the name of a scene goes here, with nothing after it",
                             "only `jump` can go to an action");
    return nullptr;
}

Word Resolver::dialog(std::string_view name, Span span) {
    const Use use = use_of(world_, name, span);
    const std::string whole = use.spelling();
    auto found = look_up(&Scope::dialogs, {{}, whole, {}, span}, kAnySymbol);
    if (found.first == nullptr) found = look_up(&Scope::dialogs, use, kAnySymbol);
    if (found.first == nullptr) {
        report_unknown(Kind{"unknown-dialog"}, "dialog", &Scope::dialogs, use,
                       "its name is the second string of an `add_dialog`");
        return kNone;
    }
    world_.index.note_use(NameIndex::Role::dialog, use.name, found.second, found.first->span, use.name_span);
    return found.first->row;
}

Typed Resolver::resource(TypeId type, std::string_view name, Span span) {
    const auto names = type == kImage ? &Scope::images : &Scope::audio;
    const Use use = use_of(world_, name, span);
    const std::string whole = use.spelling();
    auto [symbol, scope] = look_up(names, {{}, whole, {}, span}, kAnySymbol);
    if (symbol == nullptr && !use.scope.empty()) std::tie(symbol, scope) = look_up(names, use, kAnySymbol);
    if (symbol != nullptr) {
        world_.index.note_use(type == kImage ? NameIndex::Role::image : NameIndex::Role::audio, use.name, scope,
                              symbol->span, use.name_span, symbol->path);
    }
    return string_constant(symbol != nullptr ? symbol->path : world_.assets.resolve(world_, type, name, span, &scope_),
                           type);
}

void Resolver::report_unknown_place(const Use& use) {
    Nearest nearest(use.name);
    std::string hint = fmt::format("declare it with `scene {} {{ … }}`", use.name);
    const auto has_it = [&](const Scope& scene) { return scene.runs.contains(use.name); };
    const auto owner = world_.name_errors.may_suggest(world_.scenes.size())
                           ? std::find_if(world_.scenes.begin(), world_.scenes.end(), has_it)
                           : world_.scenes.end();
    if (owner != world_.scenes.end()) {
        hint = fmt::format("the scene `{0}` has such an action; write `jump {0}.{1}`", owner->name, use.name);
    } else {
        world_.name_errors.consider(nearest, world_.scene_names);
        if (scope_.scene != kNone) world_.name_errors.consider(nearest, scope_.runs);
    }
    world_.name_errors.unknown(Kind{"unknown-scene"}, use.name_span, fmt::format("no scene is named `{}`", use.name),
                               nearest, std::move(hint));
}

}  // namespace ssf::checking
