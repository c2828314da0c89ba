#include "compiler/tools/lsp/requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "compiler/parse/parse.h"
#include "compiler/tools/fmt/format.h"
#include "compiler/tools/lsp/completion.h"
#include "compiler/tools/lsp/hover.h"
#include "compiler/tools/lsp/references.h"
#include "compiler/tools/lsp/rename.h"
#include "compiler/tools/lsp/signatures.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

struct Request {
    const Json& params;
    Document& document;
    Project& project;

    Span cursor() const { return project.cursor_at(document, params.at("position").get<Position>()); }
    Range range(Span span) const { return project.location_of(span).value_or(Location{}).range; }
};

// The protocol's numbers for what a name is, which choose its icon.
struct Kinds {
    int completion, symbol;
};

Kinds kinds_of(Role role) {
    switch (role) {
        case Role::scene:
            return {9, 2};  // Module
        case Role::action:
        case Role::screen:
        case Role::style:
        case Role::command:
            return {2, 6};  // Method
        case Role::func:
            return {3, 12};  // Function
        case Role::character:
            return {7, 5};  // Class
        case Role::variable:
        case Role::local:
            return {6, 13};  // Variable
        case Role::parameter:
            return {10, 7};  // Property
        case Role::constant:
            return {21, 14};  // Constant
        case Role::record:
            return {22, 23};  // Struct
        case Role::field:
            return {5, 8};  // Field
        case Role::enumeration:
        case Role::table:
            return {13, 10};  // Enum
        case Role::member:
            return {20, 22};  // EnumMember
        case Role::image:
        case Role::audio:
            return {17, 1};  // File
        case Role::message:
            return {23, 24};  // Event
        case Role::dialog:
        case Role::tag:
        case Role::ending:
        case Role::sprite:
            break;
    }
    return {12, 15};  // Value, String
}

Json markdown(std::string_view text) { return {{"kind", "markdown"}, {"value", text}}; }

Json workspace_edit(const std::vector<Fix>& edits, const Project& project) {
    Json changes = Json::object();
    for (const Fix& edit : edits) {
        const Location where = project.location_of(edit.span).value();
        Json& list = changes[where.uri];
        // Editors differ on the order of edits that touch, so those are sent as one.
        if (!list.empty() && list.back()["range"]["end"] == Json(where.range.start)) {
            list.back()["range"]["end"] = where.range.end;
            list.back()["newText"].get_ref<std::string&>() += edit.replacement;
        } else {
            list.push_back({{"range", where.range}, {"newText", edit.replacement}});
        }
    }
    return {{"changes", changes}};
}

Json on_completion(const Request& request) {
    static constexpr int kKeyword = 14;
    const Completions found = complete(request.project, request.cursor());
    const Json range = request.range(found.replaced);
    Json items = Json::array();
    for (const Completion& one : found.items) {
        Json item = {{"label", one.label},
                     {"kind", one.role ? kinds_of(*one.role).completion : kKeyword},
                     {"sortText", fmt::format("{:06}", items.size())},
                     {"textEdit", {{"range", range}, {"newText", one.inserted}}}};
        if (!one.detail.empty()) item["detail"] = one.detail;
        if (!one.doc.empty()) item["documentation"] = markdown(one.doc);
        items.push_back(std::move(item));
    }
    return {{"isIncomplete", false}, {"items", std::move(items)}};
}

Json on_signature_help(const Request& request) {
    const Span cursor = request.cursor();
    const auto typing = typing_at(cursor);
    if (!typing) return nullptr;
    const auto signature =
        signature_of(typing->call, surroundings_of(request.project.story(), cursor), request.project);
    if (!signature || signature->parameters.empty()) return nullptr;
    Json parameters = Json::array();
    for (const Signature::Parameter& one : signature->parameters) parameters.push_back({{"label", one.text}});
    const Json only = {
        {"label", signature->label}, {"documentation", markdown(signature->doc)}, {"parameters", parameters}};
    return {{"signatures", Json::array({only})},
            {"activeSignature", 0},
            {"activeParameter", next_parameter(*signature, typing->call)}};
}

