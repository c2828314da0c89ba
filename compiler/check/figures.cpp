#include "compiler/check/figures.h"

#include <algorithm>

#include "compiler/check/cast.h"
#include "compiler/check/context.h"
#include "compiler/check/layers.h"
#include "compiler/check/markup_reports.h"
#include "compiler/check/variables.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

RunSymbol* layered_character(World& world, std::string_view name) {
    RunSymbol* symbol = world.top.find(&Scope::runs, name);
    return symbol != nullptr && symbol->character != nullptr && figure_of(world, *symbol) != nullptr ? symbol : nullptr;
}

// One that follows a bool, and has a default, still takes attributes.
bool is_set_by_variable(const Figure::Layer& layer) { return layer.follows != nullptr && layer.defaults.empty(); }

void report_unknown_word(World& world, const RunSymbol& character, const ast::Name& word) {
    Nearest nearest(word.text);
    std::string known;
    for (const auto& [name, changes] : character.figure->words) {
        nearest.consider(name);
        constexpr std::size_t kLongestHint = 120;
        if (!changes[0].removes && known.size() < kLongestHint)
            known.append(known.empty() ? "there are " : ", ") += name;
    }
    Diagnostic& report =
        world.diagnostics.error(Kind{"unknown-attribute"}, word.span,
                                fmt::format("`{}` has no attribute `{}`", character.name, word.text), std::move(known));
    report.did_you_mean(nearest.best());
    if (world.options.allow_missing_assets) report.severity = Severity::warning;
}

void check_members(World& world, const Figure& figure, std::size_t at, TypeId type) {
    const Figure::Layer& layer = figure.layers[at];
    for (const abi::TypePart& member : world.out.view().parts_of(type)) {
        const std::string_view name = world.out.str(member.name);
        const auto shows_it = [&](const Figure::Row& row) { return row.layer == at && row.attribute == name; };
        if (name == kNoAttribute || std::ranges::any_of(figure.rows, shows_it)) continue;
        Diagnostic& report =
            world.diagnostics.error(Kind{"missing-asset"}, layer.follows->span,
                                    fmt::format("the layer `{}` has no picture for `{}`", layer.name.text, name),
                                    "add the file; only a member named `none` goes without");
        if (world.options.allow_missing_assets) report.severity = Severity::warning;
    }
}

// The variable's row, or kNone.
Word followed_variable(World& world, const Figure& figure, std::size_t at) {
    const Figure::Layer& layer = figure.layers[at];
    if (layer.follows == nullptr) return kNone;
    Context context(world, world.top);
    const std::optional<Use> use = context.names.name_in(*layer.follows, "a variable");
    Word persistent = kNone;
    const Typed value = use ? context.names.named_value(*use, persistent) : Typed{};
    if (value.wrong()) return kNone;
    const auto refuse = [&](std::string cause, std::string hint) {
        world.diagnostics.error(Kind{"bad-layer"}, layer.follows->span, std::move(cause), std::move(hint));
        return kNone;
    };
    const bool is_enum = abi::kind_of(value.type) == Type::enumeration;
    if (value.place != Place::variable || persistent != kNone ||
        (value.type != kBool && value.type != kInt && !is_enum))
        return refuse("a layer cannot follow this", "name a plain `var` that holds a bool, an int, an enum or a row");
    if (value.type != kBool && (layer.many || !layer.defaults.empty()))
        return refuse("this variable says which picture shows", "remove `default=` and `many=`");
    for (const Figure::Row& row : figure.rows) {
        if (row.layer == at && figure.is_whole &&
            (value.type == kInt
                 ? !parse_int(row.attribute)
                 : value.type == kBool && !row.attribute.empty() && layer.defaults.empty() && !layer.many))
            return refuse(fmt::format("no value of this shows `{}`", row.file),
                          value.type == kInt ? "name each picture after the least value that shows it, as in `0.png`"
                                             : "give the layer a `default=`, or make it one file");
    }
    if (is_enum && figure.is_whole) check_members(world, figure, at, value.type);
    const auto found = std::ranges::find_if(
        world.out.variables, [&](const abi::Variable& one) { return is_scalar(one.type) && one.slot == value.bits; });
    return static_cast<Word>(found - world.out.variables.begin());
}

}  // namespace

