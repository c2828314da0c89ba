#include "runtime/sdl/ui/toasts.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kMostToasts = 4;

}  // namespace

void Toasts::add(std::string text, std::int64_t now) {
    const std::int64_t reading_ms = std::min<std::int64_t>(1200 + 70 * static_cast<std::int64_t>(text.size()), 9000);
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

void Toasts::draw(Ui& ui) const {
    const TextStyle style = ui.font(17).aligned(Align::centre);
    Rect room = ui.canvas.bounds().inset(120, 18);
    for (const Toast& toast : toasts_) {
        const Spans text = plain_spans(toast.text);
        const TextLayout& layout = ui.type.layout(text, style, room.w - 44);
        const Rect row = room.take_top(std::min(layout.height(), 120.0F) + 18);
        ui.canvas.fill(row.centred(layout.width + 44, row.h), ui.theme.colors.panel, 20);
        ui.canvas.outline(row.centred(layout.width + 44, row.h), ui.theme.colors.accent.faded(0.7F), 20);
        ui.paragraph(row.inset(22, 9), text, style, ui.theme.colors.text);
        room.take_top(8);
    }
}

}  // namespace ssf::sdl
