#pragma once

#include "runtime/sdl/ui/kit.h"
#include "runtime/sdl/ui/motion.h"
#include "runtime/sdl/ui/reader.h"
#include "runtime/sdl/ui/text_field.h"

namespace ssf::sdl {

// What is drawn in a pane besides its tree. Elements go by their indexes.
struct Trimmings {
    const Motion* motion = nullptr;
    std::optional<std::size_t> hover{}, focus{};
    const Reader* reader = nullptr;     // For a `typed` label,
    const TextField* typed = nullptr;   // a `typed` field,
    const TextField* edited = nullptr;  // and the field at `held`.
    std::optional<std::size_t> held{};
    double held_value = 0;  // Of a slider that is being dragged.
};

// Drawing changes nothing.
void paint(Kit& kit, const Pane& pane, const Trimmings& trimmings);
void paint(Kit& kit, const Ghost& ghost);
// Whether nothing behind it shows.
bool hides_all(const Looks& looks, const Pane& pane, const Motion& motion);

// Where the parts of a control are.
Rect inside(const Pane& pane, const Pane::Seen& seen);
Rect slider_track(const Pane& pane, const Pane::Seen& seen);
Rect scroll_bar(const Pane& pane, const Pane::Seen& seen);
float scroll_thumb(const Pane& pane, std::size_t at);

}  // namespace ssf::sdl
