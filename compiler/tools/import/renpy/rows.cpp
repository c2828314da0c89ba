#include "compiler/tools/import/renpy/rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/types.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;

// A record could come to hold itself, and a character has no empty value.
bool fits_a_row(const Type& type) {
    return type.kind != Kind::record && type.kind != Kind::character && std::ranges::all_of(type.parts, fits_a_row);
}

// Rows of one shape share a record, so that one can be passed for another.
Class* row_for(Story& story, const std::vector<Value>& items) {
    std::string shape;
    for (const Value& item : items) shape += ' ' + item.type.spelling();
    if (const auto found = story.classes.find(shape); found != story.classes.end()) return &found->second;
    if (!story.rehearsing) return nullptr;
    Class& row = story.classes[shape];
    row.name = story.names.fresh("Tuple");
    for (std::size_t at = 0; at < items.size(); ++at) row.fields.emplace_back().name = fmt::format("item{}", at);
    story.records[row.name] = &row;
    story.changed = true;
    return &row;
}

}  // namespace

bool is_row(const Story& story, const Type& type) {
    return type.kind == Kind::record && story.records.at(type.record)->line == nullptr;
}

std::optional<Value> make_row(Context& context, std::vector<Value> items, const Type& hint) {
    Story& story = *context.story;
    if (!std::ranges::all_of(items, fits_a_row, &Value::type)) return {};
    Class* row = is_row(story, hint) ? story.records.at(hint.record) : row_for(story, items);
    if (row == nullptr || row->fields.size() != items.size()) return {};
    Value whole = made(row->name + '(', {Kind::record, {}, row->name}, Binding::atom, {});
    for (std::size_t at = 0; at < items.size(); ++at) {
        Variable& field = row->fields[at];
        if (!joined(field.type, items[at].type)) return {};
        widen(story, field.type, items[at].type);
        const auto item = coerced(std::move(items[at]), field.type);
        if (!item) return {};
        whole.code += fmt::format("{}{}={}", at > 0 ? ", " : "", field.name, item->code);
        whole.constant = whole.constant && item->constant;
        whole.random = whole.random || item->random;
    }
    whole.code += ')';
    return whole;
}

Variable* row_field(Story& story, const Type& type, const Expr& place) {
    const auto number = place.kind == Expr::Kind::integer ? place.number() : std::nullopt;
    if (!number || !is_row(story, type)) return nullptr;
    auto& fields = story.records.at(type.record)->fields;
    const auto size = static_cast<double>(fields.size());
    const double at = *number < 0 ? *number + size : *number;
    return at >= 0 && at < size ? &fields[static_cast<std::size_t>(at)] : nullptr;
}

Expr item_of(const Expr& whole, std::size_t place) {
    return {Expr::Kind::index, "", {whole, {Expr::Kind::integer, std::to_string(place), {}}}};
}

Expr unpacked(const Expr& whole, std::size_t count) {
    Expr items{Expr::Kind::tuple, "", {}};
    items.items.reserve(count);
    for (std::size_t at = 0; at < count; ++at) items.items.push_back(item_of(whole, at));
    return items;
}

void write_rows(Context& context) {
    for (const auto& [shape, row] : context.story->classes) {
        if (row.line != nullptr) continue;
        std::string fields;
        for (const Variable& field : row.fields) {
            fields += fmt::format("{}{}: {} = {}", fields.empty() ? "" : ", ", field.name, field.type.spelling(),
                                  zero(field.type));
        }
        context.out->line("record " + row.name + '(' + fields + ')');
    }
}

}  // namespace ssf::import::renpy