Json on_hover(const Request& request) {
    const auto hover = hover_at(request.project, request.cursor());
    return hover ? Json{{"contents", markdown(hover->markdown)}, {"range", request.range(hover->span)}} : Json();
}

Json on_definition(const Request& request) {
    const NameIndex::Use* use = use_at(request.project.index(), request.cursor());
    if (use == nullptr) {
        const Declaration* guess = guess_at(request.project, word_at(request.cursor()));
        const auto place = guess != nullptr ? request.project.location_of(guess->span) : std::nullopt;
        return place ? Json::array({*place}) : Json();
    }
    std::set<Location> places;
    for (const NameIndex::Symbol* symbol : symbols_at(request.project.index(), use->span)) {
        if (symbol->declaration.source == nullptr)
            places.insert({uri_of(request.project.folder() / symbol->detail), {}});
        if (const auto place = request.project.location_of(symbol->declaration)) places.insert(*place);
    }
    return places;
}

std::set<Location> places_of_name(const Request& request, bool with_declaration) {
    const NameIndex& index = request.project.index();
    const NameIndex::Use* use = use_at(index, request.cursor());
    if (use == nullptr) return {};
    std::set<Location> places;
    for (const Span span : references_of(index, {use->symbol}).spans) {
        if (!with_declaration && span == index.symbols[use->symbol].declaration) continue;
        if (const auto place = request.project.location_of(span)) places.insert(*place);
    }
    return places;
}

Json on_references(const Request& request) {
    return places_of_name(request, request.params.value("/context/includeDeclaration"_json_pointer, true));
}

Json on_highlight(const Request& request) {
    Json ranges = Json::array();
    for (const Location& place : places_of_name(request, true)) {
        if (place.uri == request.document.uri()) ranges.push_back({{"range", place.range}});
    }
    return ranges;
}

Json outline_entry(const Declaration& one, const Request& request) {
    Span whole = one.span;
    if (one.scene != nullptr) whole = one.scene->span;
    if (one.routine != nullptr) whole = one.routine->span;
    if (one.enumeration != nullptr && !one.enumeration->members.empty())
        whole.end = one.enumeration->members.back().span.end;
    whole = {one.span.source, std::min(whole.begin, one.span.begin), std::max(whole.end, one.span.end)};
    return {{"name", one.name},
            {"kind", kinds_of(one.role).symbol},
            {"range", request.range(whole)},
            {"selectionRange", request.range(one.span)},
            {"children", Json::array()}};
}

Json on_outline(const Request& request) {
    Json outline = Json::array();
    if (request.document.is_manifest()) return outline;
    for (const Document::Part& part : request.document.parts()) {
        std::vector<Declaration> all = declarations_in(*part.file);
        std::ranges::stable_sort(all, {}, [](const Declaration& one) { return one.span.begin; });
        std::string_view parent;
        for (const Declaration& one : all) {
            if (one.owner.empty()) parent = one.name;
            if (one.owner.empty()) outline.push_back(outline_entry(one, request));
            if (!one.owner.empty() && one.owner == parent)
                outline.back()["children"].push_back(outline_entry(one, request));
        }
    }
    return outline;
}

Json on_prepare_rename(const Request& request) {
    return request.range(renamable_at(request.project, request.cursor()).span);
}

Json on_rename(const Request& request) {
    return workspace_edit(rename(request.project, request.cursor(), request.params.at("newName")), request.project);
}

