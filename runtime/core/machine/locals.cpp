#include "runtime/core/machine/locals.h"

#include <algorithm>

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
