#include "runtime/sdl/ui/kit.h"

#include "runtime/sdl/media/picture_files.h"
#include "runtime/value/hash.h"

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
    if (path.empty() || path.starts_with(kSymbolPrefix) || parse_color(path)) return nullptr;
    return images_.get(std::string(path), small ? Images::Use::thumbnail : Images::Use::whole);
}

std::string Kit::lend(std::string_view bytes) {
    std::string path = std::string(kSymbolPrefix) + std::to_string(hash_bytes(bytes, 0));
    if (lent_.contains(path)) return path;
    if (lent_.size() == kMostLent) lent_.clear();
    if (Surface pixels = decode_picture(bytes)) lent_[path] = std::make_shared<Image>(std::move(pixels));
    return path;
}

}  // namespace ssf::sdl
