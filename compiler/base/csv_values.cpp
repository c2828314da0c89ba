// Numbers and truth values, as a spreadsheet writes them in any locale.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/base/csv.h"
#include "compiler/base/digits.h"

namespace ssf::csv {
namespace {

constexpr auto kTrueWords = std::to_array<std::string_view>(
    {"on", "true", "yes", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина"});
constexpr auto kFalseWords =
    std::to_array<std::string_view>({"off", "false", "no", "0", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь"});
constexpr auto kGroupMarks = std::to_array<std::string_view>({",", ".", " ", "\u00A0", "\u202F", "\u2009", "'", "’"});

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
}

// The number as from_chars() takes it, if `text` is one with that decimal mark.
std::optional<std::string> plain_number(std::string_view text, char decimal_mark) {
    std::string out = take_prefix(text, "-") || take_prefix(text, "\u2212") ? "-" : "";
    if (out.empty()) take_prefix(text, "+");
    const std::string_view first = take_digits(text);
    out += first.empty() ? "0" : first;
    const auto group = std::ranges::find_if(
        kGroupMarks, [&](std::string_view mark) { return mark[0] != decimal_mark && text.starts_with(mark); });
    if (group != kGroupMarks.end()) {
        if (first.empty() || first.size() > 3 || first[0] == '0') return {};
        while (take_prefix(text, *group)) {
            const std::string_view digits = take_digits(text);
            // India groups by twos, but for the last.
            if (digits.size() != 3 && (digits.size() != 2 || !text.starts_with(*group))) return {};
            out += digits;
        }
    }
    const std::string_view fraction = take_prefix(text, {&decimal_mark, 1}) ? take_digits(text) : "";
    if (first.empty() && fraction.empty()) return {};
    if (!fraction.empty()) out.append(".").append(fraction);
    if (take_prefix(text, "E") || take_prefix(text, "e")) {
        out += take_prefix(text, "-") ? "e-" : "e";
        if (out.ends_with('e')) take_prefix(text, "+");
        const std::string_view exponent = take_digits(text);
        if (exponent.empty()) return {};
        out += exponent;
    }
    return text.empty() ? std::optional(out) : std::nullopt;
}

// Only a number like `1,200` reads both ways. The file's other numbers settle it, or else its separator.
std::optional<std::string> number_in(const Sheet& sheet, const Cell& cell, Diagnostics& diagnostics) {
    auto with_point = plain_number(cell.text, '.'), with_comma = plain_number(cell.text, ',');
    if (!with_point && !with_comma) {
        diagnostics.error(Kind{"bad-cell"}, cell.span, "this cell is not a number",
                          "write only its digits, with no unit, currency or `%`");
        return {};
    }
    if (!with_point || !with_comma || with_point == with_comma) return with_point ? with_point : with_comma;
    if (sheet.decimal_mark != 0) return sheet.decimal_mark == '.' ? with_point : with_comma;
    const bool has_comma = cell.text.find(',') != std::string::npos;
    if (sheet.separator == ';' && has_comma) return with_comma;
    if (sheet.separator == ',' || (sheet.separator == '\t' && !has_comma)) return with_point;
    const std::string &whole = has_comma ? *with_point : *with_comma, &small = has_comma ? *with_comma : *with_point;
    diagnostics.error(Kind{"ambiguous-number"}, cell.span,
                      fmt::format("`{}` could be {} or {}", cell.text, whole, small),
                      fmt::format("write `{}`, or `{}0` for the fraction", whole, cell.text));
    return {};
}

template <class Number>
std::optional<Number> value_of(std::string_view plain, const Cell& cell, Diagnostics& diagnostics) {
    Number value{};
    if (read_digits(plain, value)) return value;
    diagnostics.error(Kind{"bad-cell"}, cell.span, "this number has too many digits");
    return {};
}

}  // namespace

char decimal_mark_of(std::string_view text) {
    if (text.find_first_of(".,") == std::string_view::npos) return 0;
    const bool point = plain_number(text, '.').has_value();
    if (point == plain_number(text, ',').has_value()) return 0;
    return point ? '.' : ',';
}

std::optional<std::int64_t> to_int(const Sheet& sheet, const Cell& cell, Diagnostics& diagnostics) {
    const auto plain = number_in(sheet, cell, diagnostics);
    if (!plain) return {};
    if (plain->find('e') != std::string::npos) {
        diagnostics.error(Kind{"bad-cell"}, cell.span, "this whole number is written short, and may have lost digits",
                          "format the column to show all of them");
        return {};
    }
    if (const std::size_t point = plain->find('.');
        point != std::string::npos && plain->find_first_not_of('0', point + 1) != std::string::npos) {
        diagnostics.error(Kind{"bad-cell"}, cell.span, "this cell is not a whole number",
                          "round it, or declare the column as a `float`");
        return {};
    }
    return value_of<std::int64_t>(*plain, cell, diagnostics);
}

std::optional<double> to_float(const Sheet& sheet, const Cell& cell, Diagnostics& diagnostics) {
    const auto plain = number_in(sheet, cell, diagnostics);
    return plain ? value_of<double>(*plain, cell, diagnostics) : std::nullopt;
}

std::optional<bool> to_bool(const Cell& cell, Diagnostics& diagnostics) {
    const std::string word = folded(cell.text);
    if (std::ranges::find(kTrueWords, word) != kTrueWords.end()) return true;
    if (std::ranges::find(kFalseWords, word) != kFalseWords.end()) return false;
    diagnostics.error(Kind{"bad-cell"}, cell.span, "this cell is neither on nor off",
                      "write `on` or `off`; TRUE and FALSE, yes and no, and 1 and 0 do as well");
    return {};
}

}  // namespace ssf::csv
