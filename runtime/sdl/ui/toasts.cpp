#include "runtime/sdl/ui/toasts.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kMostToasts = 4;

}  // namespace

void Toasts::add(Text text, std::int64_t now) {
    const std::int64_t reading_ms =
        std::min<std::int64_t>(1200 + 70 * static_cast<std::int64_t>(text.marked.size()), 9000);
    std::erase_if(toasts_, [&](const Toast& toast) { return toast.text == text; });
    toasts_.push_back({std::move(text), now + reading_ms});
    if (toasts_.size() > kMostToasts) toasts_.pop_front();
}

bool Toasts::expire(std::int64_t now) {
    return std::erase_if(toasts_, [now](const Toast& toast) { return toast.until <= now; }) > 0;
}

Delay Toasts::due() const {
    Delay first;
    for (const Toast& toast : toasts_) first = sooner(first, toast.until);
    return first;
}

}  // namespace ssf::sdl
