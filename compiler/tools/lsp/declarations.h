#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/check/check.h"

namespace ssf::lsp {

using Role = NameIndex::Role;

// Anything in a story or its library that has a name.
struct Declaration {
    Role role;
    std::string_view name;
    std::string_view owner{};   // Its scene, or the type of a member or a field.
    Span span{};                // Of the name.
    std::string_view detail{};  // A value's type, or an asset's path.
    std::string_view doc{};
    bool in_library = false;
    // At most one is set, and none for a name that SL's operators or a mere use declare.
    const ast::Scene* scene = nullptr;
    const ast::Routine* routine = nullptr;
    const ast::Variable* variable = nullptr;
    const ast::Character* character = nullptr;
    const ast::Enum* enumeration = nullptr;
    const ast::Record* record = nullptr;
    const ast::Parameter* field = nullptr;
    const ast::Row* row = nullptr;
};

// What is written in `file`, each scene and enum straight before what it holds.
std::vector<Declaration> declarations_in(const ast::File& file);
// The story's come before the library's. Locals, parameters and files are left out.
std::vector<Declaration> all_declarations(const ast::Story& story, const NameIndex& index);

bool is_in_library(const ast::Story& story, Span span);

// What is around a cursor.
struct Surroundings {
    const ast::Scene* scene = nullptr;
    const ast::Routine* routine = nullptr;
    std::vector<Declaration> locals;
    bool among_elements = false;

    std::string_view scene_name() const { return scene != nullptr ? scene->name.text : ""; }
};
Surroundings surroundings_of(const ast::Story& story, Span cursor);

// As it would be declared, without its body.
std::string heading_of(const Declaration& declaration);
std::string_view text_of(const ast::Type& type);
std::string field_text(const ast::Parameter& field);
std::string parameter_text(const ast::Routine& routine, const ast::Parameter& parameter);
// The folder of a character's expressions, under graphics/, ending in `/` unless it is empty.
std::string faces_folder(const ast::Character& character);
bool has_layers(const ast::Character& character);

}  // namespace ssf::lsp
