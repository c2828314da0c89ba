#include "compiler/base/nearest.h"

#include <utf8proc.h>

#include <algorithm>

namespace ssf {
namespace {

constexpr std::size_t kMostEdits = 3;

void decode_lowered(std::string_view text, std::u32string& out) {
    out.clear();
    while (!text.empty()) {
        utf8proc_int32_t character = static_cast<unsigned char>(text[0]);
        if (character < 0x80) {
            out += static_cast<char32_t>(character >= 'A' && character <= 'Z' ? character + 32 : character);
            text.remove_prefix(1);
            continue;
        }
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           static_cast<utf8proc_ssize_t>(text.size()), &character);
        if (size > 0) out += static_cast<char32_t>(utf8proc_tolower(character));
        text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    }
}

// Edits from `a` to `b`, a swap of neighbours counting as one; `cap` when there are that many or more.
// Only the band of cells within `cap` of the diagonal can matter.
std::size_t edits(const std::u32string& a, const std::u32string& b, std::size_t cap, std::vector<std::size_t>& rows) {
    if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= cap) return cap;
    const std::size_t width = b.size() + 1;
    rows.assign(3 * width, cap);
    std::size_t* older = rows.data();
    std::size_t* old = older + width;
    std::size_t* row = old + width;
    for (std::size_t j = 0; j < std::min(width, cap); ++j) old[j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::size_t first = i > cap ? i - cap : 1;
        std::size_t least = row[first - 1] = first == 1 ? std::min(i, cap) : cap;
        for (std::size_t j = first; j <= std::min(b.size(), i + cap); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), cap});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
            least = std::min(least, row[j]);
        }
        if (least >= cap) return cap;
        std::swap(older, old);
        std::swap(old, row);
    }
    return old[b.size()];
}

}  // namespace

Nearest::Nearest(std::string_view misspelt) {
    decode_lowered(misspelt, wanted_);
    distance_ = 1 + std::min(kMostEdits, (wanted_.size() + 1) / 3);
}

void Nearest::consider(std::string_view known) {
    decode_lowered(known, known_);
    // Ties go to the first in byte order, so that the hint does not depend on a hash table.
    const std::size_t cap = distance_ + (!best_.empty() && known < best_ ? 1 : 0);
    const std::size_t distance = edits(wanted_, known_, cap, rows_);
    if (distance >= cap) return;
    distance_ = distance;
    best_ = known;
}

}  // namespace ssf
