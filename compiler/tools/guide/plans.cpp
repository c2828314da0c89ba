#include "compiler/tools/guide/plans.h"

#include <algorithm>

namespace ssf::guide {
namespace {

constexpr double kLongestAxis = 2000, kFarthestMark = 1e9;
constexpr std::int64_t kMostBuckets = 20'000;
constexpr std::size_t kMostClocks = 4, kNearestSides = 6;

std::optional<Plan::Axis> between(Word action, Word cell, double low, double high) {
    if (!(high - low <= kLongestAxis) || low >= high || low < -kFarthestMark || high > kFarthestMark) return {};
    return Plan::Axis{action, cell, static_cast<std::int32_t>(low), static_cast<std::int32_t>(high)};
}

// As many as fit.
Plan by_all(const std::vector<Plan::Axis>& axes) {
    Plan plan;
    std::int64_t buckets = 1;
    for (const Plan::Axis& axis : axes) {
        const std::int64_t with = buckets * (axis.high - axis.low + 1);
        if (with > kMostBuckets || plan.axes.size() == Plan::kMostAxes || std::ranges::count(plan.axes, axis) > 0)
            continue;
        buckets = with;
        plan.axes.push_back(axis);
    }
    std::ranges::sort(plan.axes);
    return plan;
}

}  // namespace

Planner::Planner(const Model& model) : model_(model) {
    find_loops();
    std::vector<Word> cells;
    for (Word cell = 0; cell < model.cells.size(); ++cell) {
        if (model.cells[cell].is_number && model.cells[cell].ticks && model.cells[cell].writes > 0)
            cells.push_back(cell);
    }
    std::ranges::stable_sort(cells, {}, [&](Word cell) { return model.cells[cell].writes; });
    for (const Word cell : cells) {
        if (const auto axis = axis_of(cell)) clocks_.push_back(*axis);
    }
}

std::optional<Plan::Axis> Planner::axis_of(Word cell) const {
    const Model::Cell& own = model_.cells[cell];
    if (!own.start.whole) return {};
    if (const auto all = between(kNone, cell, own.values.low, own.values.high)) return all;
    const double low = std::min(own.start.low, own.marks.front());
    // A mark that lies far off may be the very test that never holds.
    for (auto mark = own.marks.rbegin(); mark != own.marks.rend(); ++mark) {
        if (const auto axis = between(kNone, cell, low, std::max(own.start.high, *mark))) return axis;
    }
    return {};
}

// The locals that count the turns of a loop, the longest first.
void Planner::find_loops() {
    for (const Script::Block& block : model_.script.blocks) {
        if (model_.story.actions[block.action].from_library != 0 || model_.asides.actions[block.action]) continue;
        for (const ir::Instruction& one : block.source->instructions) {
            const bool counts = (one.opcode == ir::Opcode::add || one.opcode == ir::Opcode::subtract) && !one.real &&
                                one.target.place == abi::Place::local && one.left.place == abi::Place::local &&
                                one.left.bits == one.target.bits && one.right.place == abi::Place::constant;
            if (!counts) continue;
            Range marks = Range::of(0, 0);
            const auto mark = [&](const ir::Value& slot, const ir::Value& value) {
                if (slot.place == abi::Place::local && slot.bits == one.target.bits &&
                    value.place == abi::Place::constant)
                    marks = join(marks, Range::constant(value.bits, false));
            };
            model_.script.each_block_of(block.action, [&](Word at) {
                const Script::Block& other = model_.script.blocks[at];
                if (other.branch != nullptr && !other.branch->real && other.arm == kNone)
                    mark(other.branch->left, other.branch->right);
                for (const ir::Instruction& first : other.source->instructions) {
                    if (first.opcode == ir::Opcode::copy && !first.real) mark(first.target, first.left);
                }
            });
            const auto axis = between(block.action, static_cast<Word>(one.target.bits), marks.low, marks.high);
            if (axis && axis->high > 1 && std::ranges::count(clocks_, *axis) == 0) clocks_.push_back(*axis);
        }
    }
    std::ranges::stable_sort(clocks_, {}, [](const Plan::Axis& axis) { return axis.low - axis.high; });
    clocks_.resize(std::min(clocks_.size(), kMostClocks - 1));
}

std::vector<Plan> Planner::by_clocks() const {
    std::vector<Plan> plans(1);
    for (std::size_t at = 0; at < std::min(clocks_.size(), kMostClocks); ++at) plans.push_back({{clocks_[at]}});
    for (std::size_t count = 2; count <= std::min(clocks_.size(), kMostClocks); ++count)
        plans.push_back(by_all({clocks_.begin(), clocks_.begin() + static_cast<std::ptrdiff_t>(count)}));
    return plans;
}

std::vector<Plan> Planner::for_region(const Region& region) const {
    std::vector<Word> cells;
    const auto note = [&](const ir::Value& value) {
        const Word cell = value.place == abi::Place::variable ? model_.of_slot[static_cast<Word>(value.bits)] : kNone;
        if (cell != kNone && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    };
    std::vector<Word> summed;
    const ir::Test* own = region.sides.empty() ? nullptr : model_.script.blocks[region.sides[0] / 2].test;
    for (std::size_t at = 0; at < std::min(region.sides.size(), kNearestSides); ++at) {
        const Script::Block& block = model_.script.blocks[region.sides[at] / 2];
        if (block.branch == nullptr) continue;
        note(block.branch->left), note(block.branch->right);
        for (const ir::Instruction& one : block.source->instructions) note(one.left), note(one.right);
        if (own != nullptr && block.test != nullptr && block.test->whole == own->whole) summed = cells;
    }
    std::vector<Plan::Axis> axes;
    for (const Word cell : cells) {
        if (const auto axis = axis_of(cell)) axes.push_back(*axis);
    }
    std::erase_if(summed, [&](Word cell) { return !model_.cells[cell].is_number; });
    std::vector<Plan> plans;
    for (const Plan& clock : summed.size() > 1 ? by_clocks() : std::vector<Plan>())
        plans.push_back({clock.axes, summed});
    plans.push_back(by_all(axes));
    if (!clocks_.empty()) axes.insert(axes.begin(), clocks_[0]);
    plans.push_back(by_all(axes));
    return plans;
}

std::vector<Plan> Planner::by_each_number() const {
    std::vector<Plan> plans;
    std::vector<Plan::Axis> all;
    for (Word cell = 0; cell < model_.cells.size(); ++cell) {
        const auto axis = model_.cells[cell].is_number ? axis_of(cell) : std::nullopt;
        if (axis) plans.push_back({{all.emplace_back(*axis)}});
    }
    plans.push_back(by_all(all));
    return plans;
}

}  // namespace ssf::guide
