#pragma once

// A pattern's structure, from which lines can be made up. It is only a guide: PCRE2 confirms every line.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "runtime/explore/deadline.h"
#include "runtime/match/match.h"

namespace ssf::explore {

struct Shape {
    enum class Kind : std::uint8_t { sequence, alternatives, repeat, group, character, reference };
    static constexpr std::size_t kEndless = SIZE_MAX;

    Kind kind = Kind::sequence;
    std::vector<Shape> parts{};
    std::string source{};  // The pattern of a character, or of what a group holds.
    std::string name{};    // Of a group, or of the one referred to.
    std::size_t least = 0, most = 0;
    std::u32string named{};  // The characters that a character's pattern spells out.
    bool closed = false;     // It takes those and no others, letter case and the script of digits aside.
};

struct Outline {
    Shape shape;
    // The shape takes just the lines that the pattern does: there is no look-around, reference or the like.
    bool faithful = true;
};

// The pattern must be one that compiles.
Outline outline_of(std::string_view pattern);
// Null if there is no group of that name.
const Shape* find_group(const Shape& shape, std::string_view name);

// Which characters the patterns of single characters take.
class Alphabet {
public:
    bool takes(const Shape& character, char32_t candidate, match::Fit fit = match::Fit::exact);
    // Those that it takes, if it is closed; otherwise a few of different sorts.
    const std::vector<std::string>& examples(const Shape& character);
    // One of each sort that patterns commonly tell apart, the plainest first.
    static std::u32string_view stock();

private:
    const std::optional<match::Pattern>& pattern_of(const Shape& character);

    std::map<std::string, std::optional<match::Pattern>> patterns_;
    std::map<std::tuple<std::string, char32_t, match::Fit>, bool> taken_;
    std::map<std::string, std::vector<std::string>> examples_;
};

// What to put for some named groups.
using Fillings = std::map<std::string, std::string>;

struct Phrases {
    std::vector<std::string> all;  // Shorter ones tend to come first.
    bool exhaustive = true;
};
Phrases phrases_of(const Shape& shape, Alphabet& alphabet, std::size_t most, const Fillings& fillings = {});

// A line that `target` takes and none of `earlier` does.
struct Separation {
    enum class Result : std::uint8_t { found, impossible, unknown };
    Result result = Result::unknown;
    std::string line{};
};
Separation separate(const Outline& target, const std::vector<const Outline*>& earlier, Alphabet& alphabet,
                    match::Fit fit, const Deadline& deadline);

}  // namespace ssf::explore
