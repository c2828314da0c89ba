#include "runtime/core/saves/snapshot_writer.h"

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/locals.h"
#include "runtime/core/saves/screens.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

class SnapshotWriter {
public:
    SnapshotWriter(Program& program, const Names& names, Describer& describer, const State& state, const State* whole)
        : program_(program),
          story_(program.story),
          names_(names),
          describer_(describer),
          state_(state),
          whole_(whole) {}

    Snapshot write() {
        if (state_.entering == kNone) {
            write_pause();
        } else {
            out_.entering = state_.entry != kNone ? saved_jump(program_, names_, state_.entry)
                                                  : SavedJump{{names_.scene_key(state_.entering), 0}, {}};
        }
        out_.decisions = state_.decisions;
        out_.lead = state_.lead;
        if (const Glued& glued = state_.glued; !glued.text.empty()) {
            out_.glued = {
                stored_text(glued.text), stored_text(glued.name),
                std::string(glued.character != kNone ? program_.str(story_.characters[glued.character].name) : "")};
        }
        out_.opened = saved_mounts(program_, names_, state_.opened);
        write_variables();
        write_counts();
        write_dialogs();
        write_sceneries();
        if (whole_ == nullptr || state_.music != whole_->music) out_.music = state_.music;
        return std::move(out_);
    }

private:
    Stored stored_text(const Box& text) const { return store(program_, abi::type_id(abi::Type::text), {{}, text}); }

    void write_pause() {
        out_.pause = state_.pause;
        out_.scene = names_.scene_key(state_.scene);
        const Task& main = state_.main();
        for (const Frame& frame : main.frames) {
            const bool interrupted = frame.next == Frame::Next::same_op;
            // An interrupted choice stands where its options are worked out.
            const bool restarts = interrupted && !abi::has_key(story_.ops[frame.op].kind());
            const Word op = restarts ? program_.statement_from(frame.op)->op : frame.op;
            SavedFrame& saved = out_.frames.emplace_back(
                SavedFrame{names_.action_name(frame.action), describer_.statement(op), interrupted, {}});
            const std::vector<const abi::Local*> locals = locals_at(story_, frame.action, op);
            for (std::size_t at = 0; at < locals.size(); ++at) {
                const abi::Local& local = *locals[at];
                // A `for` goes on by what is left, so that a patch can move or remove items.
                if (local.role == abi::Local::loop_next) continue;
                const Datum value = local.role == abi::Local::loop_items
                                        ? Datum{{}, items_to_come(main, frame, locals, at)}
                                        : get(main, frame, local);
                saved.locals.push_back({std::string(program_.str(local.name)), store(program_, local.type, value)});
            }
        }
        for (const Drawn& one : state_.drawn) out_.drawn.emplace_back(describer_.draw(one.site), one.before);
        if (state_.pause == Pause::Kind::popup) write_queued(state_.popup);
        for (const Queued& queued : state_.queue) write_queued(queued);
        if (state_.leaving != kNone && story_.ops[state_.leaving].kind() == abi::OpKind::ending) {
            out_.ending = describer_.statement(state_.leaving);
        } else if (state_.leaving != kNone) {
            out_.jumping = saved_jump(program_, names_, state_.leaving);
        }
        out_.going_to = names_.scene_key(state_.going_to);
        out_.come_is_due = state_.come_is_due;
    }

    void write_queued(const Queued& queued) {
        out_.queue.push_back({queued.op != kNone ? describer_.statement(queued.op) : kNone,
                              names_.action_name(queued.callback), stored_text(queued.text), queued.image});
    }

    void write_variables() {
        std::vector<bool> once_marks;
        for (Word variable = 0; variable < story_.variables.count; ++variable) {
            const abi::Variable& row = story_.variables[variable];
            const Datum value = get(state_, row);
            if (whole_ != nullptr && value == get(*whole_, row)) continue;
            if (row.role != abi::Variable::once) {
                out_.values.push_back({names_.variable_name(variable), store(program_, row.type, value)});
            } else if (whole_ != nullptr || value.scalar.i != 0) {
                once_marks.resize(state_.scalars.size());
                once_marks[row.slot] = true;
            }
        }
        if (once_marks.empty()) return;
        // By their options, so that a mark outlasts a rewording.
        for (const abi::Choice& choice : story_.choices) {
            for (Word option = 0; option < choice.option_count; ++option) {
                const Word mark = story_.options[choice.first_option + option].mark;
                if (mark != kNone && once_marks[mark])
                    out_.once.push_back({describer_.statement(choice.op), option, state_.scalars[mark].i != 0});
            }
        }
    }

