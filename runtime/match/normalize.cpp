#include "runtime/match/normalize.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace ssf::match {

std::string to_nfkc(std::string_view text) {
    const auto ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; };
    if (std::all_of(text.begin(), text.end(), ascii)) return std::string(text);
    utf8proc_uint8_t* mapped = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()),
                     &mapped, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    return size >= 0 ? std::string(mapped, mapped + size) : std::string(text);
}

std::string fold_yo(std::string text) {
    for (const auto& [from, to] : {std::pair{"ё", "е"}, std::pair{"Ё", "Е"}}) {
        for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at)) text.replace(at, 2, to);
    }
    return text;
}

bool is_white_space(char32_t character) {
    if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    return character == 0x85 || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

std::string encode(char32_t character) {
    utf8proc_uint8_t bytes[4];
    return {bytes, bytes + utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes)};
}

bool continues_letter(char32_t previous, char32_t next) {
    return next >= 0x80 &&
           !utf8proc_grapheme_break(static_cast<utf8proc_int32_t>(previous), static_cast<utf8proc_int32_t>(next));
}

}  // namespace ssf::match
