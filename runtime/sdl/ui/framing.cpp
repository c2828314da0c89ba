#include "runtime/sdl/ui/framing.h"

namespace ssf::sdl {
namespace {

constexpr float kZoomStep = 0.85F;

enum class Positions : std::uint8_t { none, in_percent, in_units };

Positions exact_positions(const ScreenTree& tree) {
    Positions found = Positions::none;
    for (const Element& one : tree.elements) {
        for (const Property axis : {Property::x, Property::y}) {
            const Setting* given = one.style.find(Property::anchor) == nullptr ? one.style.find(axis) : nullptr;
            if (given != nullptr) found = std::max(found, given->percent ? Positions::in_percent : Positions::in_units);
        }
    }
    return found;
}

bool fits(const ScreenLayout& layout) {
    const Rect room = layout.places[0].rect.inset(-1, -1);
    return std::ranges::none_of(layout.places, [&](const Placed& one) {
        const bool is_inside =
            room.contains({one.rect.x, one.rect.y}) && room.contains({one.rect.right(), one.rect.bottom()});
        return !one.hidden && (one.overflows || (one.parent == 0 && !is_inside));
    });
}

}  // namespace

Viewport frame(const ScreenTree& tree, Kit& kit, bool mirrored, bool may_be_on_stage) {
    const auto over = [&](const Rect& area, float zoom) {
        return Viewport{{area.w / zoom, area.h / zoom}, mirrored, &kit.looks.defaults(), zoom, {area.x, area.y}};
    };
    const Canvas& canvas = kit.canvas;
    if (!canvas.is_compact() || tree.elements.empty()) return over(canvas.bounds(), 1);
    const Positions positions = may_be_on_stage ? exact_positions(tree) : Positions::none;
    const Rect area = positions == Positions::none ? canvas.bounds() : canvas.stage();
    float zoom = positions == Positions::in_units ? 0 : 1;
    while (zoom > canvas.stage_zoom() && !fits(lay_out(tree, over(area, zoom), kit))) zoom *= kZoomStep;
    return over(area, std::max(zoom, canvas.stage_zoom()));
}

}  // namespace ssf::sdl
