#include <fmt/core.h>
#include <utf8proc.h>

#include "compiler/parse/characters.h"
#include "compiler/parse/lexer.h"

namespace ssf {
namespace {

std::size_t first_invalid_byte(std::string_view text) {
    constexpr std::size_t kStride = 32;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.size(), at + kStride);
        if (parsing::is_ascii(text.substr(at, kStride))) at = end;
        while (at < end) {
            utf8proc_int32_t code = 0;
            const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                                               static_cast<utf8proc_ssize_t>(text.size() - at), &code);
            if (size < 0) return at;
            at += static_cast<std::size_t>(size);
        }
    }
    return std::string_view::npos;
}

}  // namespace

bool check_encoding(const Source& source, Diagnostics& diagnostics) {
    const std::string_view text = source.text();
    const std::size_t bad = std::min(first_invalid_byte(text), text.find('\0'));
    if (bad == std::string_view::npos) return true;
    const bool wide = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
                      (text.size() > 3 && bad < 2 && text[bad] == '\0' && text[bad + 2] == '\0');
    const auto at = static_cast<std::uint32_t>(wide ? 0 : bad);
    diagnostics.error(Kind{"not-utf8"}, {&source, at, at + 1},
                      wide ? "this file is saved as UTF-16, not UTF-8"
                           : fmt::format("this file is not UTF-8 text: it holds the byte 0x{:02X} here",
                                         static_cast<unsigned char>(text[bad])),
                      "save it again with the encoding set to UTF-8");
    return false;
}

}  // namespace ssf
