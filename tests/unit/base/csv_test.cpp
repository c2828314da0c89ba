#include "compiler/base/csv.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>

namespace {

using namespace ssf;

// The sheet's values, a row to a line, and then the place and kind of each report.
std::string items_in(std::string text) {
    const Source source("items.csv", "items.csv", std::move(text));
    const std::vector<csv::Column> columns = {
        {"id", true}, {"name", true}, {"price", true, {"cost"}}, {"net_weight", false}, {"rare", false}};
    Diagnostics diagnostics;
    std::string out;
    if (const auto sheet = csv::read(source, columns, diagnostics)) {
        for (const csv::Row& row : sheet->rows) {
            const auto& cells = row.cells;
            out += fmt::format("{}|{}|", cells[0].text, cells[1].text);
            if (const auto price = csv::to_int(*sheet, cells[2], diagnostics)) out += std::to_string(*price);
            const auto weight = cells[3].text.empty() ? std::nullopt : csv::to_float(*sheet, cells[3], diagnostics);
            if (weight) out += fmt::format("|{:g}", *weight);
            const auto rare = cells[4].text.empty() ? std::nullopt : csv::to_bool(cells[4], diagnostics);
            if (rare) out += fmt::format("|{}", *rare);
            out += '\n';
        }
    }
    for (const Diagnostic& one : diagnostics.all())
        out += fmt::format("{}:{} {}\n", one.span.line(), source.column_of(one.span.begin), one.kind.name);
    return out;
}

std::string price_of(char separator, std::string_view cell) {
    return items_in(fmt::format("id{0}name{0}price\na{0}A{0}\"{1}\"", separator, cell)).substr(4);
}

}  // namespace

TEST_CASE("a sheet reads the same however it was saved") {
    const std::string sheet = GENERATE(
        "id,name,price,net_weight\nrope,Rope,3,2\nlamp,Brass lamp,1200,\nchart,\"Chart, \"\"torn\"\"\",5,0.25\n",
        "\xEF\xBB\xBFid;name;price;net_weight\r\nrope;Rope;3;2\r\nlamp;Brass lamp;1.200;\r\n"
        "chart;\"Chart, \"\"torn\"\"\";5;0,25\r\n",
        "id\tname\tprice\tnet_weight\rrope\tRope\t3\t2\rlamp\tBrass lamp\t1,200\rchart\tChart, \"torn\"\t5\t.25",
        "sep=;\nid;name;price;net_weight\nrope;Rope;3,00;2\nlamp;Brass lamp;1\u202F200;\nchart;Chart, "
        "\"torn\";5;2,5E-01",
        "\"Prices\" by name, 2031,,,\nName,,,\n,,,\nNet Weight,Notes,COST, ID ,Name\n2,,3,rope,Rope\n,,,,\n\n"
        ",only a note,,,\n,\"two\nlines\",\"1.200\",lamp,Brass lamp\u00A0\n\"0,25\",,+5,chart,\"Chart, "
        "\"\"torn\"\"\",,\n",
        "\"id\", \"name\", \"price\", \"net-weight\"\n\"rope\", \"Rope\" , \"3\", \"2\"\n"
        "\"lamp\", \"Brass lamp\", \"1200\", \"\"\n\"chart\", \"Chart, \"\"torn\"\"\", \"5.0\", \"0.250\"\n");
    CAPTURE(sheet);
    std::string expected = "rope|Rope|3|2\nlamp|Brass lamp|1200\nchart|Chart, \"torn\"|5|0.25\n";
    CHECK(items_in(sheet) == expected);
}

TEST_CASE("a cell keeps its line breaks, and later cells their lines") {
    CHECK(items_in("id,name,price\r\na,\"one\r\ntwo\rthree\",1\r\nb,B,x\r\n") ==
          "a|one\ntwo\nthree|1\nb|B|\n5:5 bad-cell\n");
}

TEST_CASE("a number that reads two ways goes by the separator, or is refused") {
    CHECK(price_of(',', "1,200") == "1200\n");
    CHECK(price_of(';', "1,000") == "1\n");
    CHECK(price_of(';', "1.200") == "\n2:6 ambiguous-number\n");
    CHECK(price_of('\t', "1,200") == "\n2:6 ambiguous-number\n");
    CHECK(price_of(';', "1.200.000") == "1200000\n");
    CHECK(price_of(',', "12,34,567.00") == "1234567\n");
    CHECK(price_of(',', "\u22129223372036854775808") == "-9223372036854775808\n");
}

TEST_CASE("a cell that is no whole number is refused") {
    const std::string cell =
        GENERATE("2.5", "3 coins", "$3", "50%", "1.23457E+11", "9223372036854775808", "1,2,3", "-", ".", "01/02/2031");
    CHECK(price_of(',', cell) == "\n2:6 bad-cell\n");
}

TEST_CASE("truth values are read in a spreadsheet's words") {
    CHECK(items_in("id,name,price,rare\na,A,1,TRUE\nb,B,1,ЛОЖЬ\nc,C,1,Yes\nd,D,1,0\ne,E,1,maybe\n") ==
          "a|A|1|true\nb|B|1|false\nc|C|1|true\nd|D|1|false\ne|E|1\n6:7 bad-cell\n");
}

TEST_CASE("a sheet's mistakes are reported where they stand") {
    CHECK(items_in("") == "1:1 missing-column\n");
    CHECK(items_in("a,A,1\n") == "1:1 missing-column\n");
    CHECK(items_in("Title\nid,name,prise\na,A,1\n") == "2:9 missing-column\n");
    CHECK(items_in("id,name,price,net_wieght\na,A,1,2\n") == "a|A|1\n1:15 unused-column\n");
    CHECK(items_in("id,name,price,Cost\n") == "1:15 repeated-column\n");
    CHECK(items_in("id,name,price\na,Chart, torn,1\n") == "2:15 extra-cell\n");
    CHECK(items_in("id,name,price\na,\"A,1\nb,B,2\n") == "2:3 bad-quotes\n");
    CHECK(items_in("id,name,price\na,\"A,1\nb,\"B\",2\n") == "2:3 bad-quotes\n");
}
