// Any bytes, as a Ren'Py script, are either refused by line or become a story that compiles.

#include "compiler/base/files.h"
#include "compiler/tools/import/renpy/game.h"
#include "tests/fuzz/fuzz_target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ssf;
    static const ScratchFolder kNoAssets;
    const auto source = fuzzing::source_of(data, size);
    try {
        const import::Imported story =
            import::renpy::import_game(kNoAssets.path(), {{"script.rpy", std::string(source->text())}});
        fuzzing::demand(story.converted <= story.statements, "no more is converted than there is", *source);
        for (const import::Loss& loss : story.losses) {
            fuzzing::demand(!loss.what.starts_with("the result does not compile"), loss.what.c_str(), *source);
        }
    } catch (const import::BadInput& error) {
        fuzzing::demand(std::string_view(error.what()).starts_with("script.rpy:"), "a refusal has a place", *source);
    }
    return 0;
}
