#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "compiler/tools/lsp/project.h"

namespace ssf::lsp {

// The open documents, and the stories that they belong to.
class Workspace {
public:
    struct Open {
        Document document;
        Project* project = nullptr;
    };

    std::vector<std::filesystem::path> folders;  // Those that the editor has open.
    bool allow_missing_assets = false;

    Open& open(const std::string& uri, std::string_view text);
    void close(const std::string& uri);
    // Throws std::invalid_argument if it is not open.
    Open& at(const std::string& uri);
    // A new manifest, say, may also move a document to another story.
    void note_disk_change();

    std::map<std::filesystem::path, Project>& projects() { return projects_; }

private:
    std::filesystem::path root_of(const Document& document) const;
    void join(Open& open);
    void leave(Open& open);

    std::map<std::string, Open> documents_;  // By normal_uri().
    std::map<std::filesystem::path, Project> projects_;
};

}  // namespace ssf::lsp
