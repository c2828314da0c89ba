#pragma once

// A constant collection or record, as a story's text holds it: its items one after another, a map's keys and values in
// turn. Each is a letter for its kind, a number and a colon, then that many bytes unless it is a scalar or a text.

#include <ssf/abi.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ssf {

struct ConstantItem {
    abi::Type kind = abi::Type::none;
    std::int64_t bits = 0;     // A scalar's, or a text's message.
    std::string_view chars{};  // A string, a path, or more items.
};

void append_item(std::string& items, const ConstantItem& item);

// Removes the first. Nothing at the end, or if what is left is no item.
std::optional<ConstantItem> take_item(std::string_view& items);

// Calls `visit` for each item that holds no others, however deep it lies.
template <class Visit>
void each_leaf(std::string_view items, const Visit& visit) {
    while (const std::optional<ConstantItem> item = take_item(items)) {
        if (abi::is_composite(item->kind)) {
            each_leaf(item->chars, visit);
        } else {
            visit(*item);
        }
    }
}

// -1, 0 or 1, in the order that sets and maps keep at play time.
int compare_constants(const ConstantItem& left, const ConstantItem& right);

}  // namespace ssf
