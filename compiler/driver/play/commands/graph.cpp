#include "compiler/tools/graph/graph.h"

#include <fmt/core.h>
#include <ssf/headless.h>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/commands/searching.h"
#include "compiler/driver/play/playable.h"

namespace ssf::driver {
namespace {

struct WordCounter : Listener {
    std::size_t words = 0;

    void on_standing_text(const Text& text) override { words += graph::count_words(text.marked); }
    void on_pause(const Pause& pause) override {
        words += graph::count_words(pause.text.marked);
        for (const Option& option : pause.options) words += graph::count_words(option.label.marked);
    }
};

std::size_t words_on(const abi::Story& story, const explore::Route& route) {
    WordCounter counter;
    PlayOptions options;
    options.setup = [&](Game& game) { game.subscribe(counter); };
    play_transcript(story, explore::walkthrough(story, route), options);
    return counter.words;
}

std::string svg_of(const std::string& dot) {
    const ScratchFolder scratch;
    const std::filesystem::path source = scratch.path() / "story.dot", drawn = scratch.path() / "story.svg";
    write_if_changed(source, dot);
    Finished finished;
    try {
        finished = run_program({"dot", "-Tsvg", "-o", drawn.string(), source.string()});
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(
            fmt::format("{}\n    SVG needs Graphviz; install it, or use `--format mermaid`", error.what()));
    }
    if (finished.status != 0) throw std::runtime_error("Graphviz could not draw the graph: " + finished.output);
    return read_file(drawn);
}

std::string format_for(const std::filesystem::path& output) {
    const std::map<std::string, std::string> formats = {{".dot", "dot"},     {".gv", "dot"},    {".svg", "svg"},
                                                        {".mmd", "mermaid"}, {".json", "json"}, {".txt", "words"}};
    if (output == "-") return "dot";
    const auto found = formats.find(output.extension().string());
    if (found != formats.end()) return found->second;
    throw std::runtime_error(
        fmt::format("cannot tell the format from the name `{}`\n    add --format", output.string()));
}

}  // namespace

int graph_command(CommandLine& line) {
    StoryOptions story;
    explore::Options options;
    std::string format, output = "-";
    bool no_choices = false;
    story.declare(line);
    line.option("-o,--output", "FILE", output, "The file to write, instead of printing");
    line.option("-f,--format", "FORMAT", format,
                "dot, mermaid, json, svg (with Graphviz) or words; by default as FILE's name says, or dot");
    line.one_of({"dot", "mermaid", "json", "svg", "words"});
    line.flag("--no-choices", no_choices, "Draw only scenes and endings");
    declare_limits(line, options.limits);
    line.parse();
    guard_story(output);
    if (format.empty()) format = format_for(output);

    story.check.list_messages = true;
    const Compiled compiled = compile_or_exit(story);
    const Playable playable = make_playable(*compiled.story);
    const explore::Report report = search_story(*playable, study_of(*compiled.story), options);
    graph::Played played{report.reached, report.complete(), {}};
    for (const explore::Ending& ending : report.endings) {
        if (ending.route) played.route_words[ending.name] = words_on(*playable, *ending.route);
    }
    graph::Map map = graph::map_of(*compiled.story, played);
    if (no_choices) map = graph::without_choices(map);
    std::string text = format == "words"     ? graph::word_table(*compiled.story, played)
                       : format == "json"    ? graph::to_json(map)
                       : format == "mermaid" ? graph::to_mermaid(map)
                                             : graph::to_dot(map);
    if (format == "svg") text = svg_of(text);
    if (output == "-") {
        fmt::print("{}", text);
    } else {
        write_if_changed(output, text);
    }
    return kFine;
}

}  // namespace ssf::driver
