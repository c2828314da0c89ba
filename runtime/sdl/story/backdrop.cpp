#include "runtime/sdl/story/backdrop.h"

namespace ssf::sdl {
namespace {

std::string title_background(Session& session, const Theme& theme, Images& images) {
    if (!theme.title.background.empty()) return theme.title.background;
    const std::vector<std::string> opening =
        session.expected([](std::string_view path) { return path.starts_with("graphics/"); });
    for (std::size_t i = 0; i < std::min<std::size_t>(opening.size(), 3); ++i) {
        const auto image = images.get(opening[i]);
        if (!image) break;
        if (image->opaque && !image->placeholder && image->size.x >= session.resolution().x / 2) return opening[i];
    }
    return "";
}

}  // namespace

Picture title_picture(Session& session, const Theme& theme, Images& images) {
    Picture picture;
    Sprite sprite;
    sprite.image = title_background(session, theme, images);
    sprite.fit = Sprite::Fit::cover;
    if (!sprite.image.empty()) picture.layers.push_back({sprite, "", 1});
    return picture;
}

void Steadier::hold(Picture& picture, const Session& session) {
    if (!session.game().acting() && std::exchange(settled_at_, session.serial()) != session.serial()) held_.clear();
    // A wipe becomes a plain dissolve.
    picture.mask.clear();
    picture.transition.clear();
    for (Picture::Layer& layer : picture.layers) {
        Sprite& sprite = layer.sprite;
        Sprite& held = held_.try_emplace(sprite.name, sprite).first->second;
        if (held.image != sprite.image) held = sprite;
        std::tie(sprite.x, sprite.y, sprite.scale, sprite.rotate) = std::tie(held.x, held.y, held.scale, held.rotate);
    }
}

}  // namespace ssf::sdl
