// Arguments, and running actions, funcs and commands.

#include <algorithm>

#include "compiler/check/lowering.h"
#include "runtime/value/easing.h"
#include "runtime/value/hash.h"

namespace ssf::checking {
namespace {

// Gives each argument its place: the first `positions` by order, and any with a name in `names` by that.
// Returns false, having said why, if some argument has none.
bool place_arguments(World& world, std::string_view callee, Arguments arguments, std::size_t positions,
                     std::span<const std::string_view> names, std::vector<const ast::Expr*>& placed) {
    const std::string title = callee.empty() ? "a line" : fmt::format("`{}`", callee);
    bool fine = true;
    bool named = false;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const ast::Argument& argument = arguments[at];
        if (!argument.name && (named || at >= positions)) {
            if (std::holds_alternative<ast::Invalid>(argument.value.node)) return false;
            const std::string_view usage = usage_of(callee);
            world.error(Kind{"extra-argument"}, argument.value.span,
                        named ? "this comes after a named argument, so it needs a name too"
                              : fmt::format("this is more than {} takes", title),
                        named
                            ? "write `name=value`, or move it up"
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
            world
                .error(Kind{"unknown-argument"}, argument.name->span,
                       fmt::format("{} has no `{}`", title, argument.name->text),
                       known.empty() ? "it takes no named arguments" : known)
                .did_you_mean(nearest.best());
            fine = false;
        } else if (std::exchange(placed[place], &argument.value) != nullptr) {
            world.error(Kind{"repeated-argument"}, argument.name->span,
                        fmt::format("`{}` is given twice", argument.name->text), "remove one of them");
            fine = false;
        }
    }
    return fine;
}

void check_word(World& world, const Typed& value, std::span<const std::string_view> words, Span span) {
    if (!value.constant() || std::find(words.begin(), words.end(), value.chars) != words.end()) return;
    std::string list;
    for (const std::string_view word : words) list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", word);
    world.error(Kind{"unknown-word"}, span, fmt::format("\"{}\" means nothing here", value.chars),
                "write one of " + list);
}

}  // namespace

std::optional<std::vector<const ast::Expr*>> Lowering::sort_arguments(std::string_view name, Arguments arguments,
                                                                      Span span, std::size_t least, std::size_t most,
                                                                      std::initializer_list<std::string_view> named) {
    std::vector<std::string_view> names(most);
    names.insert(names.end(), named);
    std::vector<const ast::Expr*> placed(names.size());
    if (!place_arguments(world_, name, arguments, most, names, placed)) return {};
    if (least == 0 || placed[least - 1] != nullptr) return placed;
    if (!arguments.empty() && std::holds_alternative<ast::Invalid>(arguments.back().value.node)) return {};
    std::string hint(usage_of(name));
    if (hint.empty()) hint = span.text().ends_with(')') ? "they go in its ( )" : "they go on the same line, after it";
    if (const RunSymbol* own = scope_.find(&Scope::runs, name); own != nullptr && own->is_action()) {
        hint = fmt::format("to run the action of that name, write `call {}`", name);
    }
    world_.error(Kind{"missing-argument"}, span,
                 fmt::format("`{}` needs {} argument{}", name, least, least == 1 ? "" : "s"), std::move(hint));
    return {};
}

std::vector<Typed> Lowering::bind(RunSymbol& symbol, Arguments arguments, Span span) {
    const auto& parameters = parameters_of(world_, symbol);
    std::vector<Typed> values(parameters.size());
    if (symbol.routine != nullptr && symbol.routine->damaged) return values;
    std::vector<std::string_view> names;
    names.reserve(parameters.size());
    for (const ParameterSymbol& parameter : parameters) names.push_back(parameter.name);
    std::vector<const ast::Expr*> placed(names.size());
    bool fine = place_arguments(world_, symbol.name, arguments, names.size(), names, placed);
    fine = fine && (arguments.empty() || !std::holds_alternative<ast::Invalid>(arguments.back().value.node));
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const ParameterSymbol& parameter = parameters[at];
        if (placed[at] != nullptr) {
            values[at] = parameter.type != kWrong ? expect(*placed[at], parameter.type) : Typed{};
            const bool from_story = symbol.scope == &world_.library && &scope_ != &world_.library;
            if (from_story && (parameter.name == "name" || parameter.name == "parent")) world_.note_sprite(*placed[at]);
        } else if (parameter.fallback) {
            // A built-in command's handler knows its own defaults.
            if (!symbol.is(RunSymbol::Role::command)) values[at] = convert(*parameter.fallback, parameter.type, span);
        } else if (std::exchange(fine, false)) {
            world_.error(Kind{"missing-argument"}, span,
                         fmt::format("`{}` needs its `{}`", symbol.name, parameter.name),
                         fmt::format("add {} after it, on the same line", world_.a_type(parameter.type)));
        }
    }
    for (const ast::Argument& argument : arguments) {
        if (world_.options.index == nullptr || !argument.name || &scope_ == &world_.library) continue;
        const auto at =
            static_cast<std::size_t>(std::find(names.begin(), names.end(), argument.name->text) - names.begin());
        if (at == names.size()) continue;
        world_.note_use(NameIndex::Role::parameter, names[at], symbol.scope, parameters[at].span, argument.name->span,
                        world_.type_name(parameters[at].type));
    }
    return values;
}

