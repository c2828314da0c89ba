#include "compiler/base/source.h"

#include <algorithm>

namespace ssf {
namespace {

constexpr std::size_t kStride = 256, kLongLine = 4 * kStride;

std::uint32_t characters_in(std::string_view text) {
    return static_cast<std::uint32_t>(std::ranges::count_if(text, starts_character));
}

}  // namespace

Source::Source(std::string path, std::string name, std::string text)
    : path_(std::move(path)), name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
    const std::string_view all = text_;
    std::size_t feed = all.find('\n');
    std::size_t carriage = all.find('\r');
    std::size_t longest = 0;
    while (std::min(feed, carriage) != std::string_view::npos) {
        const std::size_t next = (carriage < feed && carriage + 1 != feed ? carriage : feed) + 1;
        longest = std::max(longest, next - line_starts_.back());
        line_starts_.push_back(static_cast<std::uint32_t>(next));
        if (feed < next) feed = all.find('\n', next);
        if (carriage < next) carriage = all.find('\r', next);
    }
    if (std::max(longest, all.size() - line_starts_.back()) <= kLongLine) return;
    strides_.push_back(0);
    for (std::size_t at = 0; at < all.size(); at += kStride)
        strides_.push_back(strides_.back() + characters_in(all.substr(at, kStride)));
}

std::uint32_t Source::characters_before(std::size_t offset) const {
    return strides_[offset / kStride] + characters_in(text().substr(offset - offset % kStride, offset % kStride));
}

std::uint32_t Source::line_of(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                                      line_starts_.begin());
}

std::uint32_t Source::column_of(std::uint32_t offset) const {
    const std::uint32_t start = line_start(line_of(offset));
    if (strides_.empty()) return 1 + characters_in(text().substr(start, offset - start));
    return 1 + characters_before(std::min<std::size_t>(offset, text_.size())) - characters_before(start);
}

std::string_view Source::line_text(std::uint32_t line) const {
    const std::size_t end = line < line_count() ? line_start(line + 1) : text_.size();
    std::string_view row = text().substr(line_start(line), end - line_start(line));
    while (row.ends_with('\n') || row.ends_with('\r')) row.remove_suffix(1);
    return row;
}

}  // namespace ssf
