// Stages that are large enough to keep the gaps of hidden sprites.

#include <ssf/game.h>

#include <catch2/catch.hpp>

#include "tests/support/snapshot.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

// Without the many named `x…`, which only make the stage large.
std::string named(const std::string& name) { return name.starts_with('x') ? "" : name + ' '; }

std::string sprites_of(const Stage& stage) {
    std::string names;
    for (const Sprite& one : stage.sprites) names += named(one.name);
    return names;
}

std::string layers_of(const Game& game) {
    std::string names;
    for (const Picture::Layer& one : game.picture().layers) names += named(one.sprite.name);
    return names;
}

}  // namespace

TEST_CASE("A large stage keeps its order and its families as sprites come and go") {
    const auto story = compile_story(R"(scene a {
    for name in ["a", "b", "c", "d", "e"] { sprite name "#fff" }
    for i in 1..100 { sprite "x${i}" "#fff" }
    sprite "c" parent="a"; sprite "d" parent="a"; sprite "e" parent="c"; sprite "d" parent="b"
    hide "a"
    sprite "c" "#000"
    "One"
    sprite "a" "#fff"; hide "a"
    fork hide "b" fade=100
    "Two"
    spawn "thief" { hide "c"; sprite "f" "#fff" }
    "Three"
    kill "thief"
    "Four"
})");
    Game game(*story), loaded(*story);
    game.animate();
    game.start();
    CHECK(layers_of(game) == "b d c ");
    const std::vector<std::string> described = game.describe();
    loaded.load_from_bytes(game.save_to_bytes());
    CHECK(sprites_of(game.stage()) == "b d c ");
    CHECK(game.describe() == described);
    CHECK(snapshot(loaded) == snapshot(game));

    game.advance();
    game.tick(50);
    CHECK(layers_of(game) == "b d c ");
    game.tick(50);
    CHECK(layers_of(game) == "c ");
    game.advance();
    CHECK(layers_of(game) == "f ");
    game.advance();
    CHECK(layers_of(game) == "c ");
    CHECK(sprites_of(game.stage()) == "c ");
}

TEST_CASE("Hidden sprites do not count toward the limit, and are not saved") {
    constexpr std::string_view kCrowd = R"(scene a {
    for i in 1..10000 { sprite "x${i}" "#fff" }
    hide "x1"; hide "x2"; sprite "last" "#fff"
    "One"
})";
    const auto story = compile_story(kCrowd);
    // No replay gets to the line, so the stage comes from the snapshot.
    const auto patched = compile_story(
        "var open = off\n"
        R"(scene a { if open { "One" } })");
    Game game(*story), later(*patched);
    game.start();
    CHECK(later.load_from_bytes(game.save_to_bytes()).outcome == LoadResult::Outcome::restored);
    CHECK(game.stage().sprites.size() == 9999);
    CHECK(later.stage() == game.stage());
}

}  // namespace ssf::testing
