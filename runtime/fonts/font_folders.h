#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/fonts/font_shelf.h"
#include "runtime/fonts/system_fonts.h"

namespace ssf {

// Where this system keeps the fonts that are installed.
std::vector<std::string> system_font_folders();

// The fonts in and below some folders, with no index: each file is opened, to read its names.
class FontFolders {
public:
    // Of two fonts that suit equally, the one in the earlier folder wins.
    explicit FontFolders(const std::vector<std::string>& folders);

    // As SystemFonts::matching().
    std::vector<SystemFont> matching(const std::string& family, bool bold, bool italic,
                                     const std::string& language) const;

private:
    FontShelf shelf_;
    std::map<const hb_blob_t*, std::string> paths_;
};

}  // namespace ssf
