#include "compiler/emit/data_file.h"

#include <fmt/core.h>

#include "compiler/emit/spelling.h"

namespace ssf::emitting {

std::string DataFile::add(std::span<const std::byte> bytes) {
    const std::size_t offset = bytes_.size();
    bytes_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    bytes_.append(-bytes_.size() % alignof(abi::Word), '\0');
    return fmt::format("ssf_data + {}", offset);
}

std::string DataFile::inclusion(std::string_view path) const {
    // Octal is the one escape that every assembler reads alike.
    std::string quoted;
    append_octal(quoted, path);
    const std::string label = fmt::format("ssf_data_{:x}", std::hash<std::string>()(bytes_));
    const std::string lines = fmt::format(".pushsection .rodata\n.balign {}\n{}: .incbin \"{}\"\n.popsection",
                                          alignof(abi::Word), label, quoted);
    return fmt::format("\n// The tables are in {}.\nasm({});\nextern const unsigned char ssf_data[] asm(\"{}\");\n",
                       literal(path), literal(lines), label);
}

}  // namespace ssf::emitting
