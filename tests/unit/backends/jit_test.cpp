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
    Jit jit(0);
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

TEST_CASE("The JIT takes over from the interpreter at any turn of a busy loop, and only then") {
    const ir::Story story = check_story(R"(var n = 0
func twice(x: int) -> int = 2 * x
scene s {
    let i = 0
    while i < 5 {
        let j = 0
        while j < 3 { j += 1; n += i * j }
        i += 1
        n += twice(i)
    }
    "${n}"
})");
    Jit patient;
    CHECK(first_line(*patient.load(story)) == "90");
    CHECK(patient.functions_compiled() == 0);
    for (std::int64_t patience = 1; patience < 20; ++patience) {
        CAPTURE(patience);
        Jit jit(patience);
        CHECK(first_line(*jit.load(story)) == "90");
        CHECK(jit.functions_compiled() == 1);
    }
}

TEST_CASE("A loop stops at the same turn, whenever the JIT takes it over") {
    const ir::Story story = check_story("var n = 0\nscene s { while n >= 0 { n += 1 } }");
    const abi::Word action = story.scenes[0].come;
    const auto stopped = [&](std::int64_t patience) {
        std::vector<abi::Slot> frame(story.actions[action].scalars), variables(story.header.scalars);
        std::int64_t fuel = 10;
        const abi::Word op = Jit(patience).load(story)->run_logic(action, frame.data(), variables.data(), &fuel, 0);
        return std::vector<std::int64_t>{op, variables[story.variables[0].slot].i, fuel};
    };
    const auto compiled = stopped(0);
    CHECK(compiled[1] == 11);
    for (const std::int64_t patience : {1, 9, 10, 11, 1000}) CHECK(stopped(patience) == compiled);
}

TEST_CASE("A story outlives its JIT, and plays on several threads") {
    const auto story = Jit(0).load(counting_story("", 3));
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
