#include "compiler/tools/graph/paths.h"

#include "compiler/base/overloaded.h"

namespace ssf::graph {
namespace {

using abi::OpKind;

// A map leaves out what lies deeper, so that our own stack is safe.
constexpr int kDeepestCalls = 500;

struct Way {
    Word first = 0, end = 0;  // Ops, counted from the action's first.
    std::vector<ir::BlockId> next;
};

Way way_of(const ir::Terminator& terminator) {
    return std::visit(Overloaded{
                          [](const ir::Jump& jump) {
                              return Way{0, 0, {jump.target}};
                          },
                          [](const ir::Repeat& repeat) {
                              return Way{0, 0, {repeat.target}};
                          },
                          [](const ir::Branch& branch) {
                              return Way{0, 0, {branch.if_true, branch.if_false}};
                          },
                          [](const ir::Run& run) {
                              return Way{static_cast<Word>(run.first), static_cast<Word>(run.end), {run.next}};
                          },
                          [](const ir::Finish& finish) {
                              return Way{static_cast<Word>(finish.first), static_cast<Word>(finish.end), {}};
                          },
                      },
                      terminator);
}

}  // namespace

Paths::Paths(const ir::Story& story) : story_(story), sequels_(story.actions.size()) {
    for (Word action = 0; action < story.actions.size(); ++action) {
        const std::vector<ir::Block>& blocks = story.functions[action].blocks;
        for (Word block = 0; story.actions[action].broken == 0 && block < blocks.size(); ++block) {
            const Way way = way_of(blocks[block].terminator);
            for (Word at = way.first; at < way.end; ++at) {
                const Word op = story.actions[action].first_op + at;
                story.each_edge(op, [&](op::Edge edge, Word callee) {
                    if (edge == op::Edge::call || edge == op::Edge::maybe_call)
                        sequels_[callee].push_back({action, block, at + 1});
                });
                if (story.ops[op].kind() == OpKind::choice) position_of_[op] = {action, block, at + 1};
            }
        }
    }
    for (const abi::Scene& scene : story.scenes) {
        if (scene.first_come != kNone && scene.come != kNone) sequels_[scene.first_come].push_back({scene.come, 0});
    }
}

Landmarks Paths::from_start(Word action) { return action == kNone ? Landmarks() : summary(action).first; }

Landmarks Paths::from_choice(Word op, std::int64_t picked) {
    // A branch follows for each option in turn, and then one for the timeout.
    const auto choice = story_.read<op::Choice>(op);
    const Word arms = choice.options.size() + (choice.timeout.given() ? 1 : 0);
    const Position at = position_of_.at(op);
    const std::vector<ir::Block>& blocks = story_.functions[at.action].blocks;
    ir::BlockId block = way_of(blocks[at.block].terminator).next[0];
    for (Word arm = 0; arm < arms; ++arm) {
        const auto& branch = std::get<ir::Branch>(blocks[static_cast<Word>(block)].terminator);
        block = branch.right.bits == picked ? branch.if_true : branch.if_false;
        if (branch.right.bits == picked) break;
    }
    return walk({at.action, static_cast<Word>(block)}, true).first;
}

const Paths::Summary& Paths::summary(Word action) {
    // Until it is known, as in a recursion, it is taken to do nothing.
    const auto [known, added] = summaries_.try_emplace(action, Summary{{}, true});
    if (added && story_.actions[action].broken == 0 && depth_ < kDeepestCalls) {
        ++depth_;
        known->second = walk({action, 0}, false);
        --depth_;
    }
    return known->second;
}

bool Paths::pass(Word op, Word scene, Landmarks& found) {
    const auto enter = [&](Word action) {
        const Summary& called = summary(action);
        found.insert(called.first.begin(), called.first.end());
        return called.falls_through;
    };
    const auto pass_edges = [&] {
        bool goes_on = true;
        story_.each_edge(op, [&](op::Edge edge, Word action) {
            if (edge == op::Edge::ambient) return;
            if (!enter(action) && edge == op::Edge::call) goes_on = false;
        });
        return goes_on;
    };
    const auto stop_here = [&](bool goes_on) {
        found.insert(op);
        return goes_on;
    };
    return story_.visit(op, Overloaded{
                                [&](const op::Jump& jump) {
                                    // One to an action of this scene or the top level is no move.
                                    if (!jump.action.given() || (jump.scene.given() && jump.scene.row() != scene))
                                        return stop_here(false);
                                    enter(jump.action.row());
                                    return false;
                                },
                                [&](const op::Choice&) { return stop_here(false); },
                                [&](const op::Ending&) { return stop_here(false); },
                                [&](const op::GoTo&) { return stop_here(true); },
                                [&]<class Op>(const Op&) {
                                    static_assert(
                                        !op::has_edge<Op>(op::Edge::enter) && !op::has_edge<Op>(op::Edge::jump),
                                        "an op that moves the story needs a place on the map");
                                    return pass_edges();
                                },
                            });
}

Paths::Summary Paths::walk(Position start, bool into_callers) {
    Summary result;
    std::set<Position> seen;
    for (std::vector<Position> open = {start}; !open.empty();) {
        const Position at = open.back();
        open.pop_back();
        if (!seen.insert(at).second) continue;
        const Way way = way_of(story_.functions[at.action].blocks[at.block].terminator);
        bool goes_on = true;
        for (Word op = std::max(way.first, at.op); goes_on && op < way.end; ++op) {
            goes_on = pass(story_.actions[at.action].first_op + op, story_.actions[at.action].scene, result.first);
        }
        if (!goes_on) continue;
        for (const ir::BlockId next : way.next) open.push_back({at.action, static_cast<Word>(next)});
        if (!way.next.empty()) continue;
        result.falls_through = true;
        if (into_callers && sequels_[at.action].empty() && story_.actions[at.action].presses == 0)
            result.first.insert(kNone);
        if (into_callers) open.insert(open.end(), sequels_[at.action].begin(), sequels_[at.action].end());
    }
    return result;
}

}  // namespace ssf::graph
