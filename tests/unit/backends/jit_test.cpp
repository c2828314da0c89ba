#ifdef SSF_JIT

#include "compiler/jit/jit.h"

#include <ssf/game.h>

#include <catch2/catch.hpp>
#include <thread>

#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

ir::Story counting_story(const std::string& above, int step) {
    return check_story(above + "var n = 0\naction unused { n -= 1 }\naction twice { n *= 2 }\n" +
                       "scene s { n += " + std::to_string(step) + "; twice; \"${n}\" }");
}

std::string first_line(const abi::Story& story) {
    Game game(story);
    game.start();
    return game.pause()->text.plain();
}

TEST_CASE("The JIT compiles only what runs, and after an edit only what changed") {
    Jit jit;
    auto old = jit.load(counting_story("", 1));
    CHECK(jit.functions_compiled() == 0);
    CHECK(first_line(*old) == "2");
    CHECK(jit.functions_compiled() == 2);

    auto edited = jit.load(counting_story("// Every line moves down.\naction first { \"New.\" }\n", 5));
    CHECK(first_line(*edited) == "10");
    CHECK(jit.functions_compiled() == 3);

    old.reset();
    CHECK(jit.functions_held() == 2);
    CHECK(first_line(*edited) == "10");
    edited.reset();
    CHECK(jit.functions_held() == 0);
}

TEST_CASE("A story outlives its JIT, and plays on several threads") {
    const auto story = Jit().load(counting_story("", 3));
    std::vector<std::string> lines(4);
    std::vector<std::thread> threads;
    threads.reserve(lines.size());
    for (std::string& line : lines) threads.emplace_back([&] { line = first_line(*story); });
    for (std::thread& thread : threads) thread.join();
    CHECK(lines == std::vector<std::string>(4, "6"));
}

}  // namespace
}  // namespace ssf::testing

#endif
