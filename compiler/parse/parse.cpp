#include "compiler/parse/parse.h"

#include <unordered_set>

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

// Returns false if some of the file was not read.
bool read_file(ast::File& file, Diagnostics& found) {
    using namespace parsing;
    const Source& source = *file.source;
    Diagnostics look_alikes;
    std::vector<Lexeme> lexemes = classify(source, lex(source, found), look_alikes);
    bool whole = !(lexemes.empty() && found.has_errors()) && balance_brackets(source, lexemes, found);
    if (whole) {
        lexemes = mark_ends(lexemes);
        LexemeStream stream(lexemes);
        Recognizer parser(source, stream, found);
        TreeBuilder builder(file, found);
        try {
            while (const auto* next = parser.next_top_level()) builder.add(*next);
            whole = !parser.lost_declarations();
        } catch (const TooDeep&) {
            whole = false;
        }
    }
    found.append(look_alikes);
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
