// From a save to a playthrough.

#include <algorithm>

#include "runtime/core/saves/archive.h"
#include "runtime/core/saves/checkpoint.h"
#include "runtime/core/saves/retrace.h"
#include "runtime/core/saves/saving.h"

namespace ssf {

std::string_view to_string(LoadResult::Outcome outcome) {
    constexpr std::array<std::string_view, 4> kOutcomes = {"exact", "recomputed", "checkpoint", "rewound"};
    return kOutcomes[static_cast<std::size_t>(outcome)];
}

}  // namespace ssf

namespace ssf::core {
namespace {

using Outcome = LoadResult::Outcome;

class Loader {
public:
    Loader(Program& program, const SaveFile& file)
        : program_(program), file_(file), names_(program), atlas_(program, names_) {}

    Loaded load() {
        if (file_.hash == program_.hash()) return load_exactly();
        if (!is_of_this_story()) {
            throw SaveError("belongs to another story" + (file_.title.empty() ? "" : ", \"" + file_.title + '"'));
        }
        std::optional<Attempt> whole = attempt(file_.origin, false);
        if (whole && whole->retraced.arrived) return finish(*whole, Outcome::recomputed);
        std::optional<Attempt> part = file_.checkpoint ? attempt(file_.checkpoint, true) : std::nullopt;
        if (part && part->retraced.arrived) return finish(*part, Outcome::checkpoint);
        if (part && (!whole || part->retraced.progress > whole->retraced.progress))
            return finish(*part, Outcome::rewound);
        if (whole) return finish(*whole, Outcome::rewound);
        // Every scene that the save could start from is gone.
        Attempt anew;
        anew.history.journal.seed = file_.seed;
        return finish(anew, Outcome::rewound);
    }

private:
    struct Attempt {
        History history;
        std::vector<std::string> notices;
        Retraced retraced;
    };

    bool is_of_this_story() {
        const std::string_view id = program_.setting("story_id");
        if (!id.empty() && !file_.story_id.empty()) return id == file_.story_id;
        const std::string_view title = program_.setting("quest_name");
        if (!title.empty() && title == file_.title) return true;
        const bool retitled = !title.empty() && !file_.title.empty();
        const auto kept = static_cast<std::size_t>(
            std::count_if(file_.sample.begin(), file_.sample.end(), [&](Word key) { return atlas_.has_line(key); }));
        if (kept > (retitled ? file_.sample.size() / 2 : 0)) return true;
        if (retitled || file_.sample.size() == kSampleLines || !file_.checkpoint) return false;
        // With so few lines, a patch may well have changed them all.
        const Checkpoint& checkpoint = *file_.checkpoint;
        return names_.scene(checkpoint.entering.scene) != kNone ||
               std::any_of(checkpoint.visits.begin(), checkpoint.visits.end(),
                           [&](const Checkpoint::Visits& one) { return names_.scene(one.scene) != kNone; });
    }

    void read_start(Start& start, std::vector<std::string>& notices) {
        start.scene = names_.scene(file_.start_scene);
        for (const SavedValue& saved : file_.set) {
            const Word variable = names_.variable(saved);
            if (variable == kNone) continue;
            const abi::Variable& row = program_.story.variables[variable];
            if (auto value = restore(program_, row.type, saved.value)) {
                start.set.emplace_back(variable, std::move(*value));
            } else {
                notices.push_back(changed_type_notice(program_, row));
            }
        }
    }

    // All of the journal but its decisions. Nothing if the origin is gone.
    std::optional<Attempt> prepare(const std::optional<Checkpoint>& origin) {
        Attempt attempt;
        Journal& journal = attempt.history.journal;
        journal.seed = file_.seed;
        if (origin) {
            journal.origin = read_checkpoint(program_, names_, atlas_, *origin, file_.seed, attempt.notices);
            if (!journal.origin) return {};
        } else {
            read_start(journal.start, attempt.notices);
        }
        journal.draws.resize(program_.story.draws.count);
        for (const auto& [name, log] : file_.draws) {
            if (const Word site = names_.draw(name); site != kNone) journal.draws[site] = log;
        }
        for (const auto& [key, list] : file_.recalls) {
            const Word variable = names_.persistent(key);
            if (variable == kNone) continue;
            const abi::Variable& row = program_.story.variables[variable];
            for (const SavedRecall& one : list) {
                journal.recalls[variable].push_back(
                    {one.decision, one.read,
                     restore(program_, row.type, one.value).value_or(starting_value(program_, row))});
            }
        }
        return attempt;
    }

    std::optional<Attempt> attempt(const std::optional<Checkpoint>& origin, bool from_checkpoint) {
        std::optional<Attempt> made = prepare(origin);
        if (made) made->retraced = retrace(program_, names_, atlas_, file_, made->history, from_checkpoint);
        return made;
    }

    Loaded load_exactly() {
        Attempt made = prepare(file_.origin).value_or(Attempt{});
        std::vector<Decision>& decisions = made.history.journal.decisions;
        decisions.reserve(file_.decisions.size());
        for (const SavedDecision& one : file_.decisions)
            decisions.push_back({one.answer, one.pause, {}, 0, one.occurrence});
        made.retraced.stop = file_.pause;
        return finish(made, Outcome::exact);
    }

    // A replay works such a variable out anew, which the player is told of all the same.
    void note_changed_types(std::vector<std::string>& notices) {
        if (!file_.checkpoint) return;
        for (const SavedValue& saved : file_.checkpoint->values) {
            const Word variable = names_.variable(saved);
            if (variable == kNone) continue;
            const abi::Variable& row = program_.story.variables[variable];
            const Stored::Tag tag = store(program_, row.type, starting_value(program_, row)).tag;
            if (tag == saved.value.tag || restore(program_, row.type, saved.value)) continue;
            std::string notice = changed_type_notice(program_, row);
            if (std::find(notices.begin(), notices.end(), notice) == notices.end())
                notices.push_back(std::move(notice));
        }
    }

    Loaded finish(Attempt& attempt, Outcome outcome) {
        Replay replay(program_, attempt.history);
        Archive::require(replay.seek(attempt.retraced.stop));
        attempt.history.cut(replay.state);
        std::vector<std::string>& notices = attempt.notices;
        if (outcome != Outcome::exact) note_changed_types(notices);
        if (outcome == Outcome::checkpoint) {
            notices.insert(notices.begin(),
                           "The story has changed since this save. You are at the same place, but cannot roll back "
                           "beyond the start of this scene.");
        } else if (outcome == Outcome::rewound) {
            notices.insert(notices.begin(),
                           "The story has changed since this save, so it goes on from the last place that still fits.");
        }
        return {std::move(attempt.history), std::move(replay.state), {outcome, std::move(notices)}};
    }

    Program& program_;
    const SaveFile& file_;
    Names names_;
    Atlas atlas_;
};

}  // namespace

Loaded load_save(Program& program, const SaveFile& file) { return Loader(program, file).load(); }

}  // namespace ssf::core
