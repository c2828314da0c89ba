#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/media/cache.h"
#include "runtime/sdl/media/image.h"

namespace ssf::sdl {

// Pictures, decoded off the window's thread. One that is missing or damaged is reported and gives a placeholder.
class Images {
public:
    enum class Use : char { whole = 'w', thumbnail = 't' };

    Images(SDL_Renderer* renderer, const AssetFiles& files, Loader& loader, Report report);

    // Null until it is ready. A folder gives an animation.
    std::shared_ptr<Image> get(const std::string& path, Use use = Use::whole);
    // Frees what has not been asked for since the last call, and decodes ahead from `expected`.
    void sweep(const std::vector<std::string>& expected);
    void refresh() { cache_.refresh(); }

private:
    std::vector<std::string> files_for(const std::string& path) const;
    Cache<Image>::Decode prepare(const std::string& name);

    const AssetFiles& files_;
    Report report_;
    int longest_side_ = 8192;
    Cache<Image> cache_;
};

}  // namespace ssf::sdl
