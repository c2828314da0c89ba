#pragma once

#include <cstdint>
#include <optional>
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
    double speed = 1;          // Of a typewriter, over the player's own.
    bool underline = false, strike = false, shakes = false, waves = false;
    std::string font{};
    std::string outline{};  // A colour.
    std::string align{};    // Of its paragraph: `left`, `center` or `right`.
    std::string picture{};  // An image that is drawn in place of `text`, which is then U+FFFC.
    std::string link{};     // The screen that it opens, and after any `:` that screen's argument.
};

// Prose ready to show. Its markup is held in bytes that UTF-8 never uses, so no value can be mistaken for it.
struct Text {
    std::string marked;

    bool empty() const { return marked.empty(); }
    std::string plain() const;
    std::vector<TextSpan> spans() const;
    // With `[next]`: how long after it is read the story goes on with no click.
    std::optional<std::int64_t> next_ms() const;
    bool operator==(const Text&) const = default;
};

}  // namespace ssf
