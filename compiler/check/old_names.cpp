#include "compiler/check/old_names.h"

#include <algorithm>
#include <map>
#include "compiler/check/records.h"

namespace ssf::checking {
namespace {

template <class InUse>
void check_names(World& world, const std::vector<ast::Name>& was, const InUse& in_use, Names<Span>& claimed) {
    for (const ast::Name& old : was) {
        if (!in_use.contains(old.text) && claimed.try_emplace(old.text, old.span).second) continue;
        world.diagnostics.error(Kind{"old-name-in-use"}, old.span,
                                fmt::format("`{}` is still in use, so old saves could mean either", old.text),
                                "an old name must belong to nothing else; rename the other, or drop this `was`");
    }
}

struct Claimed {
    Names<Span> values, runs;
};

void check_declarations(World& world, const Scope& scope, const ast::Declarations& declarations, Claimed& claimed) {
    for (const ast::Variable& one : declarations.variables) check_names(world, one.was, scope.values, claimed.values);
    for (const ast::Routine& one : declarations.routines) check_names(world, one.was, scope.runs, claimed.runs);
    for (const ast::Enum& one : declarations.enums) {
        Names<Span> members;
        for (const std::vector<ast::Name>& was : one.was)
            check_names(world, was, world.types.declared.at(one.name.text).members, members);
    }
    for (const ast::Record& one : declarations.records) {
        Names<Span> fields, old_fields, old_rows;
        for (const ast::Parameter& field : one.fields) fields.emplace(field.name.text, field.name.span);
        for (const ast::Parameter& field : one.fields) check_names(world, field.was, fields, old_fields);
        for (const ast::Row& row : rows_of(world, one))
            check_names(world, row.was, world.types.declared.at(one.name.text).members, old_rows);
    }
}

// A tag may be renamed at each place that sets it.
std::map<std::string_view, ast::RenamedTag> renamed_tags(const World& world) {
    std::map<std::string_view, ast::RenamedTag> all;
    for (const auto& file : world.ast.files) {
        for (const ast::RenamedTag& one : file->renamed_tags) {
            std::vector<ast::Name>& was =
                all.try_emplace(one.name.text, ast::RenamedTag{one.name, {}}).first->second.was;
            for (const ast::Name& old : one.was) {
                if (std::ranges::find(was, old.text, &ast::Name::text) == was.end()) was.push_back(old);
            }
        }
    }
    return all;
}

}  // namespace

abi::Str note_old_names(World& world, std::string_view name, const std::vector<ast::Name>& was) {
    if (was.empty()) return 0;
    world.oldest_names.emplace(name, was.back().text);
    std::string text;
    for (const ast::Name& old : was) text.append(text.empty() ? 0 : 1, abi::kBetweenNames).append(old.text);
    return world.intern(text);
}

abi::Str derived_old_names(World& world, abi::Str was, std::string_view prefix, std::string_view suffix) {
    if (was == 0) return 0;
    std::string text(prefix);
    for (const char c : world.out.str(was)) {
        if (c == abi::kBetweenNames) text += suffix;
        text += c;
        if (c == abi::kBetweenNames) text += prefix;
    }
    return world.intern(text.append(suffix));
}

void inherit_old_names(World& world, Word action, Word owner) {
    const abi::Action& from = world.out.actions[owner];
    if (from.was == 0) return;
    const std::string_view suffix =
        world.out.str(world.out.actions[action].name).substr(world.out.str(from.name).size());
    world.out.actions[action].was = derived_old_names(world, from.was, "", suffix);
}

void declare_renamed_tags(World& world) {
    for (const auto& [name, renamed] : renamed_tags(world)) {
        const std::size_t row = world.out.variables.size();
        world.tag(name, renamed.name.span);
        if (row < world.out.variables.size()) world.out.variables[row].was = note_old_names(world, name, renamed.was);
    }
}

void check_old_names(World& world) {
    Claimed at_top;
    Names<Span> scenes, tags;
    for (const auto& file : world.ast.files) check_declarations(world, world.top, file->declarations, at_top);
    for (const Scope& scene : world.scenes) {
        Claimed in_scene;
        check_declarations(world, scene, scene.declaration->declarations, in_scene);
        check_names(world, scene.declaration->was, world.scene_names, scenes);
    }
    for (const auto& [name, renamed] : renamed_tags(world)) check_names(world, renamed.was, world.tags, tags);
}

}  // namespace ssf::checking
