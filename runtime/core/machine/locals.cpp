#include "runtime/core/machine/locals.h"

#include <algorithm>

#include "runtime/core/machine/items.h"

namespace ssf::core {

std::vector<const abi::Local*> locals_at(const abi::Story& story, Word action, Word op) {
    const abi::Region* after = std::partition_point(story.regions.begin(), story.regions.end(),
                                                    [&](const abi::Region& one) { return one.first_op <= op; });
    std::vector<const abi::Local*> found;
    if (after == story.regions.begin() || after[-1].first_op < story.actions[action].first_op) return found;
    for (Word local = after[-1].local; local != kNone; local = story.locals[local].outer)
        found.push_back(&story.locals[local]);
    return found;
}

std::vector<LoopValue> loop_values(const Program& program, const State& state) {
    constexpr std::ptrdiff_t kMostFrames = 8;
    std::vector<LoopValue> values;
    if (!program.has_for_loops()) return values;
    const std::vector<Frame>& frames = state.main().frames;
    for (auto frame = frames.rbegin(); frame != frames.rend() && frame - frames.rbegin() < kMostFrames; ++frame) {
        if (frame->op == kNone || !abi::has_key(program.story.ops[frame->op].kind())) continue;
        for (const abi::Local* local : locals_at(program.story, frame->action, frame->op)) {
            if (local->role == abi::Local::loop_value)
                values.push_back({local->type, get(state.main(), *frame, *local)});
        }
    }
    return values;
}

Box items_to_come(const Task& task, const Frame& frame, std::span<const abi::Local* const> locals, std::size_t at) {
    const Box all = get(task, frame, *locals[at]).box;
    // The index is declared just after them.
    const std::int64_t next = at > 0 ? get(task, frame, *locals[at - 1]).scalar.i : 0;
    Box rest;
    for (auto index = static_cast<std::size_t>(next); index < all.count(); ++index)
        items::append(rest, items::at(all, index));
    return rest;
}

Datum get(const Task& task, const Frame& frame, const abi::Local& local) {
    if (abi::is_scalar(local.type)) return {task.scalars[frame.scalars + local.slot]};
    return {{}, task.boxes[frame.boxes + local.slot]};
}

void set(Task& task, const Frame& frame, const abi::Local& local, Datum value) {
    if (abi::is_scalar(local.type)) {
        task.scalars[frame.scalars + local.slot] = value.scalar;
    } else {
        task.boxes[frame.boxes + local.slot] = std::move(value.box);
    }
}

}  // namespace ssf::core
