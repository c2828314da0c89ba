#include "compiler/tools/guide/ledger.h"

#include <algorithm>

#include "compiler/check/components.h"
#include "runtime/value/hash.h"

namespace ssf::guide {
namespace {

constexpr std::size_t kMostRanges = 8'000'000, kRangesPerNode = 8;
// A bound that still moves after so many runs of its node goes to the next mark; after more, all the way.
constexpr Word kRunsToWiden = 2, kRunsToGiveUp = 80;
constexpr std::int32_t kNoBucket = INT32_MIN;

Range bucket(const Plan::Axis& axis, std::int32_t at) {
    Range range = Range::any();
    if (at >= axis.low) range.low = at;
    if (at <= axis.high) range.high = at;
    return range;
}

// A test such as `n < 5` stops a count next to its mark.
double mark_above(const std::vector<double>& marks, double bound) {
    const auto mark = std::ranges::lower_bound(marks, bound - 1);
    if (mark == marks.end()) return Range::kEndless;
    return std::max(bound, *mark - 1);
}

double mark_below(const std::vector<double>& marks, double bound) {
    const auto mark = std::ranges::upper_bound(marks, bound + 1);
    if (mark == marks.begin()) return -Range::kEndless;
    return std::min(bound, mark[-1] + 1);
}

}  // namespace

Ledger::Ledger(const Model& followed, const Plan& planned, Guide::Effort& allowed)
    : model(followed), plan(planned), effort_(allowed) {}

std::size_t Ledger::Hash::operator()(const Node::Key& key) const {
    static_assert(std::has_unique_object_representations_v<Node::Key>);
    return static_cast<std::size_t>(hash_bytes({reinterpret_cast<const char*>(&key), sizeof key}));
}

void Ledger::spend(std::size_t work) {
    constexpr std::int64_t kBetweenLooks = 1 << 16;
    const std::int64_t before = effort_.work;
    effort_.work -= static_cast<std::int64_t>(work);
    if (effort_.work < 0 || (before / kBetweenLooks != effort_.work / kBetweenLooks && effort_.is_late()))
        throw GiveUp();
}

Word Ledger::frame_for(Word parent, Word action, Word block, Word op) {
    const auto [known, added] = frame_numbers_.try_emplace({parent, action, op}, static_cast<Word>(frames_.size()));
    if (!added) return known->second;
    for (Word outer = parent; outer != kNone; outer = frames_[outer].parent) {
        if (frames_[outer].action == action) throw GiveUp();
    }
    if (model.script.entry[action] == kNone) throw GiveUp();
    Word options = 0;
    const abi::Action& row = model.story.actions[action];
    const auto& offers = model.script.option_of_offer;
    for (auto one = offers.lower_bound(row.first_op); one != offers.lower_bound(row.first_op + row.op_count); ++one)
        options = std::max(options, model.story.read<op::Offer>(one->first).option.low + 1);
    const Word base = parent == kNone ? sum_cell() + 1 : frames_[parent].end;
    frames_.push_back({parent, action, block, op, base, base + row.scalars + options});
    return known->second;
}

Word Ledger::cell_of(const Plan::Axis& axis, const Point& point) const {
    if (axis.action == kNone) return axis.cell;
    Word frame = point.frame;
    // A choice finds where its options applied by its own key, so that must hold no slot that their tests use.
    if (model.script.is_choice(point.block, point.op) && frames_[frame].action == axis.action &&
        axis.cell >= model.story.read<op::Choice>(point.op).picked.low)
        return kNone;
    while (frame != kNone && frames_[frame].action != axis.action) frame = frames_[frame].parent;
    return frame == kNone ? kNone : frames_[frame].base + axis.cell;
}

Word Ledger::add_term(Word parent, Term::Kind kind) {
    if (running_ == kNone) return kNone;
    nodes[running_].terms.push_back({kind, parent});
    return static_cast<Word>(nodes[running_].terms.size() - 1);
}

void Ledger::reach(const Point& point, Ranges& ranges, Word term, Term::Kind kind) {
    Node::Key key{point};
    split(key, 0, ranges, term, kind);
}

void Ledger::split(Node::Key& key, std::size_t axis, Ranges& ranges, Word term, Term::Kind kind) {
    if (axis < plan.axes.size()) {
        const Plan::Axis& by = plan.axes[axis];
        const Word cell = cell_of(by, key.point);
        key.buckets[axis] = kNoBucket;
        if (cell == kNone || !ranges[cell].whole) return split(key, axis + 1, ranges, term, kind);
        const Range all = ranges[cell];
        const auto bucket_of = [&](double value) {
            return static_cast<std::int32_t>(std::clamp(value, by.low - 1.0, by.high + 1.0));
        };
        for (std::int32_t at = bucket_of(all.low); at <= bucket_of(all.high); ++at) {
            key.buckets[axis] = at;
            ranges[cell] = meet(all, bucket(by, at));
            if (!ranges[cell].empty()) split(key, axis + 1, ranges, term, kind);
        }
        ranges[cell] = all;
        return;
    }
    spend(ranges.size() + kRangesPerNode);
    const auto [known, added] = numbers_.try_emplace(key, static_cast<Word>(nodes.size()));
    const Word node = known->second;
    if (added) {
        nodes.emplace_back(Node{key}).rank = node;
        held_ += ranges.size() + kRangesPerNode;
        if (held_ > kMostRanges) throw GiveUp();
    }
    if (running_ != kNone) nodes[running_].terms.push_back({kind, term, node});
    if (take_in(nodes[node], ranges)) wake(node);
}

const std::vector<double>& Ledger::marks_of(Word cell, Word frame) const {
    static const std::vector<double> kZero = {0};
    if (cell <= sum_cell()) return cell < sum_cell() ? model.cells[cell].marks : kZero;
    while (frames_[frame].base > cell) frame = frames_[frame].parent;
    return model.marks[frames_[frame].action];
}

bool Ledger::take_in(Node& node, const Ranges& ranges) {
    if (node.ranges.empty()) return node.ranges = ranges, true;
    const bool widens = node.widens && node.runs >= kRunsToWiden;
    bool grew = false;
    for (Word cell = 0; cell < ranges.size(); ++cell) {
        Range& held = node.ranges[cell];
        if (held == ranges[cell]) continue;
        Range both = join(held, ranges[cell]);
        if (both == held) continue;
        if (widens) {
            static const std::vector<double> kNoMarks;
            const auto& marks = roughly_ || node.runs > kRunsToGiveUp ? kNoMarks : marks_of(cell, node.key.point.frame);
            Range wide = Range::of(both.low < held.low ? mark_below(marks, both.low) : both.low,
                                   both.high > held.high ? mark_above(marks, both.high) : both.high, both.whole);
            if (cell < sum_cell()) wide = join(both, meet(wide, model.cells[cell].values));
            both = meet(Range{-Range::kEndless, Range::kEndless, both.step, both.rest, both.whole}, wide);
        }
        held = both;
        grew = true;
    }
    for (std::size_t axis = 0; widens && axis < plan.axes.size(); ++axis) {
        if (node.key.buckets[axis] == kNoBucket) continue;
        Range& held = node.ranges[cell_of(plan.axes[axis], node.key.point)];
        held = meet(held, bucket(plan.axes[axis], node.key.buckets[axis]));
    }
    return grew;
}

const Ranges* Ledger::where_offered(Word option) const {
    Node::Key key = nodes[running_].key;
    key.point.option = option;
    const auto found = numbers_.find(key);
    return found == numbers_.end() || nodes[found->second].ranges.empty() ? nullptr : &nodes[found->second].ranges;
}

// Loops are settled before what follows them, and only the nodes that a loop comes back to are widened.
void Ledger::rank_nodes() {
    enum Seen : std::uint8_t { no, open, done };
    std::vector<Seen> seen(nodes.size(), no);
    checking::Graph graph(nodes.size());
    std::vector<Word> order;
    for (Node& node : nodes) node.widens = false;
    for (Word root = 0; root < nodes.size(); ++root) {
        if (seen[root] != no) continue;
        seen[root] = open;
        for (std::vector<std::pair<Word, std::size_t>> stack = {{root, 0}}; !stack.empty();) {
            const auto [node, at] = stack.back();
            if (++stack.back().second > nodes[node].terms.size()) {
                seen[node] = done;
                order.push_back(node);
                stack.pop_back();
                continue;
            }
            const Word next = nodes[node].terms[at].node;
            if (next == kNone) continue;
            graph[node].push_back(next);
            if (seen[next] == open) nodes[next].widens = true;
            if (seen[next] == no) seen[next] = open, stack.emplace_back(next, 0);
        }
    }
    std::ranges::reverse(order);
    const std::vector<Word> loops = checking::components_of(graph);
    std::vector<Word> starts(nodes.size(), kNone);  // Of each loop, in that order.
    for (Word at = 0; at < order.size(); ++at) starts[loops[order[at]]] = std::min(starts[loops[order[at]]], at);
    std::ranges::stable_sort(order, {}, [&](Word node) { return starts[loops[node]]; });
    for (Word at = 0; at < order.size(); ++at) nodes[order[at]].rank = at;
}

void Ledger::solve(const std::function<void()>& begin, const std::function<void(Word)>& run) {
    for (const bool roughly : {true, false}) {
        roughly_ = roughly;
        if (!roughly) rank_nodes();
        for (Node& node : nodes) {
            node.ranges.clear();
            node.terms.clear();
            node.runs = 0;
        }
        running_ = kNone;
        begin();
        while (!waiting_.empty()) {
            running_ = waiting_.extract(waiting_.begin()).value().second;
            Node& node = nodes[running_];
            // The second pass may find a loop that the first did not.
            node.widens = ++node.runs > 2 * kRunsToGiveUp || node.widens;
            node.terms.assign(1, {});
            if (node.key.point.option == kNone) {
                run(running_);
                continue;
            }
            Node::Key choice = node.key;
            choice.point.option = kNone;
            const auto found = numbers_.find(choice);
            if (found == numbers_.end()) continue;
            node.terms.push_back({Term::Kind::edge, kNone, found->second});
            if (!nodes[found->second].ranges.empty()) wake(found->second);
        }
    }
}

}  // namespace ssf::guide
