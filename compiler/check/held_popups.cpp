// A pop-up waits until no action is running, so one that is queued in a loop of choices shows only after the loop.
//
// The blocks of all actions make one graph, in which a call also leads into what it calls, so a loop is a component,
// whether `while` or recursion made it. Some turns are the last: `show "Bye" …; break` is not in the component at all,
// but `show "Bye" …; done = on` is. So the blocks that assign what the loop's exits test are left out, with the calls
// that cannot return but through such a block, and the warning is for a cycle that is still there.

#include "compiler/check/held_popups.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "compiler/base/overloaded.h"
#include "compiler/check/components.h"

namespace ssf::checking {
namespace {

// What one turn of a loop, or a part of it, can do.
// It points to its parts, since a copy of their pop-ups for every call would be quadratic.
struct Turn {
    bool asks = false;
    std::vector<Word> popups;  // Ops.
    std::vector<Turn*> parts;
    bool is_held = false;

    void add(Turn& part) {
        asks = asks || part.asks;
        parts.push_back(&part);
    }
};

struct LoopNode {
    Word action = kNone;
    const ir::Block* block = nullptr;
    Turn* own = nullptr;
    std::vector<Word> calls;
    std::vector<Word> next;  // In its own action.
    bool returns = false;
    bool moves_variable = false;  // By an op, as a string is assigned.
    bool follows_ops = false;     // Other than a choice, so it may test what they worked out.
};

// What decides whether a loop goes on.
struct ExitTests {
    std::set<std::int64_t> variables;
    bool any_variable = false;  // The test is of a func or a string.

    bool operator<(const ExitTests& other) const {
        return std::tie(variables, any_variable) < std::tie(other.variables, other.any_variable);
    }
    bool is_changed_by(const LoopNode& node) const {
        return (any_variable && node.moves_variable) ||
               std::ranges::any_of(node.block->instructions, [&](const ir::Instruction& one) {
                   return one.opcode == ir::Opcode::copy && one.target.place == abi::Place::variable &&
                          (any_variable || variables.contains(one.target.bits));
               });
    }
};

std::vector<bool> reached_from(std::vector<Word> open, const Graph& graph) {
    std::vector<bool> reached(graph.size());
    while (!open.empty()) {
        const Word node = open.back();
        open.pop_back();
        if (!reached[node]) open.insert(open.end(), graph[node].begin(), graph[node].end());
        reached[node] = true;
    }
    return reached;
}

class LoopFinder {
public:
    explicit LoopFinder(const ir::Story& story) : story_(story) {
        for (const ir::Function& function : story.functions)
            entries_.push_back(entries_.back() + count_of(function.blocks));
        nodes_.resize(entries_.back());
        for (Word action = 0; action < story.functions.size(); ++action) {
            for (Word node = entries_[action]; node < entries_[action + 1]; ++node) read_block(action, node);
        }
    }

    // For each pop-up that is held, the action that the loop is in.
    std::map<Word, Word> held_popups() {
        Graph graph(nodes_.size());
        for (Word node = 0; node < nodes_.size(); ++node) {
            graph[node] = nodes_[node].next;
            for (const Word action : nodes_[node].calls) graph[node].push_back(entries_[action]);
        }
        components_ = components_of(graph);
        std::map<Word, std::vector<Word>> loops;
        for (Word node = 0; node < nodes_.size(); ++node) {
            const auto stays = [&](Word next) { return components_[next] == components_[node]; };
            if (std::ranges::any_of(graph[node], stays)) loops[components_[node]].push_back(node);
        }
        for (const auto& loop : loops) examine(loop.second);
        return held_;
    }

private:
    using Calls = std::map<Word, Turn*>;  // By action.

    static constexpr int kDeepestCall = 50;
    // An action is read again for each different set of exit tests. Past this many readings of every block, calls are
    // taken to end the loop.
    static constexpr std::size_t kMostReadings = 16, kFreeBlocks = 100'000;

