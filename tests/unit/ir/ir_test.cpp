// What follows from an op's declaration.

#include <catch2/catch.hpp>

#include "compiler/ir/verify.h"
#include "compiler/tools/analyze/default_rule.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

using abi::Operand;
using abi::OpKind;
using abi::Place;
using abi::Type;
using abi::Word;

constexpr const char* kEveryPart = R"(var n = 0
var s = "a"
action rest(ms: int) { wait ms }
scene a {
    while n < 3 { n += 1 }
    s += "b"
    rest n
    choice { "One" { jump a } }
})";

Word first_of(const ir::Story& story, OpKind kind) {
    return static_cast<Word>(std::ranges::find(story.ops, kind, &abi::Op::kind) - story.ops.begin());
}

// Changes the story's first op of that kind, which must keep its number of operands.
template <class Op, class Change>
void spoil(ir::Story& story, const Change& change) {
    const Word at = first_of(story, op::Listed<Op>::kKind);
    Op declared = story.read<Op>(at);
    change(declared);
    Word next = story.ops[at].data;
    op::each_operand(declared, [&](const Operand& one) { story.operands[next++] = one; });
}

ir::Block& adding_block(ir::Story& story) {
    for (ir::Function& function : story.functions) {
        for (ir::Block& block : function.blocks) {
            if (!block.instructions.empty()) return block;
        }
    }
    throw std::logic_error("the story has no instruction");
}

TEST_CASE("The verifier names each way in which IR is bad") {
    const ir::Story sound = check_story(kEveryPart);
    CHECK_NOTHROW(ir::verify(sound));
    ir::Story story = sound;
    const auto refuses = [&](const char* breach) {
        CHECK_THROWS_WITH(ir::verify(story), Catch::Contains(breach));
        story = sound;
    };
    const auto op_of = [&](OpKind kind) -> abi::Op& { return story.ops[first_of(story, kind)]; };
    const Operand a_float = Operand::make(Place::constant, Type::real, 0, 0);

    spoil<op::Wait>(story, [](op::Wait& wait) { wait.ms = Operand{}; });
    refuses("bad IR in `rest`, op 0: an operand is missing");
    spoil<op::Wait>(story, [&](op::Wait& wait) { wait.ms = a_float; });
    refuses("an operand is of the wrong type");
    spoil<op::Wait>(story, [](op::Wait& wait) { wait.ms.low = 1; });
    refuses("a slot lies outside its bank");
    spoil<op::Append>(story, [](op::Append& append) { append.target = Operand(append.more); });
    refuses("it writes to a constant");
    spoil<op::Append>(story, [](op::Append& append) { append.more.high = 1'000'000; });
    refuses("a constant lies outside the text");
    spoil<op::Jump>(story, [](op::Jump& jump) { jump.scene = 1; });
    refuses("a row lies outside its table");
    spoil<op::Call>(story, [&](op::Call& call) { call.arguments = {{&a_float, 1}}; });
    refuses("an argument is not of its parameter's type");

    constexpr Word kOneOperand = 1U << 8U;
    op_of(OpKind::call).head -= kOneOperand;
    refuses("too few arguments");
    op_of(OpKind::choice).head -= kOneOperand;
    refuses("the wrong number of operands");
    op_of(OpKind::wait).key = 1;
    refuses("a key that no save would look for");
    op_of(OpKind::choice).head ^= abi::Op::kLast;
    refuses("the wrong op is marked last");
    op_of(OpKind::settle).head = static_cast<Word>(OpKind::fail);
    refuses("a run must finish just where an op leaves");

    adding_block(story).instructions[0].target.bits = 1;
    refuses("a slot lies outside its bank");
    adding_block(story).instructions[0].opcode = ir::Opcode::divide;
    refuses("a fault does not lead to its `fail`");
    adding_block(story).terminator = ir::Jump{ir::BlockId{99}};
    refuses("it leads to no block");
}

// Ops that no analysis has heard of.
struct Weigh {
    static constexpr op::Traits kTraits = op::kPure;
    op::Out<op::kInt> result;
    op::In<op::kString> read;
    op::Shown<op::kString> shown;
    op::To<op::Edge::queue> callback;
    SSF_FIELDS(result, read, shown, callback)
};

struct CountSprites {
    static constexpr op::Traits kTraits{op::Source::compiler, op::Then::goes_on, op::kStage, op::kNothing};
};

static_assert(!analysis::kFitsDefaultRule<CountSprites> && !analysis::kFitsDefaultRule<op::Visits>);

TEST_CASE("By default, all that an op reads matters, and what it writes may be anything") {
    const ir::Story story = check_story("var n = 0\nvar read = \"\"\nvar shown = \"\"\nscene a { pause }");
    const auto variable = [&](Word row) {
        return Operand::make(Place::variable, abi::kind_of(story.variables[row].type), 0, story.variables[row].slot);
    };
    analysis::Tracer tracer(story);
    tracer.steps = &tracer.flow.actions.emplace_back(1)[0].steps;
    analysis::trace_by_default(tracer, Weigh{variable(0), variable(1), variable(2), Word{0}});
    analysis::find_values(tracer.flow);
    analysis::find_interests(tracer.flow);

    const auto cell = [&](Word row) { return tracer.flow.cells[tracer.flow.variables[row]]; };
    CHECK((cell(0).values.low == -analysis::Values::kAny && cell(0).values.high == analysis::Values::kAny));
    CHECK(cell(1).interest.whole);
    CHECK_FALSE(cell(2).interest.matters);
    CHECK(std::ranges::count(*tracer.steps, analysis::Step::Lead::action, &analysis::Step::lead) == 1);
}

}  // namespace
}  // namespace ssf::testing
