#pragma once

#include <hb.h>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "runtime/value/font_names.h"
#include "runtime/value/handle.h"

namespace ssf {

// A font file's bytes.
using FontFile = std::shared_ptr<hb_blob_t>;

FontFile font_file_of(std::string bytes);
// Empty if it cannot be read. It is mapped, since few of a large font's pages are ever touched.
FontFile font_file_at(const std::string& path);

// One design in a font file, as it describes itself. A collection holds several, and so does a variable font.
struct Face {
    Face(FontFile bytes, unsigned place);

    FontFile file;
    // As in FreeType: the member of a collection in the low 16 bits, and a named instance, from 1, above them.
    unsigned index;
    std::string family;           // Folded.
    std::set<std::string> names;  // Every name that it answers to, such as `lato` and `latolight`.
    float weight = 400;
    float width = 100;
    bool italic = false;
    int other_axes = 0;  // How many it moves from their defaults, such as the optical size.
    HanForms forms = HanForms::none;
    bool colored = false;
    bool emoji = false;
    bool bitmaps = false;   // It has pictures of a fixed size, not outlines.
    bool drawable = false;  // It is whole, and FreeType can draw its kind of glyph.
    float line_ems = 1;     // From its ascender to its descender.

    bool has(char32_t character) const;

private:
    Handle<hb_font_t, hb_font_destroy> font_;
};

// Every face in the file that can be drawn.
std::vector<std::shared_ptr<const Face>> faces_in(const FontFile& file);

}  // namespace ssf
