#include "runtime/core/saves/snapshot_reader.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/core/history/journal.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/saves/archive.h"
#include "runtime/core/saves/call_stack.h"
#include "runtime/core/saves/screens.h"
#include "runtime/core/saves/snapshot_writer.h"

namespace ssf::core {
namespace {

class SnapshotReader {
public:
    SnapshotReader(Program& program, Names& names, Finder& finder, const Snapshot& in, State& state,
                   std::vector<LoadResult::Change>& lost)
        : program_(program),
          story_(program.story),
          names_(names),
          finder_(finder),
          in_(in),
          state_(state),
          lost_(lost) {}

    bool read() {
        read_counts();
        if (!(in_.entering ? read_entry(*in_.entering) : read_pause())) return false;
        state_.decisions = in_.decisions;
        state_.lead = in_.lead;
        if (in_.glued) read_glued(*in_.glued);
        read_variables();
        if (in_.dialogs) read_dialogs(*in_.dialogs);
        for (const SavedScenery& saved : in_.sceneries) {
            const Word scene = names_.scene(saved.scene);
            if (saved.scene == 0) state_.scenery = read_scenery(saved);
            if (scene != kNone) state_.left_behind[scene] = read_scenery(saved);
        }
        std::erase_if(state_.left_behind, [](const auto& one) { return one.second == Scenery{}; });
        state_.opened = read_mounts(program_, names_, in_.opened);
        state_.music = in_.music.value_or(Music{});
        return true;
    }

private:
    void lose(std::string name) { lost_.push_back({LoadResult::Change::Kind::lost, std::move(name)}); }

    Box read_text(const Stored& saved) const {
        std::optional<Datum> text = restore(program_, abi::type_id(abi::Type::text), saved);
        Archive::require(text.has_value());
        return text ? std::move(text->box) : Box();
    }

    void read_glued(const SavedGlued& saved) {
        state_.glued = {read_text(saved.text), read_text(saved.name)};
        if (const abi::Character* row = program_.find_character(saved.character))
            state_.glued.character = static_cast<Word>(row - story_.characters.begin());
    }

    // Of the jumps that lead there, the one whose arguments are most alike.
    Word find_jump(const SavedJump& saved) {
        const Word scene = names_.scene(saved.target.scene);
        const Word action = saved.target.name != 0 ? names_.action(saved.target) : kNone;
        if (saved.target.name != 0 ? action == kNone : scene == kNone) return kNone;
        Word best = kNone;
        std::size_t most = 0;
        for (Word op = 0; op < story_.ops.count; ++op) {
            if (story_.ops[op].kind() != abi::OpKind::jump) continue;
            const auto jump = program_.read<op::Jump>(op);
            if (jump.action.row() != action || (action == kNone && jump.scene.row() != scene)) continue;
            const std::vector<Stored> own = saved_jump(program_, names_, op).arguments;
            std::size_t alike = 1;
            for (std::size_t at = 0; at < std::min(own.size(), saved.arguments.size()); ++at)
                alike += own[at] == saved.arguments[at] ? 1 : 0;
            if (alike > most) best = op;
            most = std::max(most, alike);
        }
        return best;
    }

    bool read_entry(const SavedJump& entering) {
        state_.entering = names_.scene(entering.target.scene);
        if (entering.target.name != 0) state_.entry = find_jump(entering);
        return state_.entering != kNone && (entering.target.name == 0 || state_.entry != kNone);
    }

    bool read_pause() {
        state_.entering = kNone;
        state_.scene = names_.scene(in_.scene);
        state_.scene_changes = 1;
        state_.pause = in_.pause;
        state_.schedule.tasks[0].waits = Task::Wait::input;
        state_.come_is_due = in_.come_is_due;
        // The prompt has no op, but has to be somewhere.
        const abi::Action* own = std::ranges::find(story_.actions, state_.scene, &abi::Action::scene);
        state_.op = own != story_.actions.end() ? own->first_op : 0;
        if (!read_call_stack(program_, names_, finder_, in_.frames, state_) || state_.scene == kNone) return false;
        state_.come_is_due = state_.come_is_due && story_.scenes[state_.scene].come != kNone;
        state_.going_to = names_.scene(in_.going_to);
        if (in_.going_to != 0 && state_.going_to == kNone) return false;
        return read_leaving() && read_queue();
    }

