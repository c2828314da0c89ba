#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/parse/load.h"
#include "compiler/tools/lsp/declarations.h"
#include "compiler/tools/lsp/document.h"
#include "compiler/tools/lsp/translation_checker.h"

namespace ssf::lsp {

// One story: its files on disk, with the open documents in their place.
class Project {
public:
    // `root` is a folder, or a file that is a story by itself.
    Project(const std::filesystem::path& root, bool allow_missing_assets);

    const std::filesystem::path& root() const { return root_; }
    const std::filesystem::path& folder() const { return loader_.folder(); }

    // A document must outlive its stay.
    void add(Document& document);
    void remove(const Document& document);
    const std::vector<Document*>& documents() const { return documents_; }
    void note_edit() { edited_ = true; }
    void note_disk_change() { disk_changed_ = true; }

    // Brings the rest up to date, and returns whether anything had changed. Spans from before then are void.
    bool refresh();

    const ast::Story& story() const { return story_; }
    const Diagnostics& diagnostics() const { return diagnostics_; }
    const Diagnostics& translation_diagnostics() const { return translations_.diagnostics(); }
    CheckOptions options() const { return {.allow_missing_assets = allow_missing_assets_}; }
    // These two cost another check, so a keystroke does not pay for them.
    const NameIndex& index();
    const std::vector<Declaration>& declarations();

    // An empty span; it has no source if the document is no part of the story.
    Span cursor_at(Document& document, Position position) const;
    // Nothing for the library, which is no file.
    std::optional<Location> location_of(Span span) const;

private:
    struct Origin {
        std::string uri;
        std::uint32_t first_line = 0;
    };

    void assemble();
    void follow_translations();
    Document* document_named(const std::string& name) const;

    std::filesystem::path root_;
    bool allow_missing_assets_;
    StoryLoader loader_;
    std::vector<Document*> documents_;
    bool edited_ = false;
    bool disk_changed_ = true;
    std::chrono::steady_clock::time_point last_look_;

    ast::Story on_disk_, story_;
    Diagnostics on_disk_diagnostics_, diagnostics_;
    TranslationChecker translations_;
    std::unordered_map<const Source*, Origin> origins_;
    std::optional<NameIndex> index_;
    std::optional<std::vector<Declaration>> declarations_;
};

}  // namespace ssf::lsp
