// Any contents behind a right checksum are refused or playable. An input is tried as contents, and then as edits to
// those of tests/image/story.ssf: two bytes say which word, and four replace it.

#include <cstring>
#include <string_view>

#include "compiler/base/files.h"
#include "compiler/image/write_image.h"
#include "runtime/image/image.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/image/trial.h"
#include "tests/support/stories.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ssf;
    static const std::string sample =
        write_image(testing::check_story(read_file(SSF_SOURCE_DIR "/tests/image/story.ssf")));
    testing::try_image_contents({reinterpret_cast<const char*>(data), size});
    std::string contents(image_contents(sample));
    for (std::size_t at = 0; at + 6 <= size; at += 6) {
        const std::size_t word = (data[at] * 256U + data[at + 1]) % (contents.size() / 4);
        std::memcpy(contents.data() + word * 4, data + at + 2, 4);
    }
    testing::try_image_contents(contents);
    return 0;
}
