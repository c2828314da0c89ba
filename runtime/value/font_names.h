#pragma once

// How fonts are asked for. The player and `ssfc pack` share it, so that the fonts packed are the fonts drawn.

#include <cstdint>
#include <string>
#include <string_view>

namespace ssf {

// Chinese, Japanese and Korean share characters, and each draws some of them its own way. The Chinese come last.
enum class HanForms : std::uint8_t { none, japanese, korean, simplified, traditional, hong_kong };

HanForms han_forms_of(std::string_view language);
// By a mark such as `JP` or `TC`.
HanForms han_forms_of_family(std::string_view family);

// Names of fonts are compared in this form, so that `Noto Sans`, `noto-sans` and `NotoSans` are one.
std::string folded_name(std::string_view name);
// Whether the player loads a file of that name from fonts/.
bool is_font_file(std::string_view path);
// `serif`, `sans-serif` or `monospace`.
bool is_generic_family(std::string_view name);

// What to ask fontconfig for. `family` and `language` may be empty.
std::string fontconfig_pattern(std::string_view family, bool bold, bool italic, std::string_view language);

// Lists the fonts that are packed beside a game, in its fonts/ folder, best first. Each line is a file's name, a tab,
// and the generic family that it stands for, if any, folded. For a translation, `lang/CODE/` goes before that name.
inline constexpr std::string_view kPackedFontList = "fonts.txt";

}  // namespace ssf
