#include "compiler/check/declare.h"

#include <algorithm>

#include "compiler/check/cast.h"
#include "compiler/check/expressions.h"
#include "compiler/check/old_names.h"
#include "compiler/check/records.h"
#include "compiler/check/sl_names.h"

namespace ssf::checking {
namespace {

using RoutineRole = ast::Routine::Role;
using VariableRole = ast::Variable::Role;

// Returns the scope that the declaration is put in, so that its uses are not reported as well.
Scope& top_only(World& world, Scope& scope, Span span, std::string_view what) {
    if (scope.scene == kNone) return scope;
    world.diagnostics.error(Kind{"misplaced-declaration"}, span, fmt::format("{} cannot stand inside a scene", what),
                            "move it above the scene");
    return world.top;
}

RunSymbol& add_run(World& world, Scope& scope, std::string_view name, Span span, bool named = true,
                   Names<RunSymbol> Scope::*names = &Scope::runs) {
    RunSymbol* symbol = nullptr;
    if (named && !name.empty()) {
        const auto [entry, added] = (scope.*names).try_emplace(name);
        if (added) symbol = &entry->second;
        if (!added) world.name_errors.duplicate(span, name, entry->second.span);
    }
    if (symbol == nullptr) symbol = &world.unnamed.emplace_back();
    symbol->span = span;
    symbol->scope = &scope;
    symbol->name = name;
    return *symbol;
}

ParameterSymbol declare_parameter(World& world, const RunSymbol& owner, const ast::Parameter& written) {
    const ParameterKind* kind = find_parameter_kind(written.type.text);
    // A story's enum hides a kind from the story, and not from the library.
    if (kind != nullptr && owner.scope != &world.library &&
        (!kind->for_stories || world.types.declared.contains(kind->name)))
        kind = nullptr;
    const TypeId type = kind != nullptr ? world.types.resolve(ast::Name{kind->type, written.type.span})
                                        : world.types.resolve(written.type);
    // A handler's arguments go to every handler of its message.
    return {written.name.text,
            written.name.span,
            type,
            {},
            kind,
            owner.is(RoutineRole::handler) ? kNone : world.types.carrier_for(type)};
}

void declare_routine(World& world, Scope& written_in, const ast::Routine& routine) {
    const bool external = routine.role >= RoutineRole::extern_command;
    Scope& scope = external ? top_only(world, written_in, routine.name.span, "an `extern`") : written_in;
    const bool handler = routine.role == RoutineRole::handler;
    RunSymbol& symbol = add_run(world, scope, routine.name.text, routine.name.span, !handler,
                                routine.role == RoutineRole::style ? &Scope::styles : &Scope::runs);
    symbol.routine = &routine;
    symbol.was = note_old_names(world, routine.name.text, routine.was);
    if (handler || routine.role == RoutineRole::action || routine.role == RoutineRole::screen)
        symbol.body = &routine.body;
    world.has_screens = world.has_screens || routine.role == RoutineRole::screen;
    if (handler) {
        auto& handlers = (routine.is_hook ? world.hooks : world.messages)[routine.name.text].handlers;
        handlers.push_back(&symbol);
        world.index.note_use(NameIndex::Role::message, symbol.name, nullptr, handlers[0]->span, symbol.span);
    }
    scope.routines.push_back(&symbol);
    if (!handler && &scope != &world.library) world.index.note_use(symbol, symbol.span);
    if (routine.role == RoutineRole::command && &scope != &world.library) {
        world.diagnostics.error(Kind{"library-only"}, routine.name.span,
                                "only the standard library can declare a `command`",
                                "write `action` for one made of SSF, or `extern command` for one made of C++");
    }
    for (const ast::Name& trait : routine.traits) {
        const bool of_library = trait.text == "ambient" || trait.text == "story_only" || trait.text == "motion" ||
                                trait.text == "player" || trait.text == "screens" || trait.text == "on_map";
        if (&scope == &world.library ? of_library || trait.text == "unrushable"
                                     : trait.text == "unrushable" && routine.role == RoutineRole::extern_command) {
            continue;
        }
        world.diagnostics.error(Kind{"unknown-trait"}, trait.span,
                                fmt::format("`{}` cannot follow this declaration", trait.text),
                                "only an `extern command` takes a word here, and that word is `unrushable`");
    }
}

void declare_enum(World& world, Scope& scope, const ast::Enum& declaration) {
    top_only(world, scope, declaration.name.span, "an `enum`");
    const auto [entry, added] = world.types.declared.try_emplace(declaration.name.text);
    TypeSymbol& symbol = entry->second;
    if (!added) return world.name_errors.duplicate(declaration.name.span, declaration.name.text, symbol.span);
    symbol.span = declaration.name.span;
    world.index.note_use(symbol, declaration.name.text, symbol.span);
    std::vector<abi::TypePart> members;
    for (Word at = 0; at < declaration.members.size(); ++at)
        members.push_back(
            add_member(world, symbol, declaration.name.text, declaration.members[at], declaration.was[at]));
    symbol.id = world.out.intern_type(Type::enumeration, world.intern(declaration.name.text), members);
}

void declare_all(World& world, Scope& scope, const ast::Declarations& declarations) {
    for (const ast::Enum& one : declarations.enums) declare_enum(world, scope, one);
    for (const ast::Record& one : declarations.records) {
        top_only(world, scope, one.name.span, one.is_table ? "a `table`" : "a `record`");
        if (&scope != &world.library) declare_record(world, one);
    }
    for (const ast::Variable& one : declarations.variables) {
        Scope& home =
            one.role == VariableRole::persistent ? top_only(world, scope, one.name.span, "a `persistent var`") : scope;
        const auto [entry, added] =
            home.values.try_emplace(one.name.text, ValueSymbol{one.name.span, &home, &one, {}, {}});
        if (!added && !one.name.text.empty())
            world.name_errors.duplicate(one.name.span, one.name.text, entry->second.span);
    }
    for (const ast::Character& one : declarations.characters) {
        Scope& home = top_only(world, scope, one.name.span, "a `character`");
        RunSymbol& symbol = add_run(world, home, one.name.text, one.name.span);
        symbol.character = &one;
        home.routines.push_back(&symbol);
        world.index.note_use(symbol, symbol.span);
    }
    for (const ast::Routine& one : declarations.routines) declare_routine(world, scope, one);
}

void declare_scene(World& world, const ast::Scene& scene) {
    Scope& scope = world.scenes.emplace_back();
    scope.name = scene.name.text;
    scope.span = scene.name.span;
    scope.scene = count_of(world.out.scenes);
    scope.declaration = &scene;
    scope.outer = &world.top;
    const auto [entry, added] = world.scene_names.try_emplace(scope.name, &scope);
    if (!added && !scope.name.empty()) world.name_errors.duplicate(scope.span, scope.name, entry->second->span);
    world.index.note_use(NameIndex::Role::scene, scope.name, nullptr, scope.span, scope.span);
    world.out.scenes.push_back(
        {world.intern(scope.name), note_old_names(world, scope.name, scene.was), kNone, kNone, kNone, kNone, 0, 0});
    declare_all(world, scope, scene.declarations);

    const auto& statements = scene.body.statements;
    const auto first = std::find_if(statements.begin(), statements.end(), [](const ast::Statement& one) {
        return !std::holds_alternative<ast::Invalid>(one.node);
    });
    if (first == statements.end()) return;
    const RunSymbol* come = scope.find(&Scope::runs, "come");
    if (come != nullptr) {
        world.diagnostics
            .error(Kind{"two-come-actions"}, first->span,
                   "statements written directly in a scene are its `come` action, and this scene already has one",
                   "move them into it")
            .notes.push_back({come->span, "it is declared here"});
    }
    RunSymbol& symbol = add_run(world, scope, "come", scope.span, come == nullptr);
    symbol.body = &scene.body;
    const auto before = [&](const RunSymbol* other) { return other->span.begin < first->span.begin; };
    scope.routines.insert(std::find_if_not(scope.routines.begin(), scope.routines.end(), before), &symbol);
}

void settle_variables(World& world, Scope& scope, const ast::Declarations& declarations) {
    for (const ast::Variable& one : declarations.variables) {
        ValueSymbol* symbol = scope.find(&Scope::values, one.name.text);
        if (symbol == nullptr || symbol->declaration != &one) continue;
        value_of(world, *symbol);
        world.note_value(*symbol, one.name.text, one.name.span);
    }
}

// A story's own `visits` hides the built-in one, and a scene hides an action.
void list_counted_actions(World& world) {
    const auto has_own = [](const Scope& scope) { return scope.runs.contains("visits"); };
    if (has_own(world.top) || std::ranges::any_of(world.scenes, has_own)) return;
    for (const auto& file : world.ast.files) {
        for (const ast::Path& path : file->visited) {
            if (!path.scope.text.empty() || !world.scene_names.contains(path.name.text))
                world.visited.insert(path.name.text);
        }
    }
}

}  // namespace

abi::TypePart add_member(World& world, TypeSymbol& symbol, std::string_view type, const ast::Name& name,
                         const std::vector<ast::Name>& was) {
    const auto [first, added] = symbol.members.try_emplace(name.text, count_of(symbol.member_spans));
    if (!added) world.name_errors.duplicate(name.span, name.text, symbol.member_spans[first->second]);
    symbol.member_spans.push_back(name.span);
    world.index.note_use(NameIndex::Role::member, name.text, nullptr, name.span, name.span, type);
    return {world.intern(name.text), {}, note_old_names(world, name.text, was)};
}

const Typed& value_of(World& world, ValueSymbol& symbol) {
    if (symbol.progress == Progress::working) {
        world.diagnostics.error(Kind{"circular-constant"}, symbol.span,
                                fmt::format("`{}` is defined in terms of itself", symbol.declaration->name.text),
                                "give it a value that does not depend on it");
    }
    if (symbol.progress != Progress::waiting) return symbol.value;
    symbol.progress = Progress::working;
    const ast::Variable& declaration = *symbol.declaration;
    const TypeId declared = world.types.resolve(declaration.type);
    Typed start = constant_value(world, *symbol.scope, declaration.value, declared);
    symbol.progress = Progress::done;
    if (!declaration.type.text.empty()) start.type = declared;
    if (declaration.role == VariableRole::constant || start.wrong()) {
        return symbol.value = start.constant() ? start : Typed{};
    }
    if (world.types.is_open(start.type)) {
        report_open_type(world, declaration.value.span);
        return symbol.value;
    }
    if (world.types.holds_text(start.type)) {
        world.diagnostics.error(
            Kind{"text-in-variable"}, declaration.name.span,
            "a variable cannot hold text, which changes with the language",
            "keep a string, an enum or a table's row here, and turn that into text when it is shown");
        return symbol.value;
    }
    const bool persistent = declaration.role == VariableRole::persistent;
    if (persistent) symbol.persistent = count_of(world.out.variables);
    const Word slot = world.add_variable(persistent ? abi::Variable::persistent : abi::Variable::ordinary,
                                         declaration.name.text, *symbol.scope, start);
    world.out.variables.back().was = note_old_names(world, declaration.name.text, declaration.was);
    world.out.variables.back().kept = declaration.kept ? 1 : 0;
    symbol.value = {start.type, Place::variable, slot, {}, false, world.types.carrier_for(start.type)};
    world.types.flow(start, symbol.value.carrier);
    return symbol.value;
}

const std::vector<ParameterSymbol>& parameters_of(World& world, RunSymbol& symbol) {
    if (symbol.progress != Progress::waiting || symbol.routine == nullptr) return symbol.parameters;
    symbol.progress = Progress::done;
    symbol.result = world.types.resolve(symbol.routine->result);
    if (!symbol.is(RoutineRole::extern_func)) symbol.result_carrier = world.types.carrier_for(symbol.result);
    const auto& written = symbol.routine->parameters;
    for (const ast::Parameter& one : written) symbol.parameters.push_back(declare_parameter(world, symbol, one));
    Names<Span> seen;
    for (std::size_t at = 0; at < written.size(); ++at) {
        ParameterSymbol& parameter = symbol.parameters[at];
        if (const auto [first, added] = seen.try_emplace(parameter.name, parameter.span); !added) {
            world.name_errors.duplicate(parameter.span, parameter.name, first->second);
        }
        const auto& fallback = written[at].fallback;
        if (!fallback) continue;
        const bool optional = symbol.is(RoutineRole::command) && std::holds_alternative<ast::None>(fallback->node);
        parameter.fallback =
            optional ? Typed{parameter.type} : constant_value(world, *symbol.scope, *fallback, parameter.type);
        world.types.flow(*parameter.fallback, parameter.carrier);
    }
    return symbol.parameters;
}

void declare(World& world) {
    for (const auto& file : world.ast.library) declare_all(world, world.library, file->declarations);
    // The top level first: its handlers run before a scene's.
    for (const auto& file : world.ast.files) declare_all(world, world.top, file->declarations);
    for (const auto& file : world.ast.files) {
        for (const ast::Scene& scene : file->scenes) declare_scene(world, scene);
    }
    for (const auto& file : world.ast.library) {
        for (const ast::Record& one : file->declarations.records) {
            if (!world.types.declared.contains(one.name.text)) declare_record(world, one);
        }
    }
    for (const ast::Addition& addition : world.ast.additions) {
        const auto scene = world.scene_names.find(addition.scene);
        Scope& scope = scene != world.scene_names.end() ? *scene->second : world.top;
        for (const ast::Routine& routine : addition.file->declarations.routines) {
            declare_routine(world, scope, routine);
            world.additions.push_back(scope.routines.back());
        }
    }
    declare_sl_names(world);

    for (const auto& file : world.ast.files) settle_variables(world, world.top, file->declarations);
    for (Scope& scene : world.scenes) settle_variables(world, scene, scene.declaration->declarations);
    declare_renamed_tags(world);
    settle_records(world);
    list_counted_actions(world);
    for (RunSymbol* symbol : world.top.routines) {
        if (symbol->character != nullptr) settle_character(world, *symbol);
        if (symbol->is(RoutineRole::extern_command) || symbol->is(RoutineRole::extern_func)) world.command(*symbol);
    }
}

}  // namespace ssf::checking
