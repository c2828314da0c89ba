#pragma once

// How a language picks the form of a word for a number, in gettext's terms.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ssf {

struct PluralRule {
    std::size_t forms = 0;
    std::string formula;  // As runtime/value/formula.h has it. It takes the number from the stack.
};

// The usual `Plural-Forms` of a language such as `pt_BR`; English's for one that is not known.
std::string_view plural_forms_of(std::string_view language);

// Nothing if it is not like `nplurals=2; plural=(n != 1);`.
std::optional<PluralRule> parse_plural_forms(std::string_view header);

}  // namespace ssf
