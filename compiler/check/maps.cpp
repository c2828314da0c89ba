#include "compiler/check/maps.h"

#include <algorithm>

#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/map_tables.h"
#include "runtime/value/stage_words.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

// Rows of `map_objects`, by each name and group, in order.
using ObjectNames = std::unordered_map<std::string_view, std::vector<Word>>;

ObjectNames names_in(const ir::Story& story) {
    ObjectNames names;
    for (Word row = 0; row < story.map_objects.size(); ++row) {
        const abi::MapObject& one = story.map_objects[row];
        for (const abi::Str name : {one.name, one.given, one.group}) {
            std::vector<Word>& rows = names[story.str(name)];
            if (rows.empty() || rows.back() != row) rows.push_back(row);
        }
    }
    return names;
}

class MentionChecker {
public:
    explicit MentionChecker(World& world) : world_(world), story_(world.out), names_(names_in(story_)) {}

    void check(const MapMention& mention) {
        const abi::Map* map = find_map(mention.map);
        const Word first = map != nullptr ? map->first_object : 0;
        const Word end = map != nullptr ? first + map->object_count : count_of(story_.map_objects);
        const bool is_new = seen_.emplace(mention.name, mention.map, mention.makes_solid, mention.shows).second;
        if (mention.name.empty()) {
            for (Word row = first; is_new && row < end; ++row) mark(mention, story_.map_objects[row]);
            return;
        }
        const std::vector<Word>& named = names_[mention.name];
        const std::span rows(std::ranges::lower_bound(named, first), std::ranges::lower_bound(named, end));
        if (rows.empty()) return report_unknown(mention, first, end);
        for (std::size_t at = 0; is_new && at < rows.size(); ++at) mark(mention, story_.map_objects[rows[at]]);
        const auto is_its_own = [&](Word row) { return story_.str(story_.map_objects[row].name) == mention.name; };
        const bool in_one_map = map != nullptr || story_.maps.size() == 1;
        if (!mention.needs_one || rows.size() == 1 || !in_one_map || std::ranges::any_of(rows, is_its_own)) return;
        world_.diagnostics.error(
            Kind{"several-objects"}, mention.span,
            fmt::format("{} objects are named `{}`, and this needs one", rows.size(), mention.name),
            fmt::format("give it a name of its own in Tiled, or write \"{}\"",
                        story_.str(story_.map_objects[rows[0]].name)));
    }

private:
    const abi::Map* find_map(const std::string& name) const {
        const auto found = world_.maps.find(name);
        return found != world_.maps.end() && found->second.row != kNone ? &story_.maps[found->second.row] : nullptr;
    }

    static void mark(const MapMention& mention, abi::MapObject& object) {
        if (mention.makes_solid || (mention.shows && (object.traits & abi::MapObject::solid) != 0))
            object.traits |= abi::MapObject::closes;
    }

    void report_unknown(const MapMention& mention, Word first, Word end) {
        if (story_.maps.empty()) {
            world_.diagnostics.error(Kind{"unknown-object"}, mention.span,
                                     fmt::format("the story has no map to find `{}` on", mention.name),
                                     "put one up with `tile_map \"NAME\"`");
            return;
        }
        Nearest nearest(mention.name);
        for (Word row = world_.name_errors.may_suggest(end - first) ? first : end; row < end; ++row) {
            nearest.consider(story_.str(story_.map_objects[row].given));
            nearest.consider(story_.str(story_.map_objects[row].group));
        }
        world_.diagnostics
            .error(Kind{"unknown-object"}, mention.span,
                   mention.map.empty()
                       ? fmt::format("no map has an object or a group named `{}`", mention.name)
                       : fmt::format("the map `{}` has no object or group named `{}`", mention.map, mention.name),
                   "in Tiled, give an object that name, or that class")
            .did_you_mean(nearest.best());
    }

    World& world_;
    ir::Story& story_;
    ObjectNames names_;
    std::set<std::tuple<std::string_view, std::string_view, bool, bool>> seen_;
};

}  // namespace

Typed map_named(Context& context, const ast::Expr& name) {
    World& world = context.world;
    const std::optional<std::string> written = constant_string(context, name);
    const Word row = written ? load_map(world, *written, name.span) : kNone;
    if (row == kNone) {
        world.lacks_a_map = true;
        return {};
    }
    const std::string own(world.out.str(world.out.maps[row].name));
    // So that its pictures count among the scene's.
    convert(context, string_constant(std::string(kMapFolder) + own, kImage), kImage, name.span);
    world.sprites.made.emplace(kMapSprite);
    return string_constant(own);
}

void note_map_command(World& world, RunSymbol& command, std::span<const ast::Expr* const> written,
                      std::vector<Typed>& values) {
    using Role = ParameterKind::Role;
    const auto& parameters = parameters_of(world, command);
    MapMention shared;
    shared.needs_one = true;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const bool may_be_on = written[at] != nullptr && (!values[at].constant() || values[at].bits != 0);
        if (parameters[at].is(Role::map)) shared.map = values[at].chars;
        if (parameters[at].is(Role::solidity)) shared.makes_solid = may_be_on, shared.needs_one = false;
        if (parameters[at].is(Role::visibility)) shared.shows = may_be_on;
    }
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const bool is_place = parameters[at].is(Role::map_place);
        if (!(is_place || parameters[at].is(Role::map_object)) || written[at] == nullptr || values[at].wrong())
            continue;
        MapMention mention = shared;
        mention.span = written[at]->span;
        if (values[at].constant()) mention.name = values[at].chars = to_nfc(values[at].chars);
        if (mention.name == kPlayer && !is_place) continue;
        if (values[at].constant() && mention.name.empty()) mention.name = "\"\"";
        world.map_mentions.push_back(std::move(mention));
    }
}

void note_walk(Context& context, const ast::Option& option, abi::Option& row) {
    World& world = context.world;
    for (const ast::Name* part : {&option.touch, &option.met}) {
        if (part->text.empty() || option.object) continue;
        world.diagnostics.error(Kind{"missing-argument"}, part->span, "this is for an option that is walked to",
                                "add `object=\"name\"`");
    }
    const std::optional<std::string> name = option.object ? constant_string(context, *option.object) : std::nullopt;
    if (!name) return;
    const std::string normal = name->empty() ? "\"\"" : to_nfc(*name);
    row.object = world.intern(normal);
    row.by_touch = option.touch.text.empty() ? 0 : 1;
    world.map_mentions.push_back({normal, option.object->span});
}

void check_map_mentions(World& world) {
    // What a map that could not be read holds is unknown.
    if (world.map_mentions.empty() || world.lacks_a_map) return;
    MentionChecker checker(world);
    for (const MapMention& mention : world.map_mentions) checker.check(mention);
}

}  // namespace ssf::checking
