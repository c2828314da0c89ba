#pragma once

#include <string_view>
#include <vector>

#include "compiler/tools/strings/extract.h"
#include "compiler/tools/strings/po.h"

namespace ssf::strings {

// For each of `wanted`, the entry of `old` that translates that very text, or null: the one with its context, else
// one whose context the story no longer has, so that moving a line or renaming its scene loses nothing.
std::vector<const po::Brief*> find_unchanged(const Keys& wanted, const std::vector<po::Brief>& old);

// `wanted` with the translations of `old`. A line that was edited takes its old translation, marked fuzzy.
// Translations that fit nothing follow, as obsolete entries.
po::Catalog merge(po::Catalog wanted, const po::Catalog& old);

}  // namespace ssf::strings
