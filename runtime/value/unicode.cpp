#include "runtime/value/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>

namespace ssf {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_ssize_t size_of(std::string_view text) { return static_cast<utf8proc_ssize_t>(text.size()); }

utf8proc_category_t category_of(char32_t character) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

bool is_blank(char32_t character) {
    return (character >= '\t' && character <= '\r') || category_of(character) == UTF8PROC_CATEGORY_ZS;
}

// A quick look, which is sure only of text that is all below U+0300, the first accent.
bool is_composed(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0xCCU; });
}

std::string composed(std::string_view text, utf8proc_option_t options) {
    const auto ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; };
    if (std::all_of(text.begin(), text.end(), ascii)) return std::string(text);
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(text), size_of(text), &mapped, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    return size >= 0 ? std::string(mapped, mapped + size) : std::string(text);
}

}  // namespace

// A whole PO file comes here, so ASCII goes eight bytes at a time, and characters of two bytes need no call.
bool is_utf8(std::string_view text) {
    const utf8proc_uint8_t* at = bytes_of(text);
    for (const utf8proc_uint8_t* end = at + text.size(); at < end;) {
        std::uint64_t eight = 0x80;
        if (*at < 0x80 && end - at >= 8) std::memcpy(&eight, at, sizeof eight);
        if (*at < 0x80) {
            at += (eight & 0x8080808080808080U) == 0 ? 8 : 1;
        } else if (*at >= 0xC2 && *at < 0xE0 && end - at >= 2 && (at[1] & 0xC0U) == 0x80U) {
            at += 2;
        } else {
            utf8proc_int32_t character = 0;
            const auto size = utf8proc_iterate(at, end - at, &character);
            if (size <= 0) return false;
            at += size;
        }
    }
    return true;
}

char32_t take_character(std::string_view& text) {
    utf8proc_int32_t character = static_cast<unsigned char>(text[0]);
    const auto size = character < 0x80 ? 1 : utf8proc_iterate(bytes_of(text), size_of(text), &character);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    return size > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

std::size_t count_characters(std::string_view text) {
    const auto starts = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts));
}

std::string to_lower(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const auto character = static_cast<utf8proc_int32_t>(take_character(text));
        if (character < 0x80) {
            out += static_cast<char>(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
            continue;
        }
        utf8proc_uint8_t encoded[4];
        out.append(encoded, encoded + utf8proc_encode_char(utf8proc_tolower(character), encoded));
    }
    return out;
}

std::string to_upper(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        utf8proc_uint8_t encoded[4];
        if (character == U'ß') {
            out += "SS";
        } else {
            const utf8proc_int32_t upper = utf8proc_toupper(static_cast<utf8proc_int32_t>(character));
            out.append(encoded, encoded + utf8proc_encode_char(upper, encoded));
        }
    }
    return out;
}

std::string capitalized(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t start = text.size() - rest.size();
        const auto character = static_cast<utf8proc_int32_t>(take_character(rest));
        // Letters, marks and numbers come before punctuation, signs and spaces.
        if (utf8proc_category(character) > UTF8PROC_CATEGORY_NO) continue;
        utf8proc_uint8_t encoded[4];
        return std::string(text.substr(0, start))
            .append(encoded, encoded + utf8proc_encode_char(utf8proc_totitle(character), encoded))
            .append(rest);
    }
    return std::string(text);
}

std::size_t find_bytes(std::string_view text, std::string_view part) {
    constexpr std::size_t kShort = 64;
    if (part.size() <= kShort) return text.find(part);
    const auto found = std::search(text.begin(), text.end(), std::boyer_moore_searcher(part.begin(), part.end()));
    return found != text.end() ? static_cast<std::size_t>(found - text.begin()) : std::string_view::npos;
}

std::string to_nfc(std::string_view text) { return composed(text, UTF8PROC_COMPOSE); }

std::string to_nfkc(std::string_view text) {
    return composed(text, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
}

int compare_composed(std::string_view left, std::string_view right) {
    if (left == right) return 0;
    const int order =
        is_composed(left) && is_composed(right) ? left.compare(right) : to_nfc(left).compare(to_nfc(right));
    return std::clamp(order, -1, 1);
}

std::string_view trim(std::string_view text) {
    for (std::string_view rest = text; !rest.empty() && is_blank(take_character(rest));) text = rest;
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (static_cast<unsigned char>(text[last]) & 0xC0U) == 0x80U) --last;
        if (std::string_view rest = text.substr(last); !is_blank(take_character(rest)) || !rest.empty()) break;
        text = text.substr(0, last);
    }
    return text;
}

int digit_value(char32_t character) {
    // Unicode lays each script's digits out from 0 to 9, so the place in the run is the value.
    int before = -1;
    while (category_of(character--) == UTF8PROC_CATEGORY_ND) ++before;
    return before % 10;
}

}  // namespace ssf
