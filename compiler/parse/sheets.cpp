#include "compiler/parse/sheets.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/base/csv.h"
#include "compiler/parse/characters.h"
#include "compiler/parse/lexer.h"

namespace ssf {
namespace {

using parsing::first_character;

bool spells_name(std::string_view text) {
    for (bool first = true; !text.empty(); first = false) {
        const parsing::Character next = first_character(text);
        if (!(first ? parsing::starts_name(next.code) : parsing::continues_name(next.code))) return false;
        text.remove_prefix(next.size);
    }
    return true;
}

// The parts of a cell between those marks. They keep their own places, unless quotes make the cell's text differ.
std::vector<csv::Cell> parts_of(const csv::Cell& cell, std::string_view marks) {
    std::vector<csv::Cell> parts;
    const std::string_view text = cell.text;
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    const std::size_t last = text.size() - (bracketed ? 1 : 0);
    for (std::size_t begin = bracketed ? 1 : 0, end = 0; begin < last; begin = end + 1) {
        end = std::min(text.find_first_of(marks, begin), last);
        const std::string_view part = parsing::trim_back(parsing::trim_front(text.substr(begin, end - begin)));
        if (part.empty()) continue;
        const auto offset = static_cast<std::uint32_t>(cell.span.begin + (part.data() - text.data()));
        const Span own{cell.span.source, offset, offset + static_cast<std::uint32_t>(part.size())};
        parts.push_back({std::string(part), cell.span.text() == text ? own : cell.span});
    }
    return parts;
}

class SheetReader {
public:
    SheetReader(const ast::Record& table, const csv::Sheet& sheet, ast::Sheet& made, Diagnostics& diagnostics)
        : table_(table), sheet_(sheet), made_(made), diagnostics_(diagnostics) {}

    void add_row(const csv::Row& row) {
        const csv::Cell& id = row.cells[0];
        if (id.text.empty() || !spells_name(id.text)) {
            diagnostics_.error(
                Kind{"bad-row-name"}, id.text.empty() ? row.span : id.span,
                id.text.empty() ? "this row has no `id`" : fmt::format("`{}` cannot name a row", id.text),
                "an id is one word that starts with a letter, such as brass_lamp");
            made_.damaged = true;
            return;
        }
        ast::Row& added = made_.rows.emplace_back(ast::Row{row.span, name(id), {}, {}});
        if (row.cells.size() > table_.fields.size() + 1) {
            if (sheet_.headers.back()) made_.was_cells.push_back(row.cells.back().span);
            for (const csv::Cell& old : parts_of(row.cells.back(), ", \n")) added.was.push_back(name(old));
        }
        added.arguments.reserve(table_.fields.size());
        for (std::size_t at = 0; at < table_.fields.size(); ++at) {
            const ast::Parameter& field = table_.fields[at];
            const csv::Cell& cell = row.cells[at + 1];
            if (cell.text.empty() && field.fallback) continue;
            added.arguments.push_back({std::make_unique<ast::Name>(ast::Name{field.name.text, {}}),
                                       cell.text.empty() ? blank(field, id) : value(field.type, cell)});
        }
    }

private:
    std::string_view kept(const csv::Cell& cell) {
        return cell.span.text() == cell.text ? cell.span.text() : made_.cooked.emplace_back(cell.text);
    }

    ast::Name name(const csv::Cell& cell) {
        if (parsing::is_ascii(cell.text)) return {kept(cell), cell.span};
        return {made_.cooked.emplace_back(parsing::normalized(cell.text)), cell.span};
    }

    ast::Expr blank(const ast::Parameter& field, const csv::Cell& id) {
        if (!field.type.arguments.empty()) return {id.span, ast::List{}};
        diagnostics_.error(Kind{"empty-cell"}, id.span, fmt::format("`{}` has no `{}`", id.text, field.name.text),
                           "fill the cell, or give the column a default in the table's declaration");
        return {id.span, ast::Invalid{}};
    }

