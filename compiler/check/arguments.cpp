#include "compiler/check/arguments.h"

#include <algorithm>
#include <utility>

#include "compiler/base/counted.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/maps.h"

namespace ssf::checking {
namespace {

// Empty if no keyword has that name, or if it has no hint.
std::string_view usage_of(std::string_view name) {
    const ast::BuiltinInfo* keyword = ast::find_builtin(ast::kKeywords, name);
    return keyword != nullptr ? keyword->usage : "";
}

// Gives each argument its place: the first `positions` by order, and any with a name in `names` by that.
// Returns false, having said why, if some argument has none.
bool place_arguments(World& world, std::string_view callee, Arguments arguments, std::size_t positions,
                     std::span<const std::string_view> names, std::vector<const ast::Expr*>& placed) {
    const auto title = [&] { return callee.empty() ? "a line" : fmt::format("`{}`", callee); };
    bool fine = true;
    bool named = false;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const ast::Argument& argument = arguments[at];
        if (!argument.name && (named || at >= positions)) {
            if (std::holds_alternative<ast::Invalid>(argument.value.node)) return false;
            const std::string_view usage = usage_of(callee);
            world.diagnostics.error(
                Kind{"extra-argument"}, argument.value.span,
                named ? "this comes after a named argument, so it needs a name too"
                      : fmt::format("this is more than {} takes", title()),
                named ? "write `name=value`, or move it up"
                      : std::string(usage.empty() ? "put a new statement on a new line, and a calculation in ( )"
                                                  : usage));
            return false;
        }
        std::size_t place = at;
        if (argument.name) {
            named = true;
            place =
                static_cast<std::size_t>(std::find(names.begin(), names.end(), argument.name->text) - names.begin());
        }
        if (place == names.size()) {
            Nearest nearest(argument.name->text);
            std::string known;
            for (const std::string_view name : names) {
                nearest.consider(name);
                if (!name.empty()) known.append(known.empty() ? "it takes " : ", ").append(name) += '=';
            }
            world.diagnostics
                .error(Kind{"unknown-argument"}, argument.name->span,
                       fmt::format("{} has no `{}`", title(), argument.name->text),
                       known.empty() ? "it takes no named arguments" : known)
                .did_you_mean(nearest.best());
            fine = false;
        } else if (std::exchange(placed[place], &argument.value) != nullptr) {
            world.diagnostics.error(Kind{"repeated-argument"}, argument.name->span,
                                    fmt::format("`{}` is given twice", argument.name->text), "remove one of them");
            fine = false;
        }
    }
    return fine;
}

Typed video_named(Context& context, const ast::Expr& expr) {
    const std::optional<std::string> name = constant_string(context, expr);
    if (!name) return {};
    const std::string path = context.world.assets.resolve_video(context.world, *name, expr.span);
    return convert(context, string_constant(path, kImage), kImage, expr.span);
}

}  // namespace

std::optional<std::vector<const ast::Expr*>> sort_arguments(Context& context, std::string_view name,
                                                            Arguments arguments, Span span, std::size_t least,
                                                            std::size_t most,
                                                            const std::vector<std::string_view>& named) {
    std::vector<std::string_view> names(most);
    names.insert(names.end(), named.begin(), named.end());
    std::vector<const ast::Expr*> placed(names.size());
    if (!place_arguments(context.world, name, arguments, most, names, placed)) return {};
    if (least == 0 || placed[least - 1] != nullptr) return placed;
    if (!arguments.empty() && std::holds_alternative<ast::Invalid>(arguments.back().value.node)) return {};
    std::string hint(usage_of(name));
    if (hint.empty()) hint = span.text().ends_with(')') ? "they go in its ( )" : "they go on the same line, after it";
    if (const RunSymbol* own = context.scope.find(&Scope::runs, name); own != nullptr && own->is_action()) {
        hint = fmt::format("to run the action of that name, write `call {}`", name);
    }
    context.diagnostics.error(Kind{"missing-argument"}, span,
                              fmt::format("`{}` needs {}", name, counted(least, "argument")), std::move(hint));
    return {};
}