const Figure* figure_of(World& world, RunSymbol& character) {
    if (!character.figure && std::ranges::any_of(character.character->body.statements, layer_line)) {
        // A layer's own file may be named like the character.
        character.figure = std::make_shared<Figure>();
        character.figure = std::make_shared<Figure>(read_layers(world, character));
    }
    return character.figure.get();
}

std::string figure_with(World& world, RunSymbol& character, std::span<const ast::Name> words) {
    const Figure& figure = *figure_of(world, character);
    std::map<std::string_view, std::pair<std::string_view, const ast::Name*>> slots;
    for (const ast::Name& word : words) {
        const auto found = figure.words.find(word.text);
        if (found == figure.words.end()) {
            if (figure.is_whole) report_unknown_word(world, character, word);
            continue;
        }
        world.index.note_use(NameIndex::Role::image, word.text, nullptr, {}, word.span,
                             figure.rows[found->second[0].row].file);
        for (const auto [at, removes] : found->second) {
            const Figure::Row& row = figure.rows[at];
            const Figure::Layer& layer = figure.layers[row.layer];
            const std::string_view attribute = removes ? kNoAttribute : std::string_view(row.attribute);
            const auto [slot, added] = slots.try_emplace(row.slot, attribute, &word);
            if (is_set_by_variable(layer) && !layer.many) {
                world.diagnostics.error(Kind{"attribute-conflict"}, word.span,
                                        fmt::format("the layer `{}` follows a variable", layer.name.text),
                                        fmt::format("set `{}` instead", layer.follows->span.text()));
            } else if (!added && slot->second.first != attribute && !(layer.many && !removes)) {
                world.diagnostics.error(Kind{"attribute-conflict"}, word.span,
                                        fmt::format("`{}` and `{}` are both for the layer `{}`",
                                                    slot->second.second->text, word.text, layer.name.text),
                                        "remove one of them");
            }
            slot->second.first = attribute;
        }
    }
    std::string image = kFigureMark + std::string(character.name);
    for (const auto& [slot, given] : slots) image.append(" ").append(slot).append("=").append(given.first);
    return image;
}

std::optional<std::string> figure_named(World& world, std::string_view name, Span span) {
    RunSymbol* character = layered_character(world, to_nfc(name.substr(0, name.find(' '))));
    if (character == nullptr) return {};
    if (span.text().find(character->name) == 1) world.index.note_use(*character, narrowed(span, character->name));
    std::vector<ast::Name> words;
    for (std::size_t at = name.find(' '); at < name.size(); at = name.find(' ', at + 1)) {
        const std::string_view word = name.substr(at + 1, name.find(' ', at + 1) - at - 1);
        Span place = narrowed(span, name.substr(at, word.size() + 1));
        place.begin += place.begin != span.begin ? 1 : 0;
        if (!word.empty()) words.push_back({world.keep(to_nfc(word)), place});
    }
    return figure_with(world, *character, words);
}

std::vector<std::string_view> files_of_figure(World& world, std::string_view image) {
    const RunSymbol* character = layered_character(world, figure_name(image));
    if (character == nullptr) return {};
    const Figure& figure = *character->figure;
    const std::string given = std::string(image) + ' ';
    const auto is_given = [&](std::string_view attribute) {
        return given.find(fmt::format("={} ", attribute)) != std::string::npos;
    };
    std::vector<std::string_view> files;
    for (const Figure::Row& row : figure.rows) {
        const std::string_view need = std::string_view(row.needs).substr(0, row.needs.find(' '));
        const bool is_usual = row.is_default && (need.empty() || is_given(need));
        if (is_usual || is_given(row.attribute) || is_set_by_variable(figure.layers[row.layer]))
            files.push_back(row.file);
    }
    return files;
}

void list_layers(World& world, RunSymbol& character, abi::Character& row) {
    const Figure* figure = figure_of(world, character);
    if (figure == nullptr) return;
    std::vector<Word> variables;
    for (std::size_t at = 0; at < figure->layers.size(); ++at)
        variables.push_back(followed_variable(world, *figure, at));
    row.first_layer = count_of(world.out.layers);
    row.layer_count = count_of(figure->rows);
    for (const Figure::Row& one : figure->rows) {
        world.out.layers.push_back({world.intern(one.slot), world.intern(one.attribute), world.intern(one.needs),
                                    world.intern(one.file), figure->layers[one.layer].when, one.is_default ? 1U : 0U,
                                    variables[one.layer]});
    }
}

}  // namespace ssf::checking
