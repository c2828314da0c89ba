#include "runtime/core/saves/call_stack.h"

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/locals.h"

namespace ssf::core {
namespace {

class CallStackReader {
public:
    CallStackReader(Program& program, Names& names, Finder& finder, std::span<const SavedFrame> frames, State& state)
        : program_(program), story_(program.story), names_(names), finder_(finder), unused_(frames), state_(state) {}

    bool read() {
        if (!link_frames()) return false;
        Word call = kNone;
        for (auto link = links_.rbegin(); link != links_.rend(); ++link) {
            if (!push(*link, call)) return false;
            call = link->interrupted ? kNone : link->op;
        }
        state_.op = links_[0].op;
        return true;
    }

private:
    struct Link {
        Word op;
        bool interrupted;
        const SavedFrame* locals;
    };

    // From the pause outwards.
    bool link_frames() {
        constexpr std::size_t kMostNewFrames = 8;
        const std::size_t most = unused_.size() + kMostNewFrames;
        Link link{finder_.statement(unused_.back().statement), false, nullptr};
        if (!can_restart(link.op)) return false;
        while (link.op != kNone && links_.size() < most) {
            const Word action = program_.action_of(link.op);
            if (story_.actions[action].broken != 0) return false;
            const auto own = std::find_if(unused_.rbegin(), unused_.rend(),
                                          [&](const SavedFrame& one) { return names_.action(one.action) == action; });
            const bool known = own != unused_.rend();
            link.locals = known ? &*own : &unused_.back();
            links_.push_back(link);
            if (known) unused_ = unused_.first(static_cast<std::size_t>(unused_.rend() - own) - 1);
            if (unused_.empty()) return true;
            link = known ? saved_caller(action) : Link{only_caller(action), false, nullptr};
            if (!known && link.op == kNone) return starts_here(action);
        }
        return false;
    }

    bool can_restart(Word op) const {
        return op != kNone && program_.callee(op) == kNone && program_.restart_of(op) != kNone;
    }

    Link saved_caller(Word action) {
        const SavedFrame& saved = unused_.back();
        const Word op = finder_.statement(saved.statement);
        const bool fits = saved.interrupted ? can_restart(op) : op != kNone && program_.callee(op) == action;
        return {fits ? op : kNone, saved.interrupted, nullptr};
    }

    Word only_caller(Word action) {
        callers_ = 0;
        Word found = kNone;
        for (Word op = 0; op < story_.ops.count; ++op) {
            if (program_.callee(op) != action) continue;
            found = op;
            ++callers_;
        }
        return callers_ == 1 ? found : kNone;
    }

    // The pause has moved to an action that the story starts by itself, perhaps in another scene.
    bool starts_here(Word action) {
        const Word scene = story_.actions[action].scene;
        const bool enters =
            scene != kNone && (story_.scenes[scene].come == action || story_.scenes[scene].first_come == action);
        if (!enters && (callers_ > 0 || unused_.size() > 1)) return false;
        if (scene == kNone) return true;
        state_.scene = scene;
        state_.visits[scene] = std::max<Word>(state_.visits[scene], 1);
        state_.has_come[scene] = true;
        state_.come_is_due = story_.scenes[scene].first_come == action && story_.scenes[scene].come != kNone;
        return true;
    }

    // False if it stands in a `for` whose value is gone.
    bool push(const Link& link, Word call) {
        Task& main = state_.schedule.tasks[0];
        const Word action = program_.action_of(link.op);
        const abi::Action& row = story_.actions[action];
        const Frame frame{action, link.interrupted ? program_.restart_of(link.op) : link.op,
                          static_cast<Word>(main.scalars.size()), static_cast<Word>(main.boxes.size()),
                          link.interrupted ? Frame::Next::same_op : Frame::Next::following_op};
        main.frames.push_back(frame);
        main.scalars.resize(frame.scalars + row.scalars);
        main.boxes.resize(frame.boxes + row.boxes);
        const std::vector<const abi::Local*> locals = locals_at(story_, action, link.op);
        const std::vector<SavedLocal>& saved = link.locals->locals;
        std::vector<bool> taken(saved.size());
        for (std::size_t at = 0; at < locals.size(); ++at) {
            const abi::Local& local = *locals[at];
            std::optional<Datum> value;
            for (std::size_t one = 0; one < saved.size() && !value; ++one) {
                if (taken[one] || saved[one].name != program_.str(local.name)) continue;
                value = restore(program_, local.type, saved[one].value);
                taken[one] = value.has_value();
            }
            if (!value && local.role == abi::Local::loop_value) return false;
            // The parameters are the outermost.
            set(main, frame, local, value ? std::move(*value) : first_value(local, call, locals.size() - 1 - at));
        }
        return true;
    }

    Datum first_value(const abi::Local& local, Word call, std::size_t index) const {
        const std::span<const abi::Operand> arguments =
            call != kNone ? program_.arguments(call) : std::span<const abi::Operand>();
        const bool passed = index < arguments.size() && arguments[index].constant();
        return constant_value(program_, passed ? arguments[index] : local.first);
    }

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    Finder& finder_;
    std::span<const SavedFrame> unused_;
    State& state_;
    std::vector<Link> links_;  // The innermost first.
    Word callers_ = 0;
};

}  // namespace

bool read_call_stack(Program& program, Names& names, Finder& finder, std::span<const SavedFrame> frames, State& state) {
    return frames.empty() || CallStackReader(program, names, finder, frames, state).read();
}

}  // namespace ssf::core
