// Which task runs when.

#include <algorithm>
#include <limits>

#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"

namespace ssf::core {

std::optional<Machine::Due> Machine::next_due() const {
    const Task& main = schedule_.tasks[0];
    if (quiet() && main.waits == Task::Wait::time) return Due{main.wake, main.order, 0};
    std::optional<Due> first;
    std::size_t index = 0;
    const auto consider = [&](std::int64_t wake, std::int64_t order) {
        if (!first || std::pair(wake, order) < std::pair(first->wake, first->order)) first = Due{wake, order, index};
    };
    for (const Task& one : schedule_.tasks) {
        const bool woken = (one.waits == Task::Wait::own_forks && one.forks == 0) ||
                           (one.waits == Task::Wait::quiet && quiet()) ||
                           (one.waits == Task::Wait::quiet_or_queue && (quiet() || !state_.queue.empty()));
        if (woken || one.waits == Task::Wait::time) consider(woken ? schedule_.now : one.wake, one.order);
        ++index;
    }
    for (const Motion& one : schedule_.motions) {
        consider(one.wake, one.order);
        ++index;
    }
    return first;
}

std::optional<std::int64_t> Machine::next_wake() const {
    const auto due = next_due();
    return due ? std::optional(due->wake - schedule_.now) : std::nullopt;
}

bool Machine::unrushable() const {
    return std::any_of(schedule_.tasks.begin(), schedule_.tasks.end(), [](const Task& one) { return one.unrushable; });
}

void Machine::run_for(std::int64_t ms) {
    const std::int64_t time = schedule_.now + ms;
    run_until(time);
    schedule_.now = time;
}

void Machine::finish_act() { run_until(std::numeric_limits<std::int64_t>::max()); }

void Machine::run_until(std::int64_t time) {
    for (auto due = next_due(); due && due->wake <= time; due = next_due()) {
        schedule_.now = due->wake;
        const std::size_t tasks = schedule_.tasks.size();
        fuel_ -= static_cast<std::int64_t>(tasks + schedule_.motions.size()) / 2;
        current_ = due->index < tasks ? due->index : 0;
        try {
            if (due->index >= tasks) {
                arrive(due->index - tasks);
                continue;
            }
            task().waits = Task::Wait::time;
            task().wake = schedule_.now;
            task().unrushable = false;
            run_task();
        } catch (StoryError& error) {
            fail(std::move(error.cause));
        }
        if (quiet() && schedule_.tasks[0].waits == Task::Wait::input) return;
    }
}

void Machine::block(Task::Wait until, std::int64_t ms) {
    Task& now = task();
    now.waits = until;
    now.wake = schedule_.now + clamp_ms(ms);
    now.order = ++schedule_.sleeps;
}

Task& Machine::add_task() {
    if (schedule_.tasks.size() > kMostTasks) {
        throw StoryError{"more than " + std::to_string(kMostTasks) + " tasks are running"};
    }
    Task& added = schedule_.tasks.emplace_back();
    added.id = ++schedule_.last_id;
    return added;
}

void Machine::fork(const Frame& frame) {
    spend(kCommandSteps);
    const Frame at = frame;
    Task& child = add_task();
    Task& parent = task();
    const Operands operands(program_, state_, parent, at);
    child.parent = parent.id;
    child.name = parent.name;
    child.wake = schedule_.now;
    push_frame(child, operands.row(0));
    pass_arguments(child, operands, 1);
    ++parent.forks;
    // The fork starts at once, and its parent goes on before anything else that is due.
    block(Task::Wait::time);
    parent.order = -parent.order;
    current_ = schedule_.tasks.size() - 1;
}

void Machine::end_fork() {
    if (task().forks > 0) return block(Task::Wait::own_forks);
    std::vector<Task>& tasks = schedule_.tasks;
    const Word parent = task().parent;
    const auto found = std::find_if(tasks.begin(), tasks.end(), [&](const Task& one) { return one.id == parent; });
    if (found != tasks.end()) --found->forks;
    std::swap(task(), tasks.back());
    tasks.pop_back();
    current_ = 0;
}

void Machine::arrive(std::size_t motion) {
    const Word callback = schedule_.motions[motion].callback;
    schedule_.motions.erase(schedule_.motions.begin() + static_cast<std::ptrdiff_t>(motion));
    enqueue({kNone, callback, {}, {}});
}

void Machine::start_ambient(const Spawn& spawn) {
    if (schedule_.tasks.size() > kMostTasks) return;
    Task& added = add_task();
    added.name = spawn.name;
    added.motion = spawn.motion;
    added.wake = schedule_.now + spawn.delay_ms;
    added.order = ++schedule_.sleeps;
    push_frame(added, spawn.action);
    const abi::Parameter* parameter = story_.parameters.rows + story_.actions[spawn.action].first_parameter;
    for (const Datum& argument : spawn.arguments) {
        if (abi::is_scalar(parameter->type)) {
            added.scalars[parameter->slot] = argument.scalar;
        } else {
            added.boxes[parameter->slot] = argument.box;
        }
        ++parameter;
    }
}

void Machine::fail(std::string cause) {
    // The writer's statement, not the library's.
    const std::vector<Frame>& frames = task().frames;
    const auto own = std::find_if(frames.rbegin(), frames.rend(), [&](const Frame& one) {
        return one.op != kNone && story_.actions[one.action].from_library == 0;
    });
    const Word op = own != frames.rend() ? own->op : state_.op;
    if (is_ambient()) {
        const std::string name = task().name;
        const auto is_kin = [&](const Task& one) { return one.name == name; };
        std::vector<Task>& tasks = schedule_.tasks;
        tasks.erase(std::remove_if(tasks.begin() + 1, tasks.end(), is_kin), tasks.end());
        fuel_ = std::max(fuel_, kMostAmbientSteps);
        if (audience != nullptr) audience->ambient_failed(op, cause);
        return;
    }
    // The failed task stands in for the main one, so that its calls can be listed.
    std::swap(schedule_.tasks[0], task());
    schedule_.tasks.resize(1);
    schedule_.motions.clear();
    current_ = 0;
    state_.error = std::move(cause);
    pause_at(Pause::Kind::error, op);
}

}  // namespace ssf::core
