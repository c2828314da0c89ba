#pragma once

// Runs a story on a State. What it does depends on nothing but that state, the answers given and Outside.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/core/machine/operands.h"
#include "runtime/core/machine/program.h"
#include "runtime/core/machine/state.h"
#include "runtime/core/stage/commands.h"

namespace ssf::core {

// What reaches a story during an act.
class Outside {
public:
    virtual ~Outside() = default;

    virtual std::int64_t draw(Word site, std::int64_t low, std::int64_t high) = 0;
    // A persistent variable is about to be read from the state, or was just written there.
    virtual void recall(Word /*variable*/) {}
    virtual void remember(Word /*variable*/) {}
    // The state is a checkpoint: State::entering is about to become current.
    virtual void before_entering() {}
};

// Is told of live play. A replay has none.
class Audience {
public:
    virtual ~Audience() = default;

    virtual void paused() {}
    virtual void entered(bool /*by_goto*/) {}
    // A story's command has been applied to the recorded stage, and `cue` filled in.
    // An ambient task's is left to the audience to apply.
    virtual void commanded(const Call& /*call*/, Cue& /*cue*/) {}
    virtual void reskinned(std::string_view /*sprite*/, std::string_view /*image*/) {}
    virtual void spawned(const Spawn& /*spawn*/) {}
    virtual void killed(std::string_view /*name*/) {}
    virtual void dissolve_began() {}
    virtual void dissolve_ended(std::int64_t /*ms*/, std::string_view /*mask*/) {}
    virtual void ambient_failed(Word /*op*/, std::string_view /*cause*/) {}
};

// A decision, in the terms of the compiled story.
struct Answer {
    enum class Kind : std::uint8_t {
        option,   // `index` is among all of the choice's options.
        timeout,  //
        typed,    // For `ask`, `text`. At the prompt, `index` is the pattern, or kNone for `unmatched`.
        result,   // `text` is the value as `${}` prints it.
        action,   // `index` is run, and the pause comes again.
    };
    Kind kind = Kind::option;
    Word index = kNone;
    std::string text{};
    std::vector<match::Capture> captures{};
};

struct Start {
    Word scene = kNone;  // kNone for the story's own.
    std::vector<std::pair<Word, Datum>> set;
};

class Machine {
public:
    Machine(Program& program, State& state, Outside& outside)
        : program_(program), story_(program.story), state_(state), schedule_(state.schedule), outside_(outside) {}
    // A machine for ambient tasks, which only read `state`.
    Machine(Program& program, State& state, Outside& outside, Schedule& ambient)
        : program_(program), story_(program.story), state_(state), schedule_(ambient), outside_(outside) {}

    Audience* audience = nullptr;
    std::vector<bool>* coverage = nullptr;       // One for each op.
    std::vector<Word>* newly_covered = nullptr;  // Gets each op that `coverage` lacked.

    // Makes the state a new playthrough's, and runs every `init`. The first act is then ready to run.
    void begin(const Start& start);
    // The same for a state that is a checkpoint.
    void resume();

    // These take a pause whose act is over, and make the next act ready to run.
    void advance();
    // False, with nothing changed, if the answer does not fit the pause.
    bool decide(const Answer& answer);
    // Goes straight on over up to `most` plain lines, and stops at one for which `stop(op)` holds.
    // False if the next pause is not such a line. Nothing is told to the audience.
    template <class Stop>
    bool skip_lines(std::int64_t most, const Stop& stop);

    // Lets that much virtual time pass.
    void run_for(std::int64_t ms);
    void finish_act();
    bool acting() const { return !state_.paused() || !quiet(); }
    bool unrushable() const;
    // How long until a task runs or a motion arrives.
    std::optional<std::int64_t> next_wake() const;

    void start_ambient(const Spawn& spawn);
    void refuel(std::int64_t steps) { fuel_ = steps; }
    const Task& running() const { return schedule_.tasks[current_]; }

private:
    // What things cost, in steps of about two nanoseconds. Bytes copied and sprites searched are added.
    static constexpr std::int64_t kOpSteps = 4, kDrawSteps = 20, kCommandSteps = 100, kBytesPerStep = 8;

    // scheduler.cpp
    struct Due {
        std::int64_t wake, order;
        std::size_t index;  // Motions count on from the last task.
    };
    std::optional<Due> next_due() const;
    void run_until(std::int64_t time);
    bool quiet() const { return schedule_.tasks.size() == 1 && schedule_.motions.empty(); }
    bool is_ambient() const { return &schedule_ != &state_.schedule; }
    Task& task() { return schedule_.tasks[current_]; }
    void block(Task::Wait until, std::int64_t ms = 0);
    Task& add_task();
    void fork(const Frame& frame);
    void end_fork();
    void arrive(std::size_t motion);
    void fail(std::string cause);

    // machine.cpp. Those that return a bool say whether the task goes on.
    void run_task();
    const abi::Op& fetch(Frame& frame);
    bool execute(const abi::Op& op, const Frame& frame);
    void push_frame(Task& onto, Word action);
    void pass_arguments(Task& to, const Operands& from, Word first);
    void call(Frame frame, Word action);
    void leave(const Operands& operands);
    void spend(std::int64_t steps) {
        if ((fuel_ -= steps) < 0) throw_fault(abi::Fault::endless_loop);
    }
    [[noreturn]] void throw_fault(abi::Fault fault) const;

    // flow.cpp
    bool find_work();
    bool go_on_leaving();
    bool take_from_queue();
    void swap_scenery(Word scene);
    void enter_scene(bool by_goto);
    void push_jump_target(Word op);
    bool come_to_rest();
    void enqueue(Queued queued);
    void begin_leaving(Word op);
    void run_init(Word action);

    // pauses.cpp
    bool pause_at(Pause::Kind kind, Word op);
    void show_face(const Operands& operands);
    bool offer(const Operands& operands, Word op);
    void begin_act();
    bool pick(const Answer& answer);
    bool take_line(const Answer& answer);
    bool take_result(const Answer& answer);
    bool interject(Word action);

    // staging.cpp
    bool command(const Operands& operands, Word first);
    void owe_callback(const Operands& operands, const Cue& cue);
    void spawn(const Operands& operands);
    void record_spawn(Spawn spawn);
    void kill(std::string_view name);
    bool end_with(const Operands& operands);
    void add_dialog(Word pattern, bool enabled);

    // value_ops.cpp
    void compute(abi::OpKind kind, const Operands& operands);
    void append_values(const Operands& operands, std::string& out);
    void make_message(const Operands& operands);
    void draw(const Operands& operands);

    Program& program_;
    const abi::Story& story_;
    State& state_;
    Schedule& schedule_;
    Outside& outside_;
    std::size_t current_ = 0;
    std::int64_t fuel_ = 0;
    std::string scratch_;
};

template <class Stop>
bool Machine::skip_lines(std::int64_t most, const Stop& stop) {
    if (state_.pause != Pause::Kind::line) return false;
    const abi::Op* ops = story_.ops.rows;
    Word op = state_.op;
    while (op - state_.op < most && !ops[op].last() && ops[op + 1].kind() == abi::OpKind::line) {
        if (stop(++op)) break;
    }
    const Word skipped = op - state_.op;
    state_.pause_number += skipped;
    state_.work += skipped;
    state_.lead = ops[op].key;
    state_.op = schedule_.tasks[0].frames.back().op = op;
    return skipped > 0;
}

}  // namespace ssf::core
