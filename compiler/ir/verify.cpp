#include "compiler/ir/verify.h"

#include <fmt/core.h>

#include <stdexcept>

#include "compiler/base/overloaded.h"

namespace ssf::ir {
namespace {

using abi::kNone;
using abi::Operand;
using abi::Word;

struct RoledOperand {
    op::Role role;
    Operand operand;
};

std::size_t size_of(const Story& story, op::Rows rows) {
    switch (rows) {
        case op::Rows::actions:
            return story.actions.size();
        case op::Rows::scenes:
            return story.scenes.size();
        case op::Rows::characters:
            return story.characters.size();
        case op::Rows::commands:
            return story.commands.size();
        case op::Rows::choices:
            return story.choices.size();
        case op::Rows::dialogs:
            return story.dialogs.size();
        case op::Rows::patterns:
            return story.patterns.size();
        case op::Rows::draws:
            return story.draws.size();
        case op::Rows::variables:
            return story.variables.size();
        case op::Rows::none:
            break;
    }
    return 0;
}

class ActionVerifier {
public:
    ActionVerifier(const Story& story, Word action)
        : story_(story), action_(story.actions[action]), blocks_(story.functions[action].blocks) {}

    void verify() {
        require(std::size_t{action_.first_op} + action_.op_count <= story_.ops.size(), "its ops lie outside the table");
        require(!blocks_.empty(), "it has no block");
        part_ = "op";
        for (index_ = 0; index_ < action_.op_count; ++index_) verify_op(action_.first_op + index_);
        part_ = "block";
        for (index_ = 0; index_ < blocks_.size(); ++index_) verify_block(blocks_[index_]);
    }

private:
    void require(bool holds, std::string_view breach) const {
        if (holds) return;
        const std::string part = part_.empty() ? "" : fmt::format(", {} {}", part_, index_);
        throw std::logic_error(fmt::format("bad IR in `{}`{}: {}", story_.str(action_.name), part, breach));
    }

    void verify_op(Word at) {
        const abi::Op& one = story_.ops[at];
        require(static_cast<std::size_t>(one.kind()) < std::size(op::kAllTraits), "no op is of its kind");
        require(one.key == 0 || abi::has_key(one.kind()), "it has a key that no save would look for");
        if (!op::is_packed(one.kind())) {
            const auto [width, rest] = op::visit_kind(one.kind(), []<class Op>(std::type_identity<Op>) {
                return std::pair(op::kWidth<Op>, op::kRestWidth<Op>);
            });
            require(one.count() == width || (one.count() > width && rest != 0 && (one.count() - width) % rest == 0),
                    "it has the wrong number of operands");
            require(std::size_t{one.data} + one.count() <= story_.operands.size(),
                    "its operands lie outside the table");
        }
        story_.visit(at, [&](const auto& declared) {
            operands_.clear();
            op::each_operand(declared, [&](const auto& field) { operands_.push_back({field.kRole, field}); });
            for (const auto& [role, operand] : operands_) verify_operand(role, operand);
            verify_arguments();
            verify_own_rules(declared);
        });
    }

    void verify_slot(abi::Place place, bool scalar, std::uint64_t slot) const {
        const bool local = place == abi::Place::local;
        const Word scalars = local ? action_.scalars : story_.header.scalars;
        const Word boxes = local ? action_.boxes : story_.header.boxes;
        require(slot < (scalar ? scalars : boxes), "a slot lies outside its bank");
    }

    void verify_operand(const op::Role& role, const Operand& operand) const {
        if (!operand.given()) return require(role.optional, "an operand is missing");
        require(static_cast<unsigned>(operand.kind()) < 32 && (role.kinds & op::only(operand.kind())) != 0,
                "an operand is of the wrong type");
        require(!role.writes() || operand.in_slot(), "it writes to a constant");
        require(operand.constant() || (role.use != op::Use::fixed && role.use != op::Use::row),
                "an operand must be a constant");
        if (role.use == op::Use::row) require(operand.low < size_of(story_, role.rows), "a row lies outside its table");
        if (operand.in_slot()) return verify_slot(operand.place(), abi::is_scalar(operand.kind()), operand.low);
        require(abi::is_scalar(operand.kind()) || std::size_t{operand.low} + operand.high < story_.text.size(),
                "a constant lies outside the text");
    }

    // Against the parameters of the action that the op leads to.
    void verify_arguments() const {
        const abi::Action* callee = nullptr;
        Word count = 0;
        for (const auto& [role, operand] : operands_) {
            if (role.rows == op::Rows::actions && operand.given()) callee = &story_.actions[operand.low];
            if (!role.is_argument) continue;
            require(callee != nullptr && count < callee->parameter_count, "it has too many arguments");
            require(operand.type() == story_.parameters[callee->first_parameter + count++].type,
                    "an argument is not of its parameter's type");
        }
        require(callee == nullptr || count == callee->parameter_count, "it has too few arguments");
    }

