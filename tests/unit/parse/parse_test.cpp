#include "compiler/parse/parse.h"

#include <catch2/catch.hpp>

namespace ssf {
namespace {

std::shared_ptr<const ast::File> parse_clean(std::string text) {
    Diagnostics diagnostics;
    auto file = parse(std::make_shared<Source>("a.ssf", "a.ssf", std::move(text)), diagnostics);
    CHECK(render(diagnostics).empty());
    return file;
}

std::string cooked(const std::string& literal) {
    const auto file = parse_clean("const c = " + literal);
    return std::string(std::get<ast::String>(file->declarations.variables.at(0).value.node).head);
}

TEST_CASE("A string's line breaks fold the same way however the file was saved") {
    const std::string end = GENERATE("\n", "\r\n", "\r");
    CHECK(cooked("\"one  " + end + "\t two\"") == "one two");
    CHECK(cooked("\"one" + end + end + "\u00A0\u3000two\"") == "one two");
    CHECK(cooked("\"one" + end + "two\"") == "onetwo");
    CHECK(cooked("\"one\\n" + end + "two\"") == "one\ntwo");
    CHECK(cooked("\"雨が、" + end + "  降る\"") == "雨が、降る");
    CHECK(cooked("\"雨" + end + "  rain\"") == "雨 rain");
    CHECK(cooked("\"비가" + end + "  온다\"") == "비가 온다");
    CHECK(cooked("r\"\\d+" + end + "  ${x}\"") == "\\d+ ${x}");
}

TEST_CASE("A declaration's doc is the comment straight above it") {
    const auto file = parse_clean("// Not this.\n\n// One.\r\n  //Two. \nvar a = 0; var b = 0 // Nor this.\nvar c = 0");
    const auto& variables = file->declarations.variables;
    CHECK(variables.at(0).doc == "One.\nTwo.");
    CHECK(variables.at(1).doc.empty());
    CHECK(variables.at(2).doc.empty());
}

TEST_CASE("A long chain of `else if` does not nest") {
    std::string text = "scene a { if on { }";
    for (std::size_t arm = 0; arm < 2 * kDeepestNesting; ++arm) text += "\nelse if off { }";
    const auto file = parse_clean(text + " }");
    CHECK(std::get<ast::If>(file->scenes.at(0).body.statements.at(0).node).arms.size() == 2 * kDeepestNesting + 1);
}

std::string described(const ast::Statement& statement) {
    const auto& run = std::get<ast::Run>(statement.node);
    const auto place = [&](Span span) {
        return span.source == nullptr ? "-"
                                      : std::to_string(span.begin - statement.span.begin) + std::string(span.text());
    };
    std::string words = place(statement.span) + place(run.target.name.span) + std::string(run.target.name.text);
    for (const auto& [label, value] : run.arguments) {
        if (label) words += place(label->span) + std::string(label->text);
        words += place(value.span) + std::to_string(value.node.index());
        if (const auto* string = std::get_if<ast::String>(&value.node)) words += string->head;
        if (const auto* number = std::get_if<ast::Int>(&value.node)) words += std::to_string(number->value);
        if (const auto* number = std::get_if<ast::Float>(&value.node)) words += std::to_string(number->value);
        if (const auto* name = std::get_if<ast::Reference>(&value.node)) words += name->path->name.text;
    }
    return words;
}

TEST_CASE("A plain statement is read as the grammar reads it") {
    const std::string statement =
        GENERATE("page", R"("Hi.")", R"("Guard" "Halt\n!")", "e\u0301 e\u0301 e\u0301 = e\u0301",
                 R"(anna glad "Hi." voice="a1")", R"(sprite "a" 7 x = 0.25 y=3)");
    // Only the grammar reads what follows `fork`.
    const auto file = parse_clean("scene a { " + statement + "; " + statement + "\nfork " + statement + " }");
    const auto& statements = file->scenes.at(0).body.statements;
    REQUIRE(statements.size() == 3);
    const std::string wanted = described(std::get<ast::Builtin>(statements[2].node).body->statements.at(0));
    CHECK(described(statements[0]) == wanted);
    CHECK(described(statements[1]) == wanted);
}

TEST_CASE("Columns count characters in a line of any length") {
    const std::uint32_t count = GENERATE(10U, 5000U);
    std::string text = "é\n";
    for (std::uint32_t at = 0; at < count; ++at) text += "雨";
    const Source source("a.ssf", "a.ssf", text);
    for (std::uint32_t at = 0; at <= count; ++at) REQUIRE(source.column_of(3 + 3 * at) == at + 1);
}

}  // namespace
}  // namespace ssf
