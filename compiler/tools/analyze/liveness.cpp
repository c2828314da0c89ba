// Where each item may still be read. An action is summed up by what it may read, so one that is called from
// everywhere does not make everything live everywhere.

#include <algorithm>
#include <span>
#include <utility>

#include "compiler/tools/analyze/flow.h"

namespace ssf::analysis {
namespace {

class LivenessFinder {
public:
    LivenessFinder(const ir::Story& story, const Flow& flow, const std::vector<Word>& item_of,
                   const std::vector<Word>& interest_of, Facts& facts)
        : story_(story),
          flow_(flow),
          item_of_(item_of),
          interest_of_(interest_of),
          facts_(facts),
          actions_(static_cast<Word>(story.actions.size())),
          scenes_(static_cast<Word>(story.scenes.size())),
          none_(facts.items.size()),
          reads_(actions_ + 2 * scenes_ + 1, none_),
          leads_(reads_.size()) {}

    void find() {
        link_scenes();
        for (Word action = 0; action < actions_; ++action) {
            for (const Block& block : flow_.actions[action]) {
                for (const Step& step : block.steps) link(action, node_of(step));
            }
        }
        solve_backward(leads_, [&](Word node) { return update(node); });
        facts_.sets = {none_};
        facts_.points = {{}};
        facts_.point_of_op.resize(story_.ops.size());
        for (const std::vector<Block>& blocks : flow_.actions) {
            const std::vector<Bits> at_start = solve(blocks);
            for (const Block& block : blocks) note_points(block, live_after(block, at_start));
        }
        if (std::ranges::find(story_.ops, abi::OpKind::mount, &abi::Op::kind) != story_.ops.end()) allow_presses();
        facts_.from_action.assign(reads_.begin(), reads_.begin() + actions_);
        facts_.from_entering.assign(reads_.begin() + entering(0), reads_.begin() + rest(0));
        facts_.from_rest.assign(reads_.begin() + rest(0), reads_.end() - 1);
    }

private:
    // The nodes are the actions, then these. kNone gives the top level's rest, which is part of every scene's.
    Word entering(Word scene) const { return actions_ + scene; }
    Word rest(Word scene) const { return actions_ + scenes_ + std::min(scene, scenes_); }

    Word node_of(const Step& step) const {
        if (step.lead == Step::Lead::entering) return entering(step.led_to);
        if (step.lead == Step::Lead::rest) return rest(step.led_to);
        return step.lead == Step::Lead::action ? step.led_to : kNone;
    }

    void link(Word from, Word to) {
        if (to != kNone) leads_[from].push_back(to);
    }

    void link_scenes() {
        for (Word scene = 0; scene < scenes_; ++scene) {
            const abi::Scene& row = story_.scenes[scene];
            for (const Word node : {row.first_come, row.come, rest(scene)}) link(entering(scene), node);
            for (const Word node : {row.unmatched, rest(kNone)}) link(rest(scene), node);
        }
        link(rest(kNone), story_.header.unmatched);
        for (const abi::Pattern& pattern : story_.patterns) {
            if (pattern.dialog != kNone) link(rest(story_.dialogs[pattern.dialog].scene), pattern.action);
        }
        for (Word at = 0; at < facts_.items.size(); ++at) {
            const Facts::Item& item = facts_.items[at];
            if (item.kind == Kind::has_come) reads_[entering(item.index)].add(at);
            if (item.kind == Kind::dialog) reads_[rest(story_.dialogs[item.index].scene)].add(at);
        }
        // With no `ending` in it, a story ends by running dry.
        if (story_.endings.empty()) reads_[rest(kNone)].add(Facts::kEnding);
    }

    bool update(Word node) {
        Bits reads = reads_[node];
        if (node >= actions_) {
            for (const Word next : leads_[node]) reads.add(reads_[next]);
        } else if (!flow_.actions[node].empty()) {
            reads = solve(flow_.actions[node])[0];
        }
        return std::exchange(reads_[node], reads) != reads;
    }

    Bits live_after(const Block& block, const std::vector<Bits>& at_start) const {
        Bits live = none_;
        for (const Word next : block.next) live.add(at_start[next]);
        return live;
    }

