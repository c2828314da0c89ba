#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "compiler/ir/verify.h"
#include "compiler/tools/dump/dump.h"

namespace ssf::driver {
namespace {

using Json = nlohmann::ordered_json;

Json place_json(Span span) {
    if (span.source == nullptr) return {{"file", nullptr}};
    return {{"file", span.source->path()},
            {"line", span.line()},
            {"column", span.source->column_of(span.begin)},
            {"end_line", span.source->line_of(span.end)},
            {"end_column", span.source->column_of(span.end)}};
}

Json diagnostic_json(const Diagnostic& diagnostic) {
    Json json = place_json(diagnostic.span);
    json["severity"] = diagnostic.severity == Severity::error ? "error" : "warning";
    json["kind"] = diagnostic.kind.name;
    json["message"] = diagnostic.message;
    if (!diagnostic.hint.empty()) json["hint"] = diagnostic.hint;
    if (diagnostic.fix) {
        json["fix"] = place_json(diagnostic.fix->span);
        json["fix"]["replacement"] = diagnostic.fix->replacement;
    }
    for (const Note& note : diagnostic.notes) {
        json["notes"].push_back(place_json(note.span));
        json["notes"].back()["message"] = note.message;
    }
    return json;
}

}  // namespace

int check_command(CommandLine& line) {
    StoryOptions story;
    bool as_json = false, dump = false;
    story.declare(line);
    line.flag("--json", as_json, "Print a JSON array of the diagnostics on standard output");
    line.flag("--dump-ir", dump, "Print the story's ops and logic on standard output, for work on the compiler");
    line.parse();

    if (dump) {
        const Compiled compiled = compile_or_exit(story);
        ir::verify(*compiled.story);
        fmt::print("{}", dump_ir(*compiled.story));
        return kFine;
    }
    if (!as_json) {
        compile_or_exit(story);
        return kFine;
    }
    const Compiled compiled = compile(story);
    Json all = Json::array();
    for (const Diagnostic& diagnostic : compiled.diagnostics.all()) all.push_back(diagnostic_json(diagnostic));
    fmt::print("{}\n", all.dump(2, ' ', false, Json::error_handler_t::replace));
    return compiled.story ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
