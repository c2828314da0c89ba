#include "compiler/tools/lsp/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/parse/parse.h"
#include "compiler/tools/strings/translations.h"
#include "runtime/value/unicode.h"

namespace ssf::lsp {
namespace {

constexpr std::size_t kLargestUncut = 64 << 10;

// Source drops one BOM. If the editor's text starts with one too, its positions count it.
constexpr std::string_view kSpareBom = "\xEF\xBB\xBF";

// The lines, counted from 1, at which parts start: those after a `}` on a line of its own,
// where the next code, also at the margin, opens a scene or an action.
std::vector<std::uint32_t> part_starts(const Source& source) {
    std::vector<std::uint32_t> starts{1};
    if (source.text().size() <= kLargestUncut) return starts;
    std::uint32_t after_brace = 0;
    for (std::uint32_t line = 1; line <= source.line_count(); ++line) {
        const std::string_view text = source.line_text(line);
        if (text.empty() || text.starts_with("//")) continue;
        if (after_brace != 0 && (text.starts_with("scene ") || text.starts_with("action ")))
            starts.push_back(after_brace);
        after_brace = text == "}" ? line + 1 : 0;
    }
    return starts;
}

}  // namespace

Document::Document(std::string uri, std::filesystem::path path, std::string_view text)
    : uri_(std::move(uri)), path_(std::move(path)) {
    edit({}, text);
}

bool Document::is_manifest() const {
    const std::string name = path_.filename().string();
    return is_utf8(name) && to_lower(name) == "manifest.smf";
}

bool Document::is_translation() const { return strings::is_po_file(path_); }

void Document::edit(const std::optional<Range>& range, std::string_view text) {
    std::string_view before, after;
    if (range) {
        before = source_->text().substr(0, offset_of(*source_, range->start));
        after = source_->text().substr(offset_of(*source_, std::max(range->start, range->end)));
    }
    std::string whole;
    whole.reserve(kSpareBom.size() + before.size() + text.size() + after.size());
    whole.append(kSpareBom).append(before).append(text).append(after);
    source_ = std::make_shared<Source>(path_.generic_string(), path_.generic_string(), std::move(whole));
    parsed_ = false;
}

const std::vector<Document::Part>& Document::parts() {
    if (std::exchange(parsed_, true)) return parts_;
    std::vector<Part> old = std::exchange(parts_, {});
    std::unordered_multimap<std::string_view, Part*> known;
    for (Part& part : old) known.emplace(part.file->source->text(), &part);
    const std::vector<std::uint32_t> starts = part_starts(*source_);
    for (std::size_t at = 0; at < starts.size(); ++at) {
        const std::size_t end = at + 1 < starts.size() ? source_->line_start(starts[at + 1]) : std::string_view::npos;
        const std::string_view text = source_->text().substr(0, end).substr(source_->line_start(starts[at]));
        Part& part = parts_.emplace_back();
        if (const auto found = known.find(text); found != known.end()) {
            part = *found->second;
            known.erase(found);
        } else {
            // Reports are told apart by path and offset, so each part needs a path of its own.
            const std::string path = fmt::format("{}#{}", source_->path(), ++parts_made_);
            part.file = parse(std::make_shared<Source>(path, source_->name(), std::string(kSpareBom).append(text)),
                              part.diagnostics);
        }
        part.first_line = starts[at] - 1;
    }
    return parts_;
}

}  // namespace ssf::lsp
