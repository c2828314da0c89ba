#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"
#include "compiler/tools/lsp/places.h"

namespace ssf::lsp {

// A file as it stands in the editor.
class Document {
public:
    // Whole lines, parsed as if they were a file. A large script is cut between its top-level blocks,
    // so that a keystroke costs the parsing of one of them.
    struct Part {
        std::shared_ptr<const ast::File> file;
        Diagnostics diagnostics;
        std::uint32_t first_line = 0;
    };

    Document(std::string uri, std::filesystem::path path, std::string_view text);

    const std::string& uri() const { return uri_; }
    const std::filesystem::path& path() const { return path_; }
    const std::shared_ptr<const Source>& source() const { return source_; }
    bool is_manifest() const;
    // A PO file. It has no parts, and gets diagnostics only.
    bool is_translation() const;

    // With no range, replaces it all.
    void edit(const std::optional<Range>& range, std::string_view text);
    const std::vector<Part>& parts();

    std::int64_t version = 0;

private:
    std::string uri_;
    std::filesystem::path path_;
    std::shared_ptr<const Source> source_;
    std::vector<Part> parts_;
    bool parsed_ = false;
    std::size_t parts_made_ = 0;
};

}  // namespace ssf::lsp
