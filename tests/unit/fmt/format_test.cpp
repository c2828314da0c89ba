#include "compiler/tools/fmt/format.h"

#include <catch2/catch.hpp>
#include <filesystem>

#include "compiler/base/files.h"
#include "compiler/check/check.h"
#include "compiler/parse/lexer.h"
#include "compiler/parse/load.h"
#include "compiler/parse/parse.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"
#include "tests/support/stories.h"

namespace ssf {
namespace {

namespace fs = std::filesystem;

// Null if it has a syntax error.
std::shared_ptr<const ast::File> parsed(std::string text, const std::string& name = "story.ssf") {
    Diagnostics diagnostics;
    auto file = parse(std::make_shared<Source>(name, name, std::move(text)), diagnostics);
    return diagnostics.has_errors() ? nullptr : file;
}

std::string formatted(const std::string& text) {
    INFO(text);
    const auto file = parsed(text);
    REQUIRE(file);
    return format(*file);
}

// Every token that is not layout, comments and prose included.
std::vector<std::string> substance(const std::string& text) {
    const Source source("", "", text);
    Diagnostics ignored;
    std::vector<std::string> tokens;
    for (const Token& token : lex(source, ignored)) {
        const std::string_view one = token.text(source);
        if (token.kind != TokenKind::line_break && one != ";")
            tokens.emplace_back(one.substr(0, one.find_last_not_of(' ') + 1));
    }
    return tokens;
}

std::string formatted_with_care(const std::string& text) {
    std::string once = formatted(text);
    CHECK(formatted(once) == once);
    CHECK(substance(once) == substance(text));
    return once;
}

// It covers all text, logic and save keys: everything but line numbers.
std::pair<abi::Word, abi::Word> hash_of(const ir::Story& story) {
    return {story.header.hash_low, story.header.hash_high};
}

// Changes the layout at random, wherever the grammar does not mind.
std::string scrambled(const std::string& text, testing::Dice& dice) {
    static const std::vector<std::string> kLineEnds = {"\n", "\n\n\n\t",     " ;\n",
                                                       "; ", "  // note \n", "\n// note\n   "};
    static const std::vector<std::string> kBlanks = {" ", "   ", "\t", "\u3000"};
    const Source source("", "", text);
    Diagnostics ignored;
    std::string out;
    std::uint32_t done = 0;
    int strings = 0, parentheses = 0;
    bool after_comment = false;
    for (const Token& token : lex(source, ignored)) {
        const std::string_view one = token.text(source);
        const bool loose = strings == 0 && !after_comment;
        if (token.begin > done) out += loose ? kBlanks[dice.below(kBlanks.size())] : " ";
        const bool may_break = one == "{" || one == "}" || one == "else" || parentheses > 0;
        if (loose && may_break && !((one == "(" || one == "[") && token.begin == done) && dice.below(4) == 0)
            out += '\n';
        const bool ends_line = token.kind == TokenKind::line_break && loose && parentheses == 0;
        out += ends_line ? kLineEnds[dice.below(kLineEnds.size())] : one;
        strings += (token.kind == TokenKind::string_head ? 1 : 0) - (token.kind == TokenKind::string_tail ? 1 : 0);
        parentheses += (one == "(" ? 1 : 0) - (one == ")" ? 1 : 0);
        after_comment = token.kind == TokenKind::comment;
        done = token.end;
    }
    return out;
}

TEST_CASE("a messy script comes out in the one style") {
    const fs::path folder = fs::path(SSF_SOURCE_DIR) / "tests/unit/fmt";
    CHECK(formatted_with_care(read_file(folder / "messy.ssf")) == read_file(folder / "tidy.ssf"));
}

TEST_CASE("line ends stay of the kind that they were") {
    CHECK(formatted("scene a{\r\n\"x\r\n y\"}") == "scene a {\r\n    \"x\r\n y\"\r\n}\r\n");
    CHECK(formatted("scene a{\r}") == "scene a {\r}\r");
    CHECK(formatted(" \n\n").empty());
    CHECK(formatted("// Only this.") == "// Only this.\n");
}

TEST_CASE("every story in the repository means the same when formatted") {
    std::size_t compiled = 0;
    const auto try_story = [&](const fs::path& path) {
        INFO(path);
        Diagnostics diagnostics;
        ast::Story story = StoryLoader(path).load(diagnostics);
        if (diagnostics.has_errors()) return;
        const auto before = check(story, {.allow_missing_assets = true}, diagnostics);
        ast::Story tidy = story;
        for (auto& file : tidy.files) {
            const ast::Record* old = file->declarations.records.data();
            file = parsed(formatted_with_care(std::string(file->source->text())), file->source->name());
            for (const ast::Record& table : file->declarations.records) {
                if (const auto sheet = story.sheets.find(old++); sheet != story.sheets.end())
                    tidy.sheets[&table] = sheet->second;
            }
        }
        if (!before) return;
        const auto after = check(tidy, {.allow_missing_assets = true}, diagnostics);
        REQUIRE(after);
        CHECK(hash_of(*after) == hash_of(*before));
        ++compiled;
    };
    for (const char* top : {"compiler", "examples", "share", "stdlib", "tests"}) {
        for (const auto& entry : fs::recursive_directory_iterator(fs::path(SSF_SOURCE_DIR) / top)) {
            if (entry.path().extension() == ".ssf") try_story(entry.path());
            if (entry.path().filename() == "manifest.smf") try_story(entry.path().parent_path());
        }
    }
    CHECK(compiled > 50);
}

TEST_CASE("random stories in random layouts mean the same when formatted") {
    for (const std::uint64_t seed : testing::seeds(12)) {
        INFO("seed " << seed);
        testing::Dice dice(seed);
        const std::string messy = scrambled(testing::RandomStory(seed).text(), dice);
        CHECK(hash_of(testing::check_story(formatted_with_care(messy))) == hash_of(testing::check_story(messy)));
    }
}

}  // namespace
}  // namespace ssf
