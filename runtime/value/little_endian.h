#pragma once

// Whole numbers in other people's file formats.

#include <cstdint>
#include <string>
#include <string_view>

namespace ssf::little_endian {

// Throws std::out_of_range if `bytes` ends first.
template <std::size_t Width>
std::uint64_t get(std::string_view bytes, std::size_t at) {
    std::uint64_t value = 0;
    for (std::size_t i = Width; i-- > 0;) value = value << 8U | static_cast<std::uint8_t>(bytes.at(at + i));
    return value;
}

template <std::size_t Width>
void set(std::string& bytes, std::size_t at, std::uint64_t value) {
    for (std::size_t i = 0; i < Width; ++i, value >>= 8U) bytes.at(at + i) = static_cast<char>(value & 0xFFU);
}

// Adds each value in turn.
template <std::size_t Width, class... Values>
void append(std::string& bytes, Values... values) {
    ((bytes.append(Width, '\0'), set<Width>(bytes, bytes.size() - Width, static_cast<std::uint64_t>(values))), ...);
}

}  // namespace ssf::little_endian
