// Any bytes, as a map, are either refused at a place in a file or become tables that the verifier accepts.

#include "tests/fuzz/fuzz_target.h"
#include "tests/tiled/lowered.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ssf;
    static const ScratchFolder folder;
    if (!std::filesystem::exists(folder.path() / "maps"))
        std::filesystem::copy(SSF_SOURCE_DIR "/tests/tiled/samples", folder.path(),
                              std::filesystem::copy_options::recursive);
    const auto source = fuzzing::source_of(data, size);
    write_if_changed(folder.path() / "maps/input.tmx", source->text());
    const testing::Lowered lowered(folder.path(), "input.tmx");
    for (const Diagnostic& one : lowered.diagnostics.all()) {
        const Span& span = one.span;
        fuzzing::demand(span.source != nullptr && span.begin <= span.end && span.end <= span.source->text().size(),
                        "a report has a place", *source);
    }
    fuzzing::demand(lowered.is_loaded || render(lowered.diagnostics).find(": error: ") != std::string::npos,
                    "a refusal has a reason", *source);
    const std::string flaw = lowered.is_loaded ? testing::flaw_in_maps(lowered.out) : "";
    fuzzing::demand(flaw.empty(), flaw.c_str(), *source);
    return 0;
}
