#include "runtime/value/settings.h"

#include <algorithm>
#include <charconv>

#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"
#include "runtime/value/pieces.h"

namespace ssf {
namespace {

using Takes = PropertyInfo::Takes;

// So that the runtime does not carry the rows' documentation.
struct Accepted {
    Takes takes;
    std::string_view words;
};
#define SSF_ROW(name, takes, words, doc) {Takes::takes, words},
constexpr auto kAccepted = std::to_array<Accepted>({SSF_PROPERTIES(SSF_ROW)});
#undef SSF_ROW

std::optional<double> parse_percent(std::string_view text) {
    return text.ends_with('%') ? parse_float(text.substr(0, text.size() - 1)) : std::nullopt;
}

Tint parse_hex(std::string_view digits) {
    const std::size_t each = digits.size() <= 4 ? 1 : 2;
    std::array<std::uint8_t, 4> parts{0, 0, 0, 255};
    for (std::size_t at = 0; at * each < digits.size(); ++at) {
        std::from_chars(digits.data() + at * each, digits.data() + (at + 1) * each, parts[at], 16);
        if (each == 1) parts[at] *= 17;
    }
    return {Tint::kOwn, parts[0], parts[1], parts[2], parts[3]};
}

bool read_word(std::string_view chars, std::string_view words, Setting& setting) {
    for (setting.number = 0; !words.empty(); ++setting.number) {
        if (take_piece(words, ' ') == chars) return true;
    }
    return false;
}

}  // namespace

std::optional<Tint> parse_tint(std::string_view text) {
    const std::string_view name = take_piece(text, ' ');
    const auto named = std::ranges::find(kThemeColors, name);
    const std::optional<double> share = text.empty() ? 100 : parse_percent(text);
    if (!share || *share < 0 || *share > 100) return {};
    if (name == "none") return Tint{};
    if (named == kThemeColors.end() && !is_color(name)) return {};
    Tint tint = named != kThemeColors.end()
                    ? Tint{static_cast<std::uint8_t>(named - kThemeColors.begin()), 0, 0, 0, 255}
                    : parse_hex(name.substr(1));
    tint.a = static_cast<std::uint8_t>(tint.a * *share / 100);
    return tint;
}

bool read_setting(std::string_view chars, Setting& setting) {
    const auto& [takes, words] = kAccepted[static_cast<std::size_t>(setting.property)];
    if (takes == Takes::word) return read_word(chars, words, setting);
    if (takes == Takes::length) {
        const std::optional<double> share = parse_percent(chars);
        setting.percent = true;
        setting.number = std::clamp(share.value_or(0), -1e4, 1e4);
        return share.has_value();
    }
    if (takes == Takes::color || takes == Takes::color_look) {
        const std::optional<Tint> tint = parse_tint(chars);
        setting.tint = tint.value_or(Tint{});
        return tint.has_value();
    }
    setting.chars = chars;
    return true;
}

std::string expected_of(Property property) {
    auto [takes, words] = kAccepted[static_cast<std::size_t>(property)];
    if (takes == Takes::length) return R"(a number, or a share such as "50%")";
    if (takes != Takes::word)
        return R"(a colour such as "#f80", "none", or the theme's, as in "accent" or "accent 20%")";
    std::string list = "one of";
    while (!words.empty()) list.append(list.ends_with('"') ? ", \"" : " \"").append(take_piece(words, ' ')) += '"';
    return list;
}

bool is_key_name(std::string_view name) {
    const bool is_single =
        name.size() == 1 && ((name[0] >= 'a' && name[0] <= 'z') || (name[0] >= '0' && name[0] <= '9'));
    return is_single || std::ranges::find(kKeyNames, name) != kKeyNames.end();
}

}  // namespace ssf
