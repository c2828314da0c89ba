#include "runtime/sdl/stage/stage_view.h"

#include "runtime/sdl/media/pixels.h"
#include "runtime/value/stage_words.h"

namespace ssf::sdl {

void StageView::show(Shot shot) {
    if (shot == shot_) return;
    if (transition_ && (shot.blend >= 1 || !transition_->is_for(shot))) transition_.reset();
    shot_ = std::move(shot);
    stale_ = true;
}

void StageView::render(Point resolution, SDL_Point pixels) {
    resolution_ = resolution;
    compositor_.fit(pixels, resolution);
    if (pixels.x != size_.x || pixels.y != size_.y) {
        size_ = pixels;
        target_ = make_target(renderer_, size_);
        transition_.reset();
        compositor_.forget();
        stale_ = true;
    }
    std::vector<SDL_Texture*> textures;
    for (const std::vector<Figure>* figures : {&shot_.figures, &shot_.old_figures}) {
        for (const Figure& figure : *figures) compositor_.brush().list_textures(figure, textures);
    }
    const bool are_others = std::exchange(painted_from_, textures) != textures;
    if (!std::exchange(stale_, false) && !are_others) return;
    if (shot_.blend < 1 && !transition_) transition_.emplace(renderer_, shot_, size_);
    if (transition_) transition_->prepare(shot_, compositor_);
    compositor_.paint(shot_.figures, target_.get());
    if (transition_) transition_->apply(shot_.blend, target_.get());
    SDL_SetRenderTarget(renderer_, nullptr);
    blurred_.reset();
}

SDL_Texture* StageView::blurred() {
    if (!blurred_) {
        const Surface small = thumbnail(128);
        blur(*small);
        blurred_ = make_texture(renderer_, *small);
    }
    return blurred_.get();
}

Surface StageView::thumbnail(int width) const {
    return resized(*read_pixels(renderer_, target_.get(), size_), width,
                   std::clamp(width * size_.y / std::max(size_.x, 1), 1, 2 * width));
}

const Figure* StageView::map_figure() const {
    const auto found = std::ranges::find_if(shot_.figures, [](const Figure& one) {
        return one.sprite.name == kMapSprite && !one.cels.empty() && one.cels[0].map;
    });
    return found != shot_.figures.end() && resolution_.x > 0 ? &*found : nullptr;
}

std::optional<Point> StageView::to_map(Point where) const {
    const Figure* figure = map_figure();
    if (figure == nullptr) return {};
    const Cel& cel = figure->cels[0];
    const Placement at = place(figure->sprite, cel, cel, resolution_, resolution_);
    const Point point = turned({where.x * resolution_.x, where.y * resolution_.y}, at.pivot, -figure->sprite.rotate);
    if (!cel.map || !at.seen.contains(point)) return {};
    const Rect share{(point.x - at.whole.x) / at.whole.w, (point.y - at.whole.y) / at.whole.h, 0, 0};
    return part_of(cel.map->view, share, figure->sprite.flip).centre();
}

std::optional<Point> StageView::from_map(Point pixel) const {
    const Figure* figure = map_figure();
    if (figure == nullptr) return {};
    const Cel& cel = figure->cels[0];
    if (!cel.map) return {};
    const Rect& view = cel.map->view;
    const Placement at = place(figure->sprite, cel, cel, resolution_, resolution_);
    const Rect share{(pixel.x - view.x) / view.w, (pixel.y - view.y) / view.h, 0, 0};
    const Point point = turned(part_of(at.whole, share, figure->sprite.flip).centre(), at.pivot, figure->sprite.rotate);
    return Point{point.x / resolution_.x, point.y / resolution_.y};
}

std::optional<StageView::Outline> StageView::outline(std::string_view name) const {
    const auto figure =
        std::ranges::find(shot_.figures, name, [](const Figure& one) -> std::string_view { return one.sprite.name; });
    if (figure == shot_.figures.end() || resolution_.x == 0) return {};
    const Point screen = resolution_;
    const Sprite& sprite = figure->sprite;
    std::vector<std::pair<std::shared_ptr<Image>, Placement>> cels;
    Rect around;
    for (const Cel& cel : figure->cels) {
        const Placement& at = cels.emplace_back(cel.image, place(sprite, figure->cels[0], cel, screen, screen)).second;
        const Rect solid =
            cel.image ? part_of(at.whole, cel.image->solid_bounds(), sprite.flip).within(at.seen) : at.seen;
        if (!solid.empty()) around = joined(around, bounds_of(solid, at.pivot, sprite.rotate));
    }
    const Rect bounds =
        Rect{around.x / screen.x, around.y / screen.y, around.w / screen.x, around.h / screen.y}.within({0, 0, 1, 1});
    if (bounds.empty()) return {};
    const auto covers = [cels, screen, angle = sprite.rotate, flip = sprite.flip](Point where) {
        return std::ranges::any_of(cels, [&](const auto& cel) {
            const Placement& at = cel.second;
            const Point point = turned({where.x * screen.x, where.y * screen.y}, at.pivot, -angle);
            const Point inside{(point.x - at.whole.x) / at.whole.w, (point.y - at.whole.y) / at.whole.h};
            return at.seen.contains(point) &&
                   (!cel.first || cel.first->is_solid_at({flip ? 1 - inside.x : inside.x, inside.y}));
        });
    };
    return Outline{bounds, covers, static_cast<std::size_t>(figure - shot_.figures.begin())};
}

}  // namespace ssf::sdl