Json on_code_action(const Request& request) {
    const auto asked = request.params.at("range").get<Range>();
    Json actions = Json::array();
    for (const Diagnostic& one : request.project.diagnostics().all()) {
        const auto place = one.fix ? request.project.location_of(one.span) : std::nullopt;
        if (!place || place->uri != request.document.uri() || place->range.end < asked.start ||
            asked.end < place->range.start) {
            continue;
        }
        const std::string_view added = trim(one.fix->replacement);
        const char* verb = one.fix->span.begin == one.fix->span.end ? "Insert" : "Change to";
        actions.push_back({{"title", added.empty() ? one.hint : fmt::format("{} `{}`", verb, added)},
                           {"kind", "quickfix"},
                           {"isPreferred", true},
                           {"diagnostics", Json::array({diagnostic_json(one, place->range, request.project)})},
                           {"edit", workspace_edit({*one.fix}, request.project)}});
    }
    return actions;
}

Json on_formatting(const Request& request) {
    if (request.document.is_manifest()) return nullptr;
    const Source& source = *request.document.source();
    Diagnostics diagnostics;
    const auto file = parse(request.document.source(), diagnostics);
    if (diagnostics.has_errors()) return nullptr;
    const std::string text = format(*file);
    if (text == source.text()) return Json::array();
    const Range all{{}, position_of(source, static_cast<std::uint32_t>(source.text().size()))};
    return Json::array({Json{{"range", all}, {"newText", text}}});
}

// Ours: what to pass to `ssfc` as the STORY of this document.
Json on_story(const Request& request) { return request.project.root().string(); }

constexpr auto kDocumentRequests = std::to_array<std::pair<std::string_view, Json (*)(const Request&)>>({
    {"textDocument/completion", on_completion},
    {"textDocument/signatureHelp", on_signature_help},
    {"textDocument/hover", on_hover},
    {"textDocument/definition", on_definition},
    {"textDocument/references", on_references},
    {"textDocument/documentHighlight", on_highlight},
    {"textDocument/documentSymbol", on_outline},
    {"textDocument/prepareRename", on_prepare_rename},
    {"textDocument/rename", on_rename},
    {"textDocument/codeAction", on_code_action},
    {"textDocument/formatting", on_formatting},
    {"ssf/story", on_story},
});

Json workspace_symbols(Workspace& workspace, const std::string& query) {
    const std::string wanted = to_lower(query);
    Json symbols = Json::array();
    for (auto& [root, project] : workspace.projects()) {
        for (const Declaration& one : project.declarations()) {
            const auto place = project.location_of(one.span);
            if (!place || to_lower(one.name).find(wanted) == std::string::npos) continue;
            symbols.push_back({{"name", one.name},
                               {"kind", kinds_of(one.role).symbol},
                               {"containerName", one.owner},
                               {"location", *place}});
        }
    }
    return symbols;
}

}  // namespace

Json capabilities() {
    return Json::parse(R"({
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "completionProvider": {"triggerCharacters": [".", "\"", "{", "=", "/"]},
        "signatureHelpProvider": {"triggerCharacters": [" ", "(", ",", "="]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "documentFormattingProvider": true
    })");
}

std::optional<Json> answer(Workspace& workspace, std::string_view method, const Json& params) {
    if (method == "workspace/symbol") return workspace_symbols(workspace, params.at("query"));
    for (const auto& [name, handler] : kDocumentRequests) {
        if (name != method) continue;
        Workspace::Open& open = workspace.at(params.at("textDocument").at("uri"));
        if (open.document.is_translation() && method != "ssf/story") return Json();
        return handler({params, open.document, *open.project});
    }
    return {};
}

Json diagnostic_json(const Diagnostic& diagnostic, Range range, const Project& project) {
    Json json = {{"range", range},
                 {"severity", diagnostic.severity == Severity::error ? 1 : 2},
                 {"code", diagnostic.kind.name},
                 {"source", "ssfc"},
                 {"message", diagnostic.message + (diagnostic.hint.empty() ? "" : "\n") + diagnostic.hint}};
    for (const Note& note : diagnostic.notes) {
        if (const auto place = project.location_of(note.span)) {
            json["relatedInformation"].push_back({{"location", *place}, {"message", note.message}});
        }
    }
    return json;
}

}  // namespace ssf::lsp
