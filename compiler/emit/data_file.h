#pragma once

// A long story's text and tables as a file that the assembler takes in whole, which is far quicker than literals.
// The source then needs g++ or clang++, an ELF target, and no link-time optimisation.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace ssf::emitting {

class DataFile {
public:
    // Returns the C++ for their address.
    std::string add(std::span<const std::byte> bytes);
    // The C++ that takes in what was added, from a file at that path. It changes whenever the bytes do.
    std::string inclusion(std::string_view path) const;
    std::string take_bytes() && { return std::move(bytes_); }

private:
    std::string bytes_;
};

}  // namespace ssf::emitting
