// A line of screen language, read as an element with properties and children.

#include "compiler/tools/import/renpy/look/screens.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

// Each with its number of arguments.
constexpr std::string_view kElements =
    "text=1 label=1 textbutton=1 add=1 image=1 key=1 timer=1 on=1 grid=2 hotspot=1 hotbar=1 side=1 style=1 vbox=0 "
    "hbox=0 "
    "frame=0 window=0 fixed=0 null=0 button=0 imagebutton=0 bar=0 vbar=0 viewport=0 vpgrid=0 input=0 imagemap=0 drag=0 "
    "draggroup=0 mousearea=0 transform=0 dismiss=0 nearrect=0";
constexpr std::string_view kControls = "if elif else for use default python showif transclude pass";

void read_properties(Cursor& cursor, Element& element) {
    while (!cursor.at_end()) {
        const std::string name(cursor.word());
        if (name.empty()) return void(element.properties["?"]);
        Expr value = parse_python(cursor.simple_expression()).value_or(Expr{Kind::comprehension, {}, {}});
        if (cursor.symbol(",")) {
            value = {Kind::list, {}, {value}};
            do value.items.push_back(parse_python(cursor.simple_expression()).value_or(Expr()));
            while (cursor.symbol(","));
        }
        element.properties[name] = std::move(value);
    }
}

}  // namespace

void read_block(const Line& owner, Element& element) {
    for (const Line& line : owner.block) {
        Cursor cursor(line);
        const std::string_view word = cursor.peek_word();
        if (cursor.keyword("has")) {
            element.layout = cursor.word();
        } else if (word.empty() || is_among(word, kControls) ||
                   (word != "style" && !value_in(word, kElements).empty())) {
            element.children.push_back(&line);
            continue;
        }
        read_properties(cursor, element);
    }
}

std::optional<Expr> Element::take(const std::string& name) {
    auto node = properties.extract(name);
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

Element read_element(const Line& line) {
    Cursor cursor(line);
    const std::string_view kind = cursor.word(), count = value_in(kind, kElements);
    Element element{&line};
    if (count.empty()) return element;
    element.kind = kind;
    for (int left = count[0] - '0'; left > 0; --left)
        element.arguments.push_back(
            parse_python(cursor.simple_expression()).value_or(Expr{Kind::comprehension, {}, {}}));
    read_properties(cursor, element);
    read_block(line, element);
    return element;
}

}  // namespace ssf::import::renpy::looks
