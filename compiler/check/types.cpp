#include "compiler/check/types.h"

#include <fmt/core.h>

#include "compiler/check/constants.h"
#include "compiler/check/old_names.h"
#include "compiler/check/records.h"
#include "compiler/check/world.h"
#include "runtime/value/limits.h"

namespace ssf::checking {
namespace {

constexpr std::array kBuiltInTypes = {kInt, kFloat, kBool, kString, kText, kImage, kAudio};
constexpr std::array<std::string_view, 3> kNamedTypeWords = {"character", "scene", "action"};
constexpr std::array<std::pair<std::string_view, Type>, 3> kCollectionWords = {
    {{"list", Type::list}, {"set", Type::set}, {"map", Type::map}}};

// One that needs no arguments.
bool can_be_value(const RunSymbol& symbol) {
    if (!symbol.is_action() || symbol.is(RunSymbol::Role::handler) || symbol.name.empty()) return false;
    return symbol.routine == nullptr || std::ranges::all_of(symbol.routine->parameters, [](const ast::Parameter& one) {
               return one.fallback.has_value();
           });
}

// Under each old name of its own, and of its scene.
abi::Str old_full_names(World& world, const RunSymbol& action) {
    std::string text;
    std::vector<std::string_view> scenes = {action.scope->name}, names = {action.name};
    for (const ast::Name& old :
         action.scope->declaration != nullptr ? action.scope->declaration->was : std::vector<ast::Name>())
        scenes.push_back(old.text);
    for (const ast::Name& old : action.routine != nullptr ? action.routine->was : std::vector<ast::Name>())
        names.push_back(old.text);
    for (const std::string_view scene : scenes) {
        for (const std::string_view name : names) {
            if (scene != scenes[0] || name != names[0])
                text.append(text.empty() ? 0 : 1, abi::kBetweenNames).append(Use{scene, name, {}, {}}.spelling());
        }
    }
    return world.intern(text);
}

}  // namespace

TypeId Types::resolve(const ast::Type& written) {
    if (written.arguments.empty()) return resolve(static_cast<const ast::Name&>(written));
    const auto word = std::ranges::find(kCollectionWords, written.text, &std::pair<std::string_view, Type>::first);
    if (word == kCollectionWords.end() || written.arguments.size() != (word->second == Type::map ? 2 : 1)) {
        world_.diagnostics.error(Kind{"unknown-type"}, written.whole,
                                 fmt::format("`{}` is no type", written.whole.text()),
                                 "a collection is like list<int>, set<int> or map<string, int>");
        return kWrong;
    }
    std::vector<TypeId> parts;
    for (const ast::Type& one : written.arguments) parts.push_back(resolve(one));
    return std::ranges::count(parts, kWrong) > 0 ? kWrong : collection(word->second, parts, written.whole);
}

TypeId Types::resolve(const ast::Name& name) {
    if (name.text.empty()) return kWrong;
    if (const auto found = declared.find(name.text); found != declared.end()) {
        world_.index.note_use(found->second, name.text, name.span);
        return type_of(world_, found->second);
    }
    Nearest nearest(name.text);
    for (const TypeId type : kBuiltInTypes) {
        if (this->name(type) == name.text) return type;
        nearest.consider(this->name(type));
    }
    for (const Named sort : kAllNamed) {
        if (kNamedTypeWords[static_cast<std::size_t>(sort)] == name.text) return named(sort);
    }
    if (name.text == "list" || name.text == "set" || name.text == "map") {
        world_.diagnostics.error(
            Kind{"unknown-type"}, name.span, fmt::format("this does not say what the {} holds", name.text),
            fmt::format("write it like `{}<{}>`", name.text, name.text == "map" ? "string, int" : "int"));
        return kWrong;
    }
    if (name.text == "Achievement") {
        world_.name_errors.unknown(Kind{"unknown-type"}, name.span, "the story declares no achievements", Nearest(""),
                                   "list them in `table Achievement(name: text, about: text) { … }`");
        return kWrong;
    }
    world_.name_errors.consider(nearest, declared);
    world_.name_errors.unknown(Kind{"unknown-type"}, name.span, fmt::format("no type is named `{}`", name.text),
                               nearest,
                               "the types are int, float, bool, string, text, image, audio, character, scene, action, "
                               "list, set, map and your own");
    return kWrong;
}

TypeId Types::collection(Type kind, std::span<const TypeId> parts, Span span) {
    if (kind != Type::list && holds_text(parts[0])) {
        world_.diagnostics.error(Kind{"cannot-compare"}, span,
                                 fmt::format("text changes with the language, so it cannot be {}",
                                             kind == Type::map ? "a map's key" : "in a set"),
                                 "use a string, an enum or a table's row");
        return kWrong;
    }
    std::vector<abi::TypePart> rows;
    for (const TypeId one : parts) rows.push_back({0, one, 0});
    return compose(kind, "", rows, span);
}

TypeId Types::record(std::string_view name, std::span<const abi::TypePart> fields, Span span) {
    return compose(Type::record, name, fields, span);
}

TypeId Types::compose(Type kind, std::string_view name, std::span<const abi::TypePart> parts, Span span) {
    Facts made;
    for (const abi::TypePart& one : parts) {
        const Facts inner = facts(one.type);
        made = {std::max(made.depth, inner.depth), made.text || holds_text(one.type),
                // A record's fields are carriers of their own.
                kind != Type::record && (made.names || inner.names),
                kind != Type::record && (made.open || inner.open || one.type == kWrong)};
    }
    if (++made.depth > kDeepestType) {
        world_.diagnostics.error(Kind{"type-too-deep"}, span,
                                 fmt::format("collections and records are nested more than {} deep here", kDeepestType),
                                 "keep the inner ones in a map, and hold their keys here");
        return kWrong;
    }
    const TypeId id = world_.out.intern_type(kind, world_.intern(name), parts);
    facts_[id] = made;
    return id;
}

TypeId Types::named(Named sort) {
    TypeId& id = named_[static_cast<std::size_t>(sort)];
    if (id != kWrong) return id;
    std::vector<abi::TypePart> members;
    const auto add = [&](std::vector<RunSymbol*>& all, RunSymbol& symbol, abi::Str was) {
        symbol.member = count_of(all);
        all.push_back(&symbol);
        members.push_back({world_.intern(Use{symbol.scope->name, symbol.name, {}, {}}.spelling()), {}, was});
    };
    const auto add_actions = [&](const Scope& scope) {
        for (RunSymbol* one : scope.routines) {
            if (can_be_value(*one)) add(actions, *one, old_full_names(world_, *one));
        }
    };
    switch (sort) {
        case Named::character:
            for (RunSymbol* one : world_.top.routines) {
                if (one->character != nullptr) add(characters, *one, 0);
            }
            break;
        case Named::scene:
            for (const abi::Scene& scene : world_.out.scenes) members.push_back({scene.name, {}, scene.was});
            break;
        case Named::action:
            actions.push_back(nullptr);
            members.push_back({world_.intern("none"), {}, 0});
            add_actions(world_.top);
            std::ranges::for_each(world_.scenes, add_actions);
    }
    id = world_.out.intern_type(Type::enumeration, world_.intern(kNamedTypeWords[static_cast<std::size_t>(sort)]),
                                members);
    facts_[id].names = true;
    return id;
}

Types::Facts Types::facts(TypeId type) const {
    const auto found = facts_.find(type);
    return found != facts_.end() ? found->second : Facts{};
}

Word Types::part_count(TypeId type) const {
    return is_composite(type) || abi::kind_of(type) == Type::enumeration
               ? world_.out.types[abi::row_of(type)].part_count
               : 0;
}

TypeId Types::part(TypeId type, Word index) const {
    return index < part_count(type) ? world_.out.type_parts[world_.out.types[abi::row_of(type)].first_part + index].type
                                    : kWrong;
}

TypeSymbol* Types::symbol(TypeId type) {
    if (abi::kind_of(type) != Type::record && abi::kind_of(type) != Type::enumeration) return nullptr;
    const auto found = declared.find(world_.out.str(world_.out.types[abi::row_of(type)].name));
    return found != declared.end() && found->second.id == type ? &found->second : nullptr;
}

Word Types::carrier_for(TypeId type) { return has_named() && facts(type).names ? carriers.add() : kNone; }

void Types::flow(const Typed& from, Word to) {
    if (to == kNone || !facts(from.type).names) return;
    if (!from.constant()) return carriers.flow(from.carrier, to);
    if (!is_composite(from.type)) return carriers.put(from.type, static_cast<Word>(from.bits), to);
    for (const Typed& item : items_of(world_, from)) flow(item, to);
}

std::string Types::name(TypeId type) const {
    switch (abi::kind_of(type)) {
        case Type::integer:
            return "int";
        case Type::real:
            return "float";
        case Type::boolean:
            return "bool";
        case Type::string:
            return "string";
        case Type::text:
            return "text";
        case Type::image:
            return "image";
        case Type::audio:
            return "audio";
        case Type::enumeration:
        case Type::record:
            return std::string(world_.out.str(world_.out.types[abi::row_of(type)].name));
        case Type::list:
            return part(type) == kWrong ? "list" : fmt::format("list<{}>", name(part(type)));
        case Type::set:
            return fmt::format("set<{}>", name(part(type)));
        case Type::map:
            return fmt::format("map<{}, {}>", name(part(type)), name(part(type, 1)));
        case Type::none:
            break;
    }
    return {};
}

std::string Types::a(TypeId type) const {
    if (type == kText || type == kAudio) return name(type);
    if (abi::kind_of(type) == Type::record) return fmt::format("a `{}` record", name(type));
    if (abi::kind_of(type) == Type::enumeration && !is_named(type)) {
        const auto found = declared.find(name(type));
        const bool is_table = found != declared.end() && found->second.record != nullptr;
        return fmt::format("a {} of `{}`", is_table ? "row" : "member", name(type));
    }
    return (type == kInt || type == kImage || is(type, Named::action) ? "an " : "a ") + name(type);
}

}  // namespace ssf::checking
