#include "runtime/core/machine/scheduler.h"

#include <algorithm>
#include <utility>

#include "runtime/core/stage/commands.h"
#include "runtime/value/limits.h"

namespace ssf::core {

std::optional<Scheduler::Due> Scheduler::next_due(bool anything_queued) const {
    const Task& main = schedule.tasks[0];
    if (quiet() && main.waits == Task::Wait::time) return Due{main.wake, main.order, 0};
    std::optional<Due> first;
    std::size_t index = 0;
    const auto consider = [&](std::int64_t wake, std::int64_t order) {
        if (!first || std::pair(wake, order) < std::pair(first->wake, first->order)) first = Due{wake, order, index};
    };
    for (const Task& one : schedule.tasks) {
        const bool woken = (one.waits == Task::Wait::own_forks && one.forks == 0) ||
                           (one.waits == Task::Wait::quiet && quiet()) ||
                           (one.waits == Task::Wait::quiet_or_queue && (quiet() || anything_queued));
        if (woken || one.waits == Task::Wait::time) consider(woken ? schedule.now : one.wake, one.order);
        ++index;
    }
    for (const Motion& one : schedule.motions) {
        consider(one.wake, one.order);
        ++index;
    }
    return first;
}

std::optional<Word> Scheduler::wake(const Due& due) {
    schedule.now = due.wake;
    if (due.index >= schedule.tasks.size()) {
        current_ = 0;
        const auto motion = schedule.motions.begin() + static_cast<std::ptrdiff_t>(due.index - schedule.tasks.size());
        const Word callback = motion->callback;
        schedule.motions.erase(motion);
        return callback;
    }
    current_ = due.index;
    Task& task = current();
    task.waits = Task::Wait::time;
    task.wake = schedule.now;
    task.unrushable = false;
    return {};
}

void Scheduler::begin_act() {
    schedule.now = schedule.sleeps = schedule.last_id = 0;
    current_ = 0;
    Task& main = current();
    main.waits = Task::Wait::time;
    main.wake = main.order = 0;
}

void Scheduler::block(Task::Wait until, std::int64_t ms) {
    Task& task = current();
    task.waits = until;
    task.wake = schedule.now + clamp_ms(ms);
    task.order = ++schedule.sleeps;
}

Task& Scheduler::new_task() {
    if (schedule.tasks.size() > kMostTasks) {
        throw StoryError{"more than " + std::to_string(kMostTasks) + " tasks are running"};
    }
    Task& added = schedule.tasks.emplace_back();
    added.id = ++schedule.last_id;
    added.wake = schedule.now;
    return added;
}

Task& Scheduler::add_task(std::int64_t delay_ms) {
    Task& added = new_task();
    added.wake += delay_ms;
    added.order = ++schedule.sleeps;
    return added;
}

void Scheduler::add_motion(const MotionKey& key, Word callback, std::int64_t ms) {
    if (schedule.motions.size() >= kMostQueued) {
        throw StoryError{"more than " + std::to_string(kMostQueued) + " motions owe a callback"};
    }
    schedule.motions.push_back({key, callback, schedule.now + ms, ++schedule.sleeps});
}

Task& Scheduler::fork() {
    Task& child = new_task();
    Task& parent = current();
    child.parent = parent.id;
    child.name = parent.name;
    ++parent.forks;
    block(Task::Wait::time);
    parent.order = -parent.order;
    current_ = schedule.tasks.size() - 1;
    return parent;
}

void Scheduler::end_fork() {
    if (current().forks > 0) return block(Task::Wait::own_forks);
    std::vector<Task>& tasks = schedule.tasks;
    const Word parent = current().parent;
    const auto found = std::find_if(tasks.begin(), tasks.end(), [&](const Task& one) { return one.id == parent; });
    if (found != tasks.end()) --found->forks;
    std::swap(current(), tasks.back());
    tasks.pop_back();
    current_ = 0;
}

void Scheduler::end_namesakes() {
    const std::string name = current().name;
    const auto is_namesake = [&](const Task& one) { return one.name == name; };
    std::vector<Task>& tasks = schedule.tasks;
    tasks.erase(std::remove_if(tasks.begin() + 1, tasks.end(), is_namesake), tasks.end());
    current_ = 0;
}

void Scheduler::make_only() {
    std::swap(schedule.tasks[0], current());
    schedule.tasks.resize(1);
    schedule.motions.clear();
    current_ = 0;
}

}  // namespace ssf::core
