#include "runtime/languages/language_tag.h"

#include <algorithm>
#include <tuple>

namespace ssf {
namespace {

// In small letters.
struct LanguageTag {
    std::string language, script, region, variant;
};

std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

// For the languages that are commonly written in two.
std::string_view usual_script(const LanguageTag& tag) {
    if (tag.language == "zh") return tag.region == "tw" || tag.region == "hk" || tag.region == "mo" ? "hant" : "hans";
    if (tag.language == "sr") return tag.region == "me" ? "latn" : "cyrl";
    return "";
}

LanguageTag read_tag(std::string_view code) {
    std::string lower(code);
    for (char& byte : lower) byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    std::string_view modifier = lower;
    std::string_view locale = take_until(modifier, "@");
    locale = take_until(locale, ".");

    LanguageTag tag;
    tag.language = take_until(locale, "_-");
    if (tag.language == "no") tag.language = "nb";
    while (!locale.empty()) {
        const std::string_view part = take_until(locale, "_-");
        (part.size() < 4 ? tag.region : part.size() == 4 ? tag.script : tag.variant) = part;
    }
    if (modifier == "latin" || modifier == "cyrillic") {
        tag.script = modifier == "latin" ? "latn" : "cyrl";
    } else if (!modifier.empty()) {
        tag.variant = modifier;
    }
    if (tag.script.empty()) tag.script = usual_script(tag);
    return tag;
}

// Greater is nearer. A tag that names no script or region is nearer than one that names another.
auto nearness(const LanguageTag& wanted, const LanguageTag& offered) {
    const bool latin_america = offered.region == "419" && !wanted.region.empty() && wanted.region != "es";
    return std::tuple(offered.script == wanted.script, offered.script.empty(), offered.region == wanted.region,
                      latin_america, offered.region.empty(), offered.variant == wanted.variant,
                      offered.variant.empty());
}

}  // namespace

std::optional<std::size_t> nearest_language(std::string_view wanted, std::span<const std::string_view> offered) {
    const LanguageTag wish = read_tag(wanted);
    std::optional<std::size_t> nearest;
    for (std::size_t at = 0; at < offered.size(); ++at) {
        const LanguageTag tag = read_tag(offered[at]);
        if (tag.language.empty() || tag.language != wish.language) continue;
        if (!nearest || nearness(wish, tag) > nearness(wish, read_tag(offered[*nearest]))) nearest = at;
    }
    return nearest;
}

std::optional<std::vector<std::string>> languages_of_environment(
    const std::function<const char*(const char* name)>& variable) {
    const auto value_of = [&](const char* name) {
        const char* value = variable(name);
        return std::string(value != nullptr ? value : "");
    };
    std::string locale;
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (locale.empty()) locale = value_of(name);
    }
    const std::string list = value_of("LANGUAGE");
    if (locale.empty() && list.empty()) return std::nullopt;

    std::vector<std::string> languages;
    const auto is_untranslated = [](std::string_view code) { return code == "C" || code == "POSIX"; };
    for (std::string_view rest = list.empty() || is_untranslated(locale) ? locale : list; !rest.empty();) {
        const std::string_view code = take_until(rest, ":");
        if (is_untranslated(code)) break;
        if (!code.empty()) languages.emplace_back(code);
    }
    return languages;
}

}  // namespace ssf
