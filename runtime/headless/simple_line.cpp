#include "runtime/headless/simple_line.h"

#include <algorithm>
#include <array>

#include "runtime/value/markup.h"

namespace ssf {

bool append_simple_line(std::string& out, std::string_view speaker, std::string_view text) {
    constexpr std::size_t kAdded = std::string_view("  : \n").size();
    std::array<char, 512> line;
    if (speaker.size() + text.size() + kAdded > line.size()) return false;
    if (text.find(kMarkBegin) != std::string_view::npos || text.find('\n') != std::string_view::npos) return false;
    char* next = std::fill_n(line.data(), 2, ' ');
    for (const char byte : speaker) {
        if (byte == kMarkBegin || byte == '\n') return false;
        *next++ = byte;
    }
    if (!speaker.empty()) next = std::copy_n(": ", 2, next);
    next += text.copy(next, text.size());
    *next++ = '\n';
    out.append(line.data(), static_cast<std::size_t>(next - line.data()));
    return true;
}

}  // namespace ssf
