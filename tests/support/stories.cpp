#include "tests/support/stories.h"

#include <stdexcept>

#include "compiler/check/check.h"
#include "compiler/image/write_image.h"
#include "compiler/ir/verify.h"
#include "compiler/parse/load.h"

#ifdef SSF_JIT
#include "compiler/jit/jit.h"
#endif

namespace ssf::testing {

ir::Story check_story(std::string_view text) {
    // One loader, so that the library is parsed once.
    static StoryLoader loader("story.ssf");
    loader.set_overlay("story.ssf", std::string(text));
    Diagnostics diagnostics;
    const ast::Story parsed = loader.load(diagnostics);
    CheckOptions options;
    options.allow_missing_assets = true;
    if (auto story = check(parsed, options, diagnostics)) {
#ifdef NDEBUG
        ir::verify(*story);  // In a debug build, check() has.
#endif
        return std::move(*story);
    }
    std::erase_if(diagnostics.all(), [](const Diagnostic& report) { return report.severity != Severity::error; });
    throw std::runtime_error(render(diagnostics));
}

StoryPointer compile_story(std::string_view text) {
#ifdef SSF_JIT
    static Jit jit;
    return jit.load(check_story(text));
#else
    return interpreted(check_story(text));
#endif
}

}  // namespace ssf::testing