    bool read_leaving() {
        if (!in_.jumping && in_.ending == kNone) return true;
        state_.op = state_.leaving = in_.jumping ? find_jump(*in_.jumping) : finder_.statement(in_.ending);
        return state_.leaving != kNone && (in_.jumping || story_.ops[state_.leaving].kind() == abi::OpKind::ending);
    }

    bool read_queue() {
        const bool at_popup = in_.pause == Pause::Kind::popup;
        for (const SavedQueued& saved : in_.queue) {
            if (std::optional<Queued> queued = read_queued(saved)) {
                state_.queue.push_back(std::move(*queued));
            } else if (at_popup && state_.queue.empty()) {
                return false;
            } else {
                lose(saved.popup != kNone ? "a pop-up that was still to come" : "a motion's callback");
            }
        }
        if (!at_popup) return true;
        if (state_.queue.empty()) return false;
        state_.popup = std::move(state_.queue.front());
        state_.queue.erase(state_.queue.begin());
        state_.op = state_.popup.op;
        return state_.op != kNone;
    }

    std::optional<Queued> read_queued(const SavedQueued& saved) {
        if (saved.popup == kNone) {
            const Word callback = names_.action(saved.callback);
            if (callback == kNone || story_.actions[callback].broken != 0) return {};
            return Queued{kNone, callback, {}, {}};
        }
        const Word op = finder_.statement(saved.popup);
        if (op == kNone || story_.ops[op].kind() != abi::OpKind::popup) return {};
        const auto popup = program_.read<op::Popup>(op);
        return Queued{op, popup.callback.row(),
                      popup.text.constant() ? constant_value(program_, popup.text).box : read_text(saved.text),
                      saved.image};
    }

    void read_variables() {
        for (const SavedValue& saved : in_.values) {
            const Word variable = names_.variable(saved.name);
            if (variable == kNone) continue;
            const abi::Variable& row = story_.variables[variable];
            std::optional<Datum> value = restore(program_, row.type, saved.value);
            if (value) set(state_, row, std::move(*value));
        }
        // A save may have a tag under both its names, if the typo was in only one place.
        for (const SavedValue& saved : in_.values) {
            const Word tag = saved.name.is_tag && saved.value.scalar.i != 0 ? names_.variable(saved.name) : kNone;
            if (tag != kNone) state_.scalars[story_.variables[tag].slot].i = 1;
        }
        for (const SavedOnce& once : in_.once) {
            const Word mark = once.used ? find_mark(program_, finder_, once).value_or(kNone) : kNone;
            if (mark != kNone) state_.scalars[mark].i = 1;
        }
    }

    void read_counts() {
        for (const SavedVisits& visits : in_.visits) {
            const Word scene = names_.scene(visits.scene);
            if (scene == kNone) continue;
            state_.visits[scene] += visits.count;
            state_.has_come[scene] = state_.has_come[scene] || visits.has_come;
        }
        for (const auto& [ref, count] : in_.draws) {
            if (const Word draw = finder_.draw(ref); draw != kNone) state_.draws[draw] = count;
        }
        for (const auto& [ref, before] : in_.drawn) {
            if (const Word draw = finder_.draw(ref); draw != kNone) state_.drawn.push_back({draw, before});
        }
        for (const auto& [key, position] : in_.recalls) {
            if (const Word variable = names_.persistent(key); variable != kNone) state_.recalls[variable] = position;
        }
    }

