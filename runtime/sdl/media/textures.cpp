#include "runtime/sdl/media/textures.h"

#include <cmath>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// A level that stands in is enlarged by no more than this, and so shrunk by less than 1.5.
constexpr float kMostEnlargement = 4.0F / 3;
// A blur hides the coarseness of a level in which it is at least this wide.
constexpr float kBlurInTexels = 1.5F;

Point size_of(const SDL_Surface& surface) { return {static_cast<float>(surface.w), static_cast<float>(surface.h)}; }

}  // namespace

const std::shared_ptr<Textures::Entry>& Textures::entry_for(const std::shared_ptr<Image>& image, Point size,
                                                            const Filter& filter) {
    std::shared_ptr<Entry>& entry = entries_[{image.get(), size.x, size.y, filter}];
    if (!entry) entry = std::make_shared<Entry>(Entry{image, {}});
    entry->used = true;
    return entry;
}

Textures::Filtered Textures::whole(const std::shared_ptr<Image>& image, const SDL_Surface& level,
                                   const Filter& filter) {
    Entry& entry = *entry_for(image, size_of(level), filter);
    if (std::exchange(entry.ordered, true)) return {entry.texture.get(), entry.margin};
    if (filter == Filter{}) {
        entry.texture = make_texture(renderer_, level);
        return {entry.texture.get()};
    }
    const float wanted = filter.blur > 0 ? kBlurInTexels / filter.blur : size_of(level).x;
    // A video's frame has no levels.
    const Surface smaller =
        2 * wanted < size_of(level).x ? fitted(level, std::max(static_cast<int>(wanted), 2)) : nullptr;
    const SDL_Surface& source = smaller ? *smaller : level;
    const Surface pixels = filtered(source, filter);
    entry.texture = make_texture(renderer_, *pixels);
    entry.margin = {(size_of(*pixels).x / size_of(source).x - 1) / 2, (size_of(*pixels).y / size_of(source).y - 1) / 2};
    return {entry.texture.get(), entry.margin};
}

Textures::Filtered Textures::get(const std::shared_ptr<Image>& image, Point size, const Filter& filter) {
    if (!(size.x > 0 && size.y > 0)) return {};
    const Point full = size_of(*image->levels.front());
    // Not rounded, so that a slow zoom is never taken for rest.
    size = {std::min(size.x, full.x), std::min(size.y, full.y)};
    const float shrink = std::max(kMostEnlargement, filter.blur * size.x / kBlurInTexels);
    const SDL_Surface& level = image->level_for({size.x / shrink, size.y / shrink});
    if (image->fleeting || filter.blur > 0 || (std::lround(size.x) == level.w && std::lround(size.y) == level.h))
        return whole(image, level, filter);
    const std::shared_ptr<Entry>& entry = entry_for(image, size, filter);
    if (entry->texture) return {entry->texture.get()};
    if (!entry->ordered && (!entry->fresh || !was_on_screen(image.get()))) order(entry, size, filter);
    return whole(image, level, filter);
}

bool Textures::was_on_screen(const Image* image) const {
    for (auto at = entries_.lower_bound({image, 0, 0, {}}); at != entries_.end() && at->second->image.get() == image;
         ++at) {
        if (!at->second->fresh) return true;
    }
    return false;
}

void Textures::order(const std::shared_ptr<Entry>& entry, Point size, const Filter& filter) {
    entry->ordered = true;
    loader_.add(
        [this, image = entry->image, size, filter, waiting = std::weak_ptr(entry)]() -> Loader::Finish {
            if (waiting.expired()) return [] {};
            std::shared_ptr<SDL_Surface> copy = resized(*image->levels.front(), static_cast<int>(std::lround(size.x)),
                                                        static_cast<int>(std::lround(size.y)));
            if (filter != Filter{}) copy = filtered(*copy, filter);
            return [this, copy, waiting] {
                if (const auto wanted = waiting.lock()) wanted->texture = make_texture(renderer_, *copy);
            };
        },
        true);
}

bool Textures::sweep() {
    std::erase_if(entries_, [](const auto& row) { return !row.second->used; });
    bool undecided = false;
    for (auto& [key, entry] : entries_) {
        entry->used = entry->fresh = false;
        undecided = undecided || !entry->ordered;
    }
    return undecided;
}

}  // namespace ssf::sdl
