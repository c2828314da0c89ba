#pragma once

#include <bitset>
#include <memory>
#include <string>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/media/cache.h"

namespace ssf::sdl {

struct Image {
    static constexpr std::size_t kGrid = 64;

    Texture texture;
    Surface pixels;  // Only of a mask.
    Point size;      // In the file's pixels.
    std::size_t bytes = 0;
    bool placeholder = false;
    bool opaque = false;
    std::bitset<kGrid * kGrid> solid;  // Where it can be clicked, row by row.

    // Both in fractions of the picture.
    bool is_solid_at(Point point) const;
    Rect solid_bounds() const;
};

// Pictures, decoded off the window's thread. One that is missing or damaged is reported and gives a placeholder.
class Images {
public:
    enum class Use : char { whole = 'w', thumbnail = 't', mask = 'm' };

    Images(SDL_Renderer* renderer, const AssetFiles& files, Loader& loader, Report report);

    // Null until it is ready.
    std::shared_ptr<Image> get(const std::string& path, Use use = Use::whole);
    // Frees what has not been asked for since the last call, and decodes ahead from `expected`.
    void sweep(const std::vector<std::string>& expected);
    void refresh() { cache_.refresh(); }

private:
    Cache<Image>::Decode prepare(const std::string& name);

    SDL_Renderer* renderer_;
    const AssetFiles& files_;
    Report report_;
    int longest_side_ = 8192;
    Cache<Image> cache_;
};

}  // namespace ssf::sdl
