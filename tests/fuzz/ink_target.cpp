// Any bytes, as ink, are either refused or become a story that compiles.

#include "compiler/check/check.h"
#include "compiler/parse/load.h"
#include "compiler/parse/parse.h"
#include "compiler/tools/import/ink/stages.h"
#include "tests/fuzz/fuzz_target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ssf;
    const auto source = fuzzing::source_of(data, size);
    import::Imported imported;
    try {
        imported = import::ink::convert("tale.ink", [&](const std::string& name) {
            return name == "tale.ink" ? std::string(source->text()) : "VAR barrels = 1\n== init\n-> END\n";
        });
    } catch (const import::BadInput&) {
        return 0;
    }
    Diagnostics diagnostics;
    static const auto library = parse_library(false, diagnostics);
    ast::Story story;
    story.library = library;
    for (const auto& [name, script] : imported.texts) {
        story.files.push_back(parse(std::make_shared<Source>(name, name, script), diagnostics));
    }
    const bool compiles = check(story, {}, diagnostics).has_value();
    fuzzing::demand(compiles, ("the result compiles\n" + (compiles ? "" : render(diagnostics))).c_str(), *source);
    return 0;
}
