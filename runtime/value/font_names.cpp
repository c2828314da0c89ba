#include "runtime/value/font_names.h"

#include <algorithm>
#include <vector>

namespace ssf {
namespace {

char ascii_lower(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

// In lower case, and cut at whatever is not an ASCII letter.
std::vector<std::string> ascii_words(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char byte : text) {
        if (const char lower = ascii_lower(byte); lower >= 'a' && lower <= 'z') {
            words.back() += lower;
        } else {
            words.emplace_back();
        }
    }
    return words;
}

// fontconfig knows Chinese only by region.
std::string fontconfig_language(std::string_view language) {
    switch (han_forms_of(language)) {
        case HanForms::simplified:
            return "zh-cn";
        case HanForms::traditional:
            return "zh-tw";
        case HanForms::hong_kong:
            return "zh-hk";
        case HanForms::none:
        case HanForms::japanese:
        case HanForms::korean:
            break;
    }
    std::string code;
    for (const std::string& word : ascii_words(language))
        code.append(code.empty() || word.empty() ? "" : "-").append(word);
    return code;
}

}  // namespace

HanForms han_forms_of(std::string_view language) {
    const std::vector<std::string> words = ascii_words(language);
    const auto has = [&](std::string_view word) { return std::find(words.begin(), words.end(), word) != words.end(); };
    if (words[0] == "ja") return HanForms::japanese;
    if (words[0] == "ko") return HanForms::korean;
    if (words[0] != "zh" && words[0] != "yue") return HanForms::none;
    if (has("hans")) return HanForms::simplified;
    if (has("hk") || has("mo") || has("yue")) return HanForms::hong_kong;
    return has("hant") || has("tw") ? HanForms::traditional : HanForms::simplified;
}

HanForms han_forms_of_family(std::string_view family) {
    for (const std::string& word : ascii_words(family)) {
        if (word == "jp" || word == "j") return HanForms::japanese;
        if (word == "kr" || word == "k") return HanForms::korean;
        if (word == "sc" || word == "cn") return HanForms::simplified;
        if (word == "tc" || word == "tw") return HanForms::traditional;
        if (word == "hk" || word == "hc") return HanForms::hong_kong;
    }
    return HanForms::none;
}

std::string folded_name(std::string_view name) {
    std::string folded;
    for (const char byte : name) {
        if (byte != ' ' && byte != '-') folded += ascii_lower(byte);
    }
    return folded;
}

bool is_font_file(std::string_view path) {
    const std::string lower = folded_name(path);
    return lower.ends_with(".ttf") || lower.ends_with(".otf") || lower.ends_with(".ttc") || lower.ends_with(".otc");
}

bool is_generic_family(std::string_view name) {
    const std::string folded = folded_name(name);
    return folded == "serif" || folded == "sansserif" || folded == "monospace";
}

std::string fontconfig_pattern(std::string_view family, bool bold, bool italic, std::string_view language) {
    std::string pattern;
    for (const char byte : folded_name(family) == "sansserif" ? "sans-serif" : family) {
        pattern.append(std::string_view("-:,\\").find(byte) != std::string_view::npos ? "\\" : "") += byte;
    }
    // These follow the wish because they match each other. But a real family would outrank a generic wish.
    if (!is_generic_family(family)) {
        pattern.append(family.empty() ? "" : ",").append(R"(Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,sans\-serif)");
    }
    pattern.append(bold ? ":bold" : ":regular").append(italic ? ":italic" : ":roman");
    if (const std::string code = fontconfig_language(language); !code.empty()) pattern.append(":lang=").append(code);
    return pattern;
}

}  // namespace ssf
