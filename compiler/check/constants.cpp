#include "compiler/check/constants.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/world.h"
#include "runtime/value/limits.h"

namespace ssf::checking {

Typed constant_of(World& world, TypeId type, std::span<const Typed> items, Span span) {
    if (type == kWrong || std::ranges::any_of(items, &Typed::wrong)) return {};
    const std::size_t width = is_map(type) ? 2 : 1;
    std::vector<const Typed*> entries;
    for (std::size_t at = 0; at < items.size(); at += width) entries.push_back(&items[at]);
    if (is_map(type) || abi::kind_of(type) == Type::set) {
        const auto order = [](const Typed* a, const Typed* b) { return compare_constants(as_item(*a), as_item(*b)); };
        std::ranges::reverse(entries);
        std::ranges::stable_sort(entries, [&](const Typed* a, const Typed* b) { return order(a, b) < 0; });
        entries.erase(std::unique(entries.begin(), entries.end(),
                                  [&](const Typed* a, const Typed* b) { return order(a, b) == 0; }),
                      entries.end());
    }
    // So that constants made of one another cannot double without end.
    constexpr std::size_t kLargestConstant = 16 << 20;
    Typed made{type, Place::constant};
    for (const Typed* entry : entries) {
        for (const Typed& item : std::span(entry, width)) append_item(made.chars, as_item(item));
        if (made.chars.size() <= kLargestConstant && entries.size() <= kMostItems) continue;
        world.diagnostics.error(
            Kind{"constant-too-large"}, span,
            fmt::format("this has more than {} items, or takes more than {} MB", kMostItems, kLargestConstant >> 20U));
        return {};
    }
    return made;
}

std::vector<Typed> items_of(World& world, const Typed& constant) {
    std::vector<Typed> items;
    const Word parts = std::max<Word>(world.types.part_count(constant.type), 1);
    std::string_view rest = constant.chars;
    while (const std::optional<ConstantItem> item = take_item(rest)) {
        const TypeId type = world.types.part(constant.type, count_of(items) % parts);
        items.push_back(
            {type, Place::constant, is_scalar(type) || type == kText ? item->bits : 0, std::string(item->chars)});
    }
    return items;
}

std::optional<Typed> zero_of(World& world, TypeId type, Span span) {
    TypeSymbol* symbol = world.types.symbol(type);
    if (world.types.is_named(type) || (symbol != nullptr && symbol->is_table())) return {};
    if (symbol == nullptr || symbol->record == nullptr) return Typed{type, Place::constant};
    if (std::exchange(symbol->has_sought_zero, true)) return symbol->zero;
    std::vector<Typed> fields;
    for (const ParameterSymbol& field : symbol->fields.parameters) {
        const std::optional<Typed> own = field.fallback ? field.fallback : zero_of(world, field.type, span);
        if (!own) return {};
        fields.push_back(*own);
    }
    return symbol->zero = constant_of(world, type, fields, span);
}

}  // namespace ssf::checking
