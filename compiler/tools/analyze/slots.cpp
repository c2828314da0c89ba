// A frame's slot holds many values in turn. What is true of one must not be taken for true of the next.

#include <map>
#include <numeric>
#include <utility>

#include "compiler/tools/analyze/flow.h"

namespace ssf::analysis {
namespace {

class Splitter {
public:
    explicit Splitter(Flow& flow) : flow_(flow), same_as_(flow.cells.size()) {
        std::iota(same_as_.begin(), same_as_.end(), 0);
    }

    void split(std::vector<Block>& blocks, const ir::Story& story, const abi::Action& action) {
        if (blocks.empty()) return;
        std::vector<Holds> at_start;
        for (const std::set<CellId>& slots : read_from_start(blocks)) {
            Holds& holds = at_start.emplace_back();
            for (const CellId slot : slots) holds[slot] = new_value(slot);
        }
        for (std::size_t at = 0; at < blocks.size(); ++at) {
            Holds holds = at_start[at];
            for (Step& step : blocks[at].steps) rename(step, holds);
            for (const Word next : blocks[at].next) {
                for (const auto& [slot, value] : at_start[next]) {
                    same_as_[find(value)] = find(holds[slot]);
                    blocks[at].locals_after.push_back(value);
                }
            }
        }
        for (Word row = action.first_parameter; row < action.first_parameter + action.parameter_count; ++row) {
            const abi::Parameter& parameter = story.parameters[row];
            const Kind kind = cell_kind(abi::kind_of(parameter.type));
            for (const auto& [slot, value] : at_start[0]) {
                if (flow_.cells[slot].kind != kind || flow_.cells[slot].index != parameter.slot) continue;
                // A copy, so that a recursive call does not seem to overwrite its caller's parameter.
                blocks[0].steps.insert(blocks[0].steps.begin(),
                                       {Step::Rule::copy, value, flow_.parameters[row], kNone, false});
            }
        }
        for (Block& block : blocks) settle(block);
    }

private:
    using Holds = std::map<CellId, CellId>;  // The value in each slot.

    bool is_slot(CellId cell) const { return cell != kNone && flow_.cells[cell].home == Cell::Home::frame; }

    CellId new_value(CellId slot) {
        flow_.cells.push_back(flow_.cells[slot]);
        return same_as_.emplace_back(static_cast<CellId>(same_as_.size()));
    }

    CellId find(CellId cell) {
        while (same_as_[cell] != cell) cell = same_as_[cell] = same_as_[same_as_[cell]];
        return cell;
    }

    // For each block, the slots that may be read before they are written.
    std::vector<std::set<CellId>> read_from_start(const std::vector<Block>& blocks) const {
        std::vector<std::set<CellId>> read(blocks.size());
        solve_backward(blocks, [&](Word at) {
            std::set<CellId> slots;
            for (const Word next : blocks[at].next) slots.insert(read[next].begin(), read[next].end());
            for (auto step = blocks[at].steps.rbegin(); step != blocks[at].steps.rend(); ++step) {
                slots.erase(step->target);
                for (const CellId source : {step->left, step->right}) {
                    if (is_slot(source)) slots.insert(source);
                }
            }
            return std::exchange(read[at], slots) != slots;
        });
        return read;
    }

    void rename(Step& step, Holds& holds) {
        for (CellId* source : {&step.left, &step.right}) {
            if (is_slot(*source)) *source = holds[*source];
        }
        if (!is_slot(step.target)) return;
        const CellId value = new_value(step.target);
        holds[std::exchange(step.target, value)] = value;
    }

    void settle(Block& block) {
        for (CellId& cell : block.locals_after) cell = find(cell);
        for (Step& step : block.steps) {
            for (CellId* cell : {&step.target, &step.left, &step.right}) {
                if (*cell != kNone) *cell = find(*cell);
            }
        }
    }

    Flow& flow_;
    std::vector<CellId> same_as_;
};

}  // namespace

void split_slots(const ir::Story& story, Flow& flow) {
    Splitter splitter(flow);
    for (std::size_t at = 0; at < flow.actions.size(); ++at) splitter.split(flow.actions[at], story, story.actions[at]);
}

}  // namespace ssf::analysis