    void read_dialogs(const std::vector<SavedDialog>& dialogs) {
        std::multimap<Word, Word> patterns;
        for (Word pattern = 0; pattern < story_.patterns.count; ++pattern)
            patterns.emplace(story_.patterns[pattern].dialog, pattern);
        std::vector<DialogState> from_init =
            std::exchange(state_.dialogs, std::vector<DialogState>(story_.dialogs.count));
        state_.dialogs_registered = 0;
        for (const SavedDialog& saved : dialogs) {
            const Word dialog = names_.dialog(saved.name.keys);
            if (dialog == kNone || state_.dialogs[dialog].pattern != kNone) continue;
            int best = -1;
            for (auto [one, last] = patterns.equal_range(dialog); one != last; ++one) {
                const SavedDialog own = saved_dialog(program_, names_, one->second, false);
                const int score = (own.regex == saved.regex ? 2 : 0) + (own.action == saved.action ? 1 : 0);
                if (score <= best) continue;
                best = score;
                state_.dialogs[dialog] = {one->second, state_.dialogs_registered, saved.enabled};
            }
            if (best >= 0) ++state_.dialogs_registered;
        }
        // Then those that are new, in the order that `init` gave them.
        std::map<Word, Word> added;
        for (Word dialog = 0; dialog < story_.dialogs.count; ++dialog) {
            if (from_init[dialog].pattern != kNone && state_.dialogs[dialog].pattern == kNone)
                added[from_init[dialog].order] = dialog;
        }
        for (const auto& [order, dialog] : added) {
            state_.dialogs[dialog] = {from_init[dialog].pattern, state_.dialogs_registered++,
                                      from_init[dialog].enabled};
        }
    }

    std::optional<Spawn> read_spawn(const SavedSpawn& saved) {
        Spawn spawn = saved.spawn;
        spawn.action = names_.action(saved.action);
        if (spawn.action == kNone) return {};
        const abi::Action& action = story_.actions[spawn.action];
        if (action.ambient == 0 || action.broken != 0 || action.parameter_count != saved.arguments.size()) return {};
        Word parameter = action.first_parameter;
        for (const Stored& value : saved.arguments) {
            auto argument = restore(program_, story_.parameters[parameter++].type, value);
            if (!argument) return {};
            spawn.arguments.push_back(std::move(*argument));
        }
        return spawn;
    }

    Scenery read_scenery(const SavedScenery& saved) {
        Scenery scenery{saved.stage, read_text(saved.standing_text), {}};
        for (std::string& map : fit_maps(program_, scenery.stage)) lose(std::move(map));
        for (const auto& [sprite, words] : saved.words) scenery.words[sprite] = read_text(words);
        for (const SavedSpawn& one : saved.spawns) {
            if (auto spawn = read_spawn(one)) {
                scenery.spawns.add(std::move(*spawn));
            } else {
                lose("the ambient task \"" + one.spawn.name + '"');
            }
        }
        scenery.screens = read_mounts(program_, names_, saved.screens);
        if (scenery.screens.size() < saved.screens.size()) lose("a screen that was shown");
        return scenery;
    }

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    Finder& finder_;
    const Snapshot& in_;
    State& state_;
    std::vector<LoadResult::Change>& lost_;
};

}  // namespace

std::optional<State> read_snapshot(Program& program, Names& names, Finder& finder, const Snapshot& snapshot,
                                   std::uint64_t seed, std::vector<LoadResult::Change>& lost) {
    State state;
    Journal journal;
    journal.seed = seed;
    Feed feed(program, state, journal);
    Machine(program, state, feed).begin({});
    if (state.is_over() || !SnapshotReader(program, names, finder, snapshot, state, lost).read()) return {};
    return state;
}

std::optional<Word> find_mark(Program& program, Finder& finder, const SavedOnce& once) {
    const Word op = finder.statement(once.choice);
    if (op == kNone || program.story.ops[op].kind() != abi::OpKind::choice || !finder.asks_the_same({&once.choice, 1}))
        return {};
    const Word option = finder.option(once.choice, once.option);
    if (option == kNone) return {};
    return program.story.options[program.choice_at(op).first_option + option].mark;
}

}  // namespace ssf::core
