// What actions ask of each other: a result fits where it goes, and only the main task pauses or leaves its scene.

#include <vector>

#include "runtime/verify/subject.h"

namespace ssf::verifying {
namespace {

class CallVerifier {
public:
    explicit CallVerifier(Subject& subject)
        : subject_(subject), story_(subject.story), facts_(subject.story.actions.count) {}

    void verify() {
        each_op([&](Word action, const abi::Op& one) { note(action, one); });
        spread_to_callers();
        each_op([&](Word action, const abi::Op& one) {
            op::each_edge(one, story_.operands.rows,
                          [&](op::Edge edge, Word row) { verify_edge(action, one, edge, row); });
        });
        for (Word action = 0; action < story_.actions.count; ++action) {
            subject_.look_at("actions", action);
            if (story_.actions[action].ambient != 0) require_aside(action);
        }
        subject_.look_at("header", 0);
        require_aside(story_.header.init);
        for (Word scene = 0; scene < story_.scenes.count; ++scene) {
            subject_.look_at("scenes", scene);
            require_aside(story_.scenes[scene].init);
        }
    }

private:
    struct Facts {
        bool gives_scalar = false, gives_box = false;
        bool needs_main = false;  // It pauses, jumps or ends the story, or calls an action that does.
        std::vector<Word> callers;
    };

    template <class Visit>
    void each_op(const Visit& visit) {
        for (Word action = 0; action < story_.actions.count; ++action) {
            const abi::Action& row = story_.actions[action];
            for (Word index = 0; row.broken == 0 && index < row.op_count; ++index) {
                const abi::Op* one = &story_.ops[row.first_op + index];
                // A plain line says nothing here that the one before it did not.
                if (index > 0 && one->kind() == abi::OpKind::line && one[-1].kind() == abi::OpKind::line) continue;
                subject_.look_at(action, "op", index);
                visit(action, *one);
            }
        }
    }

    template <class Op>
    Op read(const abi::Op& one) const {
        return op::read<Op>(one, story_.operands.rows);
    }

    void note(Word action, const abi::Op& one) {
        Facts& own = facts_[action];
        const op::Traits& traits = op::traits_of(one.kind());
        own.needs_main = own.needs_main || traits.then == op::Then::pauses || (traits.writes & op::kScene) != 0;
        const Operand result = one.kind() == abi::OpKind::leave ? Operand(read<op::Leave>(one).result) : Operand{};
        if (result.given()) (abi::is_scalar(result.kind()) ? own.gives_scalar : own.gives_box) = true;
        op::each_edge(one, story_.operands.rows, [&](op::Edge edge, Word row) {
            if (edge == op::Edge::call || edge == op::Edge::maybe_call) facts_[row].callers.push_back(action);
        });
    }

    void spread_to_callers() {
        std::vector<Word> found;
        for (Word action = 0; action < facts_.size(); ++action) {
            if (facts_[action].needs_main) found.push_back(action);
        }
        while (!found.empty()) {
            const Word action = found.back();
            found.pop_back();
            for (const Word caller : facts_[action].callers) {
                if (!facts_[caller].needs_main) found.push_back(caller);
                facts_[caller].needs_main = true;
            }
        }
    }

    void require_aside(Word action) const {
        subject_.require(action == kNone || !facts_[action].needs_main, "only the main task may pause or leave");
    }

    void require_ambient_if(bool is_ambient, Word action) const {
        subject_.require(!is_ambient || story_.actions[action].ambient != 0,
                         "it leads to an action that is not ambient");
    }

    void verify_result(const Operand& result, const Facts& callee) const {
        const bool scalar = abi::is_scalar(result.kind());
        subject_.require(!result.given() || (scalar ? !callee.gives_box : !callee.gives_scalar),
                         "it has no place for its action's result");
    }

    void verify_edge(Word action, const abi::Op& one, op::Edge edge, Word row) const {
        const bool in_ambient = story_.actions[action].ambient != 0;
        switch (edge) {
            case op::Edge::call:
            case op::Edge::maybe_call:
                verify_result(one.kind() == abi::OpKind::call ? Operand(read<op::Call>(one).result) : Operand{},
                              facts_[row]);
                return require_ambient_if(in_ambient, row);
            case op::Edge::fork:
                require_aside(row);
                return require_ambient_if(in_ambient, row);
            case op::Edge::queue:
                if (one.kind() != abi::OpKind::motion) return;
                return require_ambient_if(in_ambient || read<op::Motion>(one).ambient.bits() != 0, row);
            case op::Edge::ambient:
                return require_ambient_if(true, row);
            case op::Edge::view:
                return require_aside(row);
            case op::Edge::press:
            case op::Edge::none:
            case op::Edge::jump:
            case op::Edge::enter:
                break;
        }
    }

    Subject& subject_;
    const abi::Story& story_;
    std::vector<Facts> facts_;  // For each action.
};

}  // namespace

void verify_calls(Subject& subject) { CallVerifier(subject).verify(); }

}  // namespace ssf::verifying
