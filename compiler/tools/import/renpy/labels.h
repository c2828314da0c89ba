#pragma once

// Labels as scenes and actions.
//
// A label runs on into the next, may stand inside any block, and keeps the return stack when it is jumped to. So the
// script is first cut into runs that are entered only at the top. A run that can be reached with a `call` under way,
// and can reach a `return`, is an action, and a jump to it is a call followed by `return`. Every other run is a scene.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// Throws BadInput for a label that is defined twice.
void find_labels(Context& context);
// From what the last rehearsal found.
void find_actions(Context& context);
void name_labels(Context& context);

void write_label(Context& context, Label& label);
// The scenes that lead into actions, and the label that goes to others by name.
void write_passages(Context& context);
// A scene that runs this label with no call under way.
std::string entrance(Context& context, Label& label);

// Null if there is none. A name that starts with `.` is of the label in hand.
Label* find_label(Story& story, std::string_view name);
// These write nothing when they give false. A label's name may be any string, as after `jump expression`.
bool write_jump(Context& context, Label& target);
bool write_jump(Context& context, const Expr& name);
bool write_call(Context& context, Label& target, const Expr* arguments);
bool write_call(Context& context, const Expr& name);
void write_return(Context& context);

}  // namespace ssf::import::renpy
