// From a playthrough to a save.

#include "runtime/core/saves/saving.h"

#include <algorithm>
#include <map>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/saves/retrace.h"
#include "runtime/core/saves/screens.h"
#include "runtime/core/saves/snapshot_writer.h"
#include "runtime/core/saves/story_marks.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

constexpr std::int64_t kTrailPauses = 32;

class Saver {
public:
    Saver(Program& program, History& history, const State& now)
        : program_(program),
          story_(program.story),
          history_(history),
          now_(now),
          names_(program),
          describer_(program, names_) {}

    SaveFile save(SaveInfo info) {
        file_.info = std::move(info);
        file_.story = marks_of(program_);
        file_.pause = now_.pause_number;
        save_start();
        file_.decisions.reserve(history_.journal.decisions.size());
        for (const Decision& decision : history_.journal.decisions) save_decision(decision);
        save_draws_and_recalls();
        if (now_.pause != Pause::Kind::error) save_place();
        if (const auto state = last_checkpoint(program_, history_, now_)) file_.checkpoint = snapshot(*state);
        std::vector<Word*> leads;
        for (SavedPosition& position : file_.positions) {
            if (position.lead != 0) leads.push_back(&position.lead);
        }
        file_.outlines = describer_.finish(leads);
        return std::move(file_);
    }

private:
    Snapshot snapshot(const State& state) {
        return write_snapshot(program_, names_, describer_, state, now_.pause != Pause::Kind::error ? &now_ : nullptr);
    }

    void save_start() {
        const Journal& journal = history_.journal;
        file_.seed = journal.seed;
        file_.start_scene = names_.scene_key(journal.start.scene);
        for (const auto& [variable, value] : journal.start.set)
            file_.set.push_back(
                {names_.variable_name(variable), store(program_, story_.variables[variable].type, value)});
        if (journal.origin) file_.origin = snapshot(*journal.origin);
    }

    void save_place() {
        // Each snapshot has the whole call stack, and all of a collection that has changed. So a deep recursion or a
        // large collection gets only the last few.
        constexpr std::size_t kMostFrames = 2000, kItemBytesPerFrame = 2000;
        std::size_t frames = now_.main().frames.size() + 1;
        for (const std::vector<Box>* bank : {&now_.boxes, &now_.main().boxes}) {
            for (const Box& box : *bank) frames += (box.bytes() - box.price()) / kItemBytesPerFrame;
        }
        const auto most = static_cast<std::int64_t>(kMostFrames / frames);
        std::vector<std::optional<Snapshot>> snapshots;
        const std::vector<Passed> passed = last_pauses(program_, history_, now_, kTrailPauses, [&](const State& state) {
            const std::int64_t age = now_.pause_number - state.pause_number;
            snapshots.push_back(age > 0 && age <= most ? std::optional(snapshot(state)) : std::nullopt);
        });
        for (std::size_t at = 0; at < passed.size(); ++at) {
            const Passed& one = passed[at];
            file_.trail.push_back({saved_position(one.position, one.lead), one.decisions, one.occurrence,
                                   one.since_checkpoint,
                                   side_of_last_decision(program_, history_.journal, one.decisions, one.position),
                                   std::move(snapshots[at])});
        }
        file_.now = write_snapshot(program_, names_, describer_, now_);
        for (const Frame& frame : now_.main().frames) describer_.include_questions(frame.op);
    }

    Word saved_position(const Position& position, Word lead) {
        // The outline has the line before a question, unless that is in another action.
        if (lead != 0 && program_.statement_from(position.op)->lead != 0) lead = 0;
        identity_.assign({static_cast<Word>(position.kind), position.op, position.scene, lead});
        identity_.insert(identity_.end(), position.calls.begin(), position.calls.end());
        const auto [entry, added] = positions_.try_emplace(identity_, static_cast<Word>(file_.positions.size()));
        if (!added) return entry->second;
        SavedPosition saved{position.kind, {}, names_.scene_key(position.scene), position.calls.empty() ? lead : 0};
        if (position.op != kNone) saved.path.push_back(describer_.statement(position.op));
        for (const Word call : position.calls) saved.path.push_back(describer_.statement(call));
        file_.positions.push_back(std::move(saved));
        return entry->second;
    }

