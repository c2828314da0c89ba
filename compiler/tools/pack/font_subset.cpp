#include "compiler/tools/pack/font_subset.h"

#include <hb-subset.h>

#include "compiler/base/files.h"
#include "runtime/fonts/face.h"

namespace ssf::pack {
namespace {

// Below this lie the alphabets, in blocks. A word that a player types is then of one font, and its letters join.
constexpr char32_t kEndOfAlphabets = 0x2080, kBlock = 0x80;
// What the player draws of itself, or passes to the shaper.
constexpr char32_t kAlwaysKept[] = U"a\u00A0\u2026\u2190\u2191\u2192\u2193\u25CC\uFE0E\uFE0F\uFFFD";

}  // namespace

unsigned members_of(const std::filesystem::path& font) { return hb_face_count(font_file_at(font.string()).get()); }

std::string subset_of(const std::filesystem::path& font, unsigned member, const std::set<char32_t>& characters) {
    const Handle<hb_subset_input_t, hb_subset_input_destroy> input(hb_subset_input_create_or_fail());
    if (!input) throw std::bad_alloc();
    const auto keep = [kept = hb_subset_input_unicode_set(input.get())](char32_t one) {
        one < kEndOfAlphabets ? hb_set_add_range(kept, one - one % kBlock, one | (kBlock - 1)) : hb_set_add(kept, one);
    };
    for (const char32_t one : characters) keep(one);
    for (const char32_t one : kAlwaysKept) keep(one);
    // The player finds a font by any of its names, and its licence is among them.
    for (const hb_subset_sets_t which : {HB_SUBSET_SETS_NAME_ID, HB_SUBSET_SETS_NAME_LANG_ID}) {
        hb_set_clear(hb_subset_input_set(input.get(), which));
        hb_set_invert(hb_subset_input_set(input.get(), which));
    }
    hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_NOTDEF_OUTLINE | HB_SUBSET_FLAGS_NAME_LEGACY);
    const Handle<hb_face_t, hb_face_destroy> whole(hb_face_create(font_file_at(font.string()).get(), member));
    const Handle<hb_face_t, hb_face_destroy> cut(hb_subset_or_fail(whole.get(), input.get()));
    const FontFile made(cut ? hb_face_reference_blob(cut.get()) : hb_blob_get_empty(), hb_blob_destroy);
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(made.get(), &size);
    return size > 0 && !faces_in(font_file_of({bytes, size})).empty() ? std::string(bytes, size) : read_file(font);
}

}  // namespace ssf::pack
