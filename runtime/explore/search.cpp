#include "runtime/explore/search.h"

#include <algorithm>

#include "runtime/core/host/lines.h"

namespace ssf::explore {

Search::Search(const abi::Story& story, const Facts& story_facts, Guide& story_guide, const Options& search_options)
    : facts(story_facts),
      guide(story_guide),
      options(search_options),
      program(story),
      runner(program, facts, samplings),
      lister(program, facts, runner, samplings),
      met(story.ops.count + story.options.count) {
    runner.met = &met;
}

const Moves& Search::moves_at(std::string_view key) { return key.empty() ? start_ : lister.at(runner.state_of(key)); }

void Search::note(NodeId from, Word step, const Outcome& outcome) {
    if (outcome.fresh.empty()) return;
    witnesses.push_back({from, step, outcome.fresh, outcome.kind});
    for (const Word goal : outcome.fresh) met[goal] = true;
    if (!arrival && std::ranges::any_of(options.stop_at, [&](Word op) { return met[op]; })) arrival = witnesses.back();
}

NodeId Search::record(NodeId from, Word step, const Outcome& outcome) {
    note(from, step, outcome);
    const NodeId node = graph.add(from, step, outcome);
    if (outcome.kind == Outcome::Kind::error) errors.emplace(node, outcome.error);
    return node;
}

std::vector<Word> Search::steps_of(const Witness& witness) const {
    std::vector<Word> steps = graph.steps_to(witness.from);
    steps.push_back(witness.step);
    return steps;
}

void Search::tell_progress(std::size_t waiting, const Goals& reached) {
    if (!options.progress || !next_progress_.passed()) return;
    next_progress_ = Deadline(1);
    const core::LineCount lines = core::count_lines(core::played_lines(program.story, reached));
    options.progress({graph.size() - 1, waiting, lines.played, lines.all});
}

std::int64_t Search::deepest() const {
    constexpr std::int64_t kDepth = 10'000, kDepthPerChoice = 10;
    return options.limits.depth > 0 ? options.limits.depth : kDepth + kDepthPerChoice * program.story.choices.count;
}

}  // namespace ssf::explore
