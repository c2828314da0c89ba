// The compiler as the playground has it: those of ssfc's commands that need only files.

#include <algorithm>
#include <cstdio>

#include "compiler/base/files.h"
#include "compiler/driver/commands/commands.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/diagnostics_json.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/image/write_image.h"
#include "runtime/page/page.h"

namespace ssf::driver {
namespace {

constexpr Subcommand kInBrowser[] = {{"explore", "", explore_command},
                                     {"graph", "", graph_command},
                                     {"pack", "", pack_command},
                                     {"test", "", test_command}};

page::Json run(const page::Json& given) {
    const auto words = given.get<std::vector<std::string>>();
    const auto* found = std::ranges::find(kInBrowser, words.at(0), &Subcommand::name);
    if (found == std::end(kInBrowser)) throw std::invalid_argument("a browser has no `ssfc " + words[0] + '`');
    const int status = run_subcommand(*found, {words.begin() + 1, words.end()});
    std::fflush(stdout);
    return status;
}

// Checks /story, parsing only what has changed. Unless it has an error, writes /story.image.
page::Json compile_story(const page::Json& /*given*/) {
    static const StoryOptions options{"/story", false, {.allow_missing_assets = true}};
    static StoryLoader loader(options.path);
    Compiled compiled = load_story(options, loader);
    check_story(options, compiled);
    if (compiled.story) write_if_changed("/story.image", write_image(*compiled.story));
    return page::Json::parse(diagnostics_json(compiled.diagnostics));
}

}  // namespace
}  // namespace ssf::driver

int main() {
    ssf::page::offer("run", ssf::driver::run);
    ssf::page::offer("compile", ssf::driver::compile_story);
}
