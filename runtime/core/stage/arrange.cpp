#include "runtime/core/stage/arrange.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace ssf::core {
namespace {

// Flashes and curtains must cover the screen whatever the camera does.
constexpr std::int64_t kOverlayZ = 1000;
// Each costs a copy of the screen. Further in, children fade one by one.
constexpr std::size_t kDeepestGroup = 4;

// Puts a sprite at an offset from a point that is scaled, turned and perhaps mirrored.
void place_from(Sprite& sprite, double across, double down, const Sprite& from, double aspect) {
    const double angle = from.rotate * std::numbers::pi / 180, side = from.flip ? -1 : 1;
    across *= from.scale * side;
    down *= from.scale;
    sprite.x = from.x + across * std::cos(angle) - down * std::sin(angle) / aspect;
    sprite.y = from.y + across * std::sin(angle) * aspect + down * std::cos(angle);
    sprite.scale *= from.scale;
    sprite.rotate = sprite.rotate * side + from.rotate;
}

void show_through(Sprite& sprite, const Sprite& camera, double aspect) {
    sprite.x += camera.x * sprite.depth;
    sprite.y += camera.y * sprite.depth;
    if ((camera.scale == 1 && camera.rotate == 0) || sprite.z >= kOverlayZ) return;
    Sprite lens;
    lens.x = lens.y = 0.5;
    lens.scale = std::pow(std::max(camera.scale, 0.0), sprite.depth);
    lens.rotate = sprite.depth > 0 ? camera.rotate : 0;
    place_from(sprite, sprite.x - lens.x, sprite.y - lens.y, lens, aspect);
}

void attach(Picture::Layer& layer, const Picture::Layer& above, double aspect) {
    Sprite& child = layer.sprite;
    const Sprite& parent = above.sprite;
    place_from(child, child.x, child.y, parent, aspect);
    child.flip = child.flip != parent.flip;
    child.z += parent.z;
    child.blur += parent.blur;
    for (const auto number :
         {&Sprite::alpha, &Sprite::red, &Sprite::green, &Sprite::blue, &Sprite::brightness, &Sprite::saturation})
        child.*number *= parent.*number;
    layer.groups = above.groups;
    layer.character = above.character;
}

}  // namespace

std::vector<Picture::Layer> arranged(std::vector<Picture::Layer> layers, const Sprite& camera, double aspect) {
    std::multimap<std::string_view, std::size_t> children;
    for (std::size_t at = 0; at < layers.size(); ++at) children.emplace(layers[at].sprite.parent, at);

    // Parents first.
    std::multimap<std::int64_t, std::size_t> by_z;
    std::vector<std::pair<std::size_t, const Picture::Layer*>> stack;
    const auto push_children = [&](std::string_view name, const Picture::Layer* parent) {
        const auto [first, last] = children.equal_range(name);
        for (auto child = std::make_reverse_iterator(last); child.base() != first; ++child)
            stack.emplace_back(child->second, parent);
        children.erase(first, last);
    };
    for (push_children({}, nullptr); !stack.empty();) {
        const auto [at, parent] = stack.back();
        stack.pop_back();
        Picture::Layer& layer = layers[at];
        Sprite& sprite = layer.sprite;
        const Picture::Group own{at, sprite.alpha, sprite.adds};
        sprite.flip = sprite.flip != (sprite.scale < 0);
        sprite.scale = std::abs(sprite.scale);
        if (parent != nullptr) {
            attach(layer, *parent, aspect);
        } else {
            layer.character = sprite.name;
            show_through(sprite, camera, aspect);
        }
        if ((own.alpha < 1 || own.adds) && children.contains(sprite.name) && layer.groups.size() < kDeepestGroup)
            layer.groups.push_back(own);
        by_z.emplace(sprite.z, at);
        push_children(sprite.name, &layer);
    }
    std::vector<Picture::Layer> sorted;
    sorted.reserve(by_z.size());
    for (const auto& [z, at] : by_z) sorted.push_back(std::move(layers[at]));
    return sorted;
}

}  // namespace ssf::core
