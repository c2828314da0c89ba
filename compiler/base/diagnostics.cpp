#include "compiler/base/diagnostics.h"

#include <utf8proc.h>

#include <algorithm>
#include <tuple>

namespace ssf {
namespace {

constexpr std::size_t kBytesBeforeCaret = 80;
constexpr std::size_t kBytesShown = 160;

// Appends `text` in a form that is safe on a terminal, and returns its width there.
std::size_t append_printable(std::string& out, std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           static_cast<utf8proc_ssize_t>(text.size()), &character);
        const std::size_t taken = size > 0 ? static_cast<std::size_t>(size) : 1;
        if (character == '\t') {
            out += "    ";
            width += 4;
        } else if (size < 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
            out += "\xEF\xBF\xBD";
            width += 1;
        } else {
            out += text.substr(0, taken);
            width += static_cast<std::size_t>(utf8proc_charwidth(character));
        }
        text.remove_prefix(taken);
    }
    return width;
}

void append_heading(std::string& out, Span span, std::string_view label, std::string_view message) {
    if (span.source != nullptr) {
        out += span.source->path() + ':' + std::to_string(span.line()) + ':' +
               std::to_string(span.source->column_of(span.begin));
    } else {
        out += "ssfc";
    }
    out.append(": ").append(label).append(": ");
    append_printable(out, message);
}

void append_excerpt(std::string& out, Span span, std::string_view hint) {
    if (span.source == nullptr) {
        if (!hint.empty()) out.append("    ").append(hint) += '\n';
        return;
    }
    const std::string_view row = span.source->line_text(span.line());
    const std::size_t caret = std::min<std::size_t>(span.begin - span.source->line_start(span.line()), row.size());
    const bool clip = row.size() > kBytesShown && caret > kBytesBeforeCaret;
    std::size_t from = clip ? caret - kBytesBeforeCaret : 0;
    while (from < caret && !starts_character(row[from])) ++from;
    std::size_t to = std::min(row.size(), from + kBytesShown);
    while (to > caret && to < row.size() && !starts_character(row[to])) --to;
    const std::size_t marked_end = std::min<std::size_t>(to, caret + (span.end - span.begin));

    std::size_t indent = append_printable(out, clip ? "…" : "");
    indent += append_printable(out, row.substr(from, caret - from));
    const std::size_t marked = append_printable(out, row.substr(caret, marked_end - caret));
    append_printable(out, row.substr(marked_end, to - marked_end));
    out += to < row.size() ? "…\n" : "\n";
    out.append(indent, ' ').append("^").append(std::max<std::size_t>(marked, 1) - 1, '~');
    if (!hint.empty()) append_printable(out += ' ', hint);
    out += '\n';
}

auto order_of(const Diagnostic& diagnostic) {
    const Span& span = diagnostic.span;
    const std::string_view path = span.source != nullptr ? std::string_view(span.source->path()) : "";
    return std::make_tuple(path, span.begin, diagnostic.kind.name, std::string_view(diagnostic.message));
}

}  // namespace

Diagnostic& Diagnostic::did_you_mean(std::string_view name) {
    if (name.empty()) return *this;
    hint = "did you mean `" + std::string(name) + "`?";
    const bool quoted = span.source != nullptr && span.text().starts_with('"');
    fix = Fix{span, quoted ? '"' + std::string(name) + '"' : std::string(name)};
    return *this;
}

Diagnostic& Diagnostics::error(Kind kind, Span span, std::string message, std::string hint) {
    return all_.emplace_back(Diagnostic{Severity::error, kind, span, std::move(message), std::move(hint), {}, {}});
}

Diagnostic& Diagnostics::warning(Kind kind, Span span, std::string message, std::string hint) {
    Diagnostic& added = error(kind, span, std::move(message), std::move(hint));
    added.severity = Severity::warning;
    return added;
}

void Diagnostics::append(const Diagnostics& other) { all_.insert(all_.end(), other.all_.begin(), other.all_.end()); }

void Diagnostics::sort() {
    std::stable_sort(all_.begin(), all_.end(), [](const auto& a, const auto& b) { return order_of(a) < order_of(b); });
    const auto equal = [](const auto& a, const auto& b) { return order_of(a) == order_of(b); };
    all_.erase(std::unique(all_.begin(), all_.end(), equal), all_.end());
}

bool Diagnostics::has_errors() const {
    return std::any_of(all_.begin(), all_.end(), [](const auto& one) { return one.severity == Severity::error; });
}

std::string render(const Diagnostic& diagnostic) {
    std::string out;
    append_heading(out, diagnostic.span, diagnostic.severity == Severity::error ? "error" : "warning",
                   diagnostic.message);
    out.append(" [").append(diagnostic.kind.name).append("]\n");
    append_excerpt(out, diagnostic.span, diagnostic.hint);
    for (const Note& note : diagnostic.notes) {
        append_heading(out, note.span, "note", note.message);
        out += '\n';
    }
    return out;
}

std::string render(const Diagnostics& diagnostics) {
    std::string out;
    for (const Diagnostic& diagnostic : diagnostics.all()) out += render(diagnostic);
    return out;
}

}  // namespace ssf
