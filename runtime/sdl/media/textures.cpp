#include "runtime/sdl/media/textures.h"

#include <cmath>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// A level that stands in is enlarged by no more than this, and so shrunk by less than 1.5.
constexpr float kMostEnlargement = 4.0F / 3;

Point size_of(const SDL_Surface& surface) { return {static_cast<float>(surface.w), static_cast<float>(surface.h)}; }

}  // namespace

const std::shared_ptr<Textures::Entry>& Textures::entry_for(const std::shared_ptr<Image>& image, Point size) {
    std::shared_ptr<Entry>& entry = entries_[{image.get(), size.x, size.y}];
    if (!entry) entry = std::make_shared<Entry>(Entry{image, {}});
    entry->used = true;
    return entry;
}

SDL_Texture* Textures::whole(const std::shared_ptr<Image>& image, const SDL_Surface& level) {
    Entry& entry = *entry_for(image, size_of(level));
    if (!std::exchange(entry.ordered, true)) entry.texture = make_texture(renderer_, level);
    return entry.texture.get();
}

SDL_Texture* Textures::get(const std::shared_ptr<Image>& image, Point size) {
    if (!(size.x > 0 && size.y > 0)) return nullptr;
    const Point full = size_of(*image->levels.front());
    // Not rounded, so that a slow zoom is never taken for rest.
    size = {std::min(size.x, full.x), std::min(size.y, full.y)};
    const SDL_Surface& level = image->level_for({size.x / kMostEnlargement, size.y / kMostEnlargement});
    if (std::lround(size.x) == level.w && std::lround(size.y) == level.h) return whole(image, level);
    const std::shared_ptr<Entry>& entry = entry_for(image, size);
    if (entry->texture) return entry->texture.get();
    if (!entry->ordered && (!entry->fresh || !was_on_screen(image.get()))) order(entry, size);
    return whole(image, level);
}

bool Textures::was_on_screen(const Image* image) const {
    for (auto at = entries_.lower_bound({image, 0, 0}); at != entries_.end() && at->second->image.get() == image;
         ++at) {
        if (!at->second->fresh) return true;
    }
    return false;
}

void Textures::order(const std::shared_ptr<Entry>& entry, Point size) {
    entry->ordered = true;
    loader_.add(
        [this, image = entry->image, size, waiting = std::weak_ptr(entry)]() -> Loader::Finish {
            if (waiting.expired()) return [] {};
            const std::shared_ptr<SDL_Surface> copy = resized(
                *image->levels.front(), static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y)));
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
