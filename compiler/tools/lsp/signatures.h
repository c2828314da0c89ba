#pragma once

#include <ssf/elements.h>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ast/builtins.h"
#include "compiler/tools/lsp/project.h"
#include "compiler/tools/lsp/typing.h"

namespace ssf::lsp {

// What a statement or a func takes.
struct Signature {
    struct Parameter {
        std::string name;
        std::string type;  // As in ast::BuiltinParameter. Words after a `"` are strings.
        std::string text;  // Part of the label.
        bool by_position = true, by_name = true;
    };
    std::string label;
    std::string doc;
    std::vector<Parameter> parameters;
    const ast::Character* speaker = nullptr;
};

// Null for a word that editors have nothing to say about.
const ast::BuiltinInfo* find_builtin(std::string_view name, bool func);

Signature signature_of(const ast::BuiltinInfo& builtin);
Signature signature_of(const ElementInfo& element);
// Each property, and each of its looks, as a named parameter.
std::vector<Signature::Parameter> property_parameters();
// `around` is where the call stands.
std::optional<Signature> signature_of(const OpenCall& call, const Surroundings& around, Project& project);

// The parameter that the next argument goes to; the number of parameters if there is none.
std::size_t next_parameter(const Signature& signature, const OpenCall& call);

}  // namespace ssf::lsp
