// Any bytes, as a script and as a manifest, give either C++ or errors that point into them.

#include "compiler/check/check.h"
#include "compiler/emit/emit.h"
#include "compiler/parse/load.h"
#include "compiler/parse/parse.h"
#include "runtime/value/unicode.h"
#include "tests/fuzz/fuzz_target.h"

namespace ssf::fuzzing {
namespace {

void demand_inside(Span span, const Source& input) {
    if (span.source == nullptr) return;
    demand(span.begin <= span.end && span.end <= span.source->text().size(), "a span lies in its file", input);
}

void compile(const ast::Story& story, Diagnostics& diagnostics, const Source& input) {
    NameIndex index;
    CheckOptions options;
    options.allow_missing_assets = true;
    options.list_messages = true;
    options.index = &index;
    const auto checked = check(story, options, diagnostics);
    demand(checked.has_value() != diagnostics.has_errors(), "there is a story or an error", input);
    for (const Diagnostic& one : diagnostics.all()) {
        demand(one.span.source != nullptr, "a diagnostic has a place", input);
        demand_inside(one.span, input);
        if (one.fix) demand_inside(one.fix->span, input);
    }
    for (const NameIndex::Use& use : index.uses) demand_inside(use.span, input);
    demand(is_utf8(render(diagnostics)), "diagnostics are UTF-8", input);
    if (checked) demand(is_utf8(emit_source(*checked, {})), "the C++ is UTF-8", input);
}

}  // namespace
}  // namespace ssf::fuzzing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ssf;
    Diagnostics diagnostics;
    static const auto library = [&] {
        auto files = parse_library(false, diagnostics);
        std::ranges::copy(parse_library(true, diagnostics), std::back_inserter(files));
        return files;
    }();
    static const auto plain = parse(std::make_shared<Source>("plain", "plain", "scene a { }"), diagnostics);
    const auto source = fuzzing::source_of(data, size);

    ast::Story story;
    story.library = library;
    story.assets = {"audio/surf.ogg", "graphics/anna/sad.png", "graphics/pier.jpg", "graphics/pier.png"};
    story.files = {parse(source, diagnostics)};
    fuzzing::compile(story, diagnostics, *source);

    diagnostics = {};
    story.files = {plain};
    story.manifest = parse_manifest(source, diagnostics);
    fuzzing::compile(story, diagnostics, *source);
    return 0;
}