    void save_decision(const Decision& decision) {
        const Answer& answer = decision.answer;
        file_.decisions.push_back(
            {answer.kind, answer.index, saved_position(decision.position, decision.lead), decision.pause});
        const bool of_choice = answer.kind == Answer::Kind::option || answer.kind == Answer::Kind::timeout;
        if (of_choice && !answer.values && !decision.turn) return;
        file_.decisions.back().details = static_cast<Word>(file_.answers.size());
        SavedAnswer& saved = file_.answers.emplace_back();
        if (decision.turn) saved.turn = *decision.turn;
        if (of_choice) {
            if (answer.values) saved.value = *answer.values;
            saved.occurrence = answer.twin;
        } else if (answer.kind == Answer::Kind::press) {
            if (answer.values) saved.value = *answer.values;
            saved.occurrence = decision.occurrence;
            saved.press = saved_press(program_, names_, describer_, answer);
        } else if (answer.kind == Answer::Kind::action) {
            saved.action = names_.action_name(answer.index);
            saved.occurrence = decision.occurrence;
        } else if (answer.kind == Answer::Kind::result) {
            const abi::TypeId type = program_.read<op::External>(decision.position.op).result.type();
            saved.value = store(program_, type, parse(program_, type, answer.text).value_or(Datum{}));
        } else {
            saved.value = {Stored::Tag::string, {}, answer.text};
            saved.captures = answer.captures;
            if (decision.position.kind != Pause::Kind::prompt || answer.index == kNone) return;
            const abi::Pattern& pattern = story_.patterns[answer.index];
            saved.dialog = names_.name(story_.dialogs[pattern.dialog].scene, story_.dialogs[pattern.dialog].name);
            saved.action = names_.action_name(pattern.action);
        }
    }

    void save_draws_and_recalls() {
        const Journal& journal = history_.journal;
        for (Word draw = 0; draw < journal.draws.size(); ++draw) {
            if (journal.draws[draw].size() > 0) file_.draws.emplace_back(describer_.draw(draw), journal.draws[draw]);
        }
        for (const auto& [variable, list] : journal.recalls) {
            if (list.empty()) continue;
            const abi::Variable& row = story_.variables[variable];
            auto& saved = file_.recalls.emplace_back(key_of(program_.str(row.name)), std::vector<SavedRecall>()).second;
            for (const Recall& one : list)
                saved.push_back({one.decision, one.read, store(program_, row.type, one.value)});
        }
    }

    Program& program_;
    const abi::Story& story_;
    History& history_;
    const State& now_;
    Names names_;
    Describer describer_;
    SaveFile file_;
    std::map<std::vector<Word>, Word> positions_;
    std::vector<Word> identity_;
};

// What a load page says that the save is at.
std::string latest_words(Program& program, History& history, const State& now) {
    constexpr std::int64_t kLookBack = 8;
    Pause pause;
    view_pause(program, now, pause);
    if (pause.text.empty()) render(program, now.scenery.standing_text, &now, pause.text.marked);
    if (!pause.text.empty()) return pause.text.plain();
    for (Pause& earlier : earlier_pauses(program, history, now, kLookBack)) {
        if (!earlier.text.empty()) pause = std::move(earlier);
    }
    return pause.text.plain();
}

}  // namespace

SaveFile make_save(Program& program, History& history, const State& now, SaveInfo info) {
    if (now.pause_number > kMostPauses) throw SaveError("the playthrough is too long to save");
    if (now.pause == Pause::Kind::error && now.pause_number > 0) {
        History shorter = history;
        Replay replay(program, shorter);
        replay.seek(now.pause_number - 1);
        shorter.cut(replay.state);
        return make_save(program, shorter, replay.state, std::move(info));
    }
    if (now.scene != kNone) info.scene = program.str(program.story.scenes[now.scene].name);
    info.line = latest_words(program, history, now);
    return Saver(program, history, now).save(std::move(info));
}

}  // namespace ssf::core
