#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include "compiler/tools/strings/keys.h"
#include "compiler/tools/strings/po.h"
#include "runtime/value/unicode.h"

namespace ssf::po {
namespace {

class Reader {
public:
    Reader(const Source& source, Diagnostics& diagnostics) : source_(source), diagnostics_(diagnostics) {}

    std::optional<Catalog> read() {
        for (std::uint32_t line = 1; line <= source_.line_count() && !failed_; ++line) {
            const std::string_view text = source_.line_text(line);
            if (is_utf8(text) && text.find('\0') == std::string_view::npos) {
                read_line(trim(text));
                continue;
            }
            fail(Kind{"po-encoding"}, text.substr(0, 0), "this line is not UTF-8",
                 "convert the file with `msgconv --to-code=UTF-8`, or save it as UTF-8");
        }
        finish_entry();
        if (!failed_) refuse_duplicates();
        if (failed_) return {};
        return std::move(catalog_);
    }

private:
    // The last keyword read in this entry.
    enum class Part : std::uint8_t { comments, context, id, plural_id, translation };

    Span span_of(std::string_view text) const {
        const auto begin = static_cast<std::uint32_t>(text.data() - source_.text().data());
        return {&source_, begin, begin + static_cast<std::uint32_t>(text.size())};
    }

    void fail(Kind kind, std::string_view at, std::string message, std::string hint) {
        if (!std::exchange(failed_, true)) diagnostics_.error(kind, span_of(at), std::move(message), std::move(hint));
    }

    void malformed(std::string_view at, std::string message, std::string hint = {}) {
        fail(Kind{"po-syntax"}, at, std::move(message), std::move(hint));
    }

    void read_line(std::string_view line) {
        const bool obsolete = line.starts_with("#~");
        if (obsolete) line = trim(line.substr(2));
        if (line.empty()) return;
        if (line.starts_with('#') || (obsolete && line.starts_with('|'))) {
            finish_entry();
            return read_comment(line.substr(line[0] == '#' ? 1 : 0));
        }
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
        if (!keyword.empty()) begin_part(keyword);
        if (target_ == nullptr) return malformed(line, "this string belongs to nothing", "put `msgid` before it");
        entry_.obsolete = obsolete;
        const std::string_view strings = trim(line.substr(keyword.size()));
        read_strings(strings, *target_);
        if (part_ != Part::translation || strings.empty()) return;
        if (entry_.span.source == nullptr) entry_.span = span_of(strings);
        entry_.span.end = span_of(strings).end;
    }

    void read_comment(std::string_view comment) {
        if (comment.starts_with('|')) {
            const std::string_view rest = trim(comment.substr(1));
            if (!rest.starts_with('"')) in_previous_id_ = rest.starts_with("msgid ");
            if (in_previous_id_) read_strings(rest.substr(std::min(rest.find('"'), rest.size())), entry_.previous_id);
        } else if (comment.starts_with(',')) {
            while (!comment.empty()) {
                const std::size_t end = std::min(comment.find(',', 1), comment.size());
                const std::string_view flag = trim(comment.substr(1, end - 1));
                if (flag == "fuzzy") entry_.fuzzy = true;
                if (flag != "fuzzy" && !flag.empty()) entry_.flags.emplace_back(flag);
                comment.remove_prefix(end);
            }
        } else if (!comment.starts_with('.') && !comment.starts_with(':')) {
            // Notes and places are made afresh from the story, so only these are kept.
            entry_.comments.emplace_back(comment.substr(comment.starts_with(' ') ? 1 : 0));
        }
    }

    void begin_part(std::string_view keyword) {
        if (keyword == "msgctxt" || (keyword == "msgid" && part_ != Part::context)) finish_entry();
        last_keyword_ = keyword;
        if (keyword == "msgctxt") {
            std::tie(part_, target_) = std::pair(Part::context, &entry_.context);
        } else if (keyword == "msgid") {
            std::tie(part_, target_) = std::pair(Part::id, &entry_.id);
            id_keyword_ = keyword;
        } else if (keyword == "msgstr") {
            if (part_ != Part::id) malformed(keyword, "this `msgstr` has no `msgid` of its own");
            std::tie(part_, target_) = std::pair(Part::translation, &entry_.translation);
        } else if (keyword == "msgid_plural") {
            if (part_ != Part::id) malformed(keyword, "this `msgid_plural` has no `msgid` of its own");
            std::tie(part_, target_) = std::pair(Part::plural_id, &entry_.plural_id);
        } else if (keyword.starts_with("msgstr[")) {
            const bool first = part_ == Part::plural_id;
            const std::string due = fmt::format("msgstr[{}]", first ? 0 : entry_.more_forms.size() + 1);
            if (keyword != due || (!first && (part_ != Part::translation || entry_.plural_id.empty())))
                malformed(keyword, "this form is out of place",
                          "after `msgid_plural` come `msgstr[0]`, `msgstr[1]` and so on");
            std::tie(part_, target_) =
                std::pair(Part::translation, first ? &entry_.translation : &entry_.more_forms.emplace_back());
        } else {
            malformed(keyword, "a line here starts with `#`, `msgctxt`, `msgid`, `msgstr` or a quote");
        }
    }

