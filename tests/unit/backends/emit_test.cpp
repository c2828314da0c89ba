#include "compiler/emit/emit.h"

#include <catch2/catch.hpp>
#include <sstream>

#include "tests/support/stories.h"
#include "tests/support/text.h"
#include "tests/unit/backends/backends.h"
#include "typed_story.h"

namespace ssf::testing {
namespace {

using namespace std::string_literals;

// Text that C++ would misread, in a story large enough to split every literal.
ir::Story awkward_story() {
    const std::string bidi = "\xE2\x80"s + "\xAE";
    ir::Story story = check_story(
        "var n = 0\nscene маяк {\n"
        "\"What?\?! Really?\?/\"\n\"\\\"quoted\\\" \\\\ */ // [b]bold[/b]1 \\n \t %s {} R\\\"(\"\n"
        "\"" +
        bidi + "unpaired\"\n\"" + repeated("灯台", 30'000) + "\"\n\"" + repeated("?", 20'000) + "\"\n" +
        repeated("\"Again ${n}.\"\n", 4'000) + "n += 1\n}\n");
    // A file's name can be any bytes.
    for (abi::Action& action : story.actions) action.file = static_cast<abi::Str>(story.text.size());
    story.text += "odd \"name\"\n\xE9?\?/" + bidi + "\\" + '\0';
    story.scene_assets.assign(20'000, 0xFFFFFFFF);
    story.scene_assets[1] = 0xD800;
    return story;
}

TEST_CASE("Text and tables come through C++ byte for byte, with no warning") {
    const ir::Story story = awkward_story();
    for (const auto& [backend, built] : on_every_backend(story)) {
        INFO(backend);
        CHECK_THAT(std::string(first_difference(*built, story)), Catch::Equals(""));
    }
}

TEST_CASE("Literals keep to MSVC's limits") {
    std::istringstream source(emit_source(awkward_story(), {}));
    std::size_t longest_piece = 0, largest_array = 0;
    for (std::string line; std::getline(source, line);) {
        longest_piece = std::max(longest_piece, line.size());
        if (line.find(" part") == std::string::npos || !line.ends_with("];")) continue;
        const std::size_t units = std::stoul(line.substr(line.find('[') + 1));
        largest_array = std::max(largest_array, units * (line.find("char32_t") != std::string::npos ? 4 : 1));
    }
    CHECK(longest_piece <= 16'380);
    CHECK(largest_array <= 65'535);
    CHECK(largest_array > 50'000);
}

TEST_CASE("A reader finds scenes, actions and lines, and a debugger the story") {
    const ir::Story story = check_story(R"(var trust = 0
scene pier {
    "Ты опоздал."
    trust += 2
    action leave { "Goodbye." }
})");
    const std::string source = emit_source(story, {});
    CHECK_THAT(source, Catch::Contains("// \"pier.come\" in \"story.ssf\"\n    \"Ты опоздал.\\0\"\n"));
    CHECK_THAT(source, Catch::Contains("// \"pier.leave\" in \"story.ssf\"\n    \"Goodbye."));
    CHECK_THAT(source, Catch::Contains("#line 3 \"story.ssf\"\nWord action_pier_come("));
    CHECK_THAT(source, Catch::Contains("#line 4\n        if (!checked::add(variables[0].i, variables[0].i, 2))"));
    CHECK_THAT(source, Catch::Contains("int main("));
    CHECK_THAT(emit_source(story, {false, "my-game"}),
               Catch::Contains("namespace my_game {") && !Catch::Contains("main("));
}

TEST_CASE("Any name becomes an identifier") {
    CHECK(cpp_name("my-game") == "my_game");
    CHECK(cpp_name("a -- b") == "a_b");
    CHECK(cpp_name("class") == "class_");
    CHECK(cpp_name("main") == "main_");
    CHECK(cpp_name("2048") == "n2048");
    CHECK(cpp_name("_Bool") == "n_Bool");
    CHECK(cpp_name("я") == "u044f");
    CHECK(cpp_name("") == "n");
}

TEST_CASE("The header gives externs their types") {
    using typed_story::weather;
    Game game(typed_story::story);
    std::vector<std::string> heard;
    typed_story::bind_class(game,
                            [&](const std::string& label, bool loud) { heard.push_back(label + (loud ? "!" : "")); });
    typed_story::bind_rain(game, [&](weather kind, double strength, std::int64_t ms, const Progress& progress) {
        if (progress.done && kind == weather{2} && strength == 2 && ms == 100) heard.emplace_back("rain");
    });
    typed_story::bind_forecast(
        game, [](std::int64_t day) { return day == 1 ? std::optional(weather::default_) : std::nullopt; });
    CHECK_FALSE(typed_story::answer_forecast(game, weather::clear));
    game.start();
    game.finish_act();
    CHECK(heard == std::vector<std::string>{"bell!", "rain"});
    REQUIRE(typed_story::answer_forecast(game, weather{2}));
    CHECK(game.pause()->text.plain() == "default, then дождь");
}

TEST_CASE("The header passes collections and records as plain types") {
    using namespace typed_story;
    GameOptions options;
    options.start_scene = "barn";
    Game game(story, options);
    const Field odd{.name = "a \"b\", [c]: \\ ${d}\n", .crops = {{Crop::rye, {0.1, -2}}}};
    bind_harvest(game, [&](std::vector<Field> fields, const std::set<weather>& seen) {
        CHECK(seen == std::set{weather::clear, weather::default_});
        fields.push_back(odd);
        return std::optional(fields);
    });
    game.start();
    game.finish_act();
    CHECK(get_fields(game) == std::vector<Field>{{.name = "top", .crops = {}}, odd});
}

}  // namespace
}  // namespace ssf::testing
