#include "compiler/check/builder.h"

#include <algorithm>
#include <utility>

#include "compiler/base/overloaded.h"

namespace ssf::checking {
namespace {

ir::Value scalar(const Typed& value) { return {value.wrong() ? Place::constant : value.place, value.bits}; }

// Calls `visit` on each block that a terminator can lead to.
template <class Visit>
void for_each_target(ir::Terminator& terminator, Visit visit) {
    std::visit(Overloaded{
                   [&](ir::Jump& jump) { visit(jump.target); },
                   [&](ir::Branch& branch) { visit(branch.if_true), visit(branch.if_false); },
                   [&](ir::Repeat& repeat) { visit(repeat.target); },
                   [&](ir::Run& run) { visit(run.next); },
                   [](ir::Finish&) {},
               },
               terminator);
}

// Half of all blocks only lead to another, and both back ends pay for each block.
void drop_bare_jumps(std::vector<ir::Block>& blocks) {
    const auto index = [](ir::BlockId id) { return static_cast<Word>(id); };
    // Each block's new number. A loop goes round by a Repeat, so every chain of jumps ends.
    std::vector<Word> numbers(blocks.size(), kNone);
    const auto bare_jump = [&](Word at) {
        return at > 0 && blocks[at].instructions.empty() ? std::get_if<ir::Jump>(&blocks[at].terminator) : nullptr;
    };
    Word kept = 0;
    for (Word at = 0; at < blocks.size(); ++at) {
        if (bare_jump(at) == nullptr) numbers[at] = kept++;
    }
    for (Word at = 0; at < blocks.size(); ++at) {
        Word end = at;
        while (numbers[end] == kNone) end = index(bare_jump(end)->target);
        for (Word on = at; numbers[on] == kNone; on = index(bare_jump(on)->target)) numbers[on] = numbers[end];
    }
    for (Word at = 0; at < blocks.size(); ++at) {
        if (bare_jump(at) != nullptr) continue;
        for_each_target(blocks[at].terminator, [&](ir::BlockId& id) { id = ir::BlockId{numbers[index(id)]}; });
        if (numbers[at] != at) blocks[numbers[at]] = std::move(blocks[at]);
    }
    blocks.resize(kept);
}

}  // namespace

Builder::Builder(World& world, Slots taken) : top(taken), world_(world), most_(taken), blocks_(1) {}

Typed Builder::new_slot(TypeId type) {
    const Word slot = is_scalar(type) ? top.scalars++ : top.boxes++;
    most_ = {std::max(most_.scalars, top.scalars), std::max(most_.boxes, top.boxes)};
    return {type, Place::local, slot};
}

Typed Builder::new_slot(TypeId type, std::span<const Typed> sources) {
    Typed slot = new_slot(type);
    slot.carrier = world_.types.carrier_for(type);
    for (const Typed& source : sources) world_.types.flow(source, slot.carrier);
    return slot;
}

void Builder::add_parameter(std::string_view name, const Typed& slot, const Typed& first) {
    parameters_.push_back({world_.intern(name), slot.type, static_cast<Word>(slot.bits)});
    add_local(name, slot, first);
}

void Builder::add_local(std::string_view name, const Typed& slot, const Typed& first, abi::Local::Role role) {
    const Word outer = std::exchange(top.local, count_of(world_.out.locals));
    world_.out.locals.push_back({world_.intern(name), slot.type, static_cast<Word>(slot.bits), outer,
                                 first.constant() ? use(first) : abi::Operand{}, role});
}

Word Builder::add_op(abi::OpKind kind, Word count, Word data, Word key) {
    if (run_ == kNone) run_ = next_op();
    op_is_due_ = false;
    if (abi::has_key(kind) || kind == abi::OpKind::call_in_scene) {
        const abi::Region* last = regions_.empty() ? nullptr : &regions_.back();
        if (last == nullptr || last->block_key != block_key || last->scalars != top.scalars ||
            last->boxes != top.boxes || last->local != top.local) {
            regions_.push_back({next_op(), block_key, top.scalars, top.boxes, top.local});
        }
    }
    ops_.push_back({static_cast<Word>(kind) | count << 8U, line, key, data});
    return next_op() - 1;
}

std::vector<abi::Operand> Builder::use_all(std::span<const Typed> values) {
    std::vector<abi::Operand> operands;
    operands.reserve(values.size());
    for (const Typed& value : values) operands.push_back(use(value));
    return operands;
}

void Builder::leave() {
    block().terminator = ir::Finish{ir::OpId{run_}, ir::OpId{next_op()}};
    block().line = ops_[run_].line;
    run_ = kNone;
    current_ = new_block();
}

void Builder::move(const Typed& target, const Typed& value) {
    world_.types.flow(value, target.carrier);
    if (is_scalar(target.type)) {
        compute(ir::Opcode::copy, target, value);
    } else {
        add(op::Move{.target = use(target), .value = use(value)});
    }
}

void Builder::move_last(const Typed& target, const Typed& value, Slots kept) {
    const bool temporary = value.place == Place::local && value.bits >= kept.scalars;
    if (is_scalar(value.type) && temporary && run_ == kNone && !block().instructions.empty()) {
        ir::Value& last = block().instructions.back().target;
        if (last.place == Place::local && last.bits == value.bits) {
            world_.types.flow(value, target.carrier);
            last = scalar(target);
            return;
        }
    }
    move(target, value);
}

void Builder::compute(ir::Opcode opcode, const Typed& target, const Typed& left, const Typed& right) {
    here();
    ir::Instruction instruction{opcode, target.type == kFloat, scalar(target), scalar(left), {}, {}, line};
    if (ir::is_binary(opcode)) {
        instruction.right = scalar(right);
        instruction.fault = fault(abi::Fault::overflow);
    }
    if (ir::divides(opcode)) fault(abi::Fault::division_by_zero);
    block().instructions.push_back(instruction);
}

ir::OpId Builder::fault(abi::Fault fault) {
    ops_.push_back({static_cast<Word>(abi::OpKind::fail), line, 0, op::Fail{fault}.data()});
    return ir::OpId{next_op() - 1};
}

ir::BlockId Builder::new_block() {
    blocks_.emplace_back();
    return ir::BlockId{count_of(blocks_) - 1};
}

ir::BlockId Builder::here() {
    if (op_is_due_) add(op::Restart{});
    if (run_ != kNone) {
        const ir::BlockId next = new_block();
        ops_.back().head |= abi::Op::kLast;
        block().terminator = ir::Run{ir::OpId{run_}, ir::OpId{next_op()}, next};
        block().line = ops_[run_].line;
        run_ = kNone;
        current_ = next;
    }
    return current_;
}

void Builder::enter(ir::BlockId block) { current_ = block; }

void Builder::end_block(const ir::Terminator& terminator) {
    here();
    block().terminator = terminator;
    block().line = line;
}

void Builder::jump(ir::BlockId target) { end_block(ir::Jump{target}); }

void Builder::branch(ir::Comparison comparison, const Typed& left, const Typed& right, ir::BlockId if_true,
                     ir::BlockId if_false, ir::Test test) {
    const bool written = test.whole.source != nullptr;
    end_block(ir::Branch{comparison, left.type == kFloat, scalar(left), scalar(right), if_true, if_false,
                         written ? count_of(tests_) : kNone});
    test.option = option;
    if (written) tests_.push_back(test);
}

void Builder::repeat(ir::BlockId target, bool counted) {
    here();
    // By the size of its body, so that a long endless loop is stopped as soon as a short one.
    constexpr Word kPerStep = 8;
    Word size = 0;
    for (auto at = static_cast<std::size_t>(target); at < blocks_.size(); ++at)
        size += 1 + count_of(blocks_[at].instructions);
    end_block(ir::Repeat{target, fault(abi::Fault::endless_loop), 1 + size / kPerStep, counted});
}

void Builder::finish(Word action) {
    // The block opened by the last leave() is empty, and nothing leads to it.
    blocks_.pop_back();
    drop_bare_jumps(blocks_);
    ir::Story& out = world_.out;
    const Word first_op = count_of(out.ops);
    const Word first_operand = count_of(out.operands);
    for (abi::Op& one : ops_) {
        if (!op::is_packed(one.kind())) one.data += first_operand;
    }
    for (abi::Region& region : regions_) region.first_op += first_op;
    for (const Word row : choices) out.choices[row].op += first_op;
    for (abi::Statement& statement : statements) {
        statement.op += first_op;
        statement.restart += first_op;
    }
    for (const Word row : patterns) out.patterns[row].op += first_op;

    abi::Action& row = out.actions[action];
    row.first_op = first_op;
    row.op_count = next_op();
    row.scalars = most_.scalars;
    row.boxes = most_.boxes;
    row.first_parameter = count_of(out.parameters);
    row.parameter_count = count_of(parameters_);
    const ir::Block& first = blocks_[0];
    const bool runs =
        std::holds_alternative<ir::Run>(first.terminator) || std::holds_alternative<ir::Finish>(first.terminator);
    row.starts_in_code = runs && first.instructions.empty() ? 0 : 1;

    out.ops.insert(out.ops.end(), ops_.begin(), ops_.end());
    out.operands.insert(out.operands.end(), operands_.begin(), operands_.end());
    out.regions.insert(out.regions.end(), regions_.begin(), regions_.end());
    out.statements.insert(out.statements.end(), statements.begin(), statements.end());
    out.parameters.insert(out.parameters.end(), parameters_.begin(), parameters_.end());
    out.functions[action].blocks = std::move(blocks_);
    out.functions[action].tests = std::move(tests_);
}

}  // namespace ssf::checking
