#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <tuple>
#include <utility>

#include "compiler/tools/strings/po.h"
#include "runtime/value/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf::po {
namespace {

constexpr std::uint32_t kIdKeywordSize = std::string_view("msgid").size();
constexpr std::uint32_t kPlainLines = 4;

// Nearly every line and string starts and ends with a visible ASCII character.
std::string_view trimmed(std::string_view text) {
    if (text.starts_with(' ')) text.remove_prefix(1);
    const auto is_visible = [](char one) { return static_cast<unsigned char>(one - '!') <= '~' - '!'; };
    return text.empty() || (is_visible(text.front()) && is_visible(text.back())) ? text : trim(text);
}

bool is_text(std::string_view bytes) { return is_utf8(bytes) && bytes.find('\0') == std::string_view::npos; }

bool is_note(std::string_view line) { return line.size() > 1 && line[0] == '#' && (line[1] == '.' || line[1] == ':'); }

// What stands between `opening` and the quote that ends the line, unless it is empty or has an escape.
std::optional<std::string_view> plain_string(std::string_view line, std::string_view opening) {
    if (!line.starts_with(opening)) return {};
    line.remove_prefix(opening.size());
    if (line.size() < 2 || line.find('"') != line.size() - 1 || line.find('\\') != std::string_view::npos) return {};
    return line.substr(0, line.size() - 1);
}

std::string_view field_of(std::string_view header, std::string_view name) {
    while (!header.empty()) {
        const std::string_view line = take_piece(header, '\n');
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && to_lower(trim(line.substr(0, colon))) == to_lower(name)) {
            return trim(line.substr(colon + 1));
        }
    }
    return {};
}

// Where an entry stands in its file.
struct Written {
    std::string_view id_keyword;
    std::string_view context, id, translation;  // The last string of each, as it is between its quotes.
};

class Reader {
public:
    using Take = std::function<void(const Entry&, const Written&)>;
    // For an entry that is just as it is written, and has no flag or comment.
    using TakePlain = std::function<void(const Written&)>;

    Reader(const Source& source, Diagnostics& diagnostics, Take take, TakePlain take_plain = {})
        : source_(source), diagnostics_(diagnostics), take_(std::move(take)), take_plain_(std::move(take_plain)) {}

