#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/source.h"

namespace ssf {

// Spell a kind out as Kind{"…"} where it is reported: a test finds each one and demands a case for it.
struct Kind {
    std::string_view name;
};

enum class Severity : std::uint8_t { warning, error };

// An edit that an editor can apply.
struct Fix {
    Span span;
    std::string replacement;
};

// Another place that explains a diagnostic.
struct Note {
    Span span;
    std::string message;
};

struct Diagnostic {
    Severity severity = Severity::error;
    Kind kind;
    Span span;  // Without a source when it is about no file.
    std::string message;
    std::string hint;
    std::optional<Fix> fix;
    std::vector<Note> notes;
    bool is_advice = false;  // A warning that --werror leaves as it is.

    // Sets the hint and the fix, unless `name` is empty.
    Diagnostic& did_you_mean(std::string_view name);
};

// Spans point into sources, which must outlive this.
class Diagnostics {
public:
    // The reference is good until the next report.
    Diagnostic& error(Kind kind, Span span, std::string message, std::string hint = {});
    Diagnostic& warning(Kind kind, Span span, std::string message, std::string hint = {});
    void append(const Diagnostics& other);

    // Orders by file and place, and keeps one of each set of equal reports.
    void sort();

    bool has_errors() const;
    std::vector<Diagnostic>& all() { return all_; }
    const std::vector<Diagnostic>& all() const { return all_; }

private:
    std::vector<Diagnostic> all_;
};

// The heading, source line, caret and hint, ending in a line break.
std::string render(const Diagnostic& diagnostic);
std::string render(const Diagnostics& diagnostics);

}  // namespace ssf
