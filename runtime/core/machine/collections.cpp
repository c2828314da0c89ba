#include "runtime/core/machine/collections.h"

#include <array>

#include "runtime/core/machine/data.h"
#include "runtime/value/limits.h"

namespace ssf::core {

abi::TypeId item_type(const abi::Story& story, abi::TypeId whole, std::size_t index) {
    if (!abi::is_composite(abi::kind_of(whole))) return {};
    const abi::Table<abi::TypePart> parts = story.parts_of(whole);
    if (abi::kind_of(whole) != abi::Type::record) index %= width_of(whole);
    return index < parts.count ? parts[static_cast<Word>(index)].type : abi::TypeId{};
}

items::Found find_entry(const abi::Story& story, abi::TypeId type, const Box& whole, const Datum& key) {
    const abi::TypeId of_key = item_type(story, type);
    if (abi::kind_of(type) == abi::Type::list) {
        items::Found found;
        items::each(whole, [&](const Datum& item) {
            if (found.entry == nullptr && compare(story, of_key, item, key) == 0) found.entry = &item;
            if (found.entry == nullptr) ++found.index;
        });
        return found;
    }
    if (abi::is_scalar(of_key) && abi::kind_of(of_key) != abi::Type::real)
        return items::search(whole, width_of(type),
                             [&](const Datum& item) { return sign_between(item.scalar.i, key.scalar.i); });
    return items::search(whole, width_of(type), [&](const Datum& item) { return compare(story, of_key, item, key); });
}

void add_entry(const abi::Story& story, abi::TypeId type, Box& whole, Datum key, Datum value) {
    const abi::Type kind = abi::kind_of(type);
    if (kind != abi::Type::set && kind != abi::Type::map) return items::append(whole, std::move(key));
    const items::Found found = find_entry(story, type, whole, key);
    if (found.entry == nullptr) {
        std::array entry = {std::move(key), std::move(value)};
        items::insert(whole, found.index, std::span(entry).first(width_of(type)));
    } else if (kind == abi::Type::map) {
        items::replace(whole, found.index + 1, std::move(value));
    }
}

Box collect(const abi::Story& story, abi::TypeId type, std::vector<Datum> all) {
    Box whole;
    const std::size_t width = width_of(type);
    for (std::size_t at = 0; at + width <= all.size(); at += width)
        add_entry(story, type, whole, std::move(all[at]), width == 2 ? std::move(all[at + 1]) : Datum{});
    return whole;
}

bool is_within_limits(abi::TypeId type, const Box& whole) {
    return whole.count() <= kMostItems * width_of(type) && whole.bytes() <= kLargestCollection;
}

void require_within_limits(abi::TypeId type, const Box& whole) {
    if (is_within_limits(type, whole)) return;
    throw StoryError{whole.bytes() > kLargestCollection
                         ? "this value takes more than " + std::to_string(kLargestCollection >> 20U) +
                               " MB, with all that is in it"
                         : "this collection has more than " + std::to_string(kMostItems) + " items"};
}

std::vector<Datum> default_fields(const Program& program, abi::TypeId record) {
    std::vector<Datum> fields;
    for (const abi::TypePart& part : program.story.parts_of(record))
        fields.push_back(constant_value(program, abi::Operand::constant_of(part.type, part.low, part.high)));
    return fields;
}

}  // namespace ssf::core
