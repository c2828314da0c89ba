#include "tests/support/files.h"

#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>

namespace ssf::testing {

ScratchFolder::ScratchFolder() {
    do {
        path_ = std::filesystem::temp_directory_path() / ("ssf-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string read_bytes(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot read " + file.string());
    return {std::istreambuf_iterator<char>(stream), {}};
}

void write_bytes(const std::filesystem::path& file, std::string_view bytes) {
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + file.string());
    }
}

}  // namespace ssf::testing
