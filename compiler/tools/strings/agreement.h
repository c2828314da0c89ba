#pragma once

// A translator's own `${if …}` and `${plural(…)}`, which make words agree. They become alternatives in the template,
// and are settled only as it is shown, so the story's state is the same in every language.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/base/diagnostics.h"
#include "compiler/base/plurals.h"
#include "compiler/ir/ir.h"

namespace ssf::strings {

// What a translation may draw on, besides its message.
struct Setting {
    const ir::Story& story;
    std::optional<PluralRule> plurals;  // Nothing if the file's header has no sound rule.
};

// Whether what stands in a `${}` is of that sort.
bool is_agreement(std::string_view inside);

// Appends what compile_markup() takes. `written` is the whole `${…}`; `append_placeholder` is given the source of one
// inside it. False if a mistake was reported.
bool append_agreement(std::string_view written, const ir::Message& message, const Setting& setting, Span span,
                      const std::function<bool(std::string_view, std::string&)>& append_placeholder,
                      Diagnostics& diagnostics, std::string& out);

}  // namespace ssf::strings
