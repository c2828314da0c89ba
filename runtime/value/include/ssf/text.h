#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// A stretch of shown text in one style.
struct TextSpan {
    std::string text;
    bool bold = false;
    bool italic = false;
    std::string color;  // `#rgb` or `#rrggbb`, perhaps with alpha; empty for the default.
    double size = 1;
    std::string ruby;          // The reading that goes above `text`.
    std::int64_t wait_ms = 0;  // How long a typewriter rests before this span.
};

// Prose ready to show. Its markup is held in bytes that UTF-8 never uses, so no value can be mistaken for it.
struct Text {
    std::string marked;

    bool empty() const { return marked.empty(); }
    std::string plain() const;
    std::vector<TextSpan> spans() const;
    bool operator==(const Text&) const = default;
};

}  // namespace ssf
