// From a playthrough to a save.

#include "runtime/core/saves/saving.h"

#include <algorithm>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/saves/retrace.h"
#include "runtime/core/saves/snapshot_writer.h"
#include "runtime/core/saves/story_marks.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

constexpr std::int64_t kTrailPauses = 32;

class Saver {
public:
    Saver(Program& program, History& history, const State& now, const DecisionCache& cache)
        : program_(program),
          story_(program.story),
          history_(history),
          now_(now),
          first_(cache.encoded()),
          names_(program),
          writer_(cache.writer()),
          describer_(writer_.describer) {}

    std::string save(SaveInfo info) {
        file_.info = std::move(info);
        file_.story = marks_of(program_);
        file_.pause = now_.pause_number;
        save_start();
        writer_.write(std::span(history_.journal.decisions).subspan(first_.end.decisions), first_.end.answers, file_);
        save_draws_and_recalls();
        if (now_.pause != Pause::Kind::error) save_place();
        if (const auto state = last_checkpoint(program_, history_, now_)) file_.checkpoint = snapshot(*state);
        file_.positions = std::move(writer_.positions);
        std::vector<Word*> leads;
        for (SavedPosition& position : file_.positions) {
            if (position.lead != 0) leads.push_back(&position.lead);
        }
        file_.outlines = describer_.finish(leads);
        return encode(std::move(file_), first_);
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
            file_.trail.push_back({writer_.position(one.position, one.lead), one.decisions, one.occurrence,
                                   one.since_checkpoint,
                                   side_of_last_decision(program_, history_.journal, one.decisions, one.position),
                                   std::move(snapshots[at])});
        }
        file_.now = write_snapshot(program_, names_, describer_, now_);
        for (const Frame& frame : now_.main().frames) describer_.include_questions(frame.op);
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
    const EncodedDecisions& first_;
    Names names_;
    DecisionWriter writer_;
    Describer& describer_;
    SaveFile file_;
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

std::string make_save(Program& program, History& history, DecisionCache& cache, const State& now, SaveInfo info) {
    if (now.pause_number > kMostPauses) throw SaveError("the playthrough is too long to save");
    if (now.pause == Pause::Kind::error && now.pause_number > 0) {
        History shorter = history;
        Replay replay(program, shorter);
        replay.seek(now.pause_number - 1);
        shorter.cut(replay.state);
        return make_save(program, shorter, cache, replay.state, std::move(info));
    }
    if (now.scene != kNone) info.scene = program.str(program.story.scenes[now.scene].name);
    info.line = latest_words(program, history, now);
    cache.catch_up(history.journal);
    return Saver(program, history, now, cache).save(std::move(info));
}

}  // namespace ssf::core
