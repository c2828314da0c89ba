#include "compiler/tools/lsp/framing.h"

#include <fmt/core.h>

#include <array>
#include <istream>
#include <ostream>
#include <stdexcept>

#include "compiler/parse/parse.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {

std::optional<std::string> read_message(std::istream& in) {
    static constexpr std::string_view kLengthHeader = "content-length:";
    static constexpr auto kLongestMessage = static_cast<std::int64_t>(2 * kLargestFile);
    std::int64_t length = -1;
    for (std::array<char, 1024> buffer; in.getline(buffer.data(), buffer.size());) {
        const std::string header = is_utf8(buffer.data()) ? to_lower(trim(buffer.data())) : "?";
        if (header.empty()) break;
        if (header.starts_with(kLengthHeader))
            length = parse_int(trim(header.substr(kLengthHeader.size()))).value_or(-1);
    }
    if (in.eof()) return {};
    if (!in || length < 0 || length > kLongestMessage) {
        throw std::runtime_error(
            fmt::format("a message needs a Content-Length header, of at most {}", kLongestMessage));
    }
    std::string body(static_cast<std::size_t>(length), '\0');
    if (!in.read(body.data(), length)) return {};
    return body;
}

void write_message(std::ostream& out, std::string_view body) {
    out << fmt::format("Content-Length: {}\r\n\r\n", body.size()) << body << std::flush;
}

}  // namespace ssf::lsp
