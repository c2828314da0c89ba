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

}  // namespace
}  // namespace ssf
