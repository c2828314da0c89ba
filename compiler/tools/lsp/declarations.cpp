#include "compiler/tools/lsp/declarations.h"

#include <fmt/core.h>

#include <ssf/elements.h>
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "compiler/ast/walk.h"
#include "compiler/parse/lexer.h"
#include "compiler/tools/lsp/places.h"

#include "compiler/check/parameter_kinds.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

// In the order of ast::Routine::Role.
constexpr std::array<std::pair<Role, std::string_view>, 8> kRoutineSorts = {{{Role::action, "action"},
                                                                             {Role::func, "func"},
                                                                             {Role::message, "on"},
                                                                             {Role::screen, "screen"},
                                                                             {Role::style, "style"},
                                                                             {Role::command, "command"},
                                                                             {Role::command, "extern command"},
                                                                             {Role::func, "extern func"}}};

std::string_view source_of(const ast::Expr& expr) { return expr.span.source != nullptr ? expr.span.text() : "…"; }

void add_rows(std::vector<Declaration>& out, const ast::Record& table, const std::vector<ast::Row>& rows) {
    for (const ast::Row& row : rows)
        out.emplace_back(Declaration{Role::member, row.name.text, table.name.text, row.name.span}).row = &row;
}

void add_declarations(std::vector<Declaration>& out, const ast::Declarations& all, std::string_view scene) {
    const auto add = [&](Role role, const auto& node) -> Declaration& {
        return out.emplace_back(Declaration{role, node.name.text, scene, node.name.span, {}, node.doc});
    };
    for (const ast::Character& one : all.characters) add(Role::character, one).character = &one;
    for (const ast::Variable& one : all.variables) {
        add(one.role == ast::Variable::Role::constant ? Role::constant : Role::variable, one).variable = &one;
    }
    for (const ast::Routine& one : all.routines)
        add(one.role == ast::Routine::Role::command && !one.result.text.empty()
                ? Role::func
                : kRoutineSorts[static_cast<std::size_t>(one.role)].first,
            one)
            .routine = &one;
    for (const ast::Enum& one : all.enums) {
        add(Role::enumeration, one).enumeration = &one;
        for (const ast::Name& member : one.members)
            out.push_back({Role::member, member.text, one.name.text, member.span});
    }
    for (const ast::Record& one : all.records) {
        add(one.is_table ? Role::table : Role::record, one).record = &one;
        for (const ast::Parameter& field : one.fields)
            out.emplace_back(
                   Declaration{Role::field, field.name.text, one.name.text, field.name.span, text_of(field.type)})
                .field = &field;
        add_rows(out, one, one.rows);
    }
}

void add_loop_variables(std::vector<Declaration>& out, const ast::LoopHead& head) {
    for (const ast::Name& name : {head.first, head.second}) {
        if (!name.text.empty()) out.push_back({Role::local, name.text, {}, name.span});
    }
}

// `next` counts the choice's options. A loop reaches up to the option after its last.
void add_option_loops(std::vector<Declaration>& out, const ast::Choice& choice,
                      const std::vector<ast::Offering>& layout, std::size_t& next, Span cursor) {
    for (const ast::Offering& one : layout) {
        const std::size_t place = out.size();
        for (const std::vector<ast::Offering>& group : one.groups) add_option_loops(out, choice, group, next, cursor);
        next += one.groups.empty() ? 1 : 0;
        if (!one.loop || one.loop->over.span.end > cursor.begin) continue;
        if (next < choice.options.size() && choice.options[next].label.span.begin <= cursor.begin) continue;
        add_loop_variables(out, *one.loop);
        std::rotate(out.begin() + static_cast<std::ptrdiff_t>(place),
                    out.end() - (one.loop->second.text.empty() ? 1 : 2), out.end());
    }
}

void add_locals(std::vector<Declaration>& out, const ast::Block& block, Span cursor) {
    const ast::Visitor inner{[](const ast::Expr&) {},
                             [&](const ast::Block& one) {
                                 if (touches(one.span, cursor)) add_locals(out, one, cursor);
                             }};
    for (const ast::Statement& statement : block.statements) {
        if (statement.span.begin > cursor.begin) break;
        const auto* let = std::get_if<ast::Let>(&statement.node);
        if (let != nullptr && statement.span.end < cursor.begin)
            out.push_back({Role::local, let->name.text, {}, let->name.span});
        if (const auto* loop = std::get_if<ast::For>(&statement.node);
            loop != nullptr && touches(loop->body.span, cursor))
            add_loop_variables(out, *loop->head);
        if (const auto* choice = std::get_if<ast::Choice>(&statement.node);
            choice != nullptr && touches(statement.span, cursor)) {
            std::size_t next = 0;
            add_option_loops(out, *choice, choice->layout, next, cursor);
            for (const ast::Option& one : choice->options) {
                if (!one.met.text.empty() && touches(one.body.span, cursor))
                    out.push_back({Role::local, one.met.text, {}, one.met.span});
            }
        }
        ast::visit_children(statement, inner);
    }
}

