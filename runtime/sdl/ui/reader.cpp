#include "runtime/sdl/ui/reader.h"

#include <algorithm>
#include <cmath>

namespace ssf::sdl {
namespace {

// A box that was made as high as its text may come out a hair lower.
constexpr float kRounding = 0.1F;

// Where paragraphs stand apart, as on an NVL page, one that would be split starts the next page.
std::size_t end_of_page(const TextLayout& layout, std::size_t first, float height, bool whole_paragraphs) {
    const std::size_t end = layout.page_end(first, height);
    for (std::size_t cut = end; whole_paragraphs && cut > first && cut < layout.lines.size(); --cut) {
        if (layout.lines[cut].begin > layout.lines[cut - 1].end) return cut;
    }
    return end;
}

}  // namespace

void Reader::show(Spans text, std::size_t from) {
    *this = {};
    text_ = std::move(text);
    anchor_ = shown_ = from;
    std::size_t place = 0;
    for (const TextSpan& span : text_) {
        if (span.wait_ms > 0 && place >= from) rests_.emplace_back(place, static_cast<double>(span.wait_ms));
        place += span.text.size();
        speeds_.emplace(place, span.speed);
    }
}

void Reader::fit(Typesetter& type, const TextStyle& style, float width, float page_height) {
    const TextLayout& layout = type.layout(text_, style, width);
    if (ends_.empty()) ends_ = layout.ends;
    page_.end_line = 0;
    do {
        page_.first_line = page_.end_line;
        page_.end_line = end_of_page(layout, page_.first_line, page_height + kRounding, style.paragraph_gap > 0);
        last_page_ = page_.end_line == layout.lines.size();
        page_end_ = last_page_ ? layout.length() : layout.lines[page_.end_line].begin;
    } while (!last_page_ && page_end_ <= anchor_);
    fitted_ = true;
}

void Reader::draw(Canvas& canvas, Typesetter& type, const Rect& rect, const TextStyle& style, Color color) const {
    const TextLayout& layout = type.layout(text_, style, rect.w);
    TextPart part = page_;
    if (revealing()) part.end = shown_;
    while (layout.page_end(part.first_line, rect.h + kRounding) < std::min(part.end_line, layout.lines.size()))
        ++part.first_line;
    canvas.text(layout, rect, color, part);
}

void Reader::update(std::int64_t elapsed_ms, double characters_per_second) {
    if (!fitted_ || !revealing()) return;
    spare_ms_ += static_cast<double>(elapsed_ms);
    while (shown_ < page_end_) {
        const double cost = next_cost(characters_per_second);
        if (spare_ms_ < cost) return;
        spare_ms_ -= cost;
        if (resting()) {
            rests_.pop_front();
        } else {
            const auto next = std::upper_bound(ends_.begin(), ends_.end(), shown_);
            shown_ = next != ends_.end() ? *next : page_end_;
        }
    }
    // So that a page which grows, when the window or the text changes size, does not start typing again.
    hurried_ = true;
}

Delay Reader::idle_ms(double characters_per_second) const {
    if (!revealing()) return {};
    return static_cast<std::int64_t>(std::ceil(next_cost(characters_per_second) - spare_ms_));
}

double Reader::next_cost(double characters_per_second) const {
    if (resting()) return rests_.front().second;
    const auto speed = speeds_.upper_bound(shown_);
    return 1000 / characters_per_second / (speed != speeds_.end() ? std::max(speed->second, 0.1) : 1);
}

void Reader::turn_page() {
    anchor_ = shown_ = page_end_;
    std::erase_if(rests_, [this](const auto& rest) { return rest.first < shown_; });
    spare_ms_ = 0;
    fitted_ = hurried_ = false;
}

std::string Reader::page_words() const {
    std::string words;
    for (const TextSpan& span : text_) words += span.text;
    const std::size_t from = std::min(anchor_, page_end_);
    return words.substr(std::min(from, words.size()), page_end_ - from);
}

std::size_t Reader::page_length() const {
    const auto count = [this](std::size_t place) { return std::upper_bound(ends_.begin(), ends_.end(), place); };
    return static_cast<std::size_t>(count(page_end_) - count(std::min(anchor_, page_end_)));
}

}  // namespace ssf::sdl
