#include "compiler/driver/diagnostics_json.h"

#include <nlohmann/json.hpp>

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

std::string diagnostics_json(const Diagnostics& diagnostics) {
    Json all = Json::array();
    for (const Diagnostic& diagnostic : diagnostics.all()) all.push_back(diagnostic_json(diagnostic));
    return all.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ssf::driver
