// Each op against its declaration.
//
// A broken action never runs, but a load searches its ops. They are held only to what makes them safe to read.

#include <ssf/elements.h>
#include <algorithm>
#include <unordered_map>

#include "runtime/verify/subject.h"

namespace ssf::verifying {
namespace {

Word size_of(const abi::Story& story, op::Rows rows) {
    switch (rows) {
        case op::Rows::actions:
            return story.actions.count;
        case op::Rows::scenes:
            return story.scenes.count;
        case op::Rows::characters:
            return story.characters.count;
        case op::Rows::commands:
            return story.commands.count;
        case op::Rows::choices:
            return story.choices.count;
        case op::Rows::dialogs:
            return story.dialogs.count;
        case op::Rows::patterns:
            return story.patterns.count;
        case op::Rows::draws:
            return story.draws.count;
        case op::Rows::variables:
            return story.variables.count;
        case op::Rows::screens:
            return story.screens.count;
        case op::Rows::none:
            break;
    }
    return 0;
}

class OpVerifier {
public:
    explicit OpVerifier(Subject& subject) : subject_(subject), story_(subject.story) {
        for (const abi::Choice& choice : story_.choices) option_counts_.emplace(choice.op, choice.option_count);
    }

    void verify(Word action) {
        action_ = &story_.actions[action];
        for (Word index = 0; index < action_->op_count; ++index) {
            subject_.look_at(action, "op", index);
            at_ = action_->first_op + index;
            const abi::Op& one = story_.ops[at_];
            // Most of a long story, and checked at each start of a packed game.
            if (one.kind() == abi::OpKind::line) {
                verify_for_reading(op::PlainLine::unpack(one));
                continue;
            }
            require(static_cast<std::size_t>(one.kind()) < std::size(op::kAllTraits), "no op is of its kind");
            require(one.key == 0 || abi::has_key(one.kind()), "it has a key that no save would look for");
            op::visit_kind(one.kind(), [&]<class Op>(std::type_identity<Op>) { this->verify_op<Op>(one); });
        }
    }

private:
    void require(bool holds, const char* breach) const { subject_.require(holds, breach); }
    bool runs() const { return action_->broken == 0; }

    template <class Op>
    void verify_op(const abi::Op& one) {
        if constexpr (!op::IsPacked<Op>) verify_count(one, op::kWidth<Op>, op::kRestWidth<Op>);
        const Op declared = op::read<Op>(one, story_.operands.rows);
        callee_ = nullptr;
        arguments_ = 0;
        // A command's arguments name their parameters where others name their types' rows.
        constexpr bool kHasTypes = !std::is_same_v<Op, op::Command> && !std::is_same_v<Op, op::Motion>;
        op::each_operand(declared, [&](const auto& field) { verify_operand(field.kRole, field, kHasTypes); });
        require(!runs() || callee_ == nullptr || arguments_ == callee_->parameter_count, "it has too few arguments");
        verify_for_reading(declared);
        if (runs()) verify_for_running(declared);
    }

    void verify_count(const abi::Op& one, Word width, Word rest) {
        require(one.count() == width || (one.count() > width && rest != 0 && (one.count() - width) % rest == 0),
                "it has the wrong number of operands");
        subject_.claim_rows(one.data, one.count(), story_.operands.count, claimed_operands_);
    }

    void verify_operand(const op::Role& role, const Operand& operand, bool has_type) {
        if (role.use == op::Use::row) verify_row(role, operand);
        if (!runs()) return;
        if (!operand.given()) return require(role.optional, "an operand is missing");
        subject_.require_type(has_type ? operand.type() : abi::type_id(abi::Type::none));
        require(static_cast<unsigned>(operand.kind()) < 32 && (role.kinds & op::only(operand.kind())) != 0,
                "an operand is of the wrong type");
        require(!role.writes() || operand.in_slot(), "it writes to a constant");
        require(operand.constant() || (role.use != op::Use::fixed && role.use != op::Use::row),
                "an operand must be a constant");
        const bool scalar = abi::is_scalar(operand.kind());
        if (operand.place() == abi::Place::local) subject_.require_slot(*action_, scalar, operand.low);
        if (operand.place() == abi::Place::variable) subject_.require_slot(story_.header, scalar, operand.low);
        if (role.is_argument) verify_argument(operand);
    }

    void verify_row(const op::Role& role, const Operand& operand) {
        // A broken action may name a dialog that does not exist.
        if (!operand.given()) return require(role.optional || role.rows == op::Rows::dialogs, "an operand is missing");
        subject_.require_row(operand.low, size_of(story_, role.rows));
        if (role.rows == op::Rows::actions) callee_ = &story_.actions[operand.low];
    }

    void verify_argument(const Operand& operand) {
        require(callee_ != nullptr && arguments_ < callee_->parameter_count, "it has too many arguments");
        require(operand.type() == story_.parameters[callee_->first_parameter + arguments_++].type,
                "an argument is not of its parameter's type");
    }

    void require_statement() const {
        require(std::ranges::binary_search(story_.statements, at_, {}, &abi::Statement::op), "it has no statement");
    }

