#include <catch2/catch.hpp>
#include <map>

#include "runtime/languages/language_tag.h"
#include "runtime/languages/menu_words.h"

namespace ssf {
namespace {

std::string_view picked(std::string_view wanted, const std::vector<std::string_view>& offered) {
    const auto nearest = nearest_language(wanted, offered);
    return nearest ? offered[*nearest] : "none";
}

std::string asked_for(const std::map<std::string, const char*>& variables) {
    const auto languages = languages_of_environment(
        [&](const char* name) { return variables.contains(name) ? variables.at(name) : nullptr; });
    if (!languages) return "unset";
    std::string list;
    for (const std::string& code : *languages) list += code + ";";
    return list;
}

TEST_CASE("the script counts before the region") {
    for (const char* wanted : {"zh_TW", "zh_TW.UTF-8", "zh_HK", "zh-Hant-CN", "ZH-mo"}) {
        CAPTURE(wanted);
        CHECK(picked(wanted, {"zh", "zh_CN", "zh_Hans", "zh_Hant"}) == "zh_Hant");
        CHECK(picked(wanted, {"zh_CN", "zh_TW"}) == "zh_TW");
    }
    for (const char* wanted : {"zh", "zh_CN.GB18030", "zh_SG", "zh-Hans-HK"}) {
        CAPTURE(wanted);
        CHECK(picked(wanted, {"zh-Hant", "zh_HK", "zh-Hans"}) == "zh-Hans");
    }
    CHECK(picked("zh_HK", {"zh_Hant", "zh_TW", "zh_Hant_HK"}) == "zh_Hant_HK");
    CHECK(picked("zh_TW", {"ja", "zh_CN"}) == "zh_CN");
    CHECK(picked("sr_RS.UTF-8@latin", {"sr", "sr_RS", "sr_Latn"}) == "sr_Latn");
    CHECK(picked("sr_RS", {"sr@latin", "sr"}) == "sr");
    CHECK(picked("uz_UZ", {"uz@cyrillic", "uz"}) == "uz");
}

TEST_CASE("a region picks its own translation, else the general one, else another's") {
    CHECK(picked("pt_BR", {"pt", "pt-br", "pt_PT"}) == "pt-br");
    CHECK(picked("pt_PT", {"pt_BR", "pt"}) == "pt");
    CHECK(picked("pt_PT", {"es", "pt_BR"}) == "pt_BR");
    CHECK(picked("es_MX", {"es", "es_419", "es_ES"}) == "es_419");
    CHECK(picked("es_ES", {"es_419", "es"}) == "es");
    CHECK(picked("ca_ES@valencia", {"ca", "ca@valencia"}) == "ca@valencia");
    CHECK(picked("de_DE@euro", {"de@informal", "de"}) == "de");
    CHECK(picked("nb_NO", {"nn", "no"}) == "no");
    CHECK(picked("fi_FI", {"fil", ""}) == "none");
    CHECK(picked("", {""}) == "none");
}

TEST_CASE("the environment is read in gettext's order") {
    CHECK(asked_for({}) == "unset");
    CHECK(asked_for({{"LANG", "ru"}, {"LC_ALL", ""}, {"LANGUAGE", ""}}) == "ru;");
    CHECK(asked_for({{"LANG", "ru"}, {"LC_MESSAGES", "ja"}}) == "ja;");
    CHECK(asked_for({{"LANG", "ru"}, {"LC_MESSAGES", "ja"}, {"LC_ALL", "de"}}) == "de;");
    CHECK(asked_for({{"LC_ALL", "de"}, {"LANGUAGE", "fr_CA::es"}}) == "fr_CA;es;");
    CHECK(asked_for({{"LANG", "ru"}, {"LANGUAGE", "fr:C:es"}}) == "fr;");
    CHECK(asked_for({{"LANG", "ru"}, {"LC_ALL", "C"}, {"LANGUAGE", "fr"}}).empty());
    CHECK(asked_for({{"LANG", "C.UTF-8"}, {"LANGUAGE", "fr"}}) == "fr;");
}

TEST_CASE("the menus follow the language's script") {
    const auto settings = [](std::string_view code) { return (*built_in_menus(code))[MenuLabel("Settings").index]; };
    CHECK(settings("zh") == "设置");
    CHECK(settings("zh_TW") == "設定");
    CHECK(settings("ko") == "설정");
    CHECK(settings("fr-CA") == "Options");
    CHECK(settings("de_AT") == "Einstellungen");
    CHECK(settings("es_419") == "Ajustes");
    CHECK(settings("pt_BR") == "Opções");
    for (const char* code : {"", "en_GB", "kok", "tr"}) CHECK(built_in_menus(code) == nullptr);
}

}  // namespace
}  // namespace ssf
