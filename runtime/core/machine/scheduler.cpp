#include "runtime/core/machine/scheduler.h"

#include <utility>

#include "runtime/core/stage/commands.h"
#include "runtime/value/limits.h"

namespace ssf::core {

std::optional<Scheduler::Due> Scheduler::next_due(bool anything_queued) const {
    const Task& main = schedule.tasks[0];
    const bool woken = (main.waits == Task::Wait::own_forks && main.forks == 0) ||
                       (main.waits == Task::Wait::quiet && quiet()) ||
                       (main.waits == Task::Wait::quiet_or_queue && (quiet() || anything_queued));
    std::optional<Due> due;
    if (woken || main.waits == Task::Wait::time) due = {{woken ? schedule.now : main.wake.time, main.wake.order}, 0};
    if (schedule.agenda.empty()) return due;
    const auto& [when, sleeper] = *schedule.agenda.begin();
    return due && due->when < when ? due : Due{when, sleeper.task};
}

std::optional<Word> Scheduler::wake(const Due& due) {
    schedule.now = due.when.time;
    if (due.task == kNone) {
        current_ = 0;
        const Sleeper& arrived = schedule.agenda.begin()->second;
        const Word callback = arrived.callback;
        drop_motion(arrived.motion);
        return callback;
    }
    current_ = due.task;
    if (on_main() || current().unrushable) set_wait(current_, Task::Wait::time, due.when);
    return {};
}

void Scheduler::begin_act() {
    schedule.now = schedule.sleeps = 0;
    current_ = 0;
    Task& main = current();
    main.waits = Task::Wait::time;
    main.wake = {};
}

void Scheduler::set_wait(Word index, Task::Wait until, WakeTime wake, bool unrushable) {
    Task& task = schedule.tasks[index];
    if (index != 0) {
        if (task.waits == Task::Wait::time) schedule.agenda.erase(schedule.agenda.find(task.wake));
        if (until == Task::Wait::time) schedule.agenda[wake].task = index;
        schedule.unrushable_forks += static_cast<Word>(unrushable) - static_cast<Word>(task.unrushable);
    }
    task.waits = until;
    task.wake = wake;
    task.unrushable = unrushable;
}

void Scheduler::block(Task::Wait until, std::int64_t ms, bool unrushable) {
    set_wait(current_, until, {schedule.now + clamp_ms(ms), ++schedule.sleeps}, unrushable);
}

Word Scheduler::new_task(WakeTime wake) {
    if (task_count() >= kMostTasks) throw StoryError{"more than " + std::to_string(kMostTasks) + " tasks are running"};
    auto index = static_cast<Word>(schedule.tasks.size());
    if (schedule.vacant.empty()) {
        schedule.tasks.emplace_back().waits = Task::Wait::vacant;
    } else {
        index = schedule.vacant.back();
        schedule.vacant.pop_back();
    }
    set_wait(index, Task::Wait::time, wake);
    return index;
}

void Scheduler::vacate(Word index) {
    set_wait(index, Task::Wait::vacant, {});
    if (const auto named = schedule.named.find({schedule.tasks[index].name, index}); named != schedule.named.end())
        schedule.named.erase(named);
    (schedule.tasks[index] = {}).waits = Task::Wait::vacant;
    schedule.vacant.push_back(index);
    if (task_count() > 0) return;
    schedule.tasks.resize(1);
    schedule.vacant.clear();
}

Task& Scheduler::add_task(const std::string& name, std::int64_t delay_ms) {
    const Word index = new_task({schedule.now + delay_ms, ++schedule.sleeps});
    schedule.tasks[index].name = name;
    schedule.named.emplace(name, index);
    return schedule.tasks[index];
}

void Scheduler::add_motion(const MotionKey& key, Word callback, std::int64_t ms) {
    drop_motion(key);
    if (schedule.motions.size() >= kMostQueued) {
        throw StoryError{"more than " + std::to_string(kMostQueued) + " motions owe a callback"};
    }
    const WakeTime arrival{schedule.now + ms, ++schedule.sleeps};
    schedule.motions[key] = arrival;
    schedule.agenda[arrival] = {kNone, key, callback};
}

void Scheduler::drop_motion(const MotionKey& key) {
    const auto found = schedule.motions.find(key);
    if (found == schedule.motions.end()) return;
    schedule.agenda.erase(schedule.agenda.find(found->second));
    schedule.motions.erase(found);
}

Task& Scheduler::fork() {
    const std::int64_t order = ++schedule.sleeps;
    const Word child = new_task({schedule.now, order});
    Task& parent = current();
    schedule.tasks[child].parent = current_;
    schedule.tasks[child].name = parent.name;
    if (schedule.named.contains({parent.name, current_})) schedule.named.emplace(parent.name, child);
    ++parent.forks;
    set_wait(std::exchange(current_, child), Task::Wait::time, {schedule.now, -order});
    return parent;
}

void Scheduler::end_fork() {
    if (current().forks > 0) return block(Task::Wait::own_forks);
    if (const Word index = current().parent; index != kNone) {
        Task& parent = schedule.tasks[index];
        if (--parent.forks == 0 && parent.waits == Task::Wait::own_forks)
            set_wait(index, Task::Wait::time, {schedule.now, parent.wake.order});
    }
    vacate(std::exchange(current_, 0));
}

void Scheduler::end_named(std::string_view name) {
    for (auto one = schedule.named.lower_bound({std::string(name), 0});
         one != schedule.named.end() && one->first == name;)
        vacate(one++->second);
    current_ = 0;
}

void Scheduler::make_only() {
    if (!on_main()) schedule.tasks[0] = std::move(current());
    schedule.tasks.resize(1);
    schedule.vacant.clear();
    schedule.agenda.clear();
    schedule.motions.clear();
    schedule.named.clear();
    schedule.unrushable_forks = current_ = 0;
}

}  // namespace ssf::core