    void read_strings(std::string_view rest, std::string& out) {
        while (!rest.empty() && !rest.starts_with('#') && !failed_) {
            const std::string_view start = rest;
            if (rest[0] != '"') {
                return malformed(rest, "this is outside the quotes",
                                 "put text between straight quotes, and write \\\" for a quote inside it");
            }
            for (rest.remove_prefix(1); !rest.starts_with('"');) {
                const auto ends = [](char one) { return one == '"' || one == '\\'; };
                const auto end = static_cast<std::size_t>(std::find_if(rest.begin(), rest.end(), ends) - rest.begin());
                if (end == rest.size()) {
                    return malformed(start.substr(0, 1), "this string is never closed", "end it on the same line");
                }
                out += rest.substr(0, end);
                rest.remove_prefix(end);
                if (rest[0] == '\\') out += take_escape(rest);
            }
            rest = trim(rest.substr(1));
        }
    }

    char take_escape(std::string_view& rest) {
        static constexpr std::string_view kLetters = "abfnrtv\"\\";
        static constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\"\\";
        const std::string_view escape = rest;
        rest.remove_prefix(1);
        if (const std::size_t at = rest.empty() ? std::string_view::npos : kLetters.find(rest[0]);
            at != std::string_view::npos) {
            rest.remove_prefix(1);
            return kMeanings[at];
        }
        const bool hex = rest.starts_with('x');
        const std::string_view digits = rest.substr(hex ? 1 : 0, hex ? 2 : 3);
        unsigned char byte = 0;
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, hex ? 16 : 8).ptr;
        if (byte == 0) malformed(escape.substr(0, 1), "a PO file has no such escape", "write \\\\ for a backslash");
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        return static_cast<char>(byte);
    }

    void finish_entry() {
        if (part_ == Part::comments || failed_) return;
        if (entry_.span.source == nullptr) {
            return malformed(last_keyword_, "this entry ends too soon", "it needs `msgid \"…\"`, then `msgstr \"…\"`");
        }
        if (!is_utf8(entry_.context) || !is_utf8(entry_.id) || !is_utf8(entry_.translation) ||
            !is_utf8(entry_.plural_id) || !std::ranges::all_of(entry_.more_forms, is_utf8)) {
            return fail(Kind{"po-encoding"}, id_keyword_, "the escapes in this entry do not spell UTF-8",
                        "write the characters themselves");
        }
        id_keywords_.push_back(id_keyword_);
        catalog_.push_back(std::exchange(entry_, {}));
        part_ = Part::comments;
        target_ = nullptr;
    }

    void refuse_duplicates() {
        std::vector<strings::Key> keys;
        strings::append_keys(keys, catalog_);
        const std::vector<std::uint32_t> firsts = strings::first_equals(keys);
        for (std::size_t at = 0; at < firsts.size() && !failed_; ++at) {
            if (firsts[at] == at || catalog_[at].obsolete || catalog_[firsts[at]].obsolete) continue;
            fail(Kind{"po-duplicate"}, id_keywords_[at], "this entry is in the file twice", "remove one of them");
            diagnostics_.all().back().notes.push_back({span_of(id_keywords_[firsts[at]]), "the first is here"});
        }
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    Catalog catalog_;
    std::vector<std::string_view> id_keywords_;  // One for each entry.
    Entry entry_;
    Part part_ = Part::comments;
    std::string* target_ = nullptr;
    std::string_view last_keyword_, id_keyword_;
    bool in_previous_id_ = false;
    bool failed_ = false;
};

}  // namespace

std::optional<Catalog> read(const Source& source, Diagnostics& diagnostics) {
    return Reader(source, diagnostics).read();
}

std::string_view header_field(const Catalog& catalog, std::string_view name) {
    const auto header =
        std::find_if(catalog.begin(), catalog.end(), [](const Entry& one) { return one.is_header() && !one.obsolete; });
    if (header == catalog.end()) return {};
    for (std::string_view rest = header->translation; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && to_lower(trim(line.substr(0, colon))) == to_lower(name)) {
            return trim(line.substr(colon + 1));
        }
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return {};
}

}  // namespace ssf::po
