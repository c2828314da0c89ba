#include "tests/support/stories.h"

#include <cstring>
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

std::string_view first_difference(const abi::Story& built, const ir::Story& story) {
    const auto holds = [](const auto& table, const auto& rows) {
        return table.count == rows.size() &&
               (rows.empty() || std::memcmp(table.rows, rows.data(), rows.size() * sizeof rows[0]) == 0);
    };
    if (std::string_view(built.text, story.text.size()) != story.text) return "text";
    if (std::memcmp(&built.header, &story.header, sizeof story.header) != 0) return "header";
#define SSF_COMPARE(Row, name) \
    if (!holds(built.name, story.name)) return #name;
    SSF_TABLES(SSF_COMPARE)
#undef SSF_COMPARE
    return {};
}

}  // namespace ssf::testing
