#include "compiler/parse/parse.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "compiler/parse/tree_builder.h"

namespace ssf {
namespace {

// A slip often upsets the rest of its line. Earlier stages know more of the cause, and they report first.
void keep_first_of_each_line(const Diagnostics& found, Diagnostics& kept) {
    std::unordered_set<std::uint32_t> lines;
    for (const Diagnostic& one : found.all()) {
        if (one.severity == Severity::warning || lines.insert(one.span.line()).second) kept.all().push_back(one);
    }
}

// A damaged string takes in the rest of its line, with any names that SL's operators declare there.
bool damage_hides_names(const Source& source, const std::vector<parsing::Lexeme>& lexemes) {
    std::uint32_t last_line = 0;
    return std::any_of(lexemes.begin(), lexemes.end(), [&](const parsing::Lexeme& lexeme) {
        if (lexeme.type != parsing::Grammar::DAMAGED) return false;
        const std::uint32_t line = source.line_of(lexeme.begin);
        if (std::exchange(last_line, line) == line) return false;
        const auto holds = [&](const char* word) {
            return source.line_text(line).find(word) != std::string_view::npos;
        };
        return holds("load_") || holds("add_dialog") || holds("counter_set");
    });
}

// Whatever else stdlib/screens/ declares can stand only in a screen.
bool is_of_screens(const Source& source, const parsing::Lexeme& lexeme) {
    using parsing::Grammar;
    if (lexeme.type != Grammar::NAME) return lexeme.type == Grammar::SCREEN || lexeme.type == Grammar::STYLE;
    const std::string_view word = source.text().substr(lexeme.begin, lexeme.end - lexeme.begin);
    return word.starts_with("achieve") || word == "show_screen" || word == "hide_screen" || word == "open_screen" ||
           word == "close_screen";
}

// Returns false if some of the file was not read.
bool read_file(ast::File& file, Diagnostics& found) {
    using namespace parsing;
    const Source& source = *file.source;
    Diagnostics guesses;
    std::vector<Lexeme> lexemes = classify(source, lex(source, found), guesses);
    bool whole = !(lexemes.empty() && found.has_errors()) && balance_brackets(source, lexemes, found, guesses);
    if (whole) {
        lexemes = mark_ends(lexemes);
        settle_shapes(source, lexemes);
        file.uses_screens = std::ranges::any_of(lexemes, [&](const Lexeme& one) { return is_of_screens(source, one); });
        file.declares_sl_names = std::ranges::any_of(
            lexemes, [](const Lexeme& one) { return one.declares_sl_name() || one.type == Grammar::CALL_EXTERN; });
        LexemeStream stream(lexemes);
        Recognizer parser(source, stream, found);
        TreeBuilder builder(file, found);
        try {
            while (const auto* next = parser.next_top_level()) builder.add(*next);
            whole = !parser.lost_declarations() && !damage_hides_names(source, lexemes);
        } catch (const TooDeep&) {
            whole = false;
        }
    }
    found.append(guesses);
    return whole;
}

}  // namespace

std::shared_ptr<const ast::File> parse(std::shared_ptr<const Source> source, Diagnostics& diagnostics) {
    auto file = std::make_shared<ast::File>();
    file->source = std::move(source);
    Diagnostics found;
    if (!read_file(*file, found)) file->lost_declarations = true;
    keep_first_of_each_line(found, diagnostics);
    return file;
}

}  // namespace ssf
