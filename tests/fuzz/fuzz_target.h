#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

#include "compiler/base/source.h"

// libFuzzer's entry point. seeded_main.cpp calls it too.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace ssf::fuzzing {

inline std::shared_ptr<const Source> source_of(const std::uint8_t* data, std::size_t size) {
    return std::make_shared<Source>("input", "input", std::string(data, data + size));
}

inline void demand(bool holds, const char* promise, const Source& input) {
    if (holds) return;
    std::fprintf(stderr, "broken promise: %s\n--- input\n", promise);
    std::fwrite(input.text().data(), 1, input.text().size(), stderr);
    std::abort();
}

}  // namespace ssf::fuzzing
