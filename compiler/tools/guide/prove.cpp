#include "compiler/tools/guide/prove.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/tools/guide/scenes.h"
#include "runtime/value/constants.h"

namespace ssf::guide {
namespace {

using abi::OpKind;

constexpr int kDeepestPath = 48;

// Follows each way from a node to the next nodes. One that forks stays apart until the script joins it to another.
class Walker {
public:
    Walker(Ledger& ledger, bool for_harm)
        : ledger_(ledger), model_(ledger.model), script_(model_.script), story_(model_.story), for_harm_(for_harm) {}

    Findings found;
    bool runs_dry = false, prompts = false;

    void begin() {
        found = {{Goals(story_.ops.size() + story_.options.size())}, {}};
        runs_dry = prompts = false;
        Path path(ledger_, {}, {});
        for (const Model::Cell& cell : model_.cells) path.ranges.push_back(cell.start);
        path.ranges.emplace_back();
        path.add_up();
        start_init(ledger_, std::move(path), 0);
    }

    void run(Word number) {
        Node& node = ledger_.nodes[number];
        Path path(ledger_, node.key.point, node.ranges);
        if (path.at.frame == kNone) return rest(std::move(path));
        if (!script_.is_choice(path.at.block, path.at.op)) return walk(std::move(path));
        node.decides = choose(path);
    }

private:
    void risk(bool there_is = true) { found.may_fail = found.may_fail || there_is; }
    void stop(Path& path) { ledger_.reach(path.at, path.ranges, path.term); }
    void check_glue(const Path& path) { risk(path.get(model_.glued, Range::of(0, 0)).high > 0); }

    void rest(Path path) {
        if (path.at.going_to == kNone) check_glue(path);
        const Rest left = leave_rest(ledger_, std::move(path));
        runs_dry = runs_dry || left.runs_dry;
        prompts = prompts || left.prompts;
    }

    // With `apart`, the path knows something of a slot that a join would lose.
    void go(Path path, Word block, bool apart = false) {
        path.at.block = block;
        path.at.op = kNone;
        const Script::Block& next = script_.blocks[block];
        go_on(std::move(path), next.before.size() + (script_.entry[next.action] == block ? 1 : 0) > 1, apart);
    }

    void go_on(Path path, bool joins, bool apart) {
        if (joins) path.ways = apart ? path.ways / 2 : 0;
        if ((joins && path.ways == 0) || ++path.depth > kDeepestPath) return stop(path);
        walk(std::move(path));
    }

    void walk(Path path) {
        const Script::Block& block = script_.blocks[path.at.block];
        const std::vector<ir::Instruction>& instructions = block.source->instructions;
        ledger_.spend(instructions.size() + block.end_op - block.first_op + 1);
        if (path.at.op == kNone) {
            if (block.source->offers != kNone) offer(path, block.source->offers);
            if (!std::ranges::all_of(instructions, [&](const ir::Instruction& one) { return compute(path, one); }))
                return;
            path.at.op = block.first_op;
        }
        if (block.branch != nullptr) return branch(std::move(path), block);
        if (const auto* repeat = std::get_if<ir::Repeat>(&block.source->terminator)) {
            found.proof.possible[script_.fault_of(block.action, repeat->fault)] = true;
            path.at.block = block.next[0];
            path.at.op = kNone;
            return ledger_.reach(path.at, path.ranges, path.term,
                                 repeat->counted ? Term::Kind::edge : Term::Kind::lapse);
        }
        for (bool paused = false; path.at.op < block.end_op; ++path.at.op) {
            const OpKind kind = story_.ops[path.at.op].kind();
            if (kind == OpKind::choice) return stop(path);
            found.proof.possible[path.at.op] = true;
            // Pop-ups are shown as a scene is left.
            if (op::traits_of(kind).then != op::Then::goes_on && !(paused && kind == OpKind::line)) press_away(path);
            paused = kind == OpKind::line;
            if (!story_.visit(path.at.op, [&](const auto& declared) { return step(path, declared); })) return;
        }
        const bool settles_slot = block.first_op == block.end_op && block.source->offers == kNone &&
                                  !instructions.empty() && instructions.back().opcode == ir::Opcode::copy &&
                                  instructions.back().target.place == abi::Place::local;
        if (block.next[0] != kNone) go(std::move(path), block.next[0], settles_slot);
    }

    void press_away(const Path& path) {
        for (const Word op : model_.asides.jumps) take_jump(ledger_, path.under(path.term), op);
    }

