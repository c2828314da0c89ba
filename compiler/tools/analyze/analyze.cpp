#include "compiler/tools/analyze/analyze.h"

namespace ssf::analysis {
namespace {

// Returns its index among the facts' interests.
Word keep_interest(const Cell& cell, Facts& facts) {
    if (!cell.interest.matters) return 0;
    Interest interest = cell.interest;
    if (cell.kind != Kind::string) {
        NumbersApart& number = interest.number ? *interest.number : interest.number.emplace();
        if (interest.whole) number = NumbersApart::all();
        // So that what stands for a value is one that the cell can hold too.
        const NumbersApart::Span held = cell.values.span();
        if (held.low != NumbersApart::kLowest) number.add(NumbersApart::Span{held.low, held.low});
        if (held.high != NumbersApart::kHighest) number.add(NumbersApart::Span{held.high, held.high});
    }
    if (facts.interests.back() != interest) facts.interests.push_back(std::move(interest));
    return static_cast<Word>(facts.interests.size() - 1);
}

void list_scene_items(const ir::Story& story, Facts& facts) {
    for (Word scene = 0; scene < story.scenes.size(); ++scene) {
        if (story.scenes[scene].first_come != kNone) facts.items.push_back({Kind::has_come, scene, 0});
    }
    for (Word dialog = 0; dialog < story.dialogs.size(); ++dialog) facts.items.push_back({Kind::dialog, dialog, 0});
}

void list_private_marks(const ir::Story& story, const Flow& flow, Facts& facts) {
    std::vector<Word> uses(story.header.scalars);
    each_step(flow, [&](const Step& step) {
        for (const CellId cell : {step.target, step.left, step.right}) {
            if (cell == kNone || flow.cells[cell].home != Cell::Home::state) continue;
            if (flow.cells[cell].kind == Kind::scalar) ++uses[flow.cells[cell].index];
        }
    });
    // `once` compares its mark with `off`, on the option's line; `tagged` tests the other way round.
    std::vector<Word> tested_at(story.header.scalars);
    for (const ir::Function& function : story.functions) {
        for (const ir::Block& block : function.blocks) {
            const auto* branch = std::get_if<ir::Branch>(&block.terminator);
            if (branch == nullptr || branch->comparison != ir::Comparison::equal) continue;
            if (branch->left.place == abi::Place::variable) tested_at[branch->left.bits] = block.line;
        }
    }
    for (const abi::Option& option : story.options) {
        const bool set_and_tested_once = option.mark != kNone && uses[option.mark] == 2;
        facts.has_private_mark.push_back(set_and_tested_once && tested_at[option.mark] == option.line);
    }
}

}  // namespace

Flow flow_of(const ir::Story& story) {
    Flow flow = trace_flow(story);
    split_slots(story, flow);
    find_values(flow);
    drop_tests_of_displays(story, flow);
    find_interests(flow);
    return flow;
}

}  // namespace ssf::analysis

namespace ssf {

Facts analyze(const ir::Story& story, const analysis::Flow& flow) {
    using namespace analysis;
    Facts facts;
    facts.interests.resize(1);
    facts.items.resize(1);
    std::vector<Word> item_of, interest_of;
    for (const Cell& cell : flow.cells) {
        const Word interest = interest_of.emplace_back(keep_interest(cell, facts));
        const bool is_item = cell.home == Cell::Home::state && interest != 0;
        item_of.push_back(is_item ? static_cast<Word>(facts.items.size()) : kNone);
        if (is_item) facts.items.push_back({cell.kind, cell.index, interest});
    }
    list_scene_items(story, facts);
    find_liveness(story, flow, item_of, interest_of, facts);

    facts.persistent = Bits(facts.items.size());
    for (std::size_t at = 0; at < story.variables.size(); ++at) {
        const Word item = item_of[flow.variables[at]];
        if (story.variables[at].role == abi::Variable::persistent && item != kNone) facts.persistent.add(item);
    }
    facts.interest_of_op.resize(story.ops.size());
    each_step(flow, [&](const Step& step) {
        if (step.op != kNone && step.target != kNone) facts.interest_of_op[step.op] = interest_of[step.target];
    });
    for (const CellId cell : flow.parameters) facts.interest_of_parameter.push_back(interest_of[cell]);
    list_private_marks(story, flow, facts);
    for (const ir::Sample& sample : story.samples) facts.samples.push_back({sample.command, sample.bits, sample.chars});
    return facts;
}

}  // namespace ssf