    bool read() {
        const bool is_all_text = is_text(source_.text());
        for (std::uint32_t line = 1; line <= source_.line_count() && !failed_; ++line) {
            const std::string_view text = source_.line_text(line);
            if (text.empty() || (is_all_text && is_note(text) && part_ == Part::comments)) continue;
            if (is_all_text && read_plain_entry(line)) {
                line += kPlainLines - 1;
                continue;
            }
            if (is_all_text || is_text(text)) {
                read_line(trimmed(text));
                continue;
            }
            fail(Kind{"po-encoding"}, text.substr(0, 0), "this line is not UTF-8",
                 "convert the file with `msgconv --to-code=UTF-8`, or save it as UTF-8");
        }
        finish_entry();
        return !failed_;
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

    // Nearly all entries are three lines with no escape, and then an empty one and a note. Those are not copied.
    bool read_plain_entry(std::uint32_t line) {
        if (!take_plain_ || part_ != Part::comments || entry_.fuzzy || !entry_.comments.empty() ||
            !entry_.flags.empty() || !entry_.previous_id.empty() || line + kPlainLines > source_.line_count())
            return false;
        const std::string_view id_line = source_.line_text(line + 1);
        const auto context = plain_string(source_.line_text(line), "msgctxt \"");
        const auto id = context ? plain_string(id_line, "msgid \"") : std::nullopt;
        const auto translation = id ? plain_string(source_.line_text(line + 2), "msgstr \"") : std::nullopt;
        if (!context || !id || !translation || !source_.line_text(line + 3).empty() ||
            !is_note(source_.line_text(line + 4)))
            return false;
        take_plain_({id_line.substr(0, kIdKeywordSize), *context, *id, *translation});
        return true;
    }

    void read_line(std::string_view line) {
        const bool obsolete = line.starts_with("#~");
        if (obsolete) line = trim(line.substr(2));
        if (line.empty()) return;
        if (line.starts_with('#') || (obsolete && line.starts_with('|'))) {
            finish_entry();
            return read_comment(line.substr(line[0] == '#' ? 1 : 0));
        }
        const auto ends = std::ranges::find_if(line, [](char one) { return one == ' ' || one == '\t' || one == '"'; });
        const std::string_view keyword(line.begin(), ends);
        if (!keyword.empty()) begin_part(keyword);
        if (target_ == nullptr) return malformed(line, "this string belongs to nothing", "put `msgid` before it");
        entry_.obsolete = obsolete;
        const std::string_view strings = trimmed(line.substr(keyword.size()));
        read_strings(strings, *target_);
        std::string_view& last = part_ == Part::context ? written_.context
                                 : part_ == Part::id    ? written_.id
                                                        : written_.translation;
        if (strings.size() >= 2) last = strings.substr(1, strings.size() - 2);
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
            written_.id_keyword = keyword;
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
        if (const auto plain = plain_string(rest, "\"")) return void(out += *plain);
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
        has_bytes_ = true;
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
        if (std::exchange(has_bytes_, false) &&
            (!is_utf8(entry_.context) || !is_utf8(entry_.id) || !is_utf8(entry_.translation) ||
             !is_utf8(entry_.plural_id) || !std::ranges::all_of(entry_.more_forms, is_utf8))) {
            return fail(Kind{"po-encoding"}, written_.id_keyword, "the escapes in this entry do not spell UTF-8",
                        "write the characters themselves");
        }
        take_(entry_, std::exchange(written_, {}));
        // Each keeps its room for the next entry.
        for (auto* text : {&entry_.previous_id, &entry_.context, &entry_.id, &entry_.translation, &entry_.plural_id})
            text->clear();
        for (auto* list : {&entry_.comments, &entry_.flags, &entry_.more_forms}) list->clear();
        entry_.fuzzy = false;
        entry_.span = {};
        part_ = Part::comments;
        target_ = nullptr;
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    Take take_;
    TakePlain take_plain_;
    Entry entry_;
    Written written_;
    Part part_ = Part::comments;
    std::string* target_ = nullptr;
    std::string_view last_keyword_;
    bool has_bytes_ = false;  // The entry has an escape such as `\xE9`.
    bool in_previous_id_ = false;
    bool failed_ = false;
};

// `keywords` has the offset of each entry's `msgid`.
bool refuse_duplicates(const Source& source, const Digest& digest, const std::vector<std::uint32_t>& keywords,
                       Diagnostics& diagnostics) {
    const std::vector<std::uint32_t> firsts = strings::first_equals(strings::keys_of(digest.entries));
    const auto place = [&](std::size_t at) { return Span{&source, keywords[at], keywords[at] + kIdKeywordSize}; };
    for (std::size_t at = 0; at < firsts.size(); ++at) {
        if (firsts[at] == at || digest.entries[at].obsolete || digest.entries[firsts[at]].obsolete) continue;
        diagnostics.error(Kind{"po-duplicate"}, place(at), "this entry is in the file twice", "remove one of them")
            .notes.push_back({place(firsts[at]), "the first is here"});
        return true;
    }
    return false;
}

}  // namespace

Brief brief_of(const Entry& entry) {
    return {entry.context,     entry.id,       entry.translation, entry.plural_id.empty() ? nullptr : &entry,
            entry.span.begin,  entry.span.end, entry.obsolete,    entry.in_use(),
            entry.holds_work()};
}

std::optional<Digest> read_digest(const Source& source, Diagnostics& diagnostics) {
    Digest digest;
    std::vector<std::uint32_t> keywords;
    // An entry takes two lines at least, and room that is not used takes no memory.
    digest.entries.reserve(source.line_count() / 2);
    const auto offset_of = [&](std::string_view part) {
        return static_cast<std::uint32_t>(part.data() - source.text().data());
    };
    const auto take_plain = [&](const Written& written) {
        keywords.push_back(offset_of(written.id_keyword));
        const std::uint32_t begin = offset_of(written.translation);
        digest.entries.push_back({.context = written.context,
                                  .id = written.id,
                                  .translation = written.translation,
                                  .begin = begin - 1,
                                  .end = begin + static_cast<std::uint32_t>(written.translation.size()) + 1,
                                  .in_use = true,
                                  .holds_work = true});
    };
    const auto take = [&](const Entry& entry, const Written& written) {
        keywords.push_back(offset_of(written.id_keyword));
        if (!entry.plural_id.empty() || entry.context != written.context || entry.id != written.id ||
            entry.translation != written.translation)
            return digest.entries.push_back(brief_of(*digest.kept.emplace_back(std::make_shared<Entry>(entry))));
        Brief& brief = digest.entries.emplace_back(brief_of(entry));
        std::tie(brief.context, brief.id, brief.translation) =
            std::tie(written.context, written.id, written.translation);
    };
    if (!Reader(source, diagnostics, take, take_plain).read() ||
        refuse_duplicates(source, digest, keywords, diagnostics))
        return {};
    return digest;
}

std::optional<Catalog> read(const Source& source, Diagnostics& diagnostics) {
    Catalog catalog;
    if (!Reader(source, diagnostics, [&](const Entry& entry, const Written&) { catalog.push_back(entry); }).read())
        return {};
    return catalog;
}

std::string_view Digest::header_field(std::string_view name) const {
    const auto header =
        std::ranges::find_if(entries, [](const Brief& one) { return one.key() == strings::Key{} && !one.obsolete; });
    return header != entries.end() ? field_of(header->translation, name) : "";
}

std::string_view header_field(const Catalog& catalog, std::string_view name) {
    const auto header =
        std::ranges::find_if(catalog, [](const Entry& one) { return one.is_header() && !one.obsolete; });
    return header != catalog.end() ? field_of(header->translation, name) : "";
}

}  // namespace ssf::po
