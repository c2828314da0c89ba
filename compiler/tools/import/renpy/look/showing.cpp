// The clauses of `scene`, `show` and `hide`.

#include <fmt/core.h>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {

std::optional<Showing> read_showing(const Line& line) {
    Cursor cursor(line);
    Showing showing{&line, cursor.word()};
    if (!is_among(showing.verb, "scene show hide") || is_among(cursor.peek_word(), "screen layer")) return {};
    if (cursor.keyword("expression") || cursor.keyword("image")) showing.expression = cursor.simple_expression();
    while (showing.expression.empty() && !is_among(cursor.peek_word(), "at as behind onlayer zorder with")) {
        const std::string_view word = cursor.image_word();
        if (word.empty()) break;
        showing.name.emplace_back(word);
    }
    if (showing.name == Words{"text"} && !cursor.at_end() && showing.verb != "hide" &&
        !is_among(cursor.peek_word(), "at as behind onlayer zorder with")) {
        showing.expression = fmt::format("Text({})", cursor.simple_expression());
        showing.alias = "text";
    }
    while (!cursor.at_end()) {
        const std::string_view clause = cursor.word();
        if (clause == "as" || clause == "onlayer") {
            (clause == "as" ? showing.alias : showing.layer) = cursor.image_word();
        } else if (clause == "with" || clause == "zorder") {
            (clause == "with" ? showing.transition : showing.zorder) = cursor.simple_expression();
        } else if (clause == "at" || clause == "behind") {
            do {
                (clause == "at" ? showing.at : showing.behind)
                    .emplace_back(clause == "at" ? cursor.simple_expression() : cursor.image_word());
            } while (cursor.symbol(","));
        } else {
            return {};
        }
    }
    return showing;
}

std::string tag_of(const Studio& studio, const Showing& showing) {
    std::string tag = showing.alias;
    if (tag.empty() && !showing.name.empty()) tag = showing.name[0];
    if (tag.empty() && !showing.expression.empty()) {
        const Words words = words_of(folded(studio.context, showing.expression).string().value_or(showing.expression));
        tag = words.empty() ? "expression" : words[0];
    }
    return tag;
}

}  // namespace ssf::import::renpy::looks
