#include "runtime/core/saves/checkpoint.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/core/history/journal.h"
#include "runtime/core/saves/archive.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

constexpr abi::TypeId kTextType = abi::type_id(abi::Type::text);

Checkpoint::Dialog registration(const Program& program, const Names& names, Word pattern, bool enabled) {
    const abi::Pattern& row = program.story.patterns[pattern];
    const abi::Dialog& dialog = program.story.dialogs[row.dialog];
    return {names.name(dialog.scene, dialog.name), key_of(program.str(row.regex)), names.action_name(row.action).name,
            enabled};
}

class CheckpointWriter {
public:
    CheckpointWriter(Program& program, Names& names, Atlas& atlas, const State& state)
        : program_(program), story_(program.story), names_(names), atlas_(atlas), state_(state) {}

    Checkpoint write() {
        out_.entering.scene = names_.scene_key(state_.entering);
        if (state_.entry != kNone)
            out_.entering = names_.action_name(program_.read<op::Jump>(state_.entry).action.row());
        out_.decisions = state_.decisions;
        out_.lead = state_.lead;
        write_variables();
        for (Word scene = 0; scene < story_.scenes.count; ++scene) {
            const Word visits = state_.visits[scene];
            if (visits != 0) out_.visits.push_back({names_.scene_key(scene), visits, state_.has_come[scene]});
        }
        out_.dialogs.resize(state_.dialogs_registered);
        for (const DialogState& dialog : state_.dialogs) {
            if (dialog.pattern != kNone)
                out_.dialogs[dialog.order] = registration(program_, names_, dialog.pattern, dialog.enabled);
        }
        for (Word site = 0; site < story_.draws.count; ++site) {
            if (state_.draws[site] != 0) out_.draws.emplace_back(names_.draw_name(site), state_.draws[site]);
        }
        for (const auto& [variable, position] : state_.recalls) {
            out_.recalls.emplace_back(key_of(program_.str(story_.variables[variable].name)), position);
        }
        write_scenery(kNone, state_.scenery);
        for (const auto& [scene, scenery] : state_.left_behind) write_scenery(scene, scenery);
        out_.music = state_.music;
        return std::move(out_);
    }

private:
    void write_variables() {
        std::vector<bool> picked_once(state_.scalars.size());
        for (Word variable = 0; variable < story_.variables.count; ++variable) {
            const abi::Variable& row = story_.variables[variable];
            if (row.role == abi::Variable::once) {
                picked_once[row.slot] = state_.scalars[row.slot].i != 0;
            } else {
                out_.values.push_back(names_.saved(variable, get(state_, row)));
            }
        }
        // By their options, so that a mark outlasts a rewording.
        for (const abi::Choice& choice : story_.choices) {
            for (Word option = 0; option < choice.option_count; ++option) {
                const Word mark = story_.options[choice.first_option + option].mark;
                if (mark != kNone && picked_once[mark]) out_.once.emplace_back(atlas_.describe(choice.op), option);
            }
        }
    }

    void write_scenery(Word scene, const Scenery& scenery) {
        SavedScenery& saved = out_.sceneries.emplace_back(SavedScenery{
            names_.scene_key(scene), scenery.stage, store(program_, kTextType, {{}, scenery.standing_text}), {}});
        for (const Spawn& spawn : scenery.spawns) {
            SavedSpawn& task = saved.spawns.emplace_back(SavedSpawn{spawn, names_.action_name(spawn.action), {}});
            Word parameter = story_.actions[spawn.action].first_parameter;
            for (const Datum& argument : spawn.arguments) {
                task.arguments.push_back(store(program_, story_.parameters[parameter++].type, argument));
            }
        }
    }

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    Atlas& atlas_;
    const State& state_;
    Checkpoint out_;
};

class CheckpointReader {
public:
    CheckpointReader(Program& program, Names& names, Atlas& atlas, const Checkpoint& in, State& state)
        : program_(program), story_(program.story), names_(names), atlas_(atlas), in_(in), state_(state) {}

