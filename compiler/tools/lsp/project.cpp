#include "compiler/tools/lsp/project.h"

#include <algorithm>

#include "compiler/base/linked_files.h"
#include "compiler/parse/parse.h"

namespace ssf::lsp {
namespace {

// Not every editor says when files change, and looking costs a system call for each.
constexpr std::chrono::seconds kLookAtDiskEvery{1};

}  // namespace

Project::Project(const std::filesystem::path& root, bool allow_missing_assets)
    : root_(root), allow_missing_assets_(allow_missing_assets), loader_(root) {}

void Project::add(Document& document) {
    documents_.push_back(&document);
    // An empty file holds the document's place among the files, for assemble() to fill.
    if (!document.is_translation()) loader_.set_overlay(document.path(), "");
    disk_changed_ = true;
}

void Project::remove(const Document& document) {
    std::erase(documents_, &document);
    loader_.clear_overlay(document.path());
    disk_changed_ = true;
}

bool Project::refresh() {
    // A PO file outside any lang/ is another program's.
    if (documents_[0]->is_translation() && documents_[0]->path() == root_) return false;
    if (const auto now = std::chrono::steady_clock::now(); now - last_look_ > kLookAtDiskEvery) {
        last_look_ = now;
        disk_changed_ = disk_changed_ || loader_.changed() || translations_.changed_on_disk(folder());
    }
    if (!edited_ && !disk_changed_) return false;
    if (disk_changed_) {
        on_disk_diagnostics_ = {};
        on_disk_ = loader_.load(on_disk_diagnostics_);
        translations_.note_save();
    }
    edited_ = disk_changed_ = false;
    declarations_.reset();
    index_.reset();
    assemble();
    // So is one with no script about.
    if (story_.files.empty() && documents_[0]->is_translation()) {
        diagnostics_ = {};
        translations_ = {};
        return true;
    }
    follow_translations();
    CheckOptions wanted = options();
    wanted.list_messages = translations_.needs_check();
    std::optional<ir::Story> checked = check(story_, wanted, diagnostics_);
    for (const Source* source : story_.linked_files->sources()) origins_[source] = {uri_of(folder() / source->name())};
    if (wanted.list_messages) translations_.check(story_, checked ? &*checked : nullptr);
    return true;
}

void Project::follow_translations() {
    strings::OpenFiles open;
    for (const Document* document : documents_) {
        if (!document->is_translation()) continue;
        open.emplace(document->path(), document->source());
        origins_[document->source().get()] = {document->uri()};
    }
    translations_.follow(folder(), open);
    for (const strings::Language& language : translations_.languages())
        origins_.try_emplace(language.source.get(), Origin{uri_of(language.source->path())});
}

Document* Project::document_named(const std::string& name) const {
    const std::filesystem::path path = folder() / name;
    const auto found =
        std::find_if(documents_.begin(), documents_.end(), [&](const Document* one) { return one->path() == path; });
    return found != documents_.end() ? *found : nullptr;
}

void Project::assemble() {
    story_ = on_disk_;
    story_.files.clear();
    diagnostics_ = on_disk_diagnostics_;
    origins_.clear();
    const auto note_origin = [&](const Source& source) {
        Document* document = document_named(source.name());
        origins_[&source] = {document != nullptr ? document->uri() : uri_of(folder() / source.name())};
        return document;
    };
    if (const Document* document = story_.manifest.source ? note_origin(*story_.manifest.source) : nullptr) {
        story_.manifest = parse_manifest(document->source(), diagnostics_);
        origins_[document->source().get()] = {document->uri()};
    }
    for (const ast::Theme& theme : story_.themes) note_origin(*theme.source);
    for (const auto& file : on_disk_.files) {
        Document* document = note_origin(*file->source);
        if (document == nullptr) {
            story_.files.push_back(file);
            continue;
        }
        for (const Document::Part& part : document->parts()) {
            story_.files.push_back(part.file);
            diagnostics_.append(part.diagnostics);
            origins_[part.file->source.get()] = {document->uri(), part.first_line};
            loader_.load_sheets(*part.file, story_, diagnostics_);
        }
    }
    loader_.load_library(story_, diagnostics_);
    for (const auto& sheet : story_.sheets) note_origin(*sheet.second->source);
}

const NameIndex& Project::index() {
    if (!index_) {
        CheckOptions indexing = options();
        indexing.index = &index_.emplace();
        Diagnostics already_known;
        check(story_, indexing, already_known);
    }
    return *index_;
}

const std::vector<Declaration>& Project::declarations() {
    if (!declarations_) declarations_ = all_declarations(story_, index());
    return *declarations_;
}

Span Project::cursor_at(Document& document, Position position) const {
    const Source* source = story_.manifest.source.get();
    if (!document.is_manifest()) {
        const auto& parts = document.parts();
        const auto part = std::prev(std::partition_point(
            parts.begin(), parts.end(), [&](const Document::Part& one) { return one.first_line <= position.line; }));
        source = part->file->source.get();
        position.line -= part->first_line;
    }
    const std::uint32_t offset = source != nullptr ? offset_of(*source, position) : 0;
    return {source, offset, offset};
}

std::optional<Location> Project::location_of(Span span) const {
    const auto found = origins_.find(span.source);
    if (found == origins_.end()) return {};
    Range range{position_of(*span.source, span.begin), position_of(*span.source, span.end)};
    range.start.line += found->second.first_line;
    range.end.line += found->second.first_line;
    return Location{found->second.uri, range};
}

}  // namespace ssf::lsp
