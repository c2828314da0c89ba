#pragma once

// The text of a `.play` file: taking it apart, comparing it and rewriting it.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

inline constexpr std::string_view kFlagsPrefix = "// flags:";
inline constexpr std::string_view kStoryErrorPrefix = "[story error] ";

struct PlayLine {
    enum class Kind : std::uint8_t { output, input, remark };  // A remark is a comment or an empty line.
    Kind kind = Kind::output;
    std::string_view text;  // Without its line end.
    std::size_t number = 0;

    // What follows the `>`.
    std::string_view input() const;
};
using PlayLines = std::vector<PlayLine>;

// Takes a BOM and any kind of line end.
PlayLines split_play_file(std::string_view text);

// Where and how the two differ; empty if they do not. Blanks at a line's end do not count, as editors strip them.
std::string describe_difference(const std::string& name, const PlayLines& expected, const PlayLines& printed);

// `printed`, with each remark of `old` where it stood among the inputs. Both must hold the same inputs.
std::string keep_remarks(const PlayLines& old, const PlayLines& printed, std::string_view line_end);

}  // namespace ssf