// A block that is not closed yet ends, for the parser, at its last token.
template <class Node>
const Node* node_at(const std::vector<Node>& nodes, Span cursor) {
    const auto after =
        std::ranges::partition_point(nodes, [&](const Node& one) { return one.span.begin <= cursor.begin; });
    if (after == nodes.begin()) return nullptr;
    const Node& node = *std::prev(after);
    if (cursor.begin < node.span.end) return &node;
    const Source text("", "", std::string(node.span.text()));
    Diagnostics ignored;
    int depth = 0;
    for (const Token& token : lex(text, ignored))
        depth += token.text(text) == "{" ? 1 : token.text(text) == "}" ? -1 : 0;
    return depth > 0 || (cursor.begin == node.span.end && !text.text().ends_with('}')) ? &node : nullptr;
}

bool is_in_control(const ast::Block& block, Span cursor) {
    bool found = false;
    const ast::Visitor inner{
        [](const ast::Expr&) {},
        [&](const ast::Block& one) { found = found || (touches(one.span, cursor) && is_in_control(one, cursor)); }};
    for (const ast::Statement& statement : block.statements) {
        const auto* element = std::get_if<ast::Element>(&statement.node);
        const auto* info = element != nullptr ? element_named(element->name.text) : nullptr;
        if (info != nullptr && info->sort == ElementInfo::Sort::control && element->body &&
            element->body->span.begin < cursor.begin && cursor.begin < element->body->span.end)
            return true;
        ast::visit_children(statement, inner);
    }
    return found;
}

std::string routine_heading(const ast::Routine& routine) {
    const bool handler = routine.role == ast::Routine::Role::handler;
    std::string text = fmt::format("{0} {2}{1}{2}", kRoutineSorts[static_cast<std::size_t>(routine.role)].second,
                                   routine.name.text, handler ? "\"" : "");
    std::string parameters;
    for (const ast::Parameter& one : routine.parameters)
        parameters += (parameters.empty() ? "" : ", ") + parameter_text(routine, one);
    if (!parameters.empty() || !routine.result.text.empty())
        text += fmt::format("{}({})", handler ? " " : "", parameters);
    if (!routine.result.text.empty()) text += fmt::format(" -> {}", text_of(routine.result));
    return text;
}

}  // namespace

std::vector<Declaration> declarations_in(const ast::File& file) {
    std::vector<Declaration> all;
    add_declarations(all, file.declarations, {});
    for (const ast::Scene& scene : file.scenes) {
        all.emplace_back(Declaration{Role::scene, scene.name.text, {}, scene.name.span, {}, scene.doc}).scene = &scene;
        add_declarations(all, scene.declarations, scene.name.text);
    }
    std::erase_if(all, [](const Declaration& one) { return one.name.empty(); });
    return all;
}

std::vector<Declaration> all_declarations(const ast::Story& story, const NameIndex& index) {
    std::vector<Declaration> all;
    std::map<std::pair<const Source*, std::uint32_t>, std::size_t> written;
    for (const auto& file : story.files) {
        std::vector<Declaration> own = declarations_in(*file);
        for (const ast::Record& table : file->declarations.records) {
            if (story.sheets.contains(&table)) add_rows(own, table, story.sheets.at(&table)->rows);
        }
        for (const Declaration& one : own) {
            written[{one.span.source, one.span.begin}] = all.size();
            all.push_back(one);
        }
    }
    for (const NameIndex::Symbol& symbol : index.symbols) {
        if (symbol.role == Role::local || symbol.role == Role::parameter || symbol.role == Role::message) continue;
        if (const auto found = written.find({symbol.declaration.source, symbol.declaration.begin});
            found != written.end()) {
            all[found->second].detail = symbol.detail;
        } else if (symbol.declaration.source != nullptr && !is_in_library(story, symbol.declaration)) {
            all.push_back({symbol.role, symbol.name, symbol.scene, symbol.declaration, symbol.detail});
        }
    }
    for (const auto& file : story.library) {
        for (const Declaration& one : declarations_in(*file)) all.emplace_back(one).in_library = true;
    }
    return all;
}

bool is_in_library(const ast::Story& story, Span span) {
    return std::any_of(story.library.begin(), story.library.end(),
                       [&](const auto& file) { return file->source.get() == span.source; });
}

