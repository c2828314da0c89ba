#include "runtime/languages/menu_words.h"

#include <initializer_list>
#include <stdexcept>

#include "runtime/languages/language_tag.h"

namespace ssf {
namespace {

struct MenuRow {
    MenuLabel label;
    std::string_view translated;
};

consteval MenuTranslation every_word(std::initializer_list<MenuRow> rows) {
    MenuTranslation words;
    for (const MenuRow& row : rows) words[row.label.index] = row.translated;
    for (const std::string_view word : words) {
        if (word.empty()) throw std::logic_error("a file under menus/ lacks a word");
    }
    return words;
}

constexpr MenuTranslation kAr = every_word({
#include "runtime/languages/menus/ar.inc"
});
constexpr MenuTranslation kDe = every_word({
#include "runtime/languages/menus/de.inc"
});
constexpr MenuTranslation kEs = every_word({
#include "runtime/languages/menus/es.inc"
});
constexpr MenuTranslation kFr = every_word({
#include "runtime/languages/menus/fr.inc"
});
constexpr MenuTranslation kJa = every_word({
#include "runtime/languages/menus/ja.inc"
});
constexpr MenuTranslation kKo = every_word({
#include "runtime/languages/menus/ko.inc"
});
constexpr MenuTranslation kPt = every_word({
#include "runtime/languages/menus/pt.inc"
});
constexpr MenuTranslation kRu = every_word({
#include "runtime/languages/menus/ru.inc"
});
constexpr MenuTranslation kZhHans = every_word({
#include "runtime/languages/menus/zh_Hans.inc"
});
constexpr MenuTranslation kZhHant = every_word({
#include "runtime/languages/menus/zh_Hant.inc"
});

struct MenuLanguage {
    std::string_view code;
    const MenuTranslation* words;
};

constexpr auto kMenuLanguages = std::to_array<MenuLanguage>({
    {"ar", &kAr},
    {"de", &kDe},
    {"es", &kEs},
    {"fr", &kFr},
    {"ja", &kJa},
    {"ko", &kKo},
    {"pt", &kPt},
    {"ru", &kRu},
    {"zh_Hans", &kZhHans},
    {"zh_Hant", &kZhHant},
});

}  // namespace

const MenuTranslation* built_in_menus(std::string_view language) {
    std::vector<std::string_view> codes;
    codes.reserve(kMenuLanguages.size());
    for (const MenuLanguage& one : kMenuLanguages) codes.push_back(one.code);
    const auto nearest = nearest_language(language, codes);
    return nearest ? kMenuLanguages[*nearest].words : nullptr;
}

}  // namespace ssf
