#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/core/machine/state.h"

namespace ssf::core {

// Which task of a Schedule runs when. It knows nothing of what tasks do.
class Scheduler {
public:
    explicit Scheduler(Schedule& of) : schedule(of) {}

    Schedule& schedule;

    Task& current() const { return schedule.tasks[current_]; }
    bool on_main() const { return current_ == 0; }
    void switch_to_main() { current_ = 0; }
    // Every fork and motion has ended.
    bool quiet() const { return schedule.tasks.size() == 1 && schedule.motions.empty(); }

    // Besides the main one.
    std::size_t task_count() const { return schedule.tasks.size() - schedule.vacant.size() - 1; }
    bool unrushable() const { return schedule.tasks[0].unrushable || schedule.unrushable_forks > 0; }

    struct Due {
        WakeTime when;
        Word task;  // kNone for a motion.
    };
    std::optional<Due> next_due(bool anything_queued) const;
    // Moves time on to it, and makes its task current. For a motion, that is the main task, and the callback that
    // the motion owed is returned.
    std::optional<Word> wake(const Due& due);
    // Time starts again, with the main task due.
    void begin_act();

    // These are about the current task.
    void block(Task::Wait until, std::int64_t ms = 0, bool unrushable = false);
    // The fork becomes current at once, and its parent goes on before anything else that is due. Returns the parent.
    Task& fork();
    // It has nothing left to run, and ends once its own forks have.
    void end_fork();
    // Ends all else, and it stands in for the main task.
    void make_only();

    // Throws StoryError past the limit, as fork() does.
    Task& add_task(const std::string& name, std::int64_t delay_ms);
    void add_motion(const MotionKey& key, Word callback, std::int64_t ms);
    void drop_motion(const MotionKey& key);
    // The main task is then the current one.
    void end_named(std::string_view name);

private:
    Word new_task(WakeTime wake);
    // Every change to what a task waits for goes through this, which keeps the agenda true.
    void set_wait(Word index, Task::Wait until, WakeTime wake, bool unrushable = false);
    void vacate(Word index);

    Word current_ = 0;
};

}  // namespace ssf::core
