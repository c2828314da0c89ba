#include "compiler/base/csv.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <unordered_map>

#include "compiler/base/nearest.h"

namespace ssf::csv {
namespace {

constexpr std::string_view kSeparators = ",;\t";
constexpr std::size_t kMostTitleRows = 100, kMostBadRows = 20;
constexpr std::size_t kAbsent = SIZE_MAX;

// The size of the blank that `text` starts with, or 0.
std::uint32_t blank_size(std::string_view text) {
    if (text.empty()) return 0;
    if (static_cast<unsigned char>(text[0]) < 0x80U) return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r');
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    const bool blank = size > 0 && (utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || code == 0xFEFF);
    return blank ? static_cast<std::uint32_t>(size) : 0;
}

Span trimmed(Span span) {
    while (const std::uint32_t size = blank_size(span.text())) span.begin += size;
    while (span.begin < span.end) {
        Span last{span.source, span.end - 1, span.end};
        while (last.begin > span.begin && !starts_character(last.text()[0])) --last.begin;
        if (blank_size(last.text()) == 0) break;
        span.end = last.begin;
    }
    return span;
}

struct Field {
    Span span;
    bool quoted = false;

    bool empty() const { return span.begin == span.end; }
    std::string text() const {
        const std::string_view written = span.text();
        std::string out;
        for (std::size_t at = 0; at < written.size(); ++at) {
            out += written[at] == '\r' ? '\n' : written[at];
            const std::string_view pair = written.substr(at, 2);
            if (pair == "\r\n" || (quoted && pair == "\"\"")) ++at;
        }
        return out;
    }
};

struct Record {
    std::vector<Field> fields;
    Span span;
    std::optional<Span> unclosed, stray;  // A quote with no partner, and what follows a closing one.
};

// RFC 4180, with any line ends, and with blanks allowed around quotes.
class Scanner {
public:
    Scanner(const Source& source, char separator) : source_(&source), text_(source.text()), separator_(separator) {}

    char separator() const { return separator_; }

    // Skips empty rows. False at the end of the file.
    bool next(Record& record) {
        while (at_ < text_.size()) {
            record.fields.clear();
            record.unclosed = record.stray = std::nullopt;
            const std::uint32_t begin = at_;
            record.fields.push_back(take_field(record));
            while (at_ < text_.size() && text_[at_] == separator_) {
                ++at_;
                record.fields.push_back(take_field(record));
            }
            record.span = {source_, begin, at_};
            if (at_ < text_.size()) ++at_;
            if (record.unclosed || record.stray || !std::ranges::all_of(record.fields, &Field::empty)) return true;
        }
        return false;
    }

private:
    bool at_edge() const {
        return at_ == text_.size() || text_[at_] == separator_ || text_[at_] == '\n' || text_[at_] == '\r';
    }

    Span take_to_edge() {
        const std::uint32_t begin = at_;
        while (!at_edge()) ++at_;
        return trimmed({source_, begin, at_});
    }

    Field take_field(Record& record) {
        while (!at_edge() && blank_size(text_.substr(at_)) != 0) at_ += blank_size(text_.substr(at_));
        if (at_edge() || text_[at_] != '"') return {take_to_edge(), false};
        const std::uint32_t open = at_;
        std::size_t close = text_.find('"', open + 1);
        while (close != std::string_view::npos && text_.substr(close, 2) == "\"\"") close = text_.find('"', close + 2);
        if (close == std::string_view::npos) {
            record.unclosed = Span{source_, open, open + 1};
            return {take_to_edge(), false};
        }
        at_ = static_cast<std::uint32_t>(close + 1);
        const Span inside = trimmed({source_, open + 1, at_ - 1});
        if (const Span rest = take_to_edge(); rest.begin != rest.end && !record.stray)
            record.stray = Span{source_, open, rest.end};
        return {inside, true};
    }

