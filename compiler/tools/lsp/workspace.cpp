#include "compiler/tools/lsp/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> kSignsOfAStory = {"story.ssf", "graphics", "audio", "lang", "tests"};

bool holds(const fs::path& folder, std::string_view name) {
    std::error_code unreadable;
    return fs::exists(folder / name, unreadable);
}

bool looks_like_a_story(const fs::path& folder) {
    return folder.filename() == "story" ||
           std::any_of(kSignsOfAStory.begin(), kSignsOfAStory.end(), [&](auto name) { return holds(folder, name); });
}

// Whether compiling `folder` would read `file`.
bool is_read_from(const fs::path& folder, const fs::path& file) {
    const fs::path inner = file.lexically_relative(folder);
    return !inner.empty() &&
           std::none_of(inner.begin(), inner.end(), [](const fs::path& one) { return one.string().starts_with('.'); });
}

}  // namespace

fs::path Workspace::root_of(const Document& document) const {
    const fs::path& file = document.path();
    const std::string extension = file.extension().string();
    std::error_code unreadable;
    if (document.is_manifest()) return file.parent_path();
    if (document.is_translation())
        return file.parent_path().filename() == "lang" ? file.parent_path().parent_path() : file;
    if (!is_utf8(extension) || to_lower(extension) != ".ssf" || !is_read_from(file.parent_path(), file) ||
        !path_of(document.uri())) {
        return file;
    }
    std::vector<fs::path> above;
    for (fs::path folder = file; folder.has_relative_path() && is_read_from(folder.parent_path(), file);) {
        above.push_back(folder = folder.parent_path());
        if (holds(folder, "manifest.smf")) return folder;
    }
    const auto opened = std::find_first_of(above.begin(), above.end(), folders.begin(), folders.end());
    // Outside the editor's folders, the neighbours may be anything: a home folder, say.
    if (opened == above.end()) return looks_like_a_story(above[0]) ? above[0] : file;
    const fs::path& root = *std::find_if(above.begin(), opened, looks_like_a_story);
    return fs::is_directory(root, unreadable) ? root : file;
}

void Workspace::join(Open& open) {
    const fs::path root = root_of(open.document);
    open.project = &projects_.try_emplace(root, root, allow_missing_assets).first->second;
    open.project->add(open.document);
}

void Workspace::leave(Open& open) {
    open.project->remove(open.document);
    if (open.project->documents().empty()) projects_.erase(fs::path(open.project->root()));
}

Workspace::Open& Workspace::open(const std::string& uri, std::string_view text) {
    close(uri);
    // A buffer that is no file yet is a story by itself, at a path where nothing is.
    const fs::path path = path_of(uri).value_or(fs::absolute(fmt::format("unsaved-{:x}/story.ssf", hash_bytes(uri))));
    Open& added = documents_.emplace(normal_uri(uri), Open{Document(uri, path, text)}).first->second;
    join(added);
    return added;
}

void Workspace::close(const std::string& uri) {
    const auto found = documents_.find(normal_uri(uri));
    if (found == documents_.end()) return;
    leave(found->second);
    documents_.erase(found);
}

Workspace::Open& Workspace::at(const std::string& uri) {
    const auto found = documents_.find(normal_uri(uri));
    if (found == documents_.end()) throw std::invalid_argument(fmt::format("{} is not open", uri));
    return found->second;
}

void Workspace::note_disk_change() {
    for (auto& [uri, open] : documents_) {
        open.project->note_disk_change();
        if (root_of(open.document) == open.project->root()) continue;
        leave(open);
        join(open);
    }
}

}  // namespace ssf::lsp
