#include "runtime/value/numbers.h"

#include <fast_float/fast_float.h>

#include <ssf/abi.h>
#include <ssf/value.h>

#include <charconv>
#include <cmath>

#include "runtime/value/unicode.h"

namespace ssf {

void append_int(std::string& out, std::int64_t value) {
    char digits[24];
    out.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
}

void append_float(std::string& out, double value) {
    char digits[400];  // The smallest double has 324 decimal places.
    out.append(digits,
               std::to_chars(digits, digits + sizeof digits, value == 0 ? 0.0 : value, std::chars_format::fixed).ptr);
}

std::string to_string(const Value& value) {
    std::string out;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) append_int(out, *whole);
    if (const auto* real = std::get_if<double>(&value)) append_float(out, *real);
    if (const auto* flag = std::get_if<bool>(&value)) out = bool_text(*flag);
    if (const auto* text = std::get_if<std::string>(&value)) out = *text;
    return value.index() == 0 ? "none" : out;
}

std::optional<std::int64_t> parse_int(std::string_view text) {
    // A pattern's `\d` also takes `①`, and the capture is what was typed.
    const std::string plain = to_nfkc(text);
    text = trim(plain);
    if (text.empty()) return {};
    std::string_view rest = text;
    const char32_t sign = take_character(rest);
    const bool negative = sign == '-' || sign == U'\u2212';
    if (negative || sign == '+') text = rest;
    if (text.empty()) return {};
    // Counted downward, since the lowest int has no positive twin.
    std::optional<std::int64_t> value = 0;
    while (!text.empty() && value) {
        const int digit = digit_value(take_character(text));
        if (digit < 0) return {};
        value = checked_multiply(*value, 10);
        if (value) value = checked_subtract(*value, digit);
    }
    return value && !negative ? checked_subtract(0, *value) : value;
}

std::optional<double> parse_float(std::string_view text) {
    text = trim(text);
    double value = 0;
    // libc++, which a browser and macOS have, reads no floats.
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
    return value;
}

std::optional<bool> parse_bool(std::string_view text) {
    text = trim(text);
    if (text == "on" || text == "true") return true;
    if (text == "off" || text == "false") return false;
    return {};
}

std::optional<std::int64_t> truncate(double value) {
    if (!(value >= -0x1p63 && value < 0x1p63)) return {};
    return static_cast<std::int64_t>(value);
}

std::optional<std::int64_t> checked_add(std::int64_t a, std::int64_t b) {
    return abi::checked::add(a, a, b) ? std::optional(a) : std::nullopt;
}

std::optional<std::int64_t> checked_subtract(std::int64_t a, std::int64_t b) {
    return abi::checked::subtract(a, a, b) ? std::optional(a) : std::nullopt;
}

std::optional<std::int64_t> checked_multiply(std::int64_t a, std::int64_t b) {
    return abi::checked::multiply(a, a, b) ? std::optional(a) : std::nullopt;
}

}  // namespace ssf