// The statement is wrong as a whole, but its strings may hold mistakes of their own.
void Lowering::check_anyway(Arguments arguments) {
    for (const ast::Argument& argument : arguments) {
        if (std::holds_alternative<ast::String>(argument.value.node)) expression(argument.value);
    }
}

void Lowering::op_with(abi::OpKind kind, std::initializer_list<Typed> first, const std::vector<Typed>& rest, Word key) {
    std::vector<abi::Operand> operands;
    operands.reserve(first.size() + rest.size());
    for (const Typed& value : first) operands.push_back(world_.operand(value));
    for (const Typed& value : rest) operands.push_back(world_.operand(value));
    out_.op(kind, operands, key);
}

void Lowering::run(const ast::Run& node, Span span) {
    if (node.target.name.text.empty()) return line(nullptr, node.arguments, span);
    const Target target = runnable(use_of(node.target), false);
    if (target.symbol == nullptr) return check_anyway(node.arguments);
    if (target.symbol->character != nullptr) return line(target.symbol, node.arguments, span);
    if (target.symbol->is_action()) return call_action(target, node.arguments, span);
    command(*target.symbol, bind(*target.symbol, node.arguments, span), span);
}

void Lowering::call_action(const Target& target, Arguments arguments, Span span) {
    const std::vector<Typed> values = bind(*target.symbol, arguments, span);
    const Word action = world_.action(*target.symbol, *target.scope);
    link(Edge::How::call, action, span).after_goto = !flow_.gotos.empty() && !warned_of_goto_;
    if (target.scope == &world_.library && target.symbol->name == "shake") check_command(*target.symbol, values, span);
    Word key = key_of(target.symbol->name);
    for (const ast::Argument& argument : arguments) key = source_key(argument.value, key);
    op_with(abi::OpKind::call, {Typed{}, row(action)}, values, key);
}

Typed Lowering::call_func(const ast::Call& call, Span span, bool whole_right_side) {
    const Use use = use_of(*call.callee);
    const Target target = runnable(use, true, true);
    if (target.symbol == nullptr) {
        if (auto value = built_in_func(call, span)) return std::move(*value);
        runnable(use, true);
        check_anyway(call.arguments);
        return {};
    }
    RunSymbol& symbol = *target.symbol;
    const bool external = symbol.is(RunSymbol::Role::extern_func);
    if (external && !whole_right_side) {
        world_.error(Kind{"extern-in-expression"}, span,
                     fmt::format("the story waits for `{}`, so it cannot be part of an expression", symbol.name),
                     fmt::format("write `let result = {}(…)` first, and use `result` here", symbol.name));
        return {};
    }
    if (external) {
        does(Effect::pauses, span, "waits for", symbol.name);
        out_.op(abi::OpKind::settle, {});
    }
    const std::vector<Typed> values = bind(symbol, call.arguments, span);
    Typed result = out_.new_slot(symbol.result);
    if (external) {
        op_with(abi::OpKind::external, {result, row(world_.command(symbol))}, values, key_of(symbol.name));
    } else if (action_ != kNone) {
        op_with(abi::OpKind::call, {result, row(world_.action(symbol, *target.scope))}, values);
    }
    return result;
}

