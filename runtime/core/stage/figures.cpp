#include "runtime/core/stage/figures.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/value/numbers.h"
#include "runtime/value/pieces.h"
#include "runtime/value/stage_words.h"

namespace ssf::core {
namespace {

using Slots = std::map<std::string_view, std::string_view>;
using Rows = std::span<const abi::Layer>;

void add_slots(Slots& slots, std::string_view image) {
    for (take_piece(image, ' '); !image.empty();) {
        const std::string_view word = take_piece(image, ' ');
        const std::size_t equals = word.find('=');
        if (equals != std::string_view::npos) slots[word.substr(0, equals)] = word.substr(equals + 1);
    }
}

// The highest of the slot's numbers that is not above the value.
std::string_view step_for(const Program& program, Rows rows, std::int64_t value) {
    std::string_view best = kNoAttribute;
    for (const abi::Layer& row : rows) {
        const std::optional<std::int64_t> number = parse_int(program.str(row.attribute));
        if (number && *number <= value && number > parse_int(best)) best = program.str(row.attribute);
    }
    return best;
}

std::string_view attribute_in(const Program& program, const State& state, Rows rows, const Slots& given) {
    const abi::Story& story = program.story;
    if (rows[0].variable != kNone) {
        const abi::Variable& variable = story.variables[rows[0].variable];
        const std::int64_t value = variable.slot < state.scalars.size() ? state.scalars[variable.slot].i : variable.low;
        const abi::Type kind = abi::kind_of(variable.type);
        if (kind == abi::Type::integer) return step_for(program, rows, value);
        if (kind == abi::Type::enumeration) {
            const auto members = story.parts_of(variable.type);
            const bool is_member = value >= 0 && value < members.count;
            return is_member ? program.str(members[static_cast<Word>(value)].name) : kNoAttribute;
        }
        if (value == 0) return kNoAttribute;
    }
    const auto found = given.find(program.str(rows[0].slot));
    const auto is_given = [&](const abi::Layer& row) { return program.str(row.attribute) == found->second; };
    // One that a patch has removed gives way to the default.
    if (found != given.end() && (found->second == kNoAttribute || std::ranges::any_of(rows, is_given)))
        return found->second;
    const auto usual = std::ranges::find(rows, Word{1}, &abi::Layer::is_default);
    return usual != rows.end() ? program.str(usual->attribute) : kNoAttribute;
}

const abi::Layer* best_row(const Program& program, Rows rows, std::string_view attribute,
                           const std::set<std::string_view>& worn) {
    const abi::Layer* best = nullptr;
    int most = -1;
    for (const abi::Layer& row : rows) {
        int met = program.str(row.attribute) == attribute ? 0 : -1;
        for (std::string_view needs = program.str(row.needs); met >= 0 && !needs.empty();)
            met = worn.contains(take_piece(needs, ' ')) ? met + 1 : -1;
        if (met <= most) continue;
        most = met;
        best = &row;
    }
    return best;
}

}  // namespace

std::string dressed(std::string_view before, std::string_view image) {
    if (!is_figure(image) || !is_figure(before) || figure_name(before) != figure_name(image)) return std::string(image);
    Slots slots;
    add_slots(slots, before);
    add_slots(slots, image);
    std::string whole = kFigureMark + std::string(figure_name(image));
    for (const auto& [slot, attribute] : slots) ((whole += ' ').append(slot) += '=').append(attribute);
    return whole;
}

std::string put_on(const Program& program, Stage& stage, std::string_view sprite, std::string_view before,
                   std::string_view image) {
    const abi::Character* character = program.find_character(sprite);
    if (character == nullptr || (!is_figure(image) && (character->traits & abi::Character::own_portrait) == 0))
        return dressed(before, image);
    auto look = std::ranges::find(stage.looks, sprite, &Look::character);
    if (look == stage.looks.end()) look = stage.looks.insert(look, {std::string(sprite), {}});
    return look->image = dressed(look->image, image);
}

void show_face(const Program& program, Stage& stage, Roster& roster, std::string_view character,
               std::string_view face) {
    std::string image = put_on(program, stage, character, {}, face);
    if (Sprite* sprite = SpriteEdit(stage, roster).change(character)) sprite->image = std::move(image);
}

std::vector<Picture::Part> parts_of(const Program& program, const State& state, std::string_view image) {
    const abi::Character* character = is_figure(image) ? program.find_character(figure_name(image)) : nullptr;
    if (character == nullptr) return {};
    Slots given;
    add_slots(given, image);
    std::vector<std::pair<Rows, std::string_view>> slots;
    std::set<std::string_view> worn;
    for (Rows rest(program.story.layers.rows + character->first_layer, character->layer_count); !rest.empty();) {
        const auto end = std::ranges::find_if(rest, [&](const abi::Layer& row) { return row.slot != rest[0].slot; });
        const Rows rows(rest.begin(), end);
        worn.insert(slots.emplace_back(rows, attribute_in(program, state, rows, given)).second);
        rest = rest.subspan(rows.size());
    }
    std::vector<Picture::Part> parts;
    for (const auto& [rows, attribute] : slots) {
        if (const abi::Layer* row = best_row(program, rows, attribute, worn))
            parts.push_back({std::string(program.str(row->file)), static_cast<Picture::Part::When>(row->when)});
    }
    return parts;
}

std::string portrait_of(const Program& program, const Stage& stage, const abi::Character& character) {
    const std::string_view usual = program.str(character.portrait);
    if ((character.traits & abi::Character::own_portrait) == 0) return std::string(usual);
    const auto look = std::ranges::find(stage.looks, program.str(character.name), &Look::character);
    return look != stage.looks.end() ? look->image : std::string(usual);
}

}  // namespace ssf::core
