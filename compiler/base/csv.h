#pragma once

// A table's CSV file, read as spreadsheets save it. The reader is ours: libcsv is under the LGPL, fast-cpp-csv-parser
// fixes its columns and separator at compile time, and neither says where a cell stands.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/diagnostics.h"

namespace ssf::csv {

struct Column {
    std::string_view name;
    bool required = false;
    std::vector<std::string_view> old_names{};  // A header may still say one of these.
};

struct Cell {
    std::string text;  // With no quotes, no blanks at its ends, and `\n` for each line break.
    Span span;         // Of that text as it is written.
};

struct Row {
    std::vector<Cell> cells;  // One for each column that was asked for, in that order. Empty if the file lacks it.
    Span span;
};

struct Sheet {
    std::vector<std::optional<Span>> headers;  // For each column that was asked for.
    std::vector<Row> rows;
    char separator = ',';
    char decimal_mark = 0;  // `.` or `,` if the file's numbers show which it uses.
};

// Finds the separator and the header, and leaves out titles, empty rows and other columns. `source` must be UTF-8.
// Reports every problem that it finds, and returns a sheet only when none of them was an error.
std::optional<Sheet> read(const Source& source, std::span<const Column> columns, Diagnostics& diagnostics);

// Each takes a cell that is not empty, and reports one that holds something else.
std::optional<std::int64_t> to_int(const Sheet& sheet, const Cell& cell, Diagnostics& diagnostics);
std::optional<double> to_float(const Sheet& sheet, const Cell& cell, Diagnostics& diagnostics);
std::optional<bool> to_bool(const Cell& cell, Diagnostics& diagnostics);

// `.` or `,` if this is a number that can only be read with that decimal mark, else 0.
char decimal_mark_of(std::string_view text);

// What a header or a word is compared by: in one case and form, with `_` for blanks and hyphens.
std::string folded(std::string_view text);

}  // namespace ssf::csv