    std::vector<Bits> solve(const std::vector<Block>& blocks) const {
        std::vector<Bits> at_start(blocks.size(), none_);
        solve_backward(blocks, [&](Word at) {
            Bits live = live_after(blocks[at], at_start);
            for (auto step = blocks[at].steps.rbegin(); step != blocks[at].steps.rend(); ++step) undo(*step, live);
            return std::exchange(at_start[at], live) != live;
        });
        return at_start;
    }

    // From what is live after a step to what is live before it.
    void undo(const Step& step, Bits& live) const {
        if (step.target != kNone && step.replaces && item_of_[step.target] != kNone) live.remove(item_of_[step.target]);
        if (step.heeds_left && item_of_[step.left] != kNone) live.add(item_of_[step.left]);
        if (step.heeds_right && item_of_[step.right] != kNone) live.add(item_of_[step.right]);
        if (step.lead == Step::Lead::ending) live.add(Facts::kEnding);
        if (node_of(step) != kNone) live.add(reads_[node_of(step)]);
    }

    void note_points(const Block& block, Bits live) {
        std::set<CellId> locals;
        const auto read = [&](CellId cell) {
            if (flow_.cells[cell].home == Cell::Home::frame && interest_of_[cell] != 0) locals.insert(cell);
        };
        std::ranges::for_each(block.locals_after, read);
        Word waiting = kNone;  // A choice's point comes before all of its steps, since it reads when it is answered.
        for (auto step = block.steps.rbegin(); step != block.steps.rend(); ++step) {
            if (step->op != kNone && waiting != kNone) note_point(std::exchange(waiting, kNone), live, locals);
            undo(*step, live);
            if (step->replaces) locals.erase(step->target);
            if (step->heeds_left) read(step->left);
            if (step->heeds_right) read(step->right);
            if (step->op == kNone) continue;
            const abi::OpKind kind = story_.ops[step->op].kind();
            if (kind == abi::OpKind::choice || kind == abi::OpKind::screen || kind == abi::OpKind::ask) {
                waiting = step->op;
            } else {
                note_point(step->op, live, locals);
            }
        }
        if (waiting != kNone) note_point(waiting, live, locals);
    }

    // After a press, a choice works its options out anew, and so reads again all that it read for them.
    void allow_presses() {
        for (const abi::Statement& statement : story_.statements) {
            if (story_.ops[statement.op].kind() != abi::OpKind::choice) continue;
            Facts::Point both = facts_.points[facts_.point_of_op[statement.op]];
            const Facts::Point& start = facts_.points[facts_.point_of_op[statement.restart]];
            Bits live = facts_.sets[both.items];
            live.add(facts_.sets[start.items]);
            facts_.sets.push_back(std::move(live));
            both.items = static_cast<Word>(facts_.sets.size() - 1);
            for (const Facts::Item& local : start.locals) {
                if (std::ranges::find(both.locals, local) == both.locals.end()) both.locals.push_back(local);
            }
            facts_.point_of_op[statement.op] = static_cast<Word>(facts_.points.size());
            facts_.points.push_back(std::move(both));
        }
    }

    void note_point(Word op, const Bits& live, const std::set<CellId>& locals) {
        if (facts_.sets.back() != live) facts_.sets.push_back(live);
        Facts::Point point{static_cast<Word>(facts_.sets.size() - 1), {}};
        for (const CellId cell : locals) {
            point.locals.push_back({flow_.cells[cell].kind, flow_.cells[cell].index, interest_of_[cell]});
        }
        if (facts_.points.back() != point) facts_.points.push_back(std::move(point));
        facts_.point_of_op[op] = static_cast<Word>(facts_.points.size() - 1);
    }

    const ir::Story& story_;
    const Flow& flow_;
    const std::vector<Word>& item_of_;
    const std::vector<Word>& interest_of_;
    Facts& facts_;
    const Word actions_, scenes_;
    const Bits none_;
    std::vector<Bits> reads_;
    std::vector<std::vector<Word>> leads_;
};

}  // namespace

void find_liveness(const ir::Story& story, const Flow& flow, const std::vector<Word>& item_of,
                   const std::vector<Word>& interest_of, Facts& facts) {
    LivenessFinder(story, flow, item_of, interest_of, facts).find();
}

}  // namespace ssf::analysis