    bool compute(Path& path, const ir::Instruction& one) {
        const Word fault = script_.fault_of(script_.blocks[path.at.block].action, one.fault);
        if (ir::divides(one.opcode) && holds(path.read(one.right, one.real), 0))
            risk(found.proof.possible[fault + 1] = true);
        const Range result = path.run(one);
        if (ir::is_binary(one.opcode) && !result.bounded()) {
            found.proof.possible[fault] = true;
            risk(model_.may_overflow[path.at.block]);
        }
        return !result.empty();
    }

    void branch(Path path, const Script::Block& block) {
        const ir::Branch& test = *block.branch;
        Compared unused;
        Compared& seen = block.arm == kNone ? found.branches[path.at.block] : unused;
        Range left = path.read(test.left, test.real), right = path.read(test.right, test.real);
        seen.left = join(seen.left, left);
        seen.right = join(seen.right, right);
        const auto take = [&](Path taking, std::size_t side) {
            if (!taking.assume(side == 0 ? test.comparison : opposite(test.comparison), test.left, test.right,
                               test.real))
                return;
            seen.taken[side] = true;
            go(std::move(taking), block.next[side]);
        };
        if (narrow(test.comparison, left, right)) take(path.under(path.term), 0);
        take(std::move(path), 1);
    }

    // What holds here is kept for when the option is picked, since its choice lies beyond a join.
    void offer(Path& path, Word option) {
        Point choice = path.at;
        choice.block = script_.choice_of_option[option];
        choice.op = script_.blocks[choice.block].end_op - 1;
        choice.option = option;
        ledger_.reach(choice, path.ranges, kNone);
    }

    // Returns whether the player is sure to be asked.
    bool choose(Path& path) {
        const auto choice = story_.read<op::Choice>(path.at.op);
        const abi::Choice& row = script_.choice_at(path.at.op);
        found.proof.possible[path.at.op] = true;
        press_away(path);
        std::vector<Range> offered;
        for (Word at = 0; at < row.option_count; ++at) {
            offered.push_back(choice.offers.given() ? std::exchange(path.offered(at), Range::of(0, 0))
                                                    : path.read(choice.options[at].offered));
        }
        const bool sure = std::ranges::any_of(offered, [](const Range& one) { return one.low > 0; });
        const Word term = sure ? ledger_.add_term(path.term, Term::Kind::any) : path.term;
        const auto way = [&](bool counts) {
            return path.under(ledger_.add_term(counts ? term : kNone, Term::Kind::all));
        };
        const auto pick = [&](Path picked, std::int64_t number, Word block) {
            picked.write(choice.picked, Range::constant(number, false));
            go(std::move(picked), block);
        };
        Word arm = script_.blocks[path.at.block].next[0];
        for (Word at = 0; at < row.option_count; ++at, arm = script_.blocks[arm].next[1]) {
            if (offered[at].high <= 0) continue;
            const Word option = row.first_option + at;
            Path picked = way(!sure || offered[at].low > 0);
            const Ranges* applies = offered[at].low > 0 ? &path.ranges : ledger_.where_offered(option);
            if (applies == nullptr || !picked.assume(*applies)) continue;
            found.proof.possible[script_.goal_of(option)] = true;
            if (const Word mark = story_.options[option].mark; mark != kNone)
                picked.write(ir::Value{abi::Place::variable, mark}, Range::of(1, 1));
            pick(std::move(picked), at, script_.blocks[arm].next[0]);
        }
        if (choice.timeout.given()) pick(way(true), abi::kTimedOut, script_.blocks[arm].next[0]);
        // Past the last arm's branch lies `otherwise`.
        if (!sure) pick(way(true), abi::kNoOption, choice.timeout.given() ? script_.blocks[arm].next[1] : arm);
        return sure;
    }

    // Each of these returns whether the path goes on with the next op.
    template <class Op>
    bool step(Path& path, const Op& declared) {
        const OpKind kind = op::Listed<Op>::kKind;
        risk(model_.may_fail(path.at.op));
        if (kind == OpKind::line || kind == OpKind::say || kind == OpKind::pause || kind == OpKind::glue)
            path.set(model_.glued, Range::constant(kind == OpKind::glue ? 1 : 0, false));
        if (const Word callback = callback_of(story_, path.at.op); callback != kNone)
            path.set(model_.of_callback.at(callback), Range::of(0, 1));
        op::each_operand(declared, [&](const auto& field) {
            if (field.kRole.writes() && field.in_slot() && abi::is_scalar(field.kind()))
                path.write(field, result_at(path.at.op, field));
        });
        return Op::kTraits.then != op::Then::leaves;
    }

