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
                const OpKind kind = story.ops[op].kind();
                if (kind == OpKind::call || kind == OpKind::call_in_scene)
                    sequels_[row(op, 1)].push_back({action, block, at + 1});
                if (kind == OpKind::choice) position_of_[op] = {action, block, at + 1};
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
    constexpr Word kRow = 6, kTimeout = 7;
    const Word arms =
        story_.choices[row(op, kRow)].option_count + (operand(op, kTimeout).place() != abi::Place::absent ? 1 : 0);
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
        if (action == kNone) return true;
        const Summary& called = summary(action);
        found.insert(called.first.begin(), called.first.end());
        return called.falls_through;
    };
    switch (story_.ops[op].kind()) {
        case OpKind::jump:
            // One to an action of this scene or the top level is no move.
            if (row(op, 1) != kNone && (row(op, 0) == kNone || row(op, 0) == scene)) {
                enter(row(op, 1));
                return false;
            }
            [[fallthrough]];
        case OpKind::choice:
        case OpKind::ending:
            found.insert(op);
            return false;
        case OpKind::go_to:
            found.insert(op);
            return true;
        case OpKind::call:
            return enter(row(op, 1));
        case OpKind::call_in_scene:
            enter(row(op, 1));
            return true;
        case OpKind::popup:
            enter(row(op, 2));
            return true;
        case OpKind::fork:
        case OpKind::motion:
            enter(row(op, 0));
            return true;
        default:
            return true;
    }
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
        if (into_callers && sequels_[at.action].empty()) result.first.insert(kNone);
        if (into_callers) open.insert(open.end(), sequels_[at.action].begin(), sequels_[at.action].end());
    }
    return result;
}

}  // namespace ssf::graph
