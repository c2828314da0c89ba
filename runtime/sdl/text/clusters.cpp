#include "runtime/sdl/text/clusters.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>

#include <algorithm>

#include "runtime/value/unicode.h"

namespace ssf::sdl {
namespace {

// ICU's bidi wants UTF-16.
struct Utf16 {
    std::u16string units;
    std::vector<std::size_t> offsets;  // In bytes, of each unit and of the end.
    bool has_right_to_left = false;

    explicit Utf16(std::string_view text) {
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t offset = text.size() - rest.size();
            const char32_t character = take_character(rest);
            const UCharDirection direction = u_charDirection(static_cast<UChar32>(character));
            has_right_to_left |= direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
            if (character > 0xFFFF) units += U16_LEAD(character);
            units += character > 0xFFFF ? U16_TRAIL(character) : static_cast<char16_t>(character);
            offsets.resize(units.size(), offset);
        }
        offsets.push_back(text.size());
    }
};

UScriptCode script_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(character), &status);
    if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA) return USCRIPT_HAN;
    return script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ? USCRIPT_COMMON : script;
}

// `rest` is the cluster after its first character.
bool shows_as_emoji(char32_t first, std::string_view rest) {
    const auto code = static_cast<UChar32>(first);
    if (u_hasBinaryProperty(code, UCHAR_EMOJI) == 0) return false;
    const char32_t next = rest.empty() ? U'\0' : take_character(rest);
    if (next == U'\uFE0E') return false;  // Asks for the plain form, as the next one asks for the picture.
    return next == U'\uFE0F' || next == U'\u20E3' || u_hasBinaryProperty(code, UCHAR_EMOJI_PRESENTATION) != 0 ||
           u_hasBinaryProperty(static_cast<UChar32>(next), UCHAR_EMOJI_MODIFIER) != 0;
}

bool letters_join(char32_t before, char32_t after) {
    const int first = u_getIntPropertyValue(static_cast<UChar32>(before), UCHAR_JOINING_TYPE);
    const int second = u_getIntPropertyValue(static_cast<UChar32>(after), UCHAR_JOINING_TYPE);
    return (first == U_JT_DUAL_JOINING || first == U_JT_JOIN_CAUSING) &&
           (second == U_JT_DUAL_JOINING || second == U_JT_RIGHT_JOINING || second == U_JT_JOIN_CAUSING);
}

void share_scripts(std::vector<Cluster>& clusters) {
    const auto letter = std::find_if(clusters.begin(), clusters.end(), [](const Cluster& c) { return c.is_letter; });
    UScriptCode script = letter != clusters.end() ? letter->script : USCRIPT_LATIN;
    for (Cluster& cluster : clusters) {
        if (cluster.is_letter) script = cluster.script;
        cluster.script = script;
    }
}

}  // namespace

Segmenter::Segmenter(const std::string& language)
    : right_to_left_(!language.empty() && uloc_isRightToLeft(language.c_str()) != 0) {
    UErrorCode status = U_ZERO_ERROR;
    characters_.reset(ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &status));
    // Strict rules keep small kana and the long-vowel mark off the start of a line too.
    const std::string locale = language.substr(0, language.find_first_of("-_@")) + "@lb=strict";
    lines_.reset(ubrk_open(UBRK_LINE, locale.c_str(), nullptr, 0, &status));
}

Paragraph Segmenter::split(std::string_view text, std::size_t offset) {
    Paragraph paragraph;
    const Utf16 wide(text);
    const auto length = static_cast<std::int32_t>(wide.units.size());
    const UBiDiDirection first_strong = ubidi_getBaseDirection(wide.units.data(), length);
    // In Arabic, a sentence that opens with a Latin name still runs from the right.
    paragraph.right_to_left =
        first_strong == UBIDI_RTL || (right_to_left_ && (wide.has_right_to_left || first_strong == UBIDI_NEUTRAL));
    if (length == 0) return paragraph;

    UErrorCode status = U_ZERO_ERROR;
    const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
    ubidi_setPara(bidi.get(), wide.units.data(), length, paragraph.right_to_left ? 1 : 0, nullptr, &status);
    ubrk_setText(characters_.get(), wide.units.data(), length, &status);
    ubrk_setText(lines_.get(), wide.units.data(), length, &status);
    std::int32_t line_break = ubrk_next(lines_.get());
    for (std::int32_t from = 0, to = 0; (to = ubrk_next(characters_.get())) != UBRK_DONE; from = to) {
        while (line_break < from) line_break = ubrk_next(lines_.get());
        Cluster cluster;
        cluster.begin = offset + wide.offsets[static_cast<std::size_t>(from)];
        cluster.end = offset + wide.offsets[static_cast<std::size_t>(to)];
        std::string_view rest = text.substr(cluster.begin - offset, cluster.end - cluster.begin);
        cluster.first = take_character(rest);
        cluster.is_emoji = shows_as_emoji(cluster.first, rest);
        cluster.level = ubidi_getLevelAt(bidi.get(), from);
        cluster.script = script_of(cluster.first);
        cluster.is_letter = cluster.script != USCRIPT_COMMON;
        cluster.may_start_line = line_break == from;
        cluster.joins_previous = from > 0 && letters_join(paragraph.clusters.back().first, cluster.first);
        paragraph.clusters.push_back(cluster);
    }
    share_scripts(paragraph.clusters);
    return paragraph;
}

}  // namespace ssf::sdl
