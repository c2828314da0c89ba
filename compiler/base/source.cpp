#include "compiler/base/source.h"

#include <algorithm>

namespace ssf {

Source::Source(std::string path, std::string name, std::string text)
    : path_(std::move(path)), name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
    const std::string_view all = text_;
    std::size_t feed = all.find('\n');
    std::size_t carriage = all.find('\r');
    while (std::min(feed, carriage) != std::string_view::npos) {
        const std::size_t next = (carriage < feed && carriage + 1 != feed ? carriage : feed) + 1;
        line_starts_.push_back(static_cast<std::uint32_t>(next));
        if (feed < next) feed = all.find('\n', next);
        if (carriage < next) carriage = all.find('\r', next);
    }
}

std::uint32_t Source::line_of(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                                      line_starts_.begin());
}

std::uint32_t Source::column_of(std::uint32_t offset) const {
    const std::uint32_t start = line_start(line_of(offset));
    const std::string_view before = text().substr(start, offset - start);
    return 1 + static_cast<std::uint32_t>(std::count_if(before.begin(), before.end(), starts_character));
}

std::string_view Source::line_text(std::uint32_t line) const {
    const std::size_t end = line < line_count() ? line_start(line + 1) : text_.size();
    std::string_view row = text().substr(line_start(line), end - line_start(line));
    while (row.ends_with('\n') || row.ends_with('\r')) row.remove_suffix(1);
    return row;
}

}  // namespace ssf
