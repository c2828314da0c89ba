#pragma once

// gettext's PO format. GNU's own reader is under the GPL and reports no columns, so this one is ours.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/diagnostics.h"
#include "compiler/tools/strings/keys.h"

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

    strings::Key key() const { return {context, id, !plural_id.empty()}; }
    bool is_header() const { return id.empty() && context.empty(); }
    bool holds_work() const {
        return !is_header() &&
               (!translation.empty() || !comments.empty() || !std::ranges::all_of(more_forms, &std::string::empty));
    }
    bool in_use() const {
        return !fuzzy && !obsolete && !translation.empty() && std::ranges::none_of(more_forms, &std::string::empty);
    }
};

using Catalog = std::vector<Entry>;

// What a compile needs of an entry, in a fifth of the room.
struct Brief {
    std::string_view context, id, translation;
    const Entry* plural = nullptr;     // All of it, if it has several forms.
    std::uint32_t begin = 0, end = 0;  // As Entry::span.
    bool obsolete = false, in_use = false, holds_work = false;

    strings::Key key() const { return {context, id, plural != nullptr}; }
};

// It points into the entry.
Brief brief_of(const Entry& entry);

// A file's briefs. They point into its source, or into `kept` where the text is not there in one piece.
struct Digest {
    std::vector<Brief> entries;
    std::vector<std::shared_ptr<const Entry>> kept;

    std::string_view header_field(std::string_view name) const;
};

// Each stops at the first mistake, and then returns nothing. Every string is UTF-8 with no NUL.
std::optional<Digest> read_digest(const Source& source, Diagnostics& diagnostics);
// It leaves an entry that is there twice to read_digest().
std::optional<Catalog> read(const Source& source, Diagnostics& diagnostics);
std::string write(const Catalog& catalog);

// Empty if the catalog's header does not have it.
std::string_view header_field(const Catalog& catalog, std::string_view name);

}  // namespace ssf::po
