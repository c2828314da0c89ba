// `ssfc test` and `ssfc run`, as programs.

#include <catch2/catch.hpp>

#include "compiler/base/files.h"
#include "compiler/base/process.h"

namespace ssf::testing {
namespace {

constexpr const char* kFerry = R"(scene dock {
    spawn "gull" { cry }
    choice "Board?" {
        "Yes" { "Aboard." }
        "No" {
            "It leaves."

            "You wave."
        }
    }
}
action cry { wait 100 }
)";
constexpr const char* kAboard = "# dock\n  Board?\n1) Yes\n2) No\n> 1\n  Aboard.\n[end]\n";

struct Ferry {
    Ferry() { write_if_changed(folder.path() / "story.ssf", kFerry); }

    Finished ssfc_test(const Invocation& more = {}) const {
        Invocation arguments = {SSF_SSFC, "test", folder.path().string()};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run_program(arguments);
    }

    ScratchFolder folder;
    std::string route = (folder.path() / "tests" / "route.play").string();
};

TEST_CASE_METHOD(Ferry, "ssfc test fails a wrong transcript, and --update mends it") {
    write_if_changed(route, "// A note.\n> 1\n  Wrong.\n");
    const Finished failed = ssfc_test();
    CHECK(failed.status == 1);
    CHECK_THAT(failed.output, Catch::Contains("FAIL " + route) && Catch::EndsWith("0 passed, 1 failed\n"));

    CHECK(ssfc_test({"--update"}).status == 0);
    CHECK_THAT(read_file(route), Catch::Contains("// A note.\n") && Catch::EndsWith("> 1\n  Aboard.\n[end]\n"));
    const Finished passed = ssfc_test({"--aot", "--resave", route});
    CHECK(passed.status == 0);
    CHECK(passed.output == "pass " + route + "\n1 passed, 0 failed\n");
}

TEST_CASE_METHOD(Ferry, "ssfc test --coverage lists what no transcript plays") {
    write_if_changed(route, kAboard);
    CHECK_THAT(ssfc_test({"--coverage"}).output,
               Catch::EndsWith("\n1 passed, 0 failed\n" + (folder.path() / "story.ssf").string() +
                               ":6: never played, to line 8\nplayed 3 of 5 lines (60%)\n"));
}

TEST_CASE_METHOD(Ferry, "ssfc test does not pass with nothing to run") {
    CHECK_THAT(ssfc_test().output, Catch::Contains("there is no .play file"));
    CHECK(ssfc_test().status == 2);
    CHECK(ssfc_test({route}).status == 2);
}

TEST_CASE_METHOD(Ferry, "ssfc run takes the player's flags, and says when it has no JIT") {
    const Finished played = run_program({SSF_SSFC, "run", folder.path().string(), "--seed", "7", "--headless"});
    CHECK(played.status == 0);
    CHECK(played.output == "# dock\n  Board?\n1) Yes\n2) No\n");
    const Finished jitted = run_program({SSF_SSFC, "run", folder.path().string(), "--backend", "jit", "--headless"});
#ifdef SSF_JIT
    CHECK(jitted.output == played.output);
#else
    CHECK_THAT(jitted.output, Catch::Contains("it has no JIT"));
#endif
    CHECK(run_program({SSF_SSFC, "run", folder.path().string(), "--headles"}).status == 2);
    CHECK_THAT(run_program({SSF_SSFC, "run", "--seed", "7", folder.path().string()}).output,
               Catch::Contains("goes before"));
    write_if_changed(folder.path() / "story.ssf", "scene dock { jump nowhere }");
    CHECK(run_program({SSF_SSFC, "run", folder.path().string(), "--headless"}).status == 1);
}

}  // namespace
}  // namespace ssf::testing