Surroundings surroundings_of(const ast::Story& story, Span cursor) {
    Surroundings around;
    for (const auto& file : story.files) {
        if (file->source.get() != cursor.source) continue;
        around.scene = node_at(file->scenes, cursor);
        around.routine = node_at((around.scene ? around.scene->declarations : file->declarations).routines, cursor);
    }
    if (around.routine != nullptr) {
        for (const ast::Parameter& one : around.routine->parameters) {
            around.locals.push_back({Role::parameter, one.name.text, {}, one.name.span, text_of(one.type)});
        }
        add_locals(around.locals, around.routine->body, cursor);
        around.among_elements =
            around.routine->role == ast::Routine::Role::screen && !is_in_control(around.routine->body, cursor);
    } else if (around.scene != nullptr) {
        add_locals(around.locals, around.scene->body, cursor);
    }
    return around;
}

std::string_view text_of(const ast::Type& type) { return type.arguments.empty() ? type.text : type.whole.text(); }

std::string field_text(const ast::Parameter& field) { return parameter_text(ast::Routine{}, field); }

std::string parameter_text(const ast::Routine& routine, const ast::Parameter& parameter) {
    // A writer knows the types, and need not know the library's kinds.
    const auto* kind =
        routine.role == ast::Routine::Role::command ? checking::find_parameter_kind(parameter.type.text) : nullptr;
    return fmt::format("{}: {}{}{}", parameter.name.text, kind != nullptr ? kind->type : text_of(parameter.type),
                       parameter.fallback ? " = " : "", parameter.fallback ? source_of(*parameter.fallback) : "");
}

std::string heading_of(const Declaration& declaration) {
    static constexpr std::array<std::string_view, 3> kVariableWords = {"var", "persistent var", "const"};
    const std::string_view name = declaration.name;
    std::string typed = fmt::format("{}{}{}", name, declaration.detail.empty() ? "" : ": ", declaration.detail);
    if (declaration.routine != nullptr) return routine_heading(*declaration.routine);
    if (const ast::Variable* variable = declaration.variable) {
        return fmt::format("{}{} {} = {}", variable->kept ? "kept " : "",
                           kVariableWords[static_cast<std::size_t>(variable->role)], typed, source_of(variable->value));
    }
    if (declaration.character != nullptr)
        return fmt::format("character {} {}", name, source_of(declaration.character->shown));
    if (declaration.enumeration != nullptr) {
        std::string members;
        for (const ast::Name& one : declaration.enumeration->members)
            members.append(members.empty() ? "" : ", ").append(one.text);
        return fmt::format("enum {} {{ {} }}", name, members);
    }
    if (const ast::Record* record = declaration.record) {
        std::string fields;
        for (const ast::Parameter& one : record->fields) fields += (fields.empty() ? "" : ", ") + field_text(one);
        return fmt::format("{} {}({})", record->is_table ? "table" : "record", name, fields);
    }
    if (declaration.field != nullptr) return fmt::format("{}.{}", declaration.owner, field_text(*declaration.field));
    if (declaration.row != nullptr)
        return fmt::format("{}.{}  // {}", declaration.owner, name, trim(declaration.row->span.text()));
    switch (declaration.role) {
        case Role::scene:
            return fmt::format("scene {}", name);
        case Role::member:
            return fmt::format("{}.{}", declaration.owner, name);
        case Role::local:
            return "let " + typed;
        case Role::variable:
            return "var " + typed;
        case Role::image:
        case Role::audio:
            return fmt::format("\"{}\"", declaration.detail);
        case Role::tag:
            return fmt::format("tag \"{}\"", name);
        case Role::ending:
            return fmt::format("ending \"{}\"", name);
        case Role::sprite:
            return fmt::format("sprite \"{}\"", name);
        case Role::dialog:
            return fmt::format("dialog \"{}\"", name);
        default:
            return typed;
    }
}

std::string faces_folder(const ast::Character& character) {
    std::string folder(character.name.text);
    for (const ast::Argument& argument : character.arguments) {
        const auto* string = std::get_if<ast::String>(&argument.value.node);
        if (argument.name && argument.name->text == "images" && string != nullptr) folder = string->head;
    }
    for (const ast::Statement& statement : character.body.statements) {
        const auto* assign = std::get_if<ast::Assign>(&statement.node);
        const auto* string = assign != nullptr ? std::get_if<ast::String>(&assign->value->node) : nullptr;
        if (string != nullptr && assign->target.name.text == "images") folder = string->head;
    }
    return folder.empty() ? folder : folder + '/';
}

bool has_layers(const ast::Character& character) {
    return std::ranges::any_of(character.body.statements,
                               [](const ast::Statement& one) { return std::holds_alternative<ast::Run>(one.node); });
}

}  // namespace ssf::lsp