void Lowering::command(RunSymbol& symbol, const std::vector<Typed>& values, Span span, Word callback) {
    const std::string_view name = symbol.name;
    const bool built_in = symbol.scope == &world_.library;
    const bool of_text =
        built_in && (name == "set_text" || name.starts_with("text_") || name == "page" || name.ends_with("music"));
    does(of_text ? Effect::texts : Effect::draws, span, "runs", name);
    if (built_in && &scope_ != &world_.library) check_command(symbol, values, span);
    std::vector<abi::Operand> operands;
    if (callback != kNone) {
        link(Edge::How::motion, callback, span).ambient_operand = out_.next_operand() + 1;
        operands = {world_.operand(row(callback)), world_.operand(bool_constant(false))};
    }
    operands.push_back(world_.operand(row(world_.command(symbol))));
    for (Word at = 0; at < values.size(); ++at) {
        if (values[at].place != Place::absent) operands.push_back(world_.operand(values[at], at));
    }
    out_.op(callback != kNone ? abi::OpKind::motion : abi::OpKind::command, operands);
}

// What the library's commands ask of constant arguments, beyond their types.
void Lowering::check_command(const RunSymbol& symbol, const std::vector<Typed>& values, Span span) {
    static constexpr std::array<std::string_view, 2> kTextModes = {"adv", "nvl"};
    for (std::size_t at = 0; at < values.size(); ++at) {
        const std::string_view parameter = symbol.parameters[at].name;
        const Typed& value = values[at];
        if (parameter == "ease") check_word(world_, value, kEaseNames, span);
        if (parameter == "mode") check_word(world_, value, kTextModes, span);
        if (value.wrong() || (parameter != "name" && parameter != "parent")) continue;
        const bool has_image = values.size() > 1 && values[1].type == kImage;
        if (parameter == "name" && has_image && value.constant()) {
            world_.sprites_shown.insert(value.chars);
        } else if (parameter == "name" && has_image) {
            world_.shows_unknown_sprites = true;
        } else if (value.constant() && !value.chars.empty() && value.chars != "background" &&
                   value.chars != "curtain") {
            world_.sprites_used.emplace_back(value.chars, span);
        }
    }
}

void Lowering::jump(const ast::Expr& where, Span span) {
    does(Effect::leaves, span, "jumps");
    const auto use = name_in(where, "a scene or an action");
    Target target = use ? runnable(*use, false, true) : Target{};
    if (target.symbol != nullptr && !target.symbol->is_action()) target = {};
    // Only an action of this scene hides a scene of the same name.
    const bool is_scene = use && use->scope.empty() && world_.scene_names.contains(use->name);
    if (is_scene && (target.scope != &scope_ || scope_.scene == kNone)) {
        out_.op(abi::OpKind::jump, {row(world_.scene(use->name, use->name_span)->scene), Typed{}});
    } else if (target.symbol != nullptr) {
        const std::vector<Typed> values = bind(*target.symbol, {}, span);
        const Word action = world_.action(*target.symbol, *target.scope);
        if (target.scope->scene == kNone) link(Edge::How::later, action, span);
        op_with(abi::OpKind::jump, {row(target.scope->scene), row(action)}, values);
    } else {
        if (use && !use->scope.empty()) action_named(where);
        if (use && use->scope.empty()) report_unknown_place(*use);
        out_.op(abi::OpKind::leave, {});
    }
    leaves();
}

void Lowering::report_unknown_place(const Use& use) {
    Nearest nearest(use.name);
    std::string hint = fmt::format("declare it with `scene {} {{ … }}`", use.name);
    const auto has_it = [&](const Scope& scene) { return scene.runs.contains(use.name); };
    const auto owner = world_.may_suggest(world_.scenes.size())
                           ? std::find_if(world_.scenes.begin(), world_.scenes.end(), has_it)
                           : world_.scenes.end();
    if (owner != world_.scenes.end()) {
        hint = fmt::format("the scene `{0}` has such an action; write `jump {0}.{1}`", owner->name, use.name);
    } else {
        world_.consider(nearest, world_.scene_names);
        if (scope_.scene != kNone) world_.consider(nearest, scope_.runs);
    }
    world_.unknown(Kind{"unknown-scene"}, use.name_span, fmt::format("no scene is named `{}`", use.name), nearest,
                   std::move(hint));
}

}  // namespace ssf::checking
