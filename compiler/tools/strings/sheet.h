#pragma once

#include <string_view>
#include <vector>

#include "compiler/tools/strings/extract.h"
#include "compiler/tools/strings/po.h"

namespace ssf::strings {

// What the player shows by itself, with no translations. In a PO file, these follow the passages.
po::Catalog player_entries(const ir::Story& story, std::string_view subtitle = {});

// The PO file for `language`, keeping all that a translator put into `old`. With no language, the template.
po::Catalog updated_catalog(const ir::Story& story, const std::vector<Passage>& passages, std::string_view subtitle,
                            std::string_view language, const po::Catalog& old);

// The player's own translation of one of its words; empty if it has none.
std::string_view built_in_word(std::string_view english, std::string_view language);

}  // namespace ssf::strings
