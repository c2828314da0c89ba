// Any contents behind a right checksum are refused or playable. An input is a whole save, whose head and checksum
// are ignored.

#include "tests/fuzz/fuzz_target.h"
#include "tests/saves/sample.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::size_t kHead = 20, kChecksum = 8;
    if (size < kHead + kChecksum) return 0;
    ssf::testing::try_save_contents({reinterpret_cast<const char*>(data) + kHead, size - kHead - kChecksum});
    return 0;
}
