#include "compiler/tiled/element.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/value/unicode.h"

namespace ssf::tiled {

const Attribute* Element::find(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Attribute::name);
    return found != attributes.end() ? &*found : nullptr;
}

const Element* Element::child(std::string_view key) const {
    const auto found = std::ranges::find(children, key, &Element::name);
    return found != children.end() ? &*found : nullptr;
}

Span Element::span_of(std::string_view key) const {
    const Attribute* found = find(key);
    return found != nullptr ? found->span : span;
}

std::string Element::text(std::string_view key, std::string_view absent) const {
    const Attribute* found = find(key);
    if (found == nullptr) return std::string(absent);
    if (found->value.size() > kLongestName) {
        throw Fault{Kind{"map-too-large"}, found->span, fmt::format("this `{}` is over {} bytes", key, kLongestName)};
    }
    if (!is_utf8(found->value) || found->value.find('\0') != std::string::npos)
        throw damaged(found->span, fmt::format("this `{}` is not UTF-8 text", key));
    return to_nfc(found->value);
}

bool Element::flag(std::string_view key, bool absent) const {
    const std::string value = text(key, absent ? "1" : "0");
    if (value == "1" || value == "true") return true;
    if (value == "0" || value == "false") return false;
    throw damaged(span_of(key), fmt::format("`{}` is neither true nor false", key));
}

bool read_number(std::string_view text, double& number) {
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && std::abs(number) <= kMostMapPixels;
}

double Element::number(std::string_view key, double absent) const {
    const Attribute* found = find(key);
    if (found == nullptr || read_number(found->value, absent)) return absent;
    throw damaged(found->span, fmt::format("`{0}` is not a number from -{1} to {1}", key, kMostMapPixels));
}

std::uint32_t Element::whole(std::string_view key, std::uint32_t absent, std::uint32_t most) const {
    const Attribute* found = find(key);
    if (found == nullptr) return absent;
    const char* last = found->value.data() + found->value.size();
    const auto [end, error] = std::from_chars(found->value.data(), last, absent);
    if (error == std::errc() && end == last && absent <= most) return absent;
    throw damaged(found->span, fmt::format("`{}` is not a whole number from 0 to {}", key, most));
}

std::uint32_t Element::size(std::string_view key) const {
    if (const std::uint32_t value = whole(key, 0); value > 0) return value;
    throw damaged(span_of(key), fmt::format("this {} needs a `{}` above 0", name, key));
}

void check_tree_size(Span span, std::size_t depth, std::size_t parts) {
    if (depth > kDeepestElement) throw too_large(span, fmt::format("this is nested over {} deep", kDeepestElement));
    if (parts > kMostParts)
        throw too_large(span, fmt::format("this file has over {} elements and attributes", kMostParts));
}

Element parse_file(const Source& source) {
    const std::string_view text = source.text();
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Fault{Kind{"not-utf8"},
                    {&source, 0, 1},
                    "this file is saved as UTF-16, not UTF-8",
                    "save it again with the encoding set to UTF-8"};
    }
    const std::string_view start = text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    if (start.starts_with('<')) return parse_xml(source);
    if (start.starts_with('{')) return parse_json(source);
    throw damaged({&source, 0, 0}, start.empty() ? "this file is empty" : "this file is neither XML nor JSON");
}

}  // namespace ssf::tiled
