#pragma once

// Python's expressions. They are only ever read, never run.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::import::renpy {

struct Expr {
    enum class Kind : std::uint8_t {
        none,
        boolean,      // `text` is `True` or `False`.
        integer,      // `text` is decimal digits, after any `-`.
        real,         // `text` is digits with a `.` between them, after any `-`.
        string,       // `text` is the value.
        format,       // An f-string. `items` are its strings and values in order.
        name,         // `text`.
        attribute,    // items[0].text
        index,        // items[0][items[1]]
        slice,        // items[0][items[1]:items[2]], with `none` for an end that is left out.
        call,         // items[0](items[1], ...)
        keyword,      // Among a call's arguments: text=items[0]. `text` is `*` or `**` for those that are spread.
        unary,        // `text` is `-`, `+`, `~` or `not`.
        binary,       // `text` is the operator, such as `and`, `not in` or `is not`. `a < b < c` is read as an `and`.
        conditional,  // items[1] if items[0] else items[2]
        list,
        tuple,
        set,
        dict,           // `items` are keys and values in turn.
        comprehension,  // [items[0] for items[1] in items[2] if items[3]]; the last is optional.
                        // `text` may be `set`, or `dict`, whose items[0] is a key and a value.
    };
    Kind kind = Kind::none;
    std::string text;
    std::vector<Expr> items;

    // `a.b.c` for a name with attributes, and otherwise empty.
    [[nodiscard]] std::string dotted() const;
    [[nodiscard]] std::optional<double> number() const;
    // A string literal, also inside `_( )`.
    [[nodiscard]] std::optional<std::string> string() const;

    // Of a call: what is called, dotted; empty for anything else.
    [[nodiscard]] std::string callee() const;
    // Of a call: an argument by its place from 0, or by its name. Null if it is not given.
    [[nodiscard]] const Expr* argument(std::size_t place, std::string_view name = {}) const;
    [[nodiscard]] const Expr* keyword(std::string_view name) const;
};

// Nothing if the source is not one expression, has a form that `Expr` lacks, such as `lambda`, or nests too deeply.
// To read parameters or arguments, parse `f` followed by them.
std::optional<Expr> parse_python(std::string_view source);

// Adds the character that has these hex digits, as in `\u00e9`. False if none has.
bool append_code(std::string& text, std::string_view digits);

}  // namespace ssf::import::renpy
