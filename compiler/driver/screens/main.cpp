// A step of SSF's own build: writes the player's screens, from stdlib/screens/, as a C++ file.

#include <fmt/format.h>

#include "compiler/base/files.h"
#include "compiler/check/check.h"
#include "compiler/emit/emit.h"
#include "compiler/parse/load.h"
#include "compiler/parse/parse.h"

int main(int argc, char** argv) try {
    using namespace ssf;
    if (argc != 2) throw std::invalid_argument("name the file to write");
    Diagnostics diagnostics;
    ast::Story story;
    story.library = parse_library(false, diagnostics);
    std::ranges::copy(parse_library(true, diagnostics), std::back_inserter(story.library));
    // No story is without a scene.
    story.files = {parse(std::make_shared<Source>("player.ssf", "player.ssf", "scene player { }"), diagnostics)};
    const std::optional<ir::Story> checked = check(story, {.standard_screens = true}, diagnostics);
    std::fputs(render(diagnostics).c_str(), stderr);
    if (!checked || !diagnostics.all().empty()) return 1;
    write_if_changed(argv[1], emit_source(*checked, {.main = false, .name = "ssf_player_screens"}));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
