#include "runtime/sdl/media/images.h"

#include <SDL_image.h>

#include <cmath>

#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/media/pixels.h"
#include "runtime/value/stage_words.h"
#include "runtime/value/unicode.h"

namespace ssf::sdl {
namespace {

// Three full-HD backgrounds with their halves, beyond what is on screen.
constexpr std::size_t kPictureBudget = std::size_t{30} << 20U;
constexpr int kThumbnailSide = 480;
constexpr std::size_t kLargestAnimation = std::size_t{256} << 20U;

Surface placeholder_picture() {
    return painted(400, 400, [](Point p) {
        const bool edge = std::max(std::abs(p.x - 200), std::abs(p.y - 200)) > 197;
        const bool stripe = std::fmod(p.x + p.y, 50.0F) < 25;
        return edge ? Color{120, 128, 150} : stripe ? Color{52, 58, 76} : Color{44, 49, 65};
    });
}

bool is_picture_name(std::string_view path) {
    const std::string extension = to_lower(path.substr(std::min(path.rfind('.'), path.size())));
    return path[path.rfind('/') + 1] != '.' && std::ranges::count(kPictureExtensions, extension) > 0;
}

// With its numbers padded, so that `2.png` comes before `10.png`.
std::string frame_order(const std::string& path) {
    constexpr std::size_t kDigits = 20;
    std::string key;
    for (std::size_t at = 0; at < path.size();) {
        const std::size_t end = std::min(path.find_first_not_of("0123456789", at), path.size());
        if (end > at) key.append(kDigits - std::min(end - at, kDigits), '0');
        key.append(path, at, end + 1 - at);
        at = end + 1;
    }
    return key;
}

struct FrameReader {
    int longest_side;
    bool only_first;
    std::shared_ptr<Image> first{};
    std::string problem{};

    // Each returns whether to go on.
    bool read(const std::string& path, const std::optional<std::string>& bytes) {
        bool goes_on = false;
        const auto take = [&](Surface pixels, std::int64_t end_ms) {
            goes_on = add(path, std::move(pixels));
            first->ends_ms.push_back(end_ms);
            return goes_on;
        };
        if (bytes && decode_animation(*bytes, take) && first) return goes_on;
        if (Surface pixels = bytes ? decode_picture(*bytes) : nullptr) return add(path, std::move(pixels));
        problem = path + (bytes ? " is damaged, or not a PNG, JPEG or WebP picture" : " is missing");
        return false;
    }

    bool add(const std::string& path, Surface pixels) {
        auto image = std::make_shared<Image>(std::move(pixels), longest_side);
        if (first) first->bytes += first->later.emplace_back(image)->bytes;
        if (!first) first = std::move(image);
        if (first->later.empty() || first->bytes <= kLargestAnimation) return !only_first;
        problem = path + " makes an animation of over 256 MB, so it is cut short; make it a video";
        return false;
    }
};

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

std::vector<std::string> Images::files_for(const std::string& path) const {
    std::vector<std::string> paths = is_folder(path) ? files_.list(path.substr(0, path.size() - 1)) : std::vector{path};
    if (is_folder(path)) {
        std::erase_if(paths, [&](const std::string& one) {
            return one.find('/', path.size()) != std::string::npos || !is_picture_name(one);
        });
        std::ranges::stable_sort(paths, {}, frame_order);
    }
    for (std::string& one : paths) one = files_.localized(one);
    return paths.empty() ? std::vector{path} : paths;
}

Cache<Image>::Decode Images::prepare(const std::string& name) {
    const bool is_small = static_cast<Use>(name[0]) == Use::thumbnail;
    std::vector<std::string> paths = files_for(name.substr(1));
    const auto work = [this, is_small, paths]() -> Cache<Image>::Finish {
        FrameReader reader{is_small ? kThumbnailSide : longest_side_, is_small};
        for (const std::string& path : paths) {
            if (!reader.read(path, files_.read(path))) break;
        }
        if (!reader.first) {
            reader.first = std::make_shared<Image>(placeholder_picture());
            reader.first->placeholder = true;
        }
        return [this, reader] {
            if (!reader.problem.empty()) report_(reader.problem);
            return reader.first;
        };
    };
    return {std::move(paths), work};
}

}  // namespace ssf::sdl
