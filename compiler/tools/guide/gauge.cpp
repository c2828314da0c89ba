#include "compiler/tools/guide/gauge.h"

#include <cmath>
#include <unordered_map>

namespace ssf::guide {
namespace {

constexpr Word kMostTurns = 31;

struct Slots {
    abi::Slot* frame;
    abi::Slot* variables;

    abi::Slot& at(const ir::Value& value) const {
        return (value.place == abi::Place::local ? frame : variables)[value.bits];
    }
    abi::Slot get(const ir::Value& value) const {
        return value.place == abi::Place::local || value.place == abi::Place::variable ? at(value)
                                                                                       : abi::Slot{value.bits};
    }
};

// False if the result does not fit.
bool compute(const ir::Instruction& one, abi::Slot& out, abi::Slot a, abi::Slot b) {
    namespace checked = abi::checked;
    switch (one.opcode) {
        case ir::Opcode::copy:
            out = a;
            break;
        case ir::Opcode::to_float:
            out.f = static_cast<double>(a.i);
            break;
        case ir::Opcode::add:
            return one.real ? checked::finite(out.f, a.f + b.f) : checked::add(out.i, a.i, b.i);
        case ir::Opcode::subtract:
            return one.real ? checked::finite(out.f, a.f - b.f) : checked::subtract(out.i, a.i, b.i);
        case ir::Opcode::multiply:
            return one.real ? checked::finite(out.f, a.f * b.f) : checked::multiply(out.i, a.i, b.i);
        case ir::Opcode::divide:
            return one.real ? checked::finite(out.f, a.f / b.f) : checked::divide(out.i, a.i, b.i);
        case ir::Opcode::remainder:
            out.i = checked::remainder(a.i, b.i);
            break;
    }
    return true;
}

template <class Number>
bool holds(ir::Comparison comparison, Number a, Number b) {
    const bool results[] = {a == b, a != b, a<b, a <= b, a> b, a >= b};
    return results[static_cast<std::size_t>(comparison)];
}

class Interpreter final : public Gauge {
public:
    explicit Interpreter(const Script& script)
        : script_(script), after_op_(script.story.ops.size() + 1, kNone), calls_(script.story.actions.size()) {
        for (const Script::Block& block : script.blocks) {
            if (block.first_op == block.end_op) continue;
            after_op_[block.end_op - 1] = block.next[0];
            const bool leaves = script.story.ops[block.end_op - 1].kind() == abi::OpKind::leave;
            if (leaves && script.story.read<op::Leave>(block.end_op - 1).result.given())
                calls_[block.action].is_func = true;
        }
    }

    abi::Story measuring(abi::Story tables) override {
        // So that the start of every call is seen.
        actions_.assign(tables.actions.begin(), tables.actions.end());
        for (abi::Action& action : actions_) action.starts_in_code = 1;
        tables.actions.rows = actions_.data();
        tables.code = nullptr;
        tables.engine = this;
        tables.run = [](void* engine, Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel,
                        Word resume) {
            return static_cast<Interpreter*>(engine)->run(action, {frame, variables}, *fuel, resume);
        };
        return tables;
    }

    void begin_play() override {
        readings_.clear();
        places_.clear();
        last_gain_ = 0;
        for (Call& call : calls_) call = {call.is_func};
    }
    void begin_move(Word when) override { when_ = when, last_run_ = 0; }
    const std::vector<Reading>& readings() const override { return readings_; }
    Word last_gain() const override { return last_gain_; }

private:
    struct Call {
        bool is_func = false;
        Word from = 0;  // One more than the block to which it returns.
        Word turn = 0;
    };

    Word run(Word action, const Slots& slots, std::int64_t& fuel, Word resume) {
        const abi::Action& row = script_.story.actions[action];
        Call& call = calls_[action];
        if (resume == 0 && (call.is_func || row.parameter_count > 0)) call = {call.is_func, last_run_};
        for (Word at = resume == 0 ? script_.entry[action] : after_op_[row.first_op + resume - 1];;) {
            const Script::Block& block = script_.blocks[at];
            for (const ir::Instruction& one : block.source->instructions) {
                const abi::Slot right = slots.get(one.right);
                if (ir::divides(one.opcode) && (one.real ? right.f == 0 : right.i == 0))
                    return static_cast<Word>(one.fault) + 1;
                if (!compute(one, slots.at(one.target), slots.get(one.left), right))
                    return static_cast<Word>(one.fault);
            }
            if (block.first_op != block.end_op) {
                if (!call.is_func) last_run_ = block.next[0] + 1;
                return block.first_op - row.first_op;
            }
            if (const auto* repeat = std::get_if<ir::Repeat>(&block.source->terminator)) {
                fuel -= repeat->steps;
                if (fuel < 0) return static_cast<Word>(repeat->fault);
                if (call.is_func) call.turn = std::min(call.turn + 1, kMostTurns);
            }
            at = block.next[block.branch == nullptr || test(at, slots, call, row.from_library == 0) ? 0 : 1];
        }
    }

    bool test(Word block, const Slots& slots, const Call& call, bool is_own) {
        const ir::Branch& branch = *script_.blocks[block].branch;
        const abi::Slot a = slots.get(branch.left), b = slots.get(branch.right);
        const bool held = branch.real ? holds(branch.comparison, a.f, b.f) : holds(branch.comparison, a.i, b.i);
        if (!is_own || script_.blocks[block].arm != kNone) return held;
        const double left = branch.real ? a.f : static_cast<double>(a.i),
                     right = branch.real ? b.f : static_cast<double>(b.i);
        const std::uint64_t aim =
            std::uint64_t{call.from * (kMostTurns + 1) + call.turn} << 32U | 2 * std::uint64_t{block};
        const auto [place, added] = places_.try_emplace(aim, readings_.size());
        for (const Word side : {0U, 1U}) {
            const Reading now{aim + side,
                              2 * block + side,
                              when_,
                              held == (side == 0) ? 0 : std::abs(left - right) + 1,
                              left,
                              right,
                              call.is_func && call.from != 0 ? 2 * (call.from - 1) : kNone};
            if (added) readings_.push_back(now);
            Reading& best = readings_[place->second + side];
            if (added || now.distance < best.distance) best = now, last_gain_ = when_;
        }
        return held;
    }

    const Script& script_;
    std::vector<abi::Action> actions_;
    std::vector<Word> after_op_;  // The block at which logic goes on.
    std::vector<Call> calls_;     // The latest of each action.
    std::vector<Reading> readings_;
    std::unordered_map<std::uint64_t, std::size_t> places_;
    Word when_ = 0, last_gain_ = 0, last_run_ = 0;
};

}  // namespace

std::unique_ptr<Gauge> make_gauge(const Script& script) { return std::make_unique<Interpreter>(script); }

}  // namespace ssf::guide
