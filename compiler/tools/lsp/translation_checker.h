#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/tools/strings/translations.h"

namespace ssf::lsp {

// A story's PO files, and what is wrong with them.
class TranslationChecker {
public:
    // Reads them again if one was saved, or if `open` is not as it was.
    void follow(const std::filesystem::path& folder, const strings::OpenFiles& open);
    bool changed_on_disk(const std::filesystem::path& folder) const;

    // False while the files are all closed and right, so that a keystroke in a script does not pay for them.
    bool needs_check() const {
        return !languages_.empty() && (stale_ || !open_.empty() || !diagnostics_.all().empty());
    }
    void note_save() { stale_ = true; }
    // `story` lists its messages. It is null if the script has errors, and then only the files' syntax is checked.
    void check(const ast::Story& written, const ir::Story* story);

    const std::vector<strings::Language>& languages() const { return languages_; }
    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    std::string stamp_;
    strings::OpenFiles open_;
    std::vector<strings::Language> languages_;
    Diagnostics syntax_, diagnostics_;
    bool stale_ = false;
};

}  // namespace ssf::lsp
