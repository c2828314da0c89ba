#include "compiler/emit/spelling.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include "compiler/emit/emit.h"

namespace ssf {
namespace {

// Keywords, the namespaces that emitted code needs, and the macros that a story's name is likely to meet.
constexpr std::string_view kReserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
    " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile"
    " wchar_t while xor xor_eq main ssf std assert errno linux unix stdin stdout stderr EOF NULL NAN INFINITY ";

// The next character and its length in bytes; or -1 and 1 where the bytes are not UTF-8.
std::pair<int, std::size_t> next_character(std::string_view bytes) {
    utf8proc_int32_t character = -1;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         static_cast<utf8proc_ssize_t>(bytes.size()), &character);
    if (length <= 0) return {-1, 1};
    return {character, static_cast<std::size_t>(length)};
}

// Controls, which include the bidi ones that g++ refuses, and line separators.
bool is_invisible(int character) {
    const auto category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

bool is_ordinary(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?'; }
// Without an early exit, the compiler can test many bytes at once.
bool is_all_ordinary(std::string_view bytes) {
    unsigned char others = 0;
    for (const char byte : bytes) others |= static_cast<unsigned char>(!is_ordinary(byte));
    return others == 0;
}

bool is_digit(int character) { return character >= '0' && character <= '9'; }
bool is_letter(int character) { return (character | 0x20) >= 'a' && (character | 0x20) <= 'z'; }

}  // namespace

std::string cpp_name(std::string_view name) {
    std::string out;
    while (!name.empty()) {
        const auto [character, length] = next_character(name);
        name.remove_prefix(length);
        if (is_letter(character) || is_digit(character)) {
            out += static_cast<char>(character);
        } else if (character >= 0x80) {
            out += fmt::format("u{:04x}", character);
        } else if (!out.ends_with('_')) {
            out += '_';  // Two in a row are reserved.
        }
    }
    if (out.empty() || !is_letter(out[0])) out.insert(0, "n");
    if (kReserved.find(' ' + out + ' ') != std::string_view::npos) out += '_';
    return out;
}

namespace emitting {

void append_octal(std::string& out, std::string_view bytes) {
    for (const char byte : bytes) {
        out += '\\';
        for (const int shift : {6, 3, 0})
            out += static_cast<char>('0' + (static_cast<unsigned char>(byte) >> shift & 7));
    }
}

void append_escaped(std::string& out, std::string_view bytes) {
    std::size_t copied = 0;
    for (std::size_t at = is_all_ordinary(bytes) ? bytes.size() : 0; at < bytes.size();) {
        // The second of two question marks would start a trigraph.
        if (is_ordinary(bytes[at]) || (bytes[at] == '?' && (at == 0 || bytes[at - 1] != '?'))) {
            ++at;
            continue;
        }
        const auto [character, length] = next_character(bytes.substr(at));
        if (character < 0x80 || is_invisible(character)) {
            out += bytes.substr(copied, at - copied);
            if (character == '"' || character == '\\' || character == '?' || character == '\n') {
                out += {'\\', character == '\n' ? 'n' : bytes[at]};
            } else {
                append_octal(out, bytes.substr(at, length));
            }
            copied = at + length;
        }
        at += length;
    }
    out += bytes.substr(copied);
}

std::string literal(std::string_view bytes) {
    std::string out = "\"";
    append_escaped(out, bytes);
    return out + '"';
}

std::string qualified(const ir::Story& story, abi::Word scene, abi::Str name) {
    if (scene == abi::kNone) return std::string(story.str(name));
    return fmt::format("{}.{}", story.str(story.scenes[scene].name), story.str(name));
}

std::string Identifiers::add(std::string_view name) {
    const std::string stem = cpp_name(name);
    std::string identifier = stem;
    for (int number = 2; !taken_.insert(identifier).second; ++number) {
        identifier = fmt::format("{}{}{}", stem, stem.ends_with('_') ? "" : "_", number);
    }
    return identifier;
}

}  // namespace emitting
}  // namespace ssf