    // What an op's declaration cannot say.
    template <class Op>
    void verify_for_reading(const Op& /*declared*/) const {}
    template <class Op>
    void verify_for_running(const Op& /*declared*/) const {}

    void verify_for_reading(const op::PlainLine& line) const {
        subject_.require_row_or_none(line.character, story_.characters.count);
        subject_.require_text(line.message);
    }

    void verify_for_reading(const op::Say& say) const {
        if (!say.line.text.constant() || say.line.text.kind() != abi::Type::text) require_statement();
    }

    void verify_for_reading(const op::Choice& choice) const {
        const abi::Choice& row = story_.choices[choice.choice.row()];
        require(row.op == at_ && row.option_count == choice.options.size(), "its row is another choice's");
        require_statement();
    }

    void verify_for_reading(const op::Ending& ending) const { subject_.require_text(ending.name.low); }

    void verify_for_running(const op::Line& line) const {
        require(!line.face.given() || line.character.given() || line.who.given(), "it has a face, but no character");
    }
    void verify_for_running(const op::Say& say) const { verify_for_running(say.line); }
    void verify_for_running(const op::Choice& choice) const { verify_for_running(choice.line); }

    void verify_for_running(const op::External& external) const {
        const abi::Command& func = story_.commands[external.func.row()];
        require(external.result.type() == func.result && external.arguments.size() == func.parameter_count,
                "it does not fit its func");
    }

    void verify_for_running(const op::Command& command) const {
        const abi::Command& row = story_.commands[command.command.row()];
        for (const Operand& argument : command.arguments) {
            require(argument.parameter() < row.parameter_count, "it has too many arguments");
            require(argument.kind() == abi::kind_of(story_.parameters[row.first_parameter + argument.parameter()].type),
                    "an argument is not of its parameter's type");
        }
    }
    void verify_for_running(const op::Motion& motion) const { verify_for_running(motion.run); }

    void verify_for_running(const op::Jump& jump) const {
        require(jump.scene.given() || jump.action.given(), "an operand is missing");
        for (const Operand& argument : jump.arguments) require(argument.constant(), "an operand must be a constant");
    }

    void verify_for_running(const op::Move& move) const {
        require(!abi::is_scalar(move.target.kind()) && move.target.type() == move.value.type(),
                "an operand is of the wrong type");
    }

    void verify_for_running(const op::Apply& apply) const {
        require(apply.func.bits() >= 0 && apply.func.bits() <= static_cast<std::int64_t>(op::kLastFunc),
                "there is no such func");
    }

    void verify_for_running(const op::Turn& turn) const { require_count(turn.count); }
    void verify_for_running(const op::Deal& deal) const { require_count(deal.count); }
    void require_count(const Operand& count) const {
        require(count.low > 0 && count.high == 0, "it has no alternatives");
    }

    void verify_for_running(const op::AddDialog& add) const {
        require(story_.patterns[add.pattern.row()].dialog != kNone, "its pattern has no dialog");
    }

    void verify_for_running(const op::Screen& screen) const { require_view(screen.screen, screen.view); }
    void verify_for_running(const op::Mount& mount) const { require_view(mount.screen, mount.view); }
    void require_view(const Operand& screen, const Operand& view) const {
        require(story_.screens[screen.low].view == view.low, "its action is another screen's");
    }
    void verify_for_running(const op::Open& open) const {
        require(open.kind.low < kElements.size(), "no element is of its kind");
    }
    void verify_for_running(const op::Set& set) const {
        const Word count = set.properties.size();
        for (Word at = 0; at < count; ++at) {
            const Word code = set.properties[at].property.low;
            require((code & 0xFFU) < kProperties.size() && code >> 8U < kWhenPrefixes.size(),
                    "there is no such property");
        }
    }
    void verify_for_running(const op::Control& control) const {
        constexpr std::array kKinds = {abi::Type::integer, abi::Type::list, abi::Type::integer, abi::Type::real,
                                       abi::Type::string};
        require(std::ranges::equal(control.arguments, kKinds, {}, &Operand::kind), "an operand is of the wrong type");
        const abi::Action& presses = story_.actions[control.presses.row()];
        const auto choice = option_counts_.find(presses.first_op);
        require(presses.broken == 0 && choice != option_counts_.end() && control.option.low < choice->second,
                "it leads to no option");
    }
    void require_persistent(Word variable) const {
        require(story_.variables[variable].role == abi::Variable::persistent, "its variable is not persistent");
    }
    void verify_for_running(const op::Recall& recall) const { require_persistent(recall.variable.row()); }
    void verify_for_running(const op::Remember& remember) const { require_persistent(remember.variable.row()); }

    Subject& subject_;
    const abi::Story& story_;
    std::unordered_map<Word, Word> option_counts_;  // By each choice's op.
    std::uint64_t claimed_operands_ = 0;
    // Of the op at hand.
    const abi::Action* action_ = nullptr;
    Word at_ = 0;
    const abi::Action* callee_ = nullptr;
    Word arguments_ = 0;
};

}  // namespace

void verify_ops(Subject& subject) {
    OpVerifier verifier(subject);
    for (Word action = 0; action < subject.story.actions.count; ++action) verifier.verify(action);
}

}  // namespace ssf::verifying
