#include "runtime/core/saves/slots.h"

#include <ssf/storage.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

constexpr std::string_view kSaveExtension = ".save";
constexpr std::size_t kLongestFileName = 200;

// Windows takes these for devices, whatever follows the dot.
bool is_device(std::string_view slot) {
    constexpr std::array<std::string_view, 6> kDevices = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    std::string stem = to_lower(slot.substr(0, slot.find('.')));
    if (stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9') stem[3] = '#';
    return std::find(kDevices.begin(), kDevices.end(), stem) != kDevices.end();
}

std::string escape_slot(std::string_view slot) {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    std::string file;
    for (const char one : slot) {
        const auto byte = static_cast<unsigned char>(one);
        const bool special =
            byte < ' ' || byte == 0x7F || std::string_view("/\\:*?\"<>|%").find(one) != std::string_view::npos;
        if (special || (file.empty() && (one == '.' || is_device(slot)))) {
            file += {'%', kDigits[byte / 16], kDigits[byte % 16]};
        } else {
            file += one;
        }
    }
    return file.append(kSaveExtension);
}

}  // namespace

std::string slot_file(std::string_view slot) {
    if (slot.empty()) throw SaveError("a save needs a name");
    if (!is_utf8(slot)) throw SaveError("the save's name is not UTF-8");
    std::string file = escape_slot(slot);
    if (file.size() > kLongestFileName) throw SaveError("the save's name is too long");
    return file;
}

std::optional<std::string> slot_of_file(std::string_view file) {
    if (!file.ends_with(kSaveExtension)) return {};
    const std::string_view stem = file.substr(0, file.size() - kSaveExtension.size());
    std::string slot;
    for (std::size_t at = 0; at < stem.size(); ++at) {
        unsigned char byte = stem[at];
        if (byte == '%' && at + 2 < stem.size()) {
            std::from_chars(stem.data() + at + 1, stem.data() + at + 3, byte, 16);
            at += 2;
        }
        slot += static_cast<char>(byte);
    }
    if (slot.empty() || !is_utf8(slot) || escape_slot(slot) != file) return {};
    return slot;
}

}  // namespace ssf::core
