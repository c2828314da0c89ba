#include "runtime/sdl/ui/kit.h"

#include "runtime/sdl/media/picture_files.h"
#include "runtime/value/hash.h"
#include "runtime/value/stage_words.h"

namespace ssf::sdl {
namespace {

constexpr Point kSymbolSize{16, 16}, kColorSize{160, 120};
// More than there are slots.
constexpr std::size_t kMostLent = 64;

}  // namespace

Point Kit::picture(const Element& element) {
    const std::string path = to_string(element.value);
    if (path.empty()) return {};
    if (path.starts_with(kSymbolPrefix)) return kSymbolSize;
    if (parse_color(path)) return kColorSize;
    if (!sizes_.contains(path)) {
        const std::shared_ptr<Image> read = image(path, element.style.flag(Property::small));
        awaits_picture = awaits_picture || !read;
        if (!read) return {};
        sizes_[path] = read->size;
    }
    return {sizes_[path].x * art_scale, sizes_[path].y * art_scale};
}

std::optional<Rect> Kit::sprite(std::string_view name) {
    follows_stage = true;
    const std::optional<StageView::Outline> outline = stage.outline(name);
    if (!outline) return {};
    const Rect &part = outline->bounds, whole = canvas.stage();
    return Rect{whole.x + part.x * whole.w, whole.y + part.y * whole.h, part.w * whole.w, part.h * whole.h};
}

std::shared_ptr<Image> Kit::image(std::string_view path, bool small) {
    if (const auto found = lent_.find(path); found != lent_.end()) return found->second;
    if (path.empty() || path.starts_with(kSymbolPrefix) || parse_color(path) || is_video(path)) return nullptr;
    if (!is_figure(path)) return images_.get(std::string(path), small ? Images::Use::thumbnail : Images::Use::whole);
    const std::vector<std::string> files = files_of(path);
    const std::shared_ptr<Image> first = files.empty() ? nullptr : image(files[0], small);
    const std::vector<std::shared_ptr<Image>> others = more_layers(path, small);
    return std::ranges::count(others, nullptr) == 0 ? first : nullptr;
}

std::vector<std::shared_ptr<Image>> Kit::more_layers(std::string_view path, bool small) {
    std::vector<std::shared_ptr<Image>> layers;
    const std::vector<std::string> files = is_figure(path) ? files_of(path) : std::vector<std::string>();
    for (std::size_t at = 1; at < files.size(); ++at) layers.push_back(image(files[at], small));
    return layers;
}

std::string Kit::lend(std::string_view bytes) {
    std::string path = std::string(kSymbolPrefix) + std::to_string(hash_bytes(bytes, 0));
    if (lent_.contains(path)) return path;
    if (lent_.size() == kMostLent) lent_.clear();
    if (Surface pixels = decode_picture(bytes)) lent_[path] = std::make_shared<Image>(std::move(pixels));
    return path;
}

}  // namespace ssf::sdl
