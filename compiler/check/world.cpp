#include "compiler/check/world.h"

#include <algorithm>

#include "compiler/check/declare.h"
#include "compiler/check/old_names.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
World::World(const ast::Story& story, const CheckOptions& check_options, Diagnostics& sink)
    : ast(story),
      options(check_options),
      diagnostics(sink),
      assets(story.assets),
      name_errors(story, sink),
      index(check_options.index) {
    top.outer = &library;
    std::size_t bytes = 0;
    std::size_t lines = 0;
    for (const auto& file : story.files) {
        bytes += file->source->text().size();
        lines += file->source->line_count();
    }
    // Translations are added to it, and room that is not used takes no memory.
    out.text.reserve(options.list_messages ? 4 * bytes : bytes);
    out.ops.reserve(lines + lines / 4);
    if (options.list_messages) out.messages.reserve(lines + lines / 4);
    interned_[""] = 0;
}

void World::note_value(const ValueSymbol& symbol, std::string_view name, Span use) {
    if (!index.wanted()) return;
    index.note_use(symbol.value.constant() ? NameIndex::Role::constant : NameIndex::Role::variable, name, symbol.scope,
                   symbol.span, use, types.name(symbol.value.type));
}

std::string_view World::keep(std::string text) { return kept_.emplace_back(std::move(text)); }

Scope* World::scene(std::string_view name, Span span) {
    if (const auto found = scene_names.find(name); found != scene_names.end()) {
        index.note_use(NameIndex::Role::scene, name, nullptr, found->second->span, span);
        return found->second;
    }
    Nearest nearest(name);
    name_errors.consider(nearest, scene_names);
    name_errors.unknown(Kind{"unknown-scene"}, span, fmt::format("no scene is named `{}`", name), nearest,
                        fmt::format("declare it with `scene {} {{ … }}`", name));
    return nullptr;
}

abi::Str World::intern(std::string_view text) {
    const auto [entry, added] = interned_.try_emplace(std::string(text), count_of(out.text));
    if (added) out.text.append(text) += '\0';
    return entry->second;
}

abi::Operand World::operand(const Typed& value, Word detail) {
    abi::Operand made = abi::Operand::make(value.place, abi::kind_of(value.type),
                                           detail != kNone ? detail : abi::row_of(value.type), value.bits);
    if (value.constant() && !is_scalar(value.type) && value.type != kText) {
        made.low = intern(value.chars);
        made.high = count_of(value.chars);
    }
    return made;
}

Word World::scalar_slot(abi::Variable::Role role, std::string_view name, const Scope& scope) {
    if (options.slots == nullptr) return out.header.scalars++;
    std::string key = fmt::format("{} {} {}", static_cast<Word>(role), scope.name, name);
    key.insert(0, std::to_string(variable_names_[key]++) + ' ');
    const Word slot = options.slots->try_emplace(std::move(key), count_of(*options.slots)).first->second;
    out.header.scalars = std::max(out.header.scalars, slot + 1);
    return slot;
}

Word World::add_variable(abi::Variable::Role role, std::string_view name, const Scope& scope, const Typed& start) {
    const Word slot = is_scalar(start.type) ? scalar_slot(role, name, scope) : out.header.boxes++;
    const abi::Operand value = operand(start);
    // Saves find a variable by its name.
    const bool is_hidden = &scope == &library && top.values.contains(name);
    out.variables.push_back({intern(is_hidden ? fmt::format("library {}", name) : std::string(name)), 0, scope.scene,
                             role, start.type, slot, value.low, value.high, 0});
    return slot;
}

Word World::add_action(std::string_view name, const Scope& scope, Span span, std::string title) {
    abi::Action action{};
    action.from_library = &scope == &library ? 1 : 0;
    // Saves find an action by its name, so no two in a scene may share one.
    const std::string stem = fmt::format("{}{}", action.from_library != 0 ? "library " : "", name);
    const auto key = [&](abi::Str text) { return std::uint64_t{scope.scene} << 32U | text; };
    action.name = intern(stem);
    if (const Word twins = action_names_[key(action.name)]++; twins > 0)
        action.name = intern(fmt::format("{} {}", stem, twins + 1));
    action.scene = scope.scene;
    action.file = intern(span.source->name());
    out.actions.push_back(action);
    out.functions.emplace_back().span = span;
    summaries.emplace_back().title = std::move(title);
    return count_of(out.actions) - 1;
}

