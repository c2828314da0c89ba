#include "runtime/value/constants.h"

#include <bit>
#include <charconv>

#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

bool has_bytes(abi::Type kind) { return !abi::is_scalar(kind) && kind != abi::Type::text; }

}  // namespace

void append_item(std::string& items, const ConstantItem& item) {
    items += static_cast<char>('a' + static_cast<int>(item.kind));
    append_int(items, has_bytes(item.kind) ? std::ssize(item.chars) : item.bits);
    items += ':';
    if (has_bytes(item.kind)) items += item.chars;
}

std::optional<ConstantItem> take_item(std::string_view& items) {
    if (items.empty() || items[0] < 'a' || items[0] > 'a' + static_cast<int>(abi::kLastType)) return {};
    ConstantItem item{static_cast<abi::Type>(items[0] - 'a')};
    const char* const end = items.data() + items.size();
    const char* const colon = std::from_chars(items.data() + 1, end, item.bits).ptr;
    if (colon == end || *colon != ':') return {};
    const std::int64_t size = has_bytes(item.kind) ? item.bits : 0;
    if (size < 0 || size >= end - colon) return {};
    item.chars = {colon + 1, static_cast<std::size_t>(size)};
    items.remove_prefix(static_cast<std::size_t>(colon + 1 + size - items.data()));
    return item;
}

int compare_constants(const ConstantItem& left, const ConstantItem& right) {
    if (left.kind == abi::Type::real)
        return sign_between(std::bit_cast<double>(left.bits), std::bit_cast<double>(right.bits));
    if (!has_bytes(left.kind)) return sign_between(left.bits, right.bits);
    if (!abi::is_composite(left.kind)) return compare_composed(left.chars, right.chars);
    for (std::string_view own = left.chars, other = right.chars;;) {
        const std::optional<ConstantItem> first = take_item(own), second = take_item(other);
        if (!first || !second) return sign_between(first.has_value(), second.has_value());
        if (const int sign = compare_constants(*first, *second); sign != 0) return sign;
    }
}

}  // namespace ssf
