#include "runtime/headless/simple_line.h"

#include "runtime/value/markup.h"

namespace ssf {

bool append_simple_line(std::string& out, std::string_view speaker, std::string_view text) {
    const std::size_t before = out.size();
    const std::size_t indent = before + 2, start = indent + (speaker.empty() ? 0 : speaker.size() + 2);
    out.resize(start + text.size() + 1, ' ');
    if (!speaker.empty()) out[indent + speaker.copy(&out[indent], speaker.size())] = ':';
    out[start + text.copy(&out[start], text.size())] = '\n';
    // Searching the line as a whole is quicker than searching its parts.
    if (out.find(kMarkBegin, before) == std::string::npos && out.find('\n', before) + 1 == out.size()) return true;
    out.resize(before);
    return false;
}

}  // namespace ssf