Word World::action(RunSymbol& symbol, Scope& scope) {
    const bool own = &scope == symbol.scope;
    Word& row = own ? symbol.row : symbol.copies.try_emplace(&scope, kNone).first->second;
    if (row != kNone) return row;
    const bool handler = symbol.is(RunSymbol::Role::handler);
    const std::string name =
        fmt::format("{}{}{}{}", handler ? "on " : "", own ? "" : symbol.scope->name, own ? "" : ".", symbol.name);
    row = add_action(name, scope, symbol.span, handler ? "" : name);
    out.actions[row].was = derived_old_names(*this, symbol.was, name.substr(0, name.size() - symbol.name.size()), "");
    jobs.push_back({row, &symbol, &scope});
    return row;
}

Word World::screen(RunSymbol& symbol) {
    if (symbol.screen != kNone) return symbol.screen;
    const Scope& scope = *symbol.scope;
    const bool is_style = symbol.is(RunSymbol::Role::style);
    const Word view = add_action(fmt::format("{} {}", symbol.name, is_style ? "style" : "view"), scope, symbol.span,
                                 std::string(symbol.name));
    out.actions[view].was = derived_old_names(*this, symbol.was, "", " view");
    jobs.push_back({view, &symbol, symbol.scope, true});
    const auto oldest = [&](std::string_view name) {
        return oldest_names.contains(name) ? oldest_names.at(name) : name;
    };
    out.screens.push_back({intern(fmt::format("{}{}", is_style ? "style " : "", symbol.name)), view,
                           key_of(oldest(symbol.name), key_of(oldest(scope.name))) >> 3U});
    screens.push_back({&symbol});
    return symbol.screen = count_of(out.screens) - 1;
}

Word World::command(RunSymbol& symbol) {
    if (symbol.row != kNone) return symbol.row;
    const auto& parameters = parameters_of(*this, symbol);
    const bool built_in = symbol.is(RunSymbol::Role::command);
    abi::Command command{intern(symbol.name), 0, count_of(out.parameters), count_of(parameters), kNone, symbol.result};
    if (!built_in) command.traits |= abi::Command::is_extern;
    if (symbol.is_func()) command.traits |= abi::Command::is_func;
    if (symbol.has_trait("player")) command.traits |= abi::Command::of_player;
    if (symbol.has_trait("unrushable")) command.traits |= abi::Command::unrushable;
    if (symbol.has_trait("on_map")) command.traits |= abi::Command::on_map;
    for (Word at = 0; at < parameters.size(); ++at) {
        const ParameterSymbol& parameter = parameters[at];
        // The manual gives an extern's `ms` this meaning.
        const bool is_time = built_in ? parameter.is(ParameterKind::Role::duration)
                                      : parameter.type == kInt && parameter.name == "ms" && !symbol.is_func();
        if (is_time) command.duration = at;
        // A motion's numbers only place its sprite; the rest say which callback it owes, and when.
        if (is_time || (symbol.has_trait("motion") && parameter.type != kFloat && parameter.type != kImage))
            out.timing_parameters.insert(count_of(out.parameters));
        if (parameter.is(ParameterKind::Role::word) || parameter.is(ParameterKind::Role::color))
            out.refusing_parameters.insert(count_of(out.parameters));
        out.parameters.push_back({intern(parameter.name), parameter.type, at});
    }
    out.commands.push_back(command);
    return symbol.row = count_of(out.commands) - 1;
}

Tag& World::tag(std::string_view name, Span span) {
    std::string normal = to_nfc(name);
    auto found = tags.find(normal);
    if (found == tags.end()) {
        const Word slot = add_variable(abi::Variable::tag, normal, top, bool_constant(false));
        found = tags.emplace(keep(std::move(normal)), Tag{slot, span, false, {}}).first;
    }
    index.note_use(NameIndex::Role::tag, found->first, nullptr, found->second.first_use, span);
    return found->second;
}

void World::add_ending(std::string_view name, Span span) {
    const auto [entry, added] = endings_.try_emplace(intern(name), span);
    if (added) out.endings.push_back(entry->first);
    index.note_use(NameIndex::Role::ending, name, nullptr, entry->second, span);
}

Use use_of(World& world, std::string_view chars, Span span) {
    const std::string_view name = world.keep(to_nfc(chars));
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || !world.scene_names.contains(name.substr(0, dot))) return {{}, name, {}, span};
    Use use{name.substr(0, dot), name.substr(dot + 1), span, span};
    if (span.text().size() == name.size() + 2 && span.text().substr(1, name.size()) == name) {
        const auto middle = static_cast<std::uint32_t>(span.begin + 1 + dot);
        use.scope_span = {span.source, span.begin + 1, middle};
        use.name_span = {span.source, middle + 1, span.end - 1};
    }
    return use;
}

}  // namespace ssf::checking
