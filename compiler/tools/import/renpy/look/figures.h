#pragma once

// What the files that convert a `layeredimage` share.

#include <map>
#include <optional>
#include <set>
#include <string>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {

struct Figure {
    std::string name;
    // What `happy` and `-happy` are in SSF. One with no picture of its own empties its group.
    std::map<std::string, std::string> words;
    std::map<std::string, std::string> groups;  // For each attribute that takes the place of others.
    std::map<std::string, std::string> usual;   // For each of those groups that is drawn, the word for how it starts.
    std::set<std::string> picked;               // The attributes of the groups that an `attribute_function` fills.
};

// For an attribute, those that come with it.
using Picks = std::map<std::string, Words>;

// Of an `attribute_function` that is a table of rows such as "glad eyes_wide mouth_open". Nothing for any other.
std::optional<Picks> picks_of(const Studio& studio, const Expr& function);
// Makes each row's first word stand for the rest too. False if layers that show one picture each cannot do the same.
bool apply_picks(Figure& figure, const Picks& picks, const std::set<std::string>& defaults);

// The picture that takes the place of its first for a moment, again and again. Null if it does anything else.
const Asset* blink_of(const Displayable& displayable);

// Also puts back the groups that it does not name, for a character that has been off stage.
std::string figure_afresh(const Figure& figure, const std::string& code, const Words& attributes);

}  // namespace ssf::import::renpy::looks