    Range result_at(Word op, const abi::Operand& result) const {
        const auto known = model_.results.find(op);
        const Range values = known != model_.results.end() ? known->second : Range::any(false);
        if (result.kind() == abi::Type::boolean) return Range::of(0, 1);
        return result.kind() == abi::Type::real ? values : Range::of(std::floor(values.low), std::ceil(values.high));
    }

    bool step(Path& path, const op::Item& item) {
        Range places;
        std::string_view items = item.whole.constant() && item.whole.kind() != abi::Type::map
                                     ? std::string_view(story_.text).substr(item.whole.low, item.whole.high)
                                     : "";
        while (item.can_fail.bits() != 0 && take_item(items)) places = Range::of(0, std::max(0.0, places.high + 1));
        risk(item.can_fail.bits() != 0 &&
             (places.empty() || join(places, path.read(item.key)).low < 0 || path.read(item.key).high > places.high));
        return step<op::Item>(path, item);
    }

    // To end, it is enough that the least or the most result will.
    bool step(Path& path, const op::Random& random) {
        const Range least = path.read(random.least), most = path.read(random.most);
        risk(least.high > most.low);
        const Range all = Range::of(least.low, most.high);
        if (all.empty()) return false;
        if (for_harm_ && !found.may_fail && path.ways >= 3 && !all.single()) {
            const Word either = ledger_.add_term(path.term, Term::Kind::any);
            path.ways /= 3;
            for (const double result : {least.high, most.low}) {
                Path lucky = path.under(ledger_.add_term(either, Term::Kind::all));
                lucky.write(random.result, Range::of(result, result));
                ++lucky.at.op;
                walk(std::move(lucky));
            }
            path.term = ledger_.add_term(kNone, Term::Kind::all);
        }
        path.write(random.result, all);
        return true;
    }

    bool step(Path& path, const op::Visits& visits) {
        path.write(visits.result, path.get(model_.of_visits[visits.scene.row()], Range::of(0, Range::kEndless)));
        return true;
    }

    bool step(Path& path, const op::Offer& listed) {
        const Range enabled = path.read(listed.enabled);
        Path applies = path.under(path.term);
        if (applies.assume(ir::Comparison::not_equal, Path::value_of(listed.enabled), {abi::Place::constant, 0}, false))
            offer(applies, script_.option_of_offer.at(path.at.op));
        Range& offered = path.offered(listed.option.low);
        offered = Range::of(std::max(offered.low, enabled.low), std::max(offered.high, enabled.high));
        ++path.at.op;
        stop(path);
        return false;
    }

    bool step(Path& path, const op::AddDialog& add) {
        const Word cell = model_.of_dialog[story_.patterns[add.pattern.row()].dialog];
        const Range before = path.get(cell, {});
        path.set(cell, join(meet(before, Range::of(0, 1)), before.low < 0 ? path.read(add.enabled) : Range{}));
        return true;
    }

    bool step(Path& path, const op::SwitchDialog& change) {
        const Word cell = model_.of_dialog[change.dialog.row()];
        const Range before = path.get(cell, {});
        path.set(cell, join(meet(before, Range::of(-1, -1)), before.high >= 0 ? path.read(change.enabled) : Range{}));
        return true;
    }

    static bool step(Path& path, const op::GoTo& go_to) { return path.at.going_to = go_to.scene.row(), true; }
    bool step(Path& path, const op::Ending& /*ending*/) { return check_glue(path), false; }

    bool step(Path& path, const op::Jump& /*jump*/) {
        Word root = path.at.frame;
        while (ledger_.frame(root).parent != kNone) root = ledger_.frame(root).parent;
        if (ledger_.frame(root).op != kNone) throw GiveUp();
        take_jump(ledger_, path, path.at.op);
        return false;
    }

    bool call(Path& path, Word action, op::Arguments arguments) {
        push_frame(ledger_, path, ledger_.frame_for(path.at.frame, action, path.at.block, path.at.op),
                   arguments.operands);
        go(path, path.at.block);
        return false;
    }
    bool step(Path& path, const op::Call& one) { return call(path, one.action.row(), one.arguments); }
    bool step(Path& path, const op::CallInScene& one) {
        return one.scene.row() != path.at.scene || call(path, one.action.row(), one.arguments);
    }