    const Source* source_;
    std::string_view text_;
    char separator_;
    std::uint32_t at_ = 0;
};

// Which of the columns a header's cell names.
class ColumnNames {
public:
    explicit ColumnNames(std::span<const Column> columns) {
        for (std::size_t at = 0; at < columns.size(); ++at) exact_.emplace(columns[at].name, at);
        for (std::size_t at = 0; at < columns.size(); ++at) loose_.emplace(folded(columns[at].name), at);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            for (const std::string_view old : columns[at].old_names) loose_.emplace(folded(old), at);
        }
    }

    std::size_t find(const Field& field) const {
        if (const auto found = exact_.find(field.span.text()); found != exact_.end()) return found->second;
        const auto found = loose_.find(folded(field.span.text()));
        return found != loose_.end() ? found->second : kAbsent;
    }

private:
    std::unordered_map<std::string_view, std::size_t> exact_;
    std::unordered_map<std::string, std::size_t> loose_;
};

struct Header {
    Scanner rest;
    Record record;
    std::size_t known = 0;  // How many of the columns it names.
};

// The row that names the most columns, by whichever separator. Of equals the first, and then the widest.
std::optional<Header> find_header(const Source& source, const ColumnNames& names) {
    std::optional<Header> best;
    for (const char separator : kSeparators) {
        Scanner scanner(source, separator);
        Record record;
        for (std::size_t row = 0; row <= kMostTitleRows && scanner.next(record); ++row) {
            std::vector<std::size_t> named;
            for (const Field& field : record.fields) {
                if (const std::size_t column = names.find(field); column != kAbsent) named.push_back(column);
            }
            std::ranges::sort(named);
            const auto known = static_cast<std::size_t>(std::unique(named.begin(), named.end()) - named.begin());
            const bool wider = best && known == best->known && record.span.begin == best->record.span.begin &&
                               record.fields.size() > best->record.fields.size();
            if (known > (best ? best->known : 0) || wider) best = Header{scanner, record, known};
        }
    }
    return best;
}

std::string listed(std::span<const Column> columns) {
    std::string list;
    for (const Column& column : columns) list.append(list.empty() ? "" : ",").append(column.name);
    return list;
}

// A column that is missing and has a default would be silently misread if its header were only misspelt.
void report_missing(const Column& column, const Record& header, const ColumnNames& names, Diagnostics& diagnostics) {
    const auto misspelt = std::ranges::find_if(header.fields, [&](const Field& field) {
        if (field.empty() || names.find(field) != kAbsent) return false;
        Nearest nearest(folded(field.span.text()));
        nearest.consider(folded(column.name));
        return !nearest.best().empty();
    });
    const bool found = misspelt != header.fields.end();
    if (column.required) {
        diagnostics
            .error(Kind{"missing-column"}, found ? misspelt->span : header.span,
                   fmt::format("this sheet has no column `{}`", column.name), "add it to this row of headings")
            .did_you_mean(found ? column.name : "");
    } else if (found) {
        diagnostics
            .warning(Kind{"unused-column"}, misspelt->span,
                     fmt::format("the table has no `{}`, so this column is not read", misspelt->text()))
            .did_you_mean(column.name);
    }
}

// For each column, its place in a row. Nothing if the header has a mistake.
std::optional<std::vector<std::size_t>> place_columns(const Record& header, std::span<const Column> columns,
                                                      const ColumnNames& names, Diagnostics& diagnostics) {
    std::vector<std::size_t> places(columns.size(), kAbsent);
    bool fine = true;
    for (std::size_t at = 0; at < header.fields.size(); ++at) {
        const std::size_t column = names.find(header.fields[at]);
        if (column == kAbsent) continue;
        if (places[column] == kAbsent) {
            places[column] = at;
            continue;
        }
        diagnostics
            .error(Kind{"repeated-column"}, header.fields[at].span,
                   fmt::format("this sheet has two columns for `{}`", columns[column].name), "rename or remove one")
            .notes.push_back({header.fields[places[column]].span, "the first is here"});
        return {};
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (places[column] != kAbsent) continue;
        report_missing(columns[column], header, names, diagnostics);
        fine = fine && !columns[column].required;
    }
    return fine ? std::optional(places) : std::nullopt;
}

bool quotes_pair_up(const Record& record, Diagnostics& diagnostics) {
    const char* hint = "put the whole cell between quotes, and double each quote inside it";
    if (record.unclosed) {
        diagnostics.error(Kind{"bad-quotes"}, *record.unclosed, "this quote is never closed", hint);
    } else if (record.stray) {
        diagnostics.error(Kind{"bad-quotes"}, *record.stray, "this cell goes on after its closing quote", hint);
    }
    return !record.unclosed && !record.stray;
}

bool fits_header(const Record& record, std::size_t width, char separator, Diagnostics& diagnostics) {
    for (std::size_t at = width; at < record.fields.size(); ++at) {
        if (record.fields[at].empty()) continue;
        diagnostics.error(Kind{"extra-cell"}, record.fields[at].span,
                          fmt::format("this row has more cells than the {} that have a heading", width),
                          fmt::format("put a cell that holds {} between quotes",
                                      separator == '\t' ? "a tab" : fmt::format("a `{}`", separator)));
        return false;
    }
    return true;
}

char decimal_mark_in(const std::vector<Row>& rows) {
    bool point = false, comma = false;
    for (const Row& row : rows) {
        for (const Cell& cell : row.cells) {
            const char mark = decimal_mark_of(cell.text);
            point = point || mark == '.';
            comma = comma || mark == ',';
        }
    }
    if (point == comma) return 0;
    return point ? '.' : ',';
}

}  // namespace

