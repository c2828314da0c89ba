// From a playthrough to a save.

#include "runtime/core/saves/saving.h"
#include "runtime/core/machine/words.h"

#include <algorithm>
#include <map>

#include "runtime/core/host/view.h"
#include "runtime/core/saves/checkpoint.h"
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
          atlas_(program, names_) {}

    SaveFile save(SaveInfo info) {
        file_.info = std::move(info);
        file_.hash = program_.hash();
        file_.story_id = program_.setting("story_id");
        file_.title = program_.setting("quest_name");
        file_.sample = sample_lines(story_);
        save_start();
        for (const Decision& decision : history_.journal.decisions) save_decision(decision);
        save_draws_and_recalls();
        file_.pause = now_.pause_number;
        if (now_.pause != Pause::Kind::error) {
            for (const Passed& one : last_pauses(program_, history_, now_, kTrailPauses)) {
                file_.trail.push_back(
                    {site_of(one.spot, one.lead), one.decisions, one.occurrence, one.since_checkpoint});
            }
        }
        atlas_.note_only_words(file_.sites);
        if (const auto state = last_checkpoint(program_, history_, now_)) {
            file_.checkpoint = write_checkpoint(program_, names_, atlas_, *state);
        }
        return std::move(file_);
    }

private:
    void save_start() {
        const Journal& journal = history_.journal;
        file_.seed = journal.seed;
        file_.start_scene = names_.scene_key(journal.start.scene);
        for (const auto& [variable, value] : journal.start.set) file_.set.push_back(names_.saved(variable, value));
        if (journal.origin) file_.origin = write_checkpoint(program_, names_, atlas_, *journal.origin);
    }

    Word site_of(const Spot& spot, Word lead) {
        std::vector<Word> identity{static_cast<Word>(spot.kind), spot.op, spot.scene, lead};
        identity.insert(identity.end(), spot.calls.begin(), spot.calls.end());
        const auto [entry, added] = sites_.try_emplace(std::move(identity), static_cast<Word>(file_.sites.size()));
        if (!added) return entry->second;
        Site& site = file_.sites.emplace_back(Site{spot.kind, {}, names_.scene_key(spot.scene), lead});
        if (spot.op != kNone) site.path.push_back(atlas_.describe(spot.op));
        for (const Word call : spot.calls) site.path.push_back(atlas_.describe(call));
        return entry->second;
    }

    void save_decision(const Decision& decision) {
        const Answer& answer = decision.answer;
        Name name;
        if (answer.kind == Answer::Kind::action) name = names_.action_name(answer.index);
        if (decision.spot.kind == Pause::Kind::prompt && answer.kind == Answer::Kind::typed && answer.index != kNone) {
            const abi::Dialog& dialog = story_.dialogs[story_.patterns[answer.index].dialog];
            name = names_.name(dialog.scene, dialog.name);
        }
        file_.decisions.push_back(
            {answer, decision.pause, site_of(decision.spot, decision.lead), name, decision.occurrence});
    }

    void save_draws_and_recalls() {
        const Journal& journal = history_.journal;
        for (Word site = 0; site < journal.draws.size(); ++site) {
            if (journal.draws[site].size() > 0) file_.draws.emplace_back(names_.draw_name(site), journal.draws[site]);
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
    Atlas atlas_;
    SaveFile file_;
    std::map<std::vector<Word>, Word> sites_;
};

// What a load page says that the save is at.
std::string latest_words(Program& program, History& history, const State& now) {
    constexpr std::int64_t kLookBack = 8;
    Pause pause;
    view_pause(program, now, pause);
    if (pause.text.empty()) render(program, now.scenery.standing_text, pause.text.marked);
    if (!pause.text.empty()) return pause.text.plain();
    for (Pause& earlier : earlier_pauses(program, history, now, kLookBack)) {
        if (!earlier.text.empty()) pause = std::move(earlier);
    }
    return pause.text.plain();
}

}  // namespace

std::vector<Word> sample_lines(const abi::Story& story) {
    std::vector<Word> lowest;
    for (const abi::Op& op : story.ops) {
        const bool has_words =
            op.kind() == abi::OpKind::line || op.kind() == abi::OpKind::say || op.kind() == abi::OpKind::popup;
        if (!has_words || (lowest.size() == kSampleLines && op.key >= lowest.back())) continue;
        const auto place = std::lower_bound(lowest.begin(), lowest.end(), op.key);
        if (place == lowest.end() || *place != op.key) lowest.insert(place, op.key);
        lowest.resize(std::min(lowest.size(), kSampleLines));
    }
    return lowest;
}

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