    void write_counts() {
        for (Word scene = 0; scene < story_.scenes.count; ++scene) {
            const Word visits = state_.visits[scene];
            if (visits != (whole_ != nullptr ? whole_->visits[scene] : 0))
                out_.visits.push_back({names_.scene_key(scene), visits, state_.has_come[scene]});
        }
        for (Word draw = 0; draw < story_.draws.count; ++draw) {
            if (state_.draws[draw] != (whole_ != nullptr ? whole_->draws[draw] : 0))
                out_.draws.emplace_back(describer_.draw(draw), state_.draws[draw]);
        }
        for (const auto& [variable, position] : state_.recalls) {
            if (whole_ == nullptr || !whole_->recalls.contains(variable) || whole_->recalls.at(variable) != position)
                out_.recalls.emplace_back(key_of(program_.str(story_.variables[variable].name)), position);
        }
    }

    void write_dialogs() {
        if (whole_ != nullptr && state_.dialogs == whole_->dialogs) return;
        std::vector<SavedDialog>& saved = out_.dialogs.emplace(state_.dialogs_registered);
        for (const DialogState& dialog : state_.dialogs) {
            if (dialog.pattern != kNone)
                saved[dialog.order] = saved_dialog(program_, names_, dialog.pattern, dialog.enabled);
        }
    }

    void write_sceneries() {
        if (whole_ == nullptr || state_.scenery != whole_->scenery) write_scenery(kNone, state_.scenery);
        for (const auto& [scene, scenery] : state_.left_behind) {
            if (whole_ == nullptr || !whole_->left_behind.contains(scene) || whole_->left_behind.at(scene) != scenery)
                write_scenery(scene, scenery);
        }
        if (whole_ == nullptr) return;
        for (const auto& later : whole_->left_behind) {
            if (!state_.left_behind.contains(later.first)) write_scenery(later.first, {});
        }
    }

    void write_scenery(Word scene, const Scenery& scenery) {
        SavedScenery& saved = out_.sceneries.emplace_back(
            SavedScenery{names_.scene_key(scene), without_gaps(scenery.stage), stored_text(scenery.standing_text), {}});
        saved.screens = saved_mounts(program_, names_, scenery.screens);
        for (const auto& [sprite, words] : scenery.words) saved.words.emplace_back(sprite, stored_text(words));
        for (const Spawn& spawn : scenery.spawns.list()) {
            SavedSpawn& task = saved.spawns.emplace_back(SavedSpawn{spawn, names_.action_name(spawn.action), {}});
            Word parameter = story_.actions[spawn.action].first_parameter;
            for (const Datum& argument : spawn.arguments)
                task.arguments.push_back(store(program_, story_.parameters[parameter++].type, argument));
        }
    }

    Program& program_;
    const abi::Story& story_;
    const Names& names_;
    Describer& describer_;
    const State& state_;
    const State* whole_;
    Snapshot out_;
};

}  // namespace

Snapshot write_snapshot(Program& program, const Names& names, Describer& describer, const State& state,
                        const State* whole) {
    return SnapshotWriter(program, names, describer, state, whole).write();
}

SavedDialog saved_dialog(const Program& program, const Names& names, Word pattern, bool enabled) {
    const abi::Pattern& row = program.story.patterns[pattern];
    const abi::Dialog& dialog = program.story.dialogs[row.dialog];
    return {names.spelt(dialog.scene, dialog.name), key_of(program.str(row.regex)), names.action_name(row.action).name,
            enabled};
}

SavedJump saved_jump(const Program& program, const Names& names, Word op) {
    const auto declared = program.read<op::Jump>(op);
    const Word action = declared.action.row();
    if (action == kNone) return {{names.scene_key(declared.scene.row()), 0}, {}};
    SavedJump jump{names.action_name(action), {}};
    for (const abi::Operand& argument : declared.arguments)
        jump.arguments.push_back(store(program, argument.type(), constant_value(program, argument)));
    return jump;
}

}  // namespace ssf::core
