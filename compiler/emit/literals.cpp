#include "compiler/emit/literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "compiler/emit/spelling.h"

namespace ssf::emitting {
namespace {

// MSVC takes 65,535 bytes in a literal, and 16,380 in each of its pieces.
constexpr std::size_t kLiteralBytes = 60'000;
constexpr std::size_t kPieceBytes = 2'000;
constexpr std::size_t kNumbersToALine = 16;

// One array of the constant. A literal brings its own closing zero, so it can end only where the data has one.
// A long stretch with no zero is written as numbers.
struct Part {
    std::size_t begin, end;
    bool is_literal;
};

template <class Unit>
std::vector<Part> split(std::basic_string_view<Unit> units) {
    std::vector<Part> parts;
    for (std::size_t begin = 0; begin < units.size(); begin = parts.back().end) {
        const auto most = units.substr(begin, kLiteralBytes / sizeof(Unit));
        const std::size_t zero = most.rfind(Unit{});
        parts.push_back({begin, begin + (zero == most.npos ? most.size() : zero + 1), zero != most.npos});
    }
    return parts;
}

template <class Unit>
void write_numbers(std::string& out, std::basic_string_view<Unit> units) {
    out += "    {";
    for (std::size_t at = 0; at < units.size(); ++at) {
        if (at % kNumbersToALine == 0) out += "\n    ";
        out += std::to_string(static_cast<std::make_unsigned_t<Unit>>(units[at]));
        out += ',';
    }
    out += "},\n";
}

// `write_piece(begin, end)` writes a line of a literal from `begin`, and returns where it stopped.
template <class Unit, class WritePiece>
void write_constant(std::string& out, std::string_view type, std::string_view name, std::basic_string_view<Unit> units,
                    const std::vector<Heading>& headings, WritePiece write_piece) {
    const std::vector<Part> parts = split(units);
    out += "\nconst struct {\n";
    for (std::size_t at = 0; at < parts.size(); ++at) {
        out += fmt::format("    {} part{}[{}];\n", type, at, parts[at].end - parts[at].begin);
    }
    out += fmt::format("}} {} = {{\n", name);
    auto heading = headings.begin();
    for (const Part& part : parts) {
        if (!part.is_literal) {
            write_numbers(out, units.substr(part.begin, part.end - part.begin));
            continue;
        }
        std::size_t at = part.begin;
        do {
            for (; heading != headings.end() && heading->at <= at; ++heading) {
                out.append("    // ").append(heading->text) += '\n';
            }
            at = write_piece(at, part.end - 1);
            if (at >= part.end - 1) out += ',';
            out += '\n';
        } while (at < part.end - 1);
    }
    out += "};\n";
}

}  // namespace

void write_text(std::string& out, std::string_view name, std::string_view text, const std::vector<Heading>& headings) {
    write_constant(out, "unsigned char", name, text, headings, [&](std::size_t begin, std::size_t end) {
        const std::size_t zero = text.find('\0', begin);
        std::size_t stop = std::min(zero, begin + kPieceBytes);
        while (stop < zero && !starts_character(text[stop])) ++stop;
        out += "    \"";
        append_escaped(out, text.substr(begin, stop - begin));
        const bool closes = stop == zero && zero < end;
        if (closes) out += "\\0";
        out += '"';
        return closes ? stop + 1 : stop;
    });
}

void write_words(std::string& out, std::string_view name, std::span<const std::byte> table, std::size_t width,
                 const std::vector<Heading>& headings) {
    std::u32string words(table.size() / sizeof(char32_t) + 1, 0);
    std::memcpy(words.data(), table.data(), table.size());
    constexpr std::string_view kOpening = "    U\"";
    // By hand, since to_chars() was much of the time to emit a table.
    constexpr std::string_view kDigits = "0123456789abcdef";
    constexpr std::size_t kLongestEscape = 10;
    std::string line(kOpening);
    line.resize(kOpening.size() + kLongestEscape * width + 1);
    write_constant<char32_t>(out, "char32_t", name, words, headings, [&](std::size_t begin, std::size_t end) {
        const std::size_t stop = std::min(end, (begin / width + 1) * width);
        char* next = &line[kOpening.size()];
        for (std::size_t at = begin; at < stop; ++at) {
            *next++ = '\\';
            *next++ = 'x';
            const abi::Word word = words[at];
            for (auto shift = static_cast<int>(std::bit_width(word >> 1U)) / 4 * 4; shift >= 0; shift -= 4)
                *next++ = kDigits[word >> static_cast<unsigned>(shift) & 0xFU];
        }
        *next++ = '"';
        out.append(line.data(), static_cast<std::size_t>(next - line.data()));
        return stop;
    });
}

}  // namespace ssf::emitting