    bool step(Path& path, const op::Leave& leave) {
        const Frame& frame = ledger_.frame(path.at.frame);
        if (frame.parent == kNone) {
            frame.op == kNone ? come_to_rest(ledger_, path) : start_init(ledger_, path, frame.op + 1);
            return false;
        }
        const bool gives = leave.result.given() && abi::is_scalar(leave.result.kind());
        const Range result = gives ? path.read(leave.result) : Range{};
        path.ranges.resize(frame.base);
        path.at.frame = frame.parent;
        path.at.block = frame.block;
        path.at.op = frame.op + 1;
        if (story_.ops[frame.op].kind() == OpKind::call) {
            const abi::Operand target = story_.read<op::Call>(frame.op).result;
            if (target.given() && abi::is_scalar(target.kind()))
                path.write(target, gives ? result : Range::any(target.kind() != abi::Type::real));
        }
        go_on(path, true, gives);
        return false;
    }

    Ledger& ledger_;
    const Model& model_;
    const Script& script_;
    const ir::Story& story_;
    const bool for_harm_;
};

bool may_recur(const ir::Story& story, Word op, int depth = 0) {
    constexpr int kDeepest = 6;
    if (story.ops[op].kind() != OpKind::call) return false;
    const abi::Action& callee = story.actions[story.read<op::Call>(op).action.row()];
    for (Word at = callee.first_op; at < callee.first_op + callee.op_count; ++at) {
        if (depth == kDeepest || may_recur(story, at, depth + 1)) return true;
    }
    return false;
}

// Nothing is known of the values in a fork or a screen.
bool may_fail_aside(const Model& model, Word number) {
    const Script::Block& block = model.script.blocks[number];
    const auto* repeat = std::get_if<ir::Repeat>(&block.source->terminator);
    bool fails = model.may_overflow[number] || (repeat != nullptr && !repeat->counted);
    for (const ir::Instruction& one : block.source->instructions)
        fails = fails || (ir::divides(one.opcode) && (one.right.place != abi::Place::constant ||
                                                      holds(Range::constant(one.right.bits, one.real), 0)));
    for (Word op = block.first_op; op < block.end_op; ++op) {
        const OpKind kind = model.story.ops[op].kind();
        if (kind == OpKind::random) {
            const auto random = model.story.read<op::Random>(op);
            fails = fails || !random.least.constant() || !random.most.constant() ||
                    random.least.bits() > random.most.bits();
        }
        fails = fails || model.may_fail(op) || kind == OpKind::glue || may_recur(model.story, op) ||
                (kind == OpKind::item && model.story.read<op::Item>(op).can_fail.bits() != 0);
    }
    return fails;
}

void add_asides(const Model& model, Findings& found) {
    const std::vector<bool> started = model.started_by(found.proof.possible);
    for (Word action = 0; action < started.size(); ++action) {
        if (!started[action]) continue;
        const abi::Action& row = model.story.actions[action];
        std::fill_n(found.proof.possible.begin() + row.first_op, row.op_count, true);
        model.script.each_block_of(action, [&](Word block) {
            const Word arm = model.script.blocks[block].arm;
            if (arm < Script::kTimeout) found.proof.possible[model.script.goal_of(arm)] = true;
            found.branches.erase(block);
            found.may_fail = found.may_fail || may_fail_aside(model, block);
        });
    }
}

}  // namespace

std::optional<Findings> prove(const Model& model, const Plan& plan, bool for_harm, Guide::Effort& effort) {
    if (model.asides.leave_at_any_time) return {};
    Ledger ledger(model, plan, effort);
    Walker walker(ledger, for_harm);
    Findings& found = walker.found;
    try {
        ledger.solve([&] { walker.begin(); }, [&](Word node) { walker.run(node); });
        add_asides(model, found);
        found.anywhere.resize(model.cells.size());
        for (const Node& node : ledger.nodes) {
            for (std::size_t cell = 0; cell < std::min(node.ranges.size(), model.cells.size()); ++cell)
                found.anywhere[cell] = join(found.anywhere[cell], node.ranges[cell]);
        }
        const bool has_endings = !model.story.endings.empty();
        // Which lines can be typed at a prompt is not known here.
        found.may_fail = found.may_fail || walker.prompts || (walker.runs_dry && has_endings);
        found.proof.harmless = for_harm && !found.may_fail && can_always_end(ledger, !has_endings && !walker.runs_dry);
    } catch (const GiveUp&) {
        return {};
    }
    return std::move(found);
}

}  // namespace ssf::guide
