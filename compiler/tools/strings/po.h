#pragma once

// gettext's PO format. GNU's own reader is under the GPL and reports no columns, so this one is ours.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include "compiler/base/diagnostics.h"

namespace ssf::po {

struct Entry {
    std::vector<std::string> comments;  // The translator's own.
    std::vector<std::string> notes;     // From us to the translator.
    std::vector<std::string> places;
    std::vector<std::string> flags;  // Besides `fuzzy`.
    bool fuzzy = false;
    bool obsolete = false;
    std::string previous_id;  // What a fuzzy translation was made for.
    std::string context, id, translation;
    std::string plural_id{};                // With it, `translation` is the first form,
    std::vector<std::string> more_forms{};  // and these are the rest.
    Span span;                              // Of the translation's strings.

    bool is_header() const { return id.empty() && context.empty(); }
    bool in_use() const {
        return !fuzzy && !obsolete && !translation.empty() && std::ranges::none_of(more_forms, &std::string::empty);
    }
};

using Catalog = std::vector<Entry>;

// Stops at the first mistake, and then returns nothing. Every string is UTF-8 with no NUL.
std::optional<Catalog> read(const Source& source, Diagnostics& diagnostics);
std::string write(const Catalog& catalog);

// Empty if the catalog's header does not have it.
std::string_view header_field(const Catalog& catalog, std::string_view name);

}  // namespace ssf::po
