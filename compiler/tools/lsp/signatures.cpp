#include "compiler/tools/lsp/signatures.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/parameter_kinds.h"
#include "runtime/value/pieces.h"

namespace ssf::lsp {
namespace {

// What completion offers for one of the library's parameters.
std::string library_type(const ast::Parameter& parameter) {
    using Use = checking::ParameterKind::Role;
    const checking::ParameterKind* kind = checking::find_parameter_kind(parameter.type.text);
    if (kind == nullptr) return std::string(parameter.type.text);
    if (kind->role == Use::screen) return "screen";
    if (kind->role == Use::map || kind->role == Use::video) return std::string(kind->name);
    if (kind->role == Use::word) return fmt::format("\"{}", fmt::join(kind->words, "|"));
    return std::string(kind->role == Use::sprite || kind->role == Use::new_sprite ? "sprite" : kind->type);
}

void add_parameters(Signature& signature, const Declaration& declaration) {
    for (const ast::Parameter& one : declaration.routine->parameters) {
        signature.parameters.push_back({std::string(one.name.text),
                                        declaration.in_library ? library_type(one) : std::string(text_of(one.type)),
                                        parameter_text(*declaration.routine, one)});
    }
}

const Declaration* callee_of(const OpenCall& call, std::string_view scene, Project& project) {
    const Declaration* outer = nullptr;
    for (const Declaration& one : project.declarations()) {
        const bool runs = one.role == Role::action || one.role == Role::screen || one.role == Role::command ||
                          one.role == Role::character;
        const bool gives = one.role == Role::func || one.role == Role::record ||
                           (one.routine != nullptr && !one.routine->result.text.empty());
        if (one.name != call.name || !(call.is_func ? gives : runs)) continue;
        if (one.owner == (call.scope.empty() ? scene : call.scope)) return &one;
        if (outer == nullptr && call.scope.empty() && one.owner.empty()) outer = &one;
    }
    return outer;
}

Signature line_signature(const OpenCall& call, const Declaration& speaker) {
    const bool no_face = !call.positional.empty() && call.positional[0].ends_with('"');
    Signature signature =
        signature_of({speaker.name, ast::Form::plain,
                      no_face ? "words:text voice=audio" : "expression:face words:text voice=audio", speaker.doc});
    signature.speaker = speaker.character;
    if (no_face || !has_layers(*speaker.character)) return signature;
    // Each attribute may be followed by another.
    const auto more = std::ranges::count_if(call.positional, [](const auto& one) { return !one.ends_with('"'); });
    const bool has_words = more < std::ssize(call.positional);
    const auto face = signature.parameters[0];
    signature.parameters.insert(signature.parameters.begin(), static_cast<std::size_t>(more - (has_words ? 1 : 0)),
                                face);
    return signature;
}

// After its message, `send` takes what the handler does.
void add_handler(Signature& signature, const OpenCall& call, Project& project) {
    for (const Declaration& one : project.declarations()) {
        if (one.role != Role::message || one.routine->parameters.empty() ||
            fmt::format("\"{}\"", one.name) != call.positional[0]) {
            continue;
        }
        add_parameters(signature, one);
        for (const ast::Parameter& parameter : one.routine->parameters)
            signature.label += ", " + parameter_text(*one.routine, parameter);
        return;
    }
}

}  // namespace

const ast::BuiltinInfo* find_builtin(std::string_view name, bool func) {
    const auto* found = func ? ast::find_builtin(ast::kBuiltinFuncs, name) : ast::find_builtin(ast::kKeywords, name);
    return found != nullptr && !found->doc.empty() ? found : nullptr;
}

Signature signature_of(const ast::BuiltinInfo& builtin) {
    Signature signature{std::string(builtin.name), std::string(builtin.doc), {}};
    std::string list;
    for (const auto& [name, type, named] : builtin.parameters) {
        signature.parameters.push_back({std::string(name), std::string(type),
                                        fmt::format("{}{}{}", name, named ? "=" : ": ", type), !named, named});
        list += (list.empty() ? "" : ", ") + signature.parameters.back().text;
    }
    if (!list.empty()) signature.label += builtin.form == ast::Form::func ? '(' + list + ')' : ' ' + list;
    return signature;
}

std::vector<Signature::Parameter> property_parameters() {
    using Takes = PropertyInfo::Takes;
    std::vector<Signature::Parameter> all = {{"style", "style", "A style to start from.", false, true}};
    for (const PropertyInfo& one : kProperties) {
        std::string type = one.takes == Takes::image || one.takes == Takes::image_look ? "image"
                           : one.takes == Takes::audio                                 ? "audio"
                                                                                       : "";
        if (one.takes == Takes::color || one.takes == Takes::color_look)
            type = fmt::format("\"{}", fmt::join(kThemeColors, "|"));
        if (one.takes == Takes::word) type = '"' + std::string(one.words);
        std::ranges::replace(type, ' ', '|');
        for (const std::string_view prefix : std::span(kWhenPrefixes).first(one.is_look() ? kWhenPrefixes.size() : 1))
            all.push_back({fmt::format("{}{}", prefix, one.name), type, std::string(one.doc), false, true});
    }
    return all;
}

Signature signature_of(const ElementInfo& element) {
    Signature signature{fmt::format("{}{}{}", element.name, element.arguments.empty() ? "" : " ", element.arguments),
                        std::string(element.doc),
                        {}};
    for (std::string_view rest = element.arguments; !rest.empty();) {
        const std::string word(take_piece(rest, ' '));
        const std::string type = word == "IMAGE" ? "image"
                                 : word == "KEY" ? fmt::format("\"{}", fmt::join(kKeyNames, "|"))
                                                 : "";
        signature.parameters.push_back({word, type, word, true, false});
    }
    return signature;
}

std::optional<Signature> signature_of(const OpenCall& call, const Surroundings& around, Project& project) {
    const std::string_view scene = around.scene_name();
    const auto* element = element_named(call.name);
    if (around.among_elements && !call.is_func && element != nullptr) return signature_of(*element);
    if (call.name == "\"") return signature_of({"narration", ast::Form::plain, "words:text voice=audio"});
    const ast::BuiltinInfo* builtin = call.scope.empty() ? find_builtin(call.name, call.is_func) : nullptr;
    // A story's func hides a built-in one, but nothing hides a keyword.
    const Declaration* callee = builtin == nullptr || call.is_func ? callee_of(call, scene, project) : nullptr;
    if (callee != nullptr && callee->character != nullptr) return line_signature(call, *callee);
    if (callee != nullptr && callee->routine != nullptr) {
        Signature signature{heading_of(*callee), std::string(callee->doc), {}};
        add_parameters(signature, *callee);
        return signature;
    }
    if (callee != nullptr && callee->record != nullptr) {
        Signature signature{heading_of(*callee), std::string(callee->doc), {}};
        for (const ast::Parameter& one : callee->record->fields)
            signature.parameters.push_back(
                {std::string(one.name.text), std::string(text_of(one.type)), field_text(one)});
        return signature;
    }
    if (builtin == nullptr) return {};
    Signature signature = signature_of(*builtin);
    if (call.name == "send" && !call.positional.empty()) add_handler(signature, call, project);
    return signature;
}

std::size_t next_parameter(const Signature& signature, const OpenCall& call) {
    const auto& all = signature.parameters;
    if (call.in_named) {
        return static_cast<std::size_t>(std::ranges::find(all, call.labels.back(), &Signature::Parameter::name) -
                                        all.begin());
    }
    const std::size_t next = call.positional.size();
    return call.labels.empty() && next < all.size() && all[next].by_position ? next : all.size();
}

}  // namespace ssf::lsp
