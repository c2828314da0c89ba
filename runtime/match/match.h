#pragma once

// Dialog patterns. The compiler and the runtime both use this, so they agree on what a pattern means.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "runtime/match/normalize.h"

namespace ssf::match {

// A line of valid UTF-8, made ready to try against many patterns. They share one budget of work.
class Line {
public:
    explicit Line(std::string_view typed);
    ~Line();

    // As tidied() leaves it.
    const std::string& text() const;

private:
    friend class Pattern;
    struct Data;
    std::unique_ptr<Data> data_;
};

struct Capture {
    std::string name;
    std::string text;  // As it was typed; empty if the group took no part.

    bool operator==(const Capture&) const = default;
};

// In a writer's words.
struct PatternError {
    std::string message;
    std::string hint;
};

class Pattern {
public:
    static std::variant<Pattern, PatternError> compile(std::string_view regex);
    Pattern(Pattern&&) noexcept;
    Pattern& operator=(Pattern&&) noexcept;
    ~Pattern();

    const std::vector<std::string>& group_names() const;
    // Matches the whole line. A pattern that runs out of work does not match.
    std::optional<std::vector<Capture>> match(Line& line, Fit fit) const;
    // Exactly, or else loosely. Among several patterns, try each exactly before any loosely.
    std::optional<std::vector<Capture>> match(Line& line) const;

private:
    Pattern();
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace ssf::match
