#include "compiler/check/keys.h"

#include <algorithm>

#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {

Word words_key(std::string_view source, Word seed) {
    std::string words;
    bool quoted = false;
    while (!source.empty()) {
        if (!quoted && source.starts_with("//")) {
            source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
            continue;
        }
        const std::string_view before = source;
        const char32_t character = take_character(source);
        const std::string_view taken = before.substr(0, before.size() - source.size());
        if (character == '"') quoted = !quoted;
        if (character > ' ' && (character < 0x80 || !trim(taken).empty())) words += taken;
    }
    return key_of(words, seed);
}

Word source_key(const ast::Expr& expr, Word seed) {
    const auto* string = std::get_if<ast::String>(&expr.node);
    if (string == nullptr) return expr.span.source != nullptr ? words_key(expr.span.text(), seed) : 1;
    Word key = key_of(string->head, seed);
    for (const ast::Hole& hole : string->holes) key = key_of(hole.after, source_key(hole.value, key));
    return key;
}

}  // namespace ssf::checking