    void read_block(Word action, Word index) {
        LoopNode& node = nodes_[index];
        node.action = action;
        node.own = &turns_.emplace_back();
        node.block = &story_.functions[action].blocks[index - entries_[action]];
        if (story_.actions[action].broken != 0) return;
        const auto lead_to = [&](ir::BlockId id) { return node.next.emplace_back(entries_[action] + Word(id)); };
        std::visit(Overloaded{
                       [&](const ir::Jump& jump) { lead_to(jump.target); },
                       [&](const ir::Branch& branch) { lead_to(branch.if_true), lead_to(branch.if_false); },
                       [&](const ir::Repeat& repeat) { lead_to(repeat.target); },
                       [&](const ir::Run& run) {
                           read_ops(node, run.first, run.end);
                           const bool picks = story_.ops[story_.actions[action].first_op + Word(run.end) - 1].kind() ==
                                              abi::OpKind::choice;
                           nodes_[lead_to(run.next)].follows_ops |= !picks;
                       },
                       [&](const ir::Finish& finish) { read_ops(node, finish.first, finish.end); },
                   },
                   node.block->terminator);
    }

    void read_ops(LoopNode& node, ir::OpId first, ir::OpId end) const {
        const Word base = story_.actions[node.action].first_op;
        for (Word at = base + Word(first); at < base + Word(end); ++at) {
            const abi::OpKind kind = story_.ops[at].kind();
            if (kind == abi::OpKind::popup) node.own->popups.push_back(at);
            if (kind == abi::OpKind::choice || kind == abi::OpKind::ask || kind == abi::OpKind::screen)
                node.own->asks = true;
            if (kind == abi::OpKind::call) node.calls.push_back(story_.read<op::Call>(at).action.row());
            if (kind == abi::OpKind::leave) node.returns = true;
            if (kind == abi::OpKind::move && story_.read<op::Move>(at).target.place() == abi::Place::variable)
                node.moves_variable = true;
        }
    }

    bool in_loop_of(Word node, Word other) const { return components_[node] == components_[other]; }

    // Also fills `locals`, by action and slot.
    ExitTests exit_tests(const std::vector<Word>& loop, std::set<std::pair<Word, std::int64_t>>& locals) const {
        ExitTests tests;
        for (const Word index : loop) {
            const LoopNode& node = nodes_[index];
            const auto* branch = std::get_if<ir::Branch>(&node.block->terminator);
            if (branch == nullptr || (in_loop_of(index, node.next[0]) && in_loop_of(index, node.next[1]))) continue;
            for (const ir::Value& side : {branch->left, branch->right}) {
                if (side.place == abi::Place::variable) tests.variables.insert(side.bits);
                if (side.place != abi::Place::local) continue;
                locals.emplace(node.action, side.bits);
                tests.any_variable = tests.any_variable || node.follows_ops || !node.block->instructions.empty();
            }
        }
        return tests;
    }

    // Null if the block cannot be got through with the loop's exit tests left as they were.
    Turn* through_block(const LoopNode& node, const ExitTests& tests, Calls& known, int depth) {
        if (tests.is_changed_by(node)) return nullptr;
        if (node.calls.empty()) return node.own;
        Turn& turn = turns_.emplace_back();
        turn.add(*node.own);
        for (const Word action : node.calls) {
            Turn* call = through_action(action, tests, known, depth + 1);
            if (call == nullptr) return nullptr;
            turn.add(*call);
        }
        return &turn;
    }

    Turn* through_action(Word action, const ExitTests& tests, Calls& known, int depth) {
        const auto [found, added] = known.try_emplace(action);
        if (!added || depth > kDeepestCall || blocks_read_ > kMostReadings * nodes_.size() + kFreeBlocks)
            return found->second;
        const Word entry = entries_[action], count = entries_[action + 1] - entry;
        blocks_read_ += count;
        std::vector<Turn*> turns(count);
        std::vector<Word> ends;
        Graph graph(count);
        for (Word at = 0; at < count; ++at) {
            turns[at] = through_block(nodes_[entry + at], tests, known, depth);
            if (turns[at] == nullptr) continue;
            for (const Word next : nodes_[entry + at].next) graph[at].push_back(next - entry);
            if (nodes_[entry + at].returns) ends.push_back(at);
        }
        const std::vector<bool> begun = reached_from({0}, graph), ending = reached_from(ends, reversed(graph));
        if (!ending[0]) return nullptr;
        Turn& whole = turns_.emplace_back();
        for (Word at = 0; at < count; ++at) {
            if (begun[at] && ending[at]) whole.add(*turns[at]);
        }
        return found->second = &whole;
    }

