#include "runtime/sdl/media/images.h"

#include <SDL_image.h>

#include <cmath>

#include "runtime/sdl/media/pixels.h"

namespace ssf::sdl {
namespace {

// Three full-HD backgrounds, beyond what is on screen.
constexpr std::size_t kPictureBudget = std::size_t{22} << 20U;
constexpr int kThumbnailSide = 480;

Surface placeholder_picture() {
    return painted(400, 400, [](Point p) {
        const bool edge = std::max(std::abs(p.x - 200), std::abs(p.y - 200)) > 197;
        const bool stripe = std::fmod(p.x + p.y, 50.0F) < 25;
        return edge ? Color{120, 128, 150} : stripe ? Color{52, 58, 76} : Color{44, 49, 65};
    });
}

void find_solid_parts(const SDL_Surface& surface, Image& image) {
    if (image.opaque) {
        image.solid.set();
        return;
    }
    const auto height = static_cast<std::size_t>(surface.h);
    const auto width = static_cast<std::size_t>(surface.w);
    // Several samples a cell, so that a thin shape is not missed.
    constexpr std::size_t kSamples = Image::kGrid * 4;
    for (std::size_t y = 0; y < kSamples; ++y) {
        const auto row = row_of(surface, static_cast<int>(y * height / kSamples));
        for (std::size_t x = 0; x < kSamples; ++x) {
            if (row[x * width / kSamples] >> 24U > 32) image.solid.set(y / 4 * Image::kGrid + x / 4);
        }
    }
}

// Returns the cause if the picture is a placeholder.
std::string decode_image(const std::optional<std::string>& bytes, int longest_side, Image& image) {
    if (bytes) image.pixels = decode_picture(*bytes);
    std::string problem;
    if (!image.pixels) {
        problem = bytes ? "is damaged, or not a PNG, JPEG or WebP picture" : "is missing";
        image.pixels = placeholder_picture();
        image.placeholder = true;
    }
    const int width = image.pixels->w;
    const int height = image.pixels->h;
    image.size = {static_cast<float>(width), static_cast<float>(height)};
    image.opaque = image.pixels->format->Amask == 0;
    if (const int side = std::max(width, height); side > longest_side) {
        const auto shrunk = [&](std::int64_t length) {
            return std::max(static_cast<int>(length * longest_side / side), 1);
        };
        image.pixels = resized(*image.pixels, shrunk(width), shrunk(height));
    }
    image.bytes = static_cast<std::size_t>(image.pixels->pitch) * static_cast<std::size_t>(image.pixels->h);
    find_solid_parts(*image.pixels, image);
    return problem;
}

}  // namespace

bool Image::is_solid_at(Point point) const {
    if (!Rect{0, 0, 1, 1}.contains(point)) return false;
    return solid[static_cast<std::size_t>(point.y * kGrid) * kGrid + static_cast<std::size_t>(point.x * kGrid)];
}

Rect Image::solid_bounds() const {
    std::size_t left = kGrid, top = kGrid, right = 0, bottom = 0;
    for (std::size_t cell = 0; cell < solid.size(); ++cell) {
        if (!solid[cell]) continue;
        left = std::min(left, cell % kGrid);
        right = std::max(right, cell % kGrid + 1);
        top = std::min(top, cell / kGrid);
        bottom = cell / kGrid + 1;
    }
    if (right == 0) return {0, 0, 1, 1};
    const auto share = [](std::size_t cells) { return static_cast<float>(cells) / kGrid; };
    return {share(left), share(top), share(right - left), share(bottom - top)};
}

Images::Images(SDL_Renderer* renderer, const AssetFiles& files, Loader& loader, Report report)
    : renderer_(renderer),
      files_(files),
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
    const auto use = static_cast<Use>(name[0]);
    return [this, use, path = files_.localized(name.substr(1))]() -> Cache<Image>::Finish {
        auto image = std::make_shared<Image>();
        const int side = use == Use::thumbnail ? kThumbnailSide : longest_side_;
        return [this, use, path, image, problem = decode_image(files_.read(path), side, *image)] {
            if (!problem.empty()) report_(path + " " + problem);
            if (use != Use::mask) image->texture = make_texture(renderer_, *std::exchange(image->pixels, {}));
            return image;
        };
    };
}

}  // namespace ssf::sdl