std::optional<std::vector<const ast::Expr*>> sort_arguments(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::BuiltinInfo& info = ast::info_of(builtin.keyword);
    std::vector<std::string_view> named;
    for (const ast::BuiltinParameter& parameter : info.parameters) {
        if (parameter.named) named.push_back(parameter.name);
    }
    const std::size_t count = info.parameters.positional();
    return sort_arguments(context, info.name, builtin.arguments, span, count, count, named);
}

std::vector<Typed> bind_arguments(Context& context, RunSymbol& symbol, Arguments arguments, Span span) {
    const auto& parameters = parameters_of(context.world, symbol);
    std::vector<Typed> values(parameters.size());
    if ((symbol.routine != nullptr && symbol.routine->damaged) ||
        (symbol.of_record != nullptr && symbol.of_record->damaged))
        return values;
    std::vector<std::string_view> names;
    names.reserve(parameters.size());
    for (const ParameterSymbol& parameter : parameters) names.push_back(parameter.name);
    std::vector<const ast::Expr*> placed(names.size());
    bool fine = place_arguments(context.world, symbol.name, arguments, names.size(), names, placed);
    fine = fine && (arguments.empty() || !std::holds_alternative<ast::Invalid>(arguments.back().value.node));
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const ParameterSymbol& parameter = parameters[at];
        if (placed[at] != nullptr) {
            values[at] = parameter.is(ParameterKind::Role::video) ? video_named(context, *placed[at])
                         : parameter.is(ParameterKind::Role::map) ? map_named(context, *placed[at])
                         : parameter.type != kWrong               ? expect(context, *placed[at], parameter.type)
                                                                  : Typed{};
            context.world.types.flow(values[at], parameter.carrier);
            if (parameter.names_sprite() && &context.scope != &context.world.library)
                context.world.index.note_sprite(*placed[at]);
        } else if (parameter.fallback) {
            // A built-in command's handler has its defaults compiled in.
            if (!symbol.is(RunSymbol::Role::command) || symbol.has_trait("player"))
                values[at] = convert(context, *parameter.fallback, parameter.type, span);
        } else if (std::exchange(fine, false)) {
            context.diagnostics.error(
                Kind{"missing-argument"}, span, fmt::format("`{}` needs its `{}`", symbol.name, parameter.name),
                span.text().ends_with(')')
                    ? fmt::format("add `{}=…` in its ( )", parameter.name)
                    : fmt::format("add {} after it, on the same line", context.world.types.a(parameter.type)));
        }
    }
    for (const ast::Argument& argument : arguments) {
        if (!context.world.index.wanted() || !argument.name || &context.scope == &context.world.library) continue;
        const auto at =
            static_cast<std::size_t>(std::find(names.begin(), names.end(), argument.name->text) - names.begin());
        if (at == names.size()) continue;
        context.world.index.note_use(symbol.of_record != nullptr ? NameIndex::Role::field : NameIndex::Role::parameter,
                                     names[at], symbol.scope, parameters[at].span, argument.name->span,
                                     context.world.types.name(parameters[at].type));
    }
    if (symbol.has_trait("on_map")) note_map_command(context.world, symbol, placed, values);
    return values;
}

void check_anyway(Context& context, Arguments arguments) {
    for (const ast::Argument& argument : arguments) {
        if (std::holds_alternative<ast::String>(argument.value.node)) lower_expression(context, argument.value);
    }
}

std::size_t one_of(Context& context, const ast::Expr& expr, std::initializer_list<std::string_view> words) {
    const auto found = std::find(words.begin(), words.end(), bare_name(expr));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    if (std::holds_alternative<ast::Invalid>(expr.node)) return 0;
    std::string list;
    for (const std::string_view word : words) list += fmt::format("{}`{}`", list.empty() ? "" : ", ", word);
    context.diagnostics.error(Kind{"unknown-word"}, expr.span, fmt::format("`{}` means nothing here", expr.span.text()),
                              "write one of " + list);
    return 0;
}

}  // namespace ssf::checking