    template <class Node, class Read>
    static ast::Expr literal(const csv::Cell& cell, const Read& read) {
        return read ? ast::Expr{cell.span, Node{*read}} : ast::Expr{cell.span, ast::Invalid{}};
    }

    ast::Expr value(const ast::Type& type, const csv::Cell& cell) {
        const std::string_view word = type.text;
        if (!type.arguments.empty()) return collection(type, cell);
        if (word == "int") return literal<ast::Int>(cell, csv::to_int(sheet_, cell, diagnostics_));
        if (word == "float") return literal<ast::Float>(cell, csv::to_float(sheet_, cell, diagnostics_));
        if (word == "bool") return literal<ast::Bool>(cell, csv::to_bool(cell, diagnostics_));
        const bool is_file = word == "image" || word == "audio";
        if ((is_file || word == "action") && cell.text == "none") return {cell.span, ast::None{}};
        if (is_file || word == "text" || word == "string") return {cell.span, ast::String{kept(cell), {}, false}};
        // A member of the column's type needs no `Type.` before it.
        const bool is_declared = word != "character" && word != "scene" && word != "action";
        const std::vector<csv::Cell> parts = parts_of(cell, ".");
        ast::Path path{{is_declared ? word : "", {}}, name(cell)};
        if (parts.size() == 2) path = {name(parts[0]), name(parts[1])};
        return {cell.span, ast::Reference{std::make_unique<ast::Path>(path)}};
    }

    // `a, b` or `a: 1, b: 2`. A `;` serves too, which leaves the comma to decimals.
    ast::Expr collection(const ast::Type& type, const csv::Cell& cell) {
        ast::List made{{}, type.arguments.size() == 2};
        for (const csv::Cell& item : parts_of(cell, cell.text.find(';') != std::string::npos ? ";\n" : ",\n")) {
            const std::vector<csv::Cell> pair = made.has_keys ? parts_of(item, ":") : std::vector{item};
            if (pair.size() != type.arguments.size() || !type.arguments.back().arguments.empty()) {
                diagnostics_.error(Kind{"bad-cell"}, item.span,
                                   fmt::format("this is no item of a `{}`", type.whole.text()),
                                   "write a list like `a, b` and a map like `a: 1, b: 2`; in a cell, they do not nest");
                return {cell.span, ast::Invalid{}};
            }
            for (std::size_t at = 0; at < pair.size(); ++at) made.items.push_back(value(type.arguments[at], pair[at]));
        }
        return {cell.span, std::move(made)};
    }

    const ast::Record& table_;
    const csv::Sheet& sheet_;
    ast::Sheet& made_;
    Diagnostics& diagnostics_;
};

}  // namespace

std::shared_ptr<const ast::Sheet> parse_sheet(const ast::Record& table, std::shared_ptr<const Source> source,
                                              Diagnostics& diagnostics) {
    auto made = std::make_shared<ast::Sheet>();
    made->source = std::move(source);
    std::vector<csv::Column> columns{{"id", true}};
    for (const ast::Parameter& field : table.fields) {
        csv::Column& column = columns.emplace_back(csv::Column{field.name.text, !field.fallback});
        for (const ast::Name& old : field.was) column.old_names.push_back(old.text);
    }
    if (std::ranges::find(columns, "was", &csv::Column::name) == columns.end()) columns.push_back({"was"});
    const auto sheet =
        check_encoding(*made->source, diagnostics) ? csv::read(*made->source, columns, diagnostics) : std::nullopt;
    made->damaged = !sheet;
    if (!sheet) return made;
    made->separator = sheet->separator;
    made->id_header = sheet->headers[0].value();
    made->rows.reserve(sheet->rows.size());
    SheetReader reader(table, *sheet, *made, diagnostics);
    for (const csv::Row& row : sheet->rows) reader.add_row(row);
    return made;
}

}  // namespace ssf