    bool read_entry() {
        state_.entering = names_.scene(in_.entering.scene);
        if (in_.entering.name == 0) return state_.entering != kNone;
        const Word action = names_.action(in_.entering);
        for (Word op = 0; op < story_.ops.count && action != kNone; ++op) {
            if (story_.ops[op].kind() == abi::OpKind::jump && program_.read<op::Jump>(op).action.row() == action)
                state_.entry = op;
        }
        return state_.entering != kNone && state_.entry != kNone;
    }

    void read(std::vector<std::string>& notices) {
        state_.decisions = in_.decisions;
        state_.lead = in_.lead;
        read_variables(notices);
        read_dialogs();
        for (const Checkpoint::Visits& visits : in_.visits) {
            const Word scene = names_.scene(visits.scene);
            if (scene == kNone) continue;
            state_.visits[scene] += visits.count;
            state_.has_come[scene] = visits.has_come;
        }
        for (const auto& [name, count] : in_.draws) {
            if (const Word site = names_.draw(name); site != kNone) state_.draws[site] = count;
        }
        for (const auto& [key, position] : in_.recalls) {
            if (const Word variable = names_.persistent(key); variable != kNone) state_.recalls[variable] = position;
        }
        for (const SavedScenery& saved : in_.sceneries) {
            const Word scene = names_.scene(saved.scene);
            if (saved.scene == 0) state_.scenery = read_scenery(saved);
            if (scene != kNone) state_.left_behind[scene] = read_scenery(saved);
        }
        state_.music = in_.music;
    }

private:
    void read_variables(std::vector<std::string>& notices) {
        for (const SavedValue& saved : in_.values) {
            const Word variable = names_.variable(saved);
            if (variable == kNone) continue;
            const abi::Variable& row = story_.variables[variable];
            if (auto value = restore(program_, row.type, saved.value)) {
                set(state_, row, std::move(*value));
            } else {
                notices.push_back(changed_type_notice(program_, row));
            }
        }
        for (const auto& [landmark, old_option] : in_.once) {
            const Word op = atlas_.find(landmark, abi::OpKind::choice);
            const Word option = op != kNone ? atlas_.find_option(landmark, old_option, op) : kNone;
            const Word mark =
                option != kNone ? story_.options[program_.choice_at(op).first_option + option].mark : kNone;
            if (mark != kNone) state_.scalars[mark].i = 1;
        }
    }

    void read_dialogs() {
        std::multimap<Word, Word> patterns;
        for (Word pattern = 0; pattern < story_.patterns.count; ++pattern)
            patterns.emplace(story_.patterns[pattern].dialog, pattern);
        std::vector<DialogState> from_init =
            std::exchange(state_.dialogs, std::vector<DialogState>(story_.dialogs.count));
        state_.dialogs_registered = 0;
        for (const Checkpoint::Dialog& saved : in_.dialogs) {
            const Word dialog = names_.dialog(saved.name);
            if (dialog == kNone || state_.dialogs[dialog].pattern != kNone) continue;
            int best = -1;
            for (auto [one, last] = patterns.equal_range(dialog); one != last; ++one) {
                const Checkpoint::Dialog own = registration(program_, names_, one->second, false);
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
        const std::optional<Datum> text = restore(program_, kTextType, saved.standing_text);
        Archive::require(text.has_value());
        Scenery scenery{saved.stage, text.value_or(Datum{}).box, {}};
        for (const SavedSpawn& one : saved.spawns) {
            if (auto spawn = read_spawn(one)) scenery.spawns.push_back(std::move(*spawn));
        }
        return scenery;
    }

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    Atlas& atlas_;
    const Checkpoint& in_;
    State& state_;
};

}  // namespace

Checkpoint write_checkpoint(Program& program, Names& names, Atlas& atlas, const State& state) {
    return CheckpointWriter(program, names, atlas, state).write();
}

std::optional<State> read_checkpoint(Program& program, Names& names, Atlas& atlas, const Checkpoint& checkpoint,
                                     std::uint64_t seed, std::vector<std::string>& notices) {
    State state;
    Journal journal;
    journal.seed = seed;
    Feed feed(program, state, journal);
    Machine(program, state, feed).begin({});
    CheckpointReader reader(program, names, atlas, checkpoint, state);
    if (state.is_over() || !reader.read_entry()) return {};
    reader.read(notices);
    return state;
}

}  // namespace ssf::core
