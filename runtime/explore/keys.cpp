#include "runtime/explore/keys.h"

#include <algorithm>
#include <bit>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/items.h"
#include "runtime/core/machine/scheduler.h"
#include "runtime/core/screens/mounts.h"
#include "runtime/explore/key_parts.h"

namespace ssf::explore {
namespace {

using ItemKind = Facts::Item::Kind;

std::int64_t take_int(std::string_view& key) { return static_cast<std::int64_t>(take(key)); }

void put_mounts(std::string& key, const std::vector<core::Mount>& mounts) {
    put(key, mounts.size());
    for (const core::Mount& one : mounts) {
        put(key, std::uint64_t{one.screen} * 2 + (one.pressed ? 1 : 0));
        core::pack(core::items::of(one.arguments), key);
    }
}

std::vector<core::Mount> take_mounts(std::string_view& key) {
    std::vector<core::Mount> mounts(take(key));
    for (core::Mount& one : mounts) {
        const std::uint64_t code = take(key);
        core::Box arguments;
        core::unpack(key, arguments);
        one = {static_cast<Word>(code / 2), core::items::flat(arguments), code % 2 == 1};
    }
    return mounts;
}

template <class Visit>
void each_bit(const Bits& bits, const Visit& visit) {
    for (std::size_t at = 0; at < bits.words.size(); ++at) {
        for (std::uint64_t rest = bits.words[at]; rest != 0; rest &= rest - 1) {
            visit(static_cast<Word>(at * 64 + static_cast<std::size_t>(std::countr_zero(rest))));
        }
    }
}

// Such an item is left out of a key.
bool is_blank(const Facts::Item& item, const core::State& state) {
    switch (item.kind) {
        case ItemKind::scalar:
            return state.scalars[item.index].i == 0;
        case ItemKind::string:
            return state.boxes[item.index].empty();
        case ItemKind::visits:
            return state.visits[item.index] == 0;
        case ItemKind::turns:
            return state.draws[item.index] == 0;
        case ItemKind::has_come:
            return !state.has_come[item.index];
        case ItemKind::dialog:
            return state.dialogs[item.index].pattern == kNone;
        case ItemKind::ending:
            break;
    }
    return true;
}

}  // namespace

bool Keys::can_write(const core::State& state) {
    const bool alone = state.schedule.tasks.size() == 1 && state.schedule.motions.empty();
    return alone && state.scene_changes > 0 && state.leaving == kNone && state.main().withs == 0;
}

void Keys::find_live(const core::State& state) {
    live_ = facts_.persistent;
    if (state.is_over()) return;
    const auto starts = [&](Word action) {
        if (action != kNone) live_.add(facts_.from_action[action]);
    };
    for (const core::Frame& frame : state.main().frames) live_.add(facts_.sets[point(frame).items]);
    for (const core::Queued& queued : state.queue) starts(queued.callback);
    const auto are_up = [&](const std::vector<core::Mount>& mounts) {
        for (const core::Mount& one : mounts) starts(program_.story.screens[one.screen].view);
    };
    are_up(state.scenery.screens);
    are_up(state.opened);
    for (const auto& [scene, scenery] : state.left_behind) are_up(scenery.screens);
    starts(state.popup.callback);
    if (state.come_is_due) starts(program_.story.scenes[state.scene].come);
    if (state.going_to != kNone) live_.add(facts_.from_entering[state.going_to]);
    live_.add(facts_.from_rest[state.scene]);
}

void Keys::each_live(const core::State& state,
                     const std::function<void(const Facts::Item&, const core::Frame*)>& visit) {
    find_live(state);
    each_bit(live_, [&](Word at) { visit(facts_.items[at], nullptr); });
    for (const core::Frame& frame : state.main().frames) {
        for (const Facts::Item& item : point(frame).locals) visit(item, &frame);
    }
}

void Keys::write_item(const Facts::Item& item, const core::State& state, const core::Frame* frame,
                      std::string& key) const {
    if (item.kind == ItemKind::string) {
        core::pack(frame != nullptr ? state.main().boxes[frame->boxes + item.index] : state.boxes[item.index], key);
    } else if (item.kind != ItemKind::has_come) {
        const std::int64_t value = item.kind == ItemKind::visits  ? state.visits[item.index]
                                   : item.kind == ItemKind::turns ? state.draws[item.index]
                                   : frame != nullptr             ? state.main().scalars[frame->scalars + item.index].i
                                                                  : state.scalars[item.index].i;
        put(key, static_cast<std::uint64_t>(facts_.interests[item.interest].number->canonical(value)));
    }
}

void Keys::write_dialogs(const core::State& state, std::string& key) {
    // Only their order within a scene can matter.
    const auto rank = [&](Word dialog) {
        return std::pair(program_.story.dialogs[dialog].scene, state.dialogs[dialog].order);
    };
    std::ranges::sort(dialogs_, {}, rank);
    for (const Word dialog : dialogs_) {
        put(key, std::uint64_t{state.dialogs[dialog].pattern} * 2 + (state.dialogs[dialog].enabled ? 1 : 0));
    }
}

bool Keys::write(const core::State& state, std::string& key) {
    find_live(state);
    key.assign(1, static_cast<char>(state.pause));
    put_index(key, state.pause == Pause::Kind::prompt ? kNone : state.op);
    put_index(key, state.scene);
    if (!state.is_over()) {
        for (const Word index :
             {state.going_to, state.popup.callback, Word{state.come_is_due}, Word{!state.glued.text.empty()}})
            put_index(key, index);
        put(key, state.queue.size());
        for (const core::Queued& queued : state.queue) {
            put_index(key, queued.op);
            put_index(key, queued.callback);
        }
        put(key, state.main().frames.size());
        for (const core::Frame& frame : state.main().frames) {
            put_index(key, frame.action);
            put_index(key, frame.op);
            for (const Facts::Item& item : point(frame).locals) write_item(item, state, &frame, key);
        }
        if (program_.story.screens.count > 0) write_screens(state, key);
        if (program_.story.maps.count > 0) maps_.write(state, key);
    }
    dialogs_.clear();
    each_bit(live_, [&](Word at) {
        const Facts::Item& item = facts_.items[at];
        if (is_blank(item, state)) return;
        if (item.kind == ItemKind::dialog) return dialogs_.push_back(item.index);
        const std::size_t before = key.size();
        put(key, at);
        const std::size_t value = key.size();
        write_item(item, state, nullptr, key);
        // It is as good as blank.
        if (key.size() == value + 1 && key[value] == 0) key.resize(before);
    });
    put(key, Facts::kEnding);
    write_dialogs(state, key);
    return live_.has(Facts::kEnding);
}

void Keys::write_views(const core::State& state, std::string& key) {
    key.clear();
    put_index(key, state.scene);
    live_ = facts_.persistent;
    for (const core::Root& root : core::roots_of(program_, state)) {
        put_index(key, root.screen);
        put(key, static_cast<std::uint64_t>(root.use));
        core::pack(core::items::of(root.arguments), key);
        live_.add(facts_.from_action[program_.story.screens[root.screen].view]);
    }
    put_index(key, kNone);
    each_bit(live_, [&](Word at) {
        const Facts::Item& item = facts_.items[at];
        if (item.kind == ItemKind::dialog || is_blank(item, state)) return;
        put(key, at);
        write_item(item, state, nullptr, key);
    });
}

void Keys::write_screens(const core::State& state, std::string& key) const {
    for (const core::Frame& frame : state.main().frames) put(key, frame.next == core::Frame::Next::same_op ? 1 : 0);
    put(key, state.pause == Pause::Kind::choice && !state.drawn.empty() ? 1 : 0);
    put_mounts(key, state.scenery.screens);
    put_mounts(key, state.opened);
    for (const auto& [scene, scenery] : state.left_behind) {
        if (scenery.screens.empty()) continue;
        put_index(key, scene);
        put_mounts(key, scenery.screens);
    }
    put_index(key, kNone);
}

void Keys::read_screens(std::string_view& key, core::State& state) const {
    for (core::Frame& frame : state.schedule.tasks[0].frames) {
        if (take(key) != 0) frame.next = core::Frame::Next::same_op;
    }
    // Only whether there are any is asked.
    state.drawn.resize(take(key));
    state.scenery.screens = take_mounts(key);
    state.opened = take_mounts(key);
    for (Word scene = take_index(key); scene != kNone; scene = take_index(key))
        state.left_behind[scene].screens = take_mounts(key);
}

void Keys::read_frames(std::string_view& key, core::Task& task) const {
    task.frames.resize(take(key));
    for (core::Frame& frame : task.frames) {
        frame.action = take_index(key);
        frame.op = take_index(key);
        frame.scalars = static_cast<Word>(task.scalars.size());
        frame.boxes = static_cast<Word>(task.boxes.size());
        frame.next = core::Frame::Next::following_op;
        task.scalars.resize(frame.scalars + program_.story.actions[frame.action].scalars);
        task.boxes.resize(frame.boxes + program_.story.actions[frame.action].boxes);
        for (const Facts::Item& item : point(frame).locals) {
            if (item.kind == ItemKind::string) {
                core::unpack(key, task.boxes[frame.boxes + item.index]);
            } else {
                task.scalars[frame.scalars + item.index].i = take_int(key);
            }
        }
    }
}

void Keys::read_items(std::string_view& key, core::State& state) const {
    std::ranges::fill(state.scalars, abi::Slot{});
    for (core::Box& box : state.boxes) box.assign("");
    std::ranges::fill(state.visits, 0);
    std::ranges::fill(state.draws, 0);
    state.has_come.assign(state.has_come.size(), false);
    std::ranges::fill(state.dialogs, core::DialogState{});
    for (std::uint64_t at = take(key); at != Facts::kEnding; at = take(key)) {
        const Facts::Item& item = facts_.items[at];
        if (item.kind == ItemKind::scalar) state.scalars[item.index].i = take_int(key);
        if (item.kind == ItemKind::string) core::unpack(key, state.boxes[item.index]);
        if (item.kind == ItemKind::visits) state.visits[item.index] = static_cast<Word>(take(key));
        if (item.kind == ItemKind::turns) state.draws[item.index] = take_int(key);
        if (item.kind == ItemKind::has_come) state.has_come[item.index] = true;
    }
    for (state.dialogs_registered = 0; !key.empty(); ++state.dialogs_registered) {
        const std::uint64_t code = take(key);
        const auto pattern = static_cast<Word>(code / 2);
        state.dialogs[program_.story.patterns[pattern].dialog] = {pattern, state.dialogs_registered, code % 2 == 1};
    }
}

void Keys::read(std::string_view key, core::State& state) const {
    core::Scheduler(state.schedule).make_only();
    core::Task& task = state.schedule.tasks[0];
    task.frames.clear();
    task.scalars.clear();
    task.boxes.clear();
    task.forks = task.withs = 0;
    task.waits = core::Task::Wait::input;
    state.leaving = state.entering = state.entry = kNone;
    state.scene_changes = 1;
    state.scenery = {};
    state.music = {};
    state.glued = {};
    state.opened.clear();
    state.drawn.clear();
    state.left_behind.clear();

    state.pause = static_cast<Pause::Kind>(take(key));
    state.op = take_index(key);
    state.scene = take_index(key);
    if (!state.is_over()) {
        state.going_to = take_index(key);
        state.popup.callback = take_index(key);
        state.come_is_due = take_index(key) != 0;
        if (take_index(key) != 0) state.glued.text.assign("…");
        state.queue.resize(take(key));
        for (core::Queued& queued : state.queue) {
            queued.op = take_index(key);
            queued.callback = take_index(key);
        }
        read_frames(key, task);
        if (program_.story.screens.count > 0) read_screens(key, state);
        if (program_.story.maps.count > 0) maps_.read(key, state);
    }
    read_items(key, state);
}

}  // namespace ssf::explore
