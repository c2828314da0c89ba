#include "compiler/tools/pack/resources.h"

#include <array>
#include <charconv>

#include "compiler/tools/pack/icon.h"
#include "runtime/value/little_endian.h"
#include "runtime/value/unicode.h"

namespace ssf::pack {
namespace {

using little_endian::append;

constexpr std::uint16_t kIconType = 3, kIconGroupType = 14, kVersionType = 16, kFirst = 1, kNoLanguage = 0;
constexpr std::array kIconSizes = {16, 24, 32, 48, 64, 256};

void pad_to_word(std::string& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

// With its NUL. A node's length has 16 bits, so a very long text is cut.
std::string utf16(std::string_view text) {
    constexpr std::size_t kMostBytes = 2048;
    std::string wide;
    while (is_utf8(text) && !text.empty() && wide.size() < kMostBytes) {
        const char32_t character = take_character(text);
        if (character < 0x10000) {
            append<2>(wide, character);
        } else {
            append<2>(wide, 0xD7C0 + (character >> 10U), 0xDC00 + (character & 0x3FFU));
        }
    }
    append<2>(wide, 0);
    return wide;
}

// One node of a VS_VERSIONINFO, padded for the next.
std::string version_node(std::string_view key, bool is_text, const std::string& value, const std::string& children) {
    std::string node;
    append<2>(node, 0, is_text ? value.size() / 2 : value.size(), is_text);
    pad_to_word(node += utf16(key));
    node += value + children;
    little_endian::set<2>(node, 0, node.size());
    pad_to_word(node);
    return node;
}

// The first four numbers of a version such as `v1.2 beta 3`.
std::array<std::uint16_t, 4> version_numbers(std::string_view version) {
    std::array<std::uint16_t, 4> numbers{};
    for (std::uint16_t& number : numbers) {
        version.remove_prefix(std::min(version.size(), version.find_first_of("0123456789")));
        const char* end = std::from_chars(version.data(), version.data() + version.size(), number).ptr;
        version.remove_prefix(static_cast<std::size_t>(end - version.data()));
    }
    return numbers;
}

std::string version_info(const Label& label) {
    constexpr std::uint32_t kSignature = 0xFEEF04BD, kLayout = 0x10000, kForWindowsNt = 0x40004, kApplication = 1;
    constexpr std::uint16_t kEnglish = 0x409, kUnicode = 1200;
    const auto [major, minor, patch, build] = version_numbers(label.version);
    std::string fixed, strings, translation;
    append<4>(fixed, kSignature, kLayout);
    append<2>(fixed, minor, major, build, patch, minor, major, build, patch);
    append<4>(fixed, 0, 0, kForWindowsNt, kApplication, 0, 0, 0);
    for (const auto& [key, text] : {std::pair("FileDescription", label.title),
                                    {"FileVersion", label.version},
                                    {"OriginalFilename", label.file_name},
                                    {"ProductName", label.title},
                                    {"ProductVersion", label.version}}) {
        if (!text.empty()) strings += version_node(key, true, utf16(text), "");
    }
    append<2>(translation, kEnglish, kUnicode);
    return version_node("VS_VERSION_INFO", false, fixed,
                        version_node("StringFileInfo", true, "", version_node("040904b0", true, "", strings)) +
                            version_node("VarFileInfo", true, "", version_node("Translation", false, translation, "")));
}

void append_res_entry(std::string& file, std::uint16_t type, std::uint16_t name, const std::string& data) {
    constexpr std::uint16_t kNumberFollows = 0xFFFF, kHeaderSize = 32;
    append<4>(file, data.size(), kHeaderSize);
    append<2>(file, kNumberFollows, type, kNumberFollows, name);
    append<4>(file, 0, 0, 0, 0);
    pad_to_word(file += data);
}

}  // namespace

Resources resources_of(const Label& label) {
    Resources resources;
    std::string group;
    append<2>(group, 0, 1, kIconSizes.size());
    std::uint16_t number = 0;
    for (std::string& png : square_icons(label.icon, kIconSizes)) {
        const int size = kIconSizes.at(number++);
        // A byte of 0 means 256.
        append<1>(group, size, size, 0, 0);
        append<2>(group, 1, 32);
        append<4>(group, png.size());
        append<2>(group, number);
        resources[kIconType][number][kNoLanguage] = std::move(png);
    }
    resources[kIconGroupType][kFirst][kNoLanguage] = group;
    resources[kVersionType][kFirst][kNoLanguage] = version_info(label);
    return resources;
}

std::string res_file(const Resources& resources) {
    std::string file;
    append_res_entry(file, 0, 0, "");
    for (const auto& [type, names] : resources) {
        for (const auto& [name, languages] : names) {
            append_res_entry(file, std::get<std::uint16_t>(type), std::get<std::uint16_t>(name),
                             languages.at(kNoLanguage));
        }
    }
    return file;
}

}  // namespace ssf::pack
