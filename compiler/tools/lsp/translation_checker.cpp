#include "compiler/tools/lsp/translation_checker.h"

#include <fmt/core.h>

#include <utility>

#include "compiler/base/files.h"

namespace ssf::lsp {
namespace {

// Changes when a PO file is saved, added or removed.
std::string po_stamp(const std::filesystem::path& folder) {
    try {
        std::string stamp;
        for (const std::filesystem::path& file : strings::po_files(folder))
            stamp += fmt::format("{} {} {}\n", file.string(), std::filesystem::file_size(file), write_stamp(file));
        return stamp;
    } catch (const std::filesystem::filesystem_error& error) {
        return error.what();
    }
}

}  // namespace

bool TranslationChecker::changed_on_disk(const std::filesystem::path& folder) const {
    return po_stamp(folder) != stamp_;
}

void TranslationChecker::follow(const std::filesystem::path& folder, const strings::OpenFiles& open) {
    std::string stamp = po_stamp(folder);
    if (stamp == stamp_ && open == open_) return;
    stamp_ = std::move(stamp);
    open_ = open;
    stale_ = true;
    syntax_ = {};
    try {
        languages_ = strings::read_languages(folder, syntax_, open);
    } catch (const std::runtime_error& error) {
        languages_.clear();
        syntax_ = {};
        syntax_.error(Kind{"unreadable-file"}, {}, error.what());
    }
    diagnostics_ = syntax_;
}

void TranslationChecker::check(const ast::Story& written, const ir::Story* story) {
    diagnostics_ = syntax_;
    if (story != nullptr) strings::check_translations(written, languages_, *story, diagnostics_);
    diagnostics_.sort();
    stale_ = story == nullptr;
}

}  // namespace ssf::lsp
