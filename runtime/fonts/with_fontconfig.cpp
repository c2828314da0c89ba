#include "runtime/fonts/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <filesystem>

#include "runtime/value/font_names.h"
#include "runtime/value/handle.h"

namespace ssf {
namespace {

using Pattern = Handle<FcPattern, FcPatternDestroy>;

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

std::vector<std::string> fc_strings(const FcPattern* font, const char* property) {
    std::vector<std::string> strings;
    FcChar8* value = nullptr;
    while (FcPatternGetString(font, property, static_cast<int>(strings.size()), &value) == FcResultMatch) {
        strings.emplace_back(reinterpret_cast<char*>(value));
    }
    return strings;
}

bool fc_flag(const FcPattern* font, const char* property) {
    FcBool value = FcFalse;
    FcPatternGetBool(font, property, 0, &value);
    return value == FcTrue;
}

}  // namespace

struct SystemFonts::Config {
    Handle<FcConfig, FcConfigDestroy> handle{FcInitLoadConfigAndFonts()};
};

SystemFonts::SystemFonts(const std::string& folder) : config_(std::make_unique<Config>()) {
    std::error_code ignored;
    if (std::filesystem::is_directory(folder, ignored))
        FcConfigAppFontAddDir(config_->handle.get(), fc_text(folder.c_str()));
}

SystemFonts::~SystemFonts() = default;

std::vector<SystemFont> SystemFonts::matching(const std::string& family, bool bold, bool italic,
                                              const std::string& language) const {
    FcConfig* config = config_->handle.get();
    const Pattern pattern(FcNameParse(fc_text(fontconfig_pattern(family, bold, italic, language).c_str())));
    if (!pattern) return {};
    FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Handle<FcFontSet, FcFontSetDestroy> sorted(FcFontSort(config, pattern.get(), FcTrue, nullptr, &result));
    std::vector<SystemFont> fonts;
    for (int i = 0; sorted && i < sorted->nfont; ++i) {
        const FcPattern* found = sorted->fonts[i];
        const std::vector<std::string> files = fc_strings(found, FC_FILE);
        const std::vector<std::string> names = fc_strings(found, FC_FAMILY);
        FcCharSet* listed = nullptr;
        int index = 0;
        FcPatternGetInteger(found, FC_INDEX, 0, &index);
        if (!fc_flag(found, FC_OUTLINE) && !fc_flag(found, FC_COLOR)) continue;
        if (files.empty() || FcPatternGetCharSet(found, FC_CHARSET, 0, &listed) != FcResultMatch) continue;
        const std::shared_ptr<FcCharSet> characters(FcCharSetCopy(listed), FcCharSetDestroy);
        const auto is_wish = [&](const std::string& name) { return folded_name(name) == folded_name(family); };
        fonts.push_back({files[0], static_cast<unsigned>(index),
                         fonts.empty() && (is_generic_family(family) || std::ranges::any_of(names, is_wish)),
                         fc_flag(found, FC_COLOR),
                         [characters](char32_t one) { return FcCharSetHasChar(characters.get(), one) == FcTrue; }});
    }
    return fonts;
}

}  // namespace ssf
