// Where images get their names: files, `image` statements, and calls of `renpy.image`.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/loops.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

Image& image_named(Studio& studio, const Words& words) {
    return studio.images[words[0]][{words.begin() + 1, words.end()}];
}

// An `image` statement comes before a file of that name.
void name_file(Studio& studio, const Words& words, const std::string& file) {
    if (words.empty()) return;
    Image& image = image_named(studio, words);
    if (image.line == nullptr && image.file.empty()) image.file = file;
}

// Older games name every picture by its path, cut at these separators.
void name_by_paths(Studio& studio) {
    const Expr separators = setting(studio.context, "config.automatic_images");
    if (separators.kind != Kind::list && !is_true(&separators)) return;
    std::string cuts = separators.kind == Kind::list ? "" : " _/";
    for (const Expr& one : separators.items) cuts += one.text;
    const Expr strip = setting(studio.context, "config.automatic_images_strip");
    const Expr least = setting(studio.context, "config.automatic_images_minimum_components");
    for (const std::string& file : studio.assets.picture_files()) {
        std::string name = file.substr(0, file.rfind('.'));
        for (char& byte : name) byte = cuts.find(byte) != std::string::npos ? ' ' : byte;
        Words words = words_of(name);
        while (!words.empty() && std::ranges::count(strip.items, words[0], &Expr::text) > 0) words.erase(words.begin());
        if (static_cast<double>(words.size()) >= number_or(&least, 2)) name_file(studio, words, file);
    }
}

bool name_by_call(Studio& studio, const Expr& call, const Line& line) {
    const auto name = call.callee() == "renpy.image" ? string_of(call.argument(0, "name")) : std::nullopt;
    const Words words = words_of(name.value_or(""));
    const Expr* value = call.argument(1, "d");
    if (words.empty() || value == nullptr) return false;
    image_named(studio, words) = {&line, *value};
    return true;
}

std::optional<bool> truth_of(const Expr& test) {
    const auto is_known = [](const Expr& one) { return one.kind <= Kind::string; };
    if (is_known(test)) return is_true(&test) || (test.kind == Kind::string && !test.text.empty());
    if (test.kind != Kind::binary || !is_among(test.text, "== !=") || !std::ranges::all_of(test.items, is_known))
        return {};
    return (test.items[0].text == test.items[1].text) == (test.text == "==");
}

// Finds the `renpy.image` that a function comes to, while its conditions and assignments are of constants.
bool follow(Studio& studio, std::span<const Line> block, Bindings& bindings, const Line& user) {
    bool is_settled = false;  // An earlier arm of this `if` held.
    for (const Line& line : block) {
        Cursor cursor(line);
        const std::string word(cursor.word());
        if (is_among(word, "if elif else")) {
            if (word == "if") is_settled = false;
            if (is_settled) continue;
            const auto holds = word == "else" ? true : truth_of(folded(studio.context, cursor.rest(), bindings));
            if (!holds) return false;
            is_settled = *holds;
            if (is_settled && follow(studio, line.block, bindings, user)) return true;
        } else if (!word.empty() && cursor.symbol("=")) {
            bindings[word] = folded(studio.context, cursor.rest(), bindings);
        } else if (name_by_call(studio, folded(studio.context, line.text, bindings), user)) {
            return true;
        }
    }
    return false;
}

bool names_an_image(const Line& line) {
    return line.text.starts_with("renpy.image") || std::ranges::any_of(line.block, names_an_image);
}

using Functions = std::map<std::string, const Line*>;

bool name_by_function(Studio& studio, const Expr& expr, const Functions& functions, const Line& line) {
    if (const auto found = functions.find(expr.callee()); found != functions.end()) {
        Bindings bindings = bound(studio, *found->second, expr);
        return follow(studio, found->second->block, bindings, line);
    }
    // Such as in `gallery.append(declare(...))`, which does more than name it.
    for (const Expr& item : expr.items) name_by_function(studio, item, functions, line);
    return false;
}

void name_by_loop(Studio& studio, const Line& line) {
    const std::optional<std::vector<Expr>> calls = images_of_loop(studio, line);
    if (!calls) return;
    for (const Expr& call : *calls) name_by_call(studio, call, line);
    studio.naming.insert(&line);
}

void name_by_python(Studio& studio) {
    Functions functions;
    for (const Line* line : studio.python) {
        if (Cursor cursor(*line); cursor.keyword("def") && names_an_image(*line))
            functions[std::string(cursor.word())] = line;
    }
    for (const Line* line : studio.python) {
        Cursor cursor(*line);
        if (cursor.peek_word() == "for" && names_an_image(*line)) name_by_loop(studio, *line);
        cursor.symbol("$");
        if (line->colon || (functions.empty() && cursor.peek_word() != "renpy")) continue;
        const std::optional<Expr> expr = parse_python(cursor.rest());
        if (expr && (name_by_call(studio, folded(studio.context, *expr), *line) ||
                     name_by_function(studio, *expr, functions, *line)))
            studio.naming.insert(line);
    }
}

}  // namespace

Words words_of(std::string_view name) {
    Words words;
    for (std::size_t at = 0; (at = name.find_first_not_of(" \t\n", at)) != std::string_view::npos;) {
        words.emplace_back(name.substr(at, name.find_first_of(" \t\n", at) - at));
        at += words.back().size();
    }
    return words;
}

void declare_image(Studio& studio, const Line& line) {
    Cursor cursor(line);
    while (cursor.peek_word() != "image" && cursor.peek_word() != "layeredimage" &&
           (!cursor.word().empty() || cursor.symbol("-"))) {
    }
    const bool layered = cursor.word() == "layeredimage";
    const std::string_view rest = cursor.rest();
    const std::size_t equals = rest.find('=');
    const Words words = words_of(rest.substr(0, equals));
    if (words.empty()) return;
    Image& image = image_named(studio, words) = {&line, {}, {}, layered};
    if (equals != std::string_view::npos) image.value = folded(studio.context, rest.substr(equals + 1));
}

void declare_other_images(Studio& studio) {
    name_by_python(studio);
    for (const auto& [name, file] : studio.assets.pictures()) name_file(studio, words_of(name), file);
    name_by_paths(studio);
}

}  // namespace ssf::import::renpy::looks
