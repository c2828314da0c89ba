#include <fmt/core.h>

#include <algorithm>

#include "compiler/parse/characters.h"
#include "compiler/parse/tree_builder.h"

namespace ssf::parsing {

using RoutineRole = ast::Routine::Role;

namespace {

bool is_literal(std::uint32_t type) {
    return type == Grammar::ON || type == Grammar::OFF || type == Grammar::TRUE_WORD || type == Grammar::FALSE_WORD ||
           type == Grammar::NONE;
}

}  // namespace

void TreeBuilder::add(const Grammar::TopLevelContext& context) {
    if (context.asScene != nullptr) scene(*context.asScene);
    if (context.asDeclaration != nullptr) declaration(*context.asDeclaration, file_.declarations);
    if (context.asTag != nullptr) renamed_tag(*context.asTag);
    if (const auto* command = context.asCommand) {
        ast::Routine made = routine(RoutineRole::command, *command, command->name, command->signature);
        made.result = type(command->result);
        made.traits = names(command->traits);
        if (!made.name.text.empty()) file_.declarations.routines.push_back(std::move(made));
    }
    // It may have been a declaration with a misspelt keyword.
    if (context.exception && lexeme_of(context.start).type == Grammar::NAME) file_.lost_declarations = true;
}

void TreeBuilder::scene(const Grammar::SceneContext& context) {
    ast::Scene& made = file_.scenes.emplace_back();
    made.span = span(context);
    made.name = declared(context.name);
    if (made.name.text.empty()) made.name.span = span(lexeme_of(context.start));
    if (context.old != nullptr) made.was = names(context.old->names);
    made.doc = doc(context);
    made.body.span = context.body != nullptr ? span(*context.body) : made.span;
    if (context.body == nullptr) return;
    for (const auto* one : context.body->declarations) declaration(*one, made.declarations);
    made.body.statements = statements(context.body->statements);
}

template <class Rule>
ast::Routine TreeBuilder::with_body(RoutineRole role, const Rule& context) {
    ast::Routine made = routine(role, context, context.name, context.signature);
    if (context.old != nullptr) made.was = names(context.old->names);
    if (!context.exception) made.result = type(context.result);
    made.body = block(context.body);
    return made;
}

void TreeBuilder::declaration(const Grammar::DeclarationContext& context, ast::Declarations& into) {
    const auto keep = [](auto& list, auto made) {
        if (made.name.span.source != nullptr) list.push_back(std::move(made));
    };
    if (context.asVariable != nullptr) keep(into.variables, variable(*context.asVariable));
    if (context.asHandler != nullptr) keep(into.routines, handler(*context.asHandler));
    if (const auto* one = context.asEnum) {
        if (!one->exception) keep(into.enums, enumeration(*one));
    }
    if (const auto* one = context.asRecord) keep(into.records, record(*one, one->name, one->signature));
    if (context.asTable != nullptr) keep(into.records, table(*context.asTable));
    if (const auto* one = context.asCharacter) {
        const bool whole = one->shown != nullptr;
        ast::Character made{declared(one->name), whole ? atom(*one->shown) : value(nullptr, *one), {}, doc(*one)};
        if (!one->exception) arguments(one->arguments, made.arguments);
        made.body = block(one->body);
        const Lexeme* word = one->name != nullptr ? &lexeme_of(one->name->stop) : nullptr;
        if (word != nullptr && word->is_keyword() && word->keyword().form != ast::Form::inner) {
            diagnostics_.warning(
                Kind{"unusable-name"}, made.name.span,
                fmt::format("`{}` starts a statement, so this character can never speak", made.name.text),
                "choose another name; the one in quotes is what players see");
        }
        keep(into.characters, std::move(made));
    }
    if (context.asAction != nullptr) keep(into.routines, with_body(RoutineRole::action, *context.asAction));
    if (context.asScreen != nullptr) keep(into.routines, with_body(RoutineRole::screen, *context.asScreen));
    if (const auto* one = context.asStyle) {
        ast::Routine made = routine(RoutineRole::style, *one, one->name, nullptr);
        made.body = block(one->body);
        keep(into.routines, std::move(made));
    }
    if (const auto* one = context.asFunc) {
        ast::Routine made = routine(RoutineRole::func, *one, one->name, one->signature);
        made.result = type(one->result);
        made.body = block(one->body);
        if (one->body == nullptr) made.value = value(one->exception ? nullptr : one->value, *one);
        keep(into.routines, std::move(made));
    }
    if (const auto* one = context.asExtern) {
        const bool gives = (&lexeme_of(one->start))[1].type == Grammar::FUNC;
        ast::Routine made =
            routine(gives ? RoutineRole::extern_func : RoutineRole::extern_command, *one, one->name, one->signature);
        made.result = type(one->result);
        if (!one->exception) {
            made.traits = names(one->traits);
            for (const auto* sample : one->samples) made.samples.push_back(expression(*sample));
        }
        keep(into.routines, std::move(made));
    }
}

ast::Variable TreeBuilder::variable(const Grammar::VariableContext& context) {
    using Role = ast::Variable::Role;
    const std::uint32_t keyword = lexeme_of(context.start).type;
    ast::Variable made;
    made.kept = keyword == Grammar::KEPT;
    if (keyword != Grammar::VAR && !made.kept)
        made.role = keyword == Grammar::CONST ? Role::constant : Role::persistent;
    made.name = declared(context.name);
    if (context.name != nullptr && is_literal(type_of(made.name.text))) {
        diagnostics_.warning(Kind{"unusable-name"}, made.name.span,
                             fmt::format("`{}` is a value of its own, so this can never be read", made.name.text),
                             "choose another name");
    }
    if (context.old != nullptr) made.was = names(context.old->names);
    made.type = type(context.type);
    made.value = value(context.exception ? nullptr : context.value, context);
    made.doc = doc(context);
    return made;
}

ast::Routine TreeBuilder::routine(RoutineRole role, const Context& context, const Grammar::DeclaredContext* name,
                                  const Grammar::ParametersContext* signature) {
    ast::Routine made;
    made.role = role;
    made.span = span(context);
    if (role != RoutineRole::handler) made.name = declared(name);
    made.doc = doc(context);
    made.damaged = context.exception && signature == nullptr;
    if (signature == nullptr) {
        // Its body may use parameters that were not read.
        const auto opens = [](const Lexeme& lexeme) { return lexeme.opens() || lexeme.type == Grammar::COLON; };
        if (made.damaged && std::any_of(&lexeme_of(context.start), &lexeme_of(context.stop), opens)) {
            file_.lost_declarations = true;
        }
        return made;
    }
    made.parameters = parameters(*signature, false);
    return made;
}

std::vector<ast::Parameter> TreeBuilder::parameters(const Grammar::ParametersContext& context, bool are_fields) {
    std::vector<ast::Parameter> made;
    for (const auto* one : context.list) {
        ast::Parameter& parameter = made.emplace_back();
        parameter.name = name(one->name);
        parameter.type = type(one->type);
        parameter.was = names(one->old);
        if (one->fallback != nullptr) parameter.fallback = expression(*one->fallback);
        if (are_fields || parameter.was.empty()) continue;
        diagnostics_.error(Kind{"misplaced-was"}, parameter.was[0].span, "a parameter cannot have an old name",
                           "only the fields of a record or a table can; remove the `was`");
    }
    return made;
}

ast::Type TreeBuilder::type(const Grammar::TypeNameContext* context) {
    if (context == nullptr) return {};
    ast::Type made{name(context->name), {}, span(*context)};
    for (const auto* one : context->arguments) made.arguments.push_back(type(one));
    return made;
}

ast::Record TreeBuilder::record(const Context& context, const Grammar::DeclaredContext* name,
                                const Grammar::ParametersContext* signature) {
    ast::Record made;
    made.name = declared(name);
    if (signature != nullptr) made.fields = parameters(*signature, true);
    made.damaged = static_cast<bool>(context.exception);
    made.doc = doc(context);
    return made;
}

ast::Record TreeBuilder::table(const Grammar::TableContext& context) {
    ast::Record made = record(context, context.name, context.signature);
    made.is_table = true;
    if (made.damaged) file_.lost_declarations = true;
    if (context.sheet != nullptr && !made.damaged) made.sheet = quoted_name(lexeme_of(context.sheet));
    if (context.body == nullptr) return made;
    made.rows.reserve(context.body->rows.size());
    for (const auto* one : context.body->rows) {
        if (one->name == nullptr) continue;
        ast::Row& row = made.rows.emplace_back(ast::Row{span(*one), name(one->name), names(one->old), {}});
        if (one->exception) row.arguments.push_back({nullptr, value(nullptr, *one)});
        if (!one->exception) arguments(one->arguments, row.arguments);
    }
    return made;
}

ast::Routine TreeBuilder::handler(const Grammar::HandlerContext& context) {
    ast::Routine made = routine(RoutineRole::handler, context, nullptr, context.signature);
    if (context.message != nullptr) {
        made.name = quoted_name(lexeme_of(context.message));
    } else if (context.event != nullptr) {
        made.name = name(context.event);
        made.is_hook = true;
    }
    made.body = block(context.body);
    return made;
}

ast::Enum TreeBuilder::enumeration(const Grammar::EnumerationContext& context) {
    ast::Enum made{declared(context.name), {}, {}, doc(context)};
    for (const auto* member : context.members) {
        made.members.push_back(name(member->name));
        made.was.push_back(names(member->old));
    }
    return made;
}

// As a statement, it also sets the tag.
TreeBuilder::Node TreeBuilder::renamed_tag(const Grammar::RenamedTagContext& context) {
    if (context.exception) return ast::Invalid{};
    ast::RenamedTag& renamed = file_.renamed_tags.emplace_back();
    renamed.name = quoted_name(lexeme_of(context.name));
    for (const auto* old : context.old) renamed.was.push_back(quoted_name(lexeme_of(old)));
    ast::Builtin made{ast::Keyword::tag, span(lexeme_of(context.start)), {}, {}, {}};
    made.arguments.push_back({nullptr, {renamed.name.span, ast::String{renamed.name.text, {}, false}}});
    return made;
}

ast::Name TreeBuilder::quoted_name(const Lexeme& string) {
    std::string text = normalized(piece(string));
    std::replace(text.begin(), text.end(), ast::kEscapedBracket, '[');
    return {file_.cooked.emplace_back(std::move(text)), span(string)};
}

ast::Name TreeBuilder::declared(const Grammar::DeclaredContext* context) {
    if (context != nullptr) return name(context->stop);
    file_.lost_declarations = true;
    return {};
}

std::vector<ast::Name> TreeBuilder::names(const std::vector<Grammar::WordContext*>& words) {
    std::vector<ast::Name> made;
    made.reserve(words.size());
    for (const auto* word : words) made.push_back(name(word));
    return made;
}

std::string TreeBuilder::doc(const Context& context) const {
    const std::uint32_t begin = lexeme_of(context.start).begin;
    const std::uint32_t line = source_.line_of(begin);
    const std::uint32_t start = source_.line_start(line);
    if (!trim_back(source_.text().substr(start, begin - start)).empty()) return {};
    const auto row = [&](std::uint32_t at) { return trim_front(source_.line_text(at)); };
    std::uint32_t first = line;
    while (first > 1 && row(first - 1).starts_with("//")) --first;
    std::string text;
    for (std::uint32_t at = first; at < line; ++at) {
        text.append(at == first ? "" : "\n").append(trim_back(trim_front(row(at).substr(2))));
    }
    return text;
}

}  // namespace ssf::parsing
