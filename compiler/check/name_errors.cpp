#include "compiler/check/name_errors.h"

#include <fmt/core.h>

#include <algorithm>

namespace ssf::checking {

NameErrors::NameErrors(const ast::Story& story, Diagnostics& diagnostics)
    : diagnostics_(diagnostics),
      lost_declarations_(std::any_of(story.files.begin(), story.files.end(),
                                     [](const auto& file) { return file->lost_declarations; })) {}

void NameErrors::unknown(Kind kind, Span span, std::string message, const Nearest& nearest, std::string hint) {
    if (!lost_declarations_)
        diagnostics_.error(kind, span, std::move(message), std::move(hint)).did_you_mean(nearest.best());
}

void NameErrors::duplicate(Span span, std::string_view name, Span first) {
    // Declarations are gathered by kind, which is not always the order in which they stand.
    if (span.source == first.source && span.begin < first.begin) std::swap(span, first);
    diagnostics_
        .error(Kind{"duplicate-name"}, span, fmt::format("`{}` is declared twice", name),
               "give one of them another name")
        .notes.push_back({first, "the first is here"});
}

bool NameErrors::may_suggest(std::size_t candidates) {
    if (candidates > suggestion_budget_) return false;
    suggestion_budget_ -= candidates;
    return true;
}

}  // namespace ssf::checking
