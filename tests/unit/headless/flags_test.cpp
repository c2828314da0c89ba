#include <ssf/flags.h>

#include <catch2/catch.hpp>

namespace ssf {

TEST_CASE("Flags are read from a line, with quotes") {
    const auto parsed = parse_flags(R"( --step --seed=7 --set name="Ada \"L\"" --set 'a=b c' --random -1,2)", {});
    const auto& flags = std::get<PlayerFlags>(parsed);
    CHECK((flags.step && flags.headless && !flags.stage));
    CHECK(flags.seed == 7U);
    CHECK(flags.set == decltype(flags.set){{"name", "Ada \"L\""}, {"a", "b c"}});
    CHECK(flags.random == std::vector<std::int64_t>{-1, 2});
}

TEST_CASE("A wrong flag is named with its cause") {
    const auto refusal = [](const std::string& line) {
        const auto exit = std::get<EarlyExit>(parse_flags(line, {}));
        CHECK(exit.status == kExitBadCall);
        return exit.message;
    };
    CHECK(refusal("--sed 1") == "error: no flag is named `--sed`; `--help` lists them\n");
    CHECK(refusal("--seed") == "error: --seed: N is missing\n");
    CHECK(refusal("--saves --step") == "error: --saves: DIR is missing\n");
    CHECK(refusal("--seed -1") == "error: --seed: `-1` is not a whole number in range\n");
    CHECK(refusal("--set trust") == "error: --set: `trust` is not NAME=VALUE\n");
    CHECK(refusal("--step=no") == "error: --step: it takes no value\n");
    CHECK(refusal("--start 'pier") == "error: a quote is not closed\n");
}

}  // namespace ssf