    // What an op's declaration cannot say.
    template <class Op>
    void verify_own_rules(const Op& /*declared*/) const {}

    void verify_own_rules(const op::PlainLine& line) const {
        require(line.character == kNone || line.character < story_.characters.size(), "a row lies outside its table");
        require(line.message < story_.text.size(), "a constant lies outside the text");
    }

    void verify_own_rules(const op::Choice& choice) const {
        const abi::Choice& row = story_.choices[choice.choice.row()];
        require(row.op == action_.first_op + index_ && row.option_count == choice.options.size(),
                "its row is another choice's");
    }

    void verify_own_rules(const op::External& external) const {
        const abi::Command& func = story_.commands[external.func.row()];
        require(external.result.type() == func.result && external.arguments.size() == func.parameter_count,
                "it does not fit its func");
    }

    void verify_own_rules(const op::Command& command) const {
        const abi::Command& row = story_.commands[command.command.row()];
        for (const Operand& argument : command.arguments) {
            require(argument.parameter() < row.parameter_count, "it has too many arguments");
            require(argument.kind() == abi::kind_of(story_.parameters[row.first_parameter + argument.parameter()].type),
                    "an argument is not of its parameter's type");
        }
    }

    void verify_own_rules(const op::Motion& motion) const { verify_own_rules(motion.run); }

    void verify_own_rules(const op::Jump& jump) const {
        require(jump.scene.given() || jump.action.given(), "an operand is missing");
        for (const Operand& argument : jump.arguments) require(argument.constant(), "an operand must be a constant");
    }

    void verify_own_rules(const op::Move& move) const {
        require(!abi::is_scalar(move.target.kind()) && move.target.type() == move.value.type(),
                "an operand is of the wrong type");
    }

    void verify_value(const Value& value) const {
        require(value.place != abi::Place::absent, "a value is missing");
        if (value.place != abi::Place::constant) verify_slot(value.place, true, static_cast<std::uint64_t>(value.bits));
    }

    void verify_fault(OpId id, Word offset, abi::Fault fault) const {
        const Word at = static_cast<Word>(id) + offset;
        require(at < action_.op_count && story_.ops[action_.first_op + at].kind() == abi::OpKind::fail &&
                    story_.read<op::Fail>(action_.first_op + at).fault == fault,
                "a fault does not lead to its `fail`");
    }

    void verify_target(BlockId block) const {
        require(static_cast<Word>(block) < blocks_.size(), "it leads to no block");
    }

    void verify_run(OpId first, OpId end, bool leaves) const {
        require(first < end && static_cast<Word>(end) <= action_.op_count, "its run lies outside the action");
        for (Word at = static_cast<Word>(first); at < static_cast<Word>(end); ++at) {
            const abi::Op& one = story_.ops[action_.first_op + at];
            const bool is_last = at + 1 == static_cast<Word>(end);
            require(one.last() == (is_last && !leaves), "the wrong op is marked last");
            require((op::traits_of(one.kind()).then == op::Then::leaves) == (is_last && leaves),
                    "a run must finish just where an op leaves the action");
        }
    }

    void verify_block(const Block& block) const {
        for (const Instruction& one : block.instructions) {
            require(one.target.place != abi::Place::constant, "it writes to a constant");
            verify_value(one.target);
            verify_value(one.left);
            if (!is_binary(one.opcode)) continue;
            verify_value(one.right);
            verify_fault(one.fault, 0, abi::Fault::overflow);
            if (divides(one.opcode)) verify_fault(one.fault, 1, abi::Fault::division_by_zero);
        }
        std::visit(Overloaded{
                       [&](const Jump& jump) { verify_target(jump.target); },
                       [&](const Branch& branch) {
                           verify_value(branch.left);
                           verify_value(branch.right);
                           verify_target(branch.if_true);
                           verify_target(branch.if_false);
                       },
                       [&](const Repeat& repeat) {
                           verify_target(repeat.target);
                           verify_fault(repeat.fault, 0, abi::Fault::endless_loop);
                       },
                       [&](const Run& run) {
                           verify_run(run.first, run.end, false);
                           verify_target(run.next);
                       },
                       [&](const Finish& finish) { verify_run(finish.first, finish.end, true); },
                   },
                   block.terminator);
    }

    const Story& story_;
    const abi::Action& action_;
    const std::vector<Block>& blocks_;
    std::string_view part_;  // What `index_` counts.
    Word index_ = 0;
    std::vector<RoledOperand> operands_;  // Of the op at hand.
};

}  // namespace

void verify(const Story& story) {
    for (Word action = 0; action < story.actions.size(); ++action) {
        if (story.actions[action].broken == 0) ActionVerifier(story, action).verify();
    }
}

}  // namespace ssf::ir