    void hold(const Turn& turn, Word action) {
        for (std::vector<Turn*> open = turn.parts; !open.empty();) {
            Turn& part = *open.back();
            open.pop_back();
            if (std::exchange(part.is_held, true)) continue;
            for (const Word popup : part.popups) held_.emplace(popup, action);
            open.insert(open.end(), part.parts.begin(), part.parts.end());
        }
    }

    void examine(const std::vector<Word>& loop) {
        std::set<std::pair<Word, std::int64_t>> locals;
        const ExitTests tests = exit_tests(loop, locals);
        Calls& known = calls_[tests];
        std::vector<Turn*> turns(loop.size());
        Graph graph(loop.size());
        for (Word at = 0; at < loop.size(); ++at) {
            LoopNode node = nodes_[loop[at]];
            const auto sets_local = [&](const ir::Instruction& one) {
                return one.opcode == ir::Opcode::copy && one.target.place == abi::Place::local &&
                       locals.contains({node.action, one.target.bits});
            };
            // A call that goes round is where the turn ends.
            const auto round =
                std::ranges::find_if(node.calls, [&](Word action) { return in_loop_of(loop[at], entries_[action]); });
            if (round != node.calls.end()) node.next = {entries_[*round]};
            node.calls.erase(round, node.calls.end());
            turns[at] = through_block(node, tests, known, 0);
            if (turns[at] == nullptr || std::ranges::any_of(node.block->instructions, sets_local)) continue;
            for (const Word next : node.next) {
                if (in_loop_of(loop[at], next))
                    graph[at].push_back(static_cast<Word>(std::ranges::lower_bound(loop, next) - loop.begin()));
            }
        }
        const std::vector<Word> cycles = components_of(graph);
        std::map<Word, Turn> whole_turns;
        for (Word at = 0; at < loop.size(); ++at) {
            if (std::ranges::any_of(graph[at], [&](Word next) { return cycles[next] == cycles[at]; }))
                whole_turns[cycles[at]].add(*turns[at]);
        }
        for (const auto& [at, turn] : whole_turns) {
            if (turn.asks) hold(turn, nodes_[loop[at]].action);
        }
    }

    const ir::Story& story_;
    std::vector<Word> entries_ = {0};  // Each action's first node.
    std::vector<LoopNode> nodes_;
    std::vector<Word> components_;
    std::deque<Turn> turns_;
    std::map<ExitTests, Calls> calls_;
    std::size_t blocks_read_ = 0;
    std::map<Word, Word> held_;
};

}  // namespace

void warn_of_held_popups(World& world) {
    const auto shows = [](const ActionSummary& summary) { return !summary.popups.empty(); };
    if (world.diagnostics.has_errors() || std::ranges::none_of(world.summaries, shows)) return;
    const std::map<Word, Word> held = LoopFinder(world.out).held_popups();
    for (Word action = 0; action < world.summaries.size(); ++action) {
        for (const auto& [popup, span] : world.summaries[action].popups) {
            const auto loop = held.find(world.out.actions[action].first_op + popup);
            if (loop == held.end()) continue;
            Diagnostic& report = world.diagnostics.warning(
                Kind{"show-in-loop"}, span, "this pop-up is not shown until the player leaves the loop that it is in",
                "a pop-up waits for the action to end; write a line instead, or go round with `jump`");
            if (loop->second != action)
                report.notes.push_back({world.out.functions[loop->second].span, "the loop is in here"});
        }
    }
}

}  // namespace ssf::checking
