#include "runtime/sdl/media/images.h"

#include <SDL_image.h>

#include <cmath>

#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// Three full-HD backgrounds with their halves, beyond what is on screen.
constexpr std::size_t kPictureBudget = std::size_t{30} << 20U;
constexpr int kThumbnailSide = 480;

Surface placeholder_picture() {
    return painted(400, 400, [](Point p) {
        const bool edge = std::max(std::abs(p.x - 200), std::abs(p.y - 200)) > 197;
        const bool stripe = std::fmod(p.x + p.y, 50.0F) < 25;
        return edge ? Color{120, 128, 150} : stripe ? Color{52, 58, 76} : Color{44, 49, 65};
    });
}

}  // namespace

Images::Images(SDL_Renderer* renderer, const AssetFiles& files, Loader& loader, Report report)
    : files_(files),
      report_(std::move(report)),
      cache_(loader, kPictureBudget, [this](const std::string& name) { return prepare(name); }) {
    // Left to first use, this would race between the two threads.
    IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_WEBP);
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    if (info.max_texture_width > 0) longest_side_ = std::min(longest_side_, info.max_texture_width);
}

std::shared_ptr<Image> Images::get(const std::string& path, Use use) {
    return cache_.get(static_cast<char>(use) + path);
}

void Images::sweep(const std::vector<std::string>& expected) {
    std::vector<std::string> names;
    names.reserve(expected.size());
    for (const std::string& path : expected) names.push_back(static_cast<char>(Use::whole) + path);
    cache_.sweep(names);
}

Cache<Image>::Decode Images::prepare(const std::string& name) {
    const int side = static_cast<Use>(name[0]) == Use::thumbnail ? kThumbnailSide : longest_side_;
    const std::string path = files_.localized(name.substr(1));
    const auto work = [this, side, path]() -> Cache<Image>::Finish {
        const auto bytes = files_.read(path);
        Surface pixels = bytes ? decode_picture(*bytes) : nullptr;
        const bool failed = !pixels;
        auto image = std::make_shared<Image>(failed ? placeholder_picture() : std::move(pixels), side);
        image->placeholder = failed;
        return [this, path, image, missing = !bytes] {
            if (image->placeholder) {
                report_(path + (missing ? " is missing" : " is damaged, or not a PNG, JPEG or WebP picture"));
            }
            return image;
        };
    };
    return {path, work};
}

}  // namespace ssf::sdl
