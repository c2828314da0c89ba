#include "runtime/fonts/face.h"

#include <hb-ot.h>

#include <algorithm>
#include <span>

namespace ssf {
namespace {

constexpr unsigned kInstanceShift = 16;

std::string name_in(hb_face_t* face, hb_ot_name_id_t id, hb_language_t language = HB_LANGUAGE_INVALID) {
    std::string name(256, '\0');
    auto length = static_cast<unsigned>(name.size());
    hb_ot_name_get_utf8(face, id, language, &length, name.data());
    name.resize(length);
    return name;
}

void read_names(hb_face_t* source, Face& face) {
    // The older kind of name makes a family of each weight.
    std::string family = name_in(source, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY);
    if (family.empty()) family = name_in(source, HB_OT_NAME_ID_FONT_FAMILY);
    face.family = folded_name(family);
    face.names = {face.family};
    // Code pages do not tell: Noto's Japanese and Simplified faces claim the same. In a Latin font, SC is small
    // capitals.
    const bool has_han = face.has(U'一') || face.has(U'人');
    if (has_han) face.forms = han_forms_of_family(family);
    if (const unsigned instance = face.index >> kInstanceShift; instance > 0) {
        face.names.insert(folded_name(
            family + name_in(source, hb_ot_var_named_instance_get_subfamily_name_id(source, instance - 1))));
    }
    unsigned count = 0;
    const hb_ot_name_entry_t* entries = hb_ot_name_list_names(source, &count);
    for (const hb_ot_name_entry_t& entry : std::span(entries, count)) {
        const bool of_style = entry.name_id == HB_OT_NAME_ID_FONT_FAMILY || entry.name_id == HB_OT_NAME_ID_FULL_NAME;
        if (!of_style && entry.name_id != HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY) continue;
        face.names.insert(folded_name(name_in(source, entry.name_id, entry.language)));
        // A font that has a name in one of these languages is made for it.
        if (has_han && face.forms == HanForms::none) face.forms = han_forms_of(hb_language_to_string(entry.language));
    }
}

int count_other_axes(hb_font_t* font) {
    unsigned count = 0;
    const int* offsets = hb_font_get_var_coords_normalized(font, &count);
    std::vector<hb_ot_var_axis_info_t> axes(count);
    hb_ot_var_get_axis_infos(hb_font_get_face(font), 0, &count, axes.data());
    return static_cast<int>(std::count_if(axes.begin(), axes.end(), [&](const hb_ot_var_axis_info_t& axis) {
        return offsets[axis.axis_index] != 0 && axis.tag != HB_OT_TAG_VAR_AXIS_WEIGHT;
    }));
}

std::string_view bytes_of(hb_blob_t* blob) {
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(blob, &length);
    return {bytes, length};
}

// FreeType opens such a font, and draws every glyph blank. `loca` ends with the length that `glyf` should have.
bool is_cut_short(std::string_view file, std::string_view glyf, std::string_view loca, std::string_view head) {
    constexpr std::size_t kOffsetSizeAt = 51;
    if (head.size() <= kOffsetSizeAt || loca.size() < 4) return true;
    const bool is_long = head[kOffsetSizeAt] != 0;
    std::size_t length = 0;
    for (const char digit : loca.substr(loca.size() - (is_long ? 4 : 2)))
        length = length << 8U | static_cast<std::uint8_t>(digit);
    return glyf.empty() ||
           (glyf.data() + glyf.size() == file.data() + file.size() && glyf.size() < (is_long ? length : 2 * length));
}

}  // namespace

FontFile font_file_of(std::string bytes) {
    auto* owner = new std::string(std::move(bytes));
    return {hb_blob_create(owner->data(), static_cast<unsigned>(owner->size()), HB_MEMORY_MODE_READONLY, owner,
                           [](void* text) { delete static_cast<std::string*>(text); }),
            hb_blob_destroy};
}

FontFile font_file_at(const std::string& path) { return {hb_blob_create_from_file(path.c_str()), hb_blob_destroy}; }

Face::Face(FontFile bytes, unsigned place) : file(std::move(bytes)), index(place) {
    const Handle<hb_face_t, hb_face_destroy> source(hb_face_create(file.get(), index));
    font_.reset(hb_font_create(source.get()));
    read_names(source.get(), *this);
    weight = hb_style_get_value(font_.get(), HB_STYLE_TAG_WEIGHT);
    width = hb_style_get_value(font_.get(), HB_STYLE_TAG_WIDTH);
    italic = hb_style_get_value(font_.get(), HB_STYLE_TAG_ITALIC) != 0 ||
             hb_style_get_value(font_.get(), HB_STYLE_TAG_SLANT_ANGLE) != 0;
    other_axes = count_other_axes(font_.get());

    const auto table = [&](std::string_view tag) {
        const Handle<hb_blob_t, hb_blob_destroy> blob(
            hb_face_reference_table(source.get(), hb_tag_from_string(tag.data(), 4)));
        return bytes_of(blob.get());  // A part of `file`.
    };
    bitmaps = !table("CBDT").empty() || !table("sbix").empty();
    colored = bitmaps || hb_ot_color_has_layers(source.get()) != 0;
    emoji = family.find("emoji") != std::string::npos || (colored && !has(U'A'));
    // FreeType leaves COLRv1 to its caller, and the plain outlines of such emoji are blank.
    const bool painted = !colored && !table("COLR").empty() && !has(U'A');
    const bool outlines = !is_cut_short(bytes_of(file.get()), table("glyf"), table("loca"), table("head")) ||
                          !table("CFF ").empty() || !table("CFF2").empty();
    drawable = !table("cmap").empty() && (bitmaps || outlines) && !painted;
    hb_font_extents_t extents{};
    if (hb_font_get_h_extents(font_.get(), &extents) != 0 && extents.ascender > extents.descender) {
        line_ems = static_cast<float>(extents.ascender - extents.descender) /
                   static_cast<float>(hb_face_get_upem(source.get()));
    }
}

bool Face::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

std::vector<std::shared_ptr<const Face>> faces_in(const FontFile& file) {
    std::vector<std::shared_ptr<const Face>> faces;
    for (unsigned member = 0, members = hb_face_count(file.get()); member < members; ++member) {
        const Handle<hb_face_t, hb_face_destroy> source(hb_face_create(file.get(), member));
        for (unsigned instance = 0; instance <= hb_ot_var_get_named_instance_count(source.get()); ++instance) {
            auto face = std::make_shared<const Face>(file, instance << kInstanceShift | member);
            if (face->drawable) faces.push_back(std::move(face));
        }
    }
    return faces;
}

}  // namespace ssf