std::string folded(std::string_view text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
        static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    std::string out;
    for (utf8proc_ssize_t at = 0; at < size; ++at) {
        if (mapped[at] > ' ' && mapped[at] != '-') {
            out += static_cast<char>(mapped[at]);
        } else if (!out.ends_with('_')) {
            out += '_';
        }
    }
    return out;
}

std::optional<Sheet> read(const Source& source, std::span<const Column> columns, Diagnostics& diagnostics) {
    const ColumnNames names(columns);
    std::optional<Header> header = find_header(source, names);
    if (!header) {
        diagnostics.error(Kind{"missing-column"}, {&source, 0, 0}, "this sheet has no row of headings",
                          fmt::format("start it with the line `{}`", listed(columns)));
        return {};
    }
    if (!quotes_pair_up(header->record, diagnostics)) return {};
    const auto places = place_columns(header->record, columns, names, diagnostics);
    if (!places) return {};
    Sheet sheet{{}, {}, header->rest.separator(), 0};
    for (const std::size_t place : *places)
        sheet.headers.push_back(place != kAbsent ? std::optional(header->record.fields[place].span) : std::nullopt);
    std::size_t bad_rows = 0;
    for (Record record; bad_rows < kMostBadRows && header->rest.next(record);) {
        // Past a quote with no partner, nothing can be trusted.
        if (!quotes_pair_up(record, diagnostics)) return {};
        if (!fits_header(record, header->record.fields.size(), sheet.separator, diagnostics)) ++bad_rows;
        Row row{{}, record.span};
        row.cells.reserve(places->size());
        for (const std::size_t place : *places) {
            row.cells.push_back(place < record.fields.size()
                                    ? Cell{record.fields[place].text(), record.fields[place].span}
                                    : Cell{{}, {&source, record.span.end, record.span.end}});
        }
        // A row with only a note in some other column is as good as empty.
        if (std::ranges::any_of(row.cells, [](const Cell& cell) { return !cell.text.empty(); }))
            sheet.rows.push_back(std::move(row));
    }
    if (bad_rows > 0) return {};
    sheet.decimal_mark = decimal_mark_in(sheet.rows);
    return sheet;
}

}  // namespace ssf::csv
