// From a save to a playthrough: the best of the attempts that is true to it.

#include "runtime/core/saves/loading.h"

#include <algorithm>

#include "runtime/core/maps/walking.h"
#include "runtime/core/saves/attempts.h"
#include "runtime/core/saves/screens.h"
#include "runtime/core/saves/story_marks.h"

namespace ssf {

std::string_view to_string(LoadResult::Outcome outcome) {
    constexpr std::array<std::string_view, 5> kOutcomes = {"exact", "recomputed", "checkpoint", "restored", "rewound"};
    return kOutcomes[static_cast<std::size_t>(outcome)];
}

}  // namespace ssf

namespace ssf::core {
namespace {

using Outcome = LoadResult::Outcome;

std::vector<std::string> notices_of(const LoadResult& result) {
    constexpr std::array<std::string_view, 5> kNotices = {
        "", "", ". You are at the same place, but cannot roll back beyond the start of this scene.",
        ". You are at the same place, but cannot roll back beyond it.",
        ", so it goes on from the last place that still fits."};
    // The result has them all.
    constexpr std::size_t kMostNotices = 6;
    std::vector<std::string> notices;
    if (const std::string_view notice = kNotices[static_cast<std::size_t>(result.outcome)]; !notice.empty())
        notices.push_back(std::string("The story has changed since this save").append(notice));
    for (const LoadResult::Change& change : result.changes) {
        // A player is not troubled with what the story no longer has.
        const bool shows = change.kind == LoadResult::Change::Kind::lost && change.is_variable && !change.now.empty();
        if (shows && notices.size() < kMostNotices) notices.push_back(changed_type_notice(change.name));
    }
    return notices;
}

class Loader {
public:
    Loader(Program& program, const SaveFile& file)
        : program_(program),
          file_(file),
          names_(program),
          finder_(file.references ? format_1::key_finder(program, names_, *file.references)
                                  : outline_finder(program, names_, file.outlines)),
          attempts_(program, names_, *finder_, file),
          last_(file.trail.size() - 1) {}

    Loaded load(Provenance provenance) {
        if (file_.story.hash == program_.hash() && !file_.references) return load_exactly();
        if (provenance == Provenance::unknown && !is_of_this_story(program_, names_, *finder_, file_)) {
            const std::string& title = file_.story.title;
            throw SaveError("belongs to another story" + (title.empty() ? "" : ", \"" + title + '"'));
        }
        follow_moved_variables();
        whole_ = attempts_.from_start();
        const std::optional<Flaw> flaw = flaw_on_arrival(whole_);
        if (whole_ && flaw == Flaw::none && !is_rebalanced_since_format_1(*whole_))
            return finish(*whole_, Outcome::recomputed);
        if (flaw != Flaw::other_kept_value) part_ = attempts_.from_checkpoint();
        if (part_ && flaw_on_arrival(part_) == Flaw::none) return finish(*part_, Outcome::checkpoint);
        if (std::optional<Loaded> loaded = file_.now ? load_from_trail() : std::nullopt) return std::move(*loaded);
        return load_furthest();
    }

private:
    // The snapshot of the pause, or in format 1 the latest that there is.
    const std::optional<Snapshot>& latest() const { return file_.now ? file_.now : file_.checkpoint; }

    Loaded load_exactly() {
        std::optional<Attempt> made = attempts_.exactly();
        Archive::require(made.has_value());
        return made ? finish(*made, Outcome::exact) : Loaded{};
    }

    void follow_moved_variables() {
        const std::optional<Snapshot>& snapshot = latest();
        if (!snapshot) return;
        std::vector<const SpeltName*> saved;
        saved.reserve(snapshot->values.size());
        for (const SavedValue& one : snapshot->values) saved.push_back(&one.name);
        names_.follow_moves(saved);
    }

    std::optional<Flaw> flaw_on_arrival(std::optional<Attempt>& attempt) {
        if (!attempt || !attempt->retraced.arrived) return {};
        attempt->stand_at(program_, attempt->retraced.stop);
        return attempts_.flaw_of(*attempt, last_);
    }

    // Format 1 has values only at its checkpoint, so a `kept` variable is held to those.
    bool is_rebalanced_since_format_1(Attempt& attempt) {
        const auto is_kept = [](const abi::Variable& one) { return one.kept != 0; };
        if (file_.now || !file_.checkpoint || std::ranges::none_of(program_.story.variables, is_kept)) return false;
        const auto state =
            last_checkpoint(program_, attempt.history, attempt.stand_at(program_, attempt.retraced.stop));
        return state && !kept_values(program_, names_, *file_.checkpoint, *state).empty();
    }

    // Takes a replay to the last recorded pause that it met, if it is true to the save that far.
    bool goes_as_far_as(Attempt& attempt, std::size_t pause) {
        const Retraced& retraced = attempt.retraced;
        if (retraced.progress.second != pause + 1 || !retraced.reached_at) return false;
        attempt.stand_at(program_, *retraced.reached_at);
        return attempts_.flaw_of(attempt, pause) == Flaw::none;
    }

    // It is worth going back a little, so that the player gets to answer.
    bool stops_for_new_question(Attempt& attempt) {
        constexpr std::size_t kMostPausesLost = 20;
        const std::optional<std::int64_t> question = attempt.retraced.new_question;
        const std::size_t reached = attempt.retraced.progress.second;
        if (!question || !file_.now || reached > last_ || last_ + 1 - reached > kMostPausesLost) return false;
        const bool on_trail = attempt.retraced.reached_at.has_value();
        if (on_trail ? !goes_as_far_as(attempt, reached - 1) : *question != 0) return false;
        if (!on_trail || file_.trail[reached - 1].decisions != file_.now->decisions)
            attempt.stand_at(program_, *question);
        return kept_values(program_, names_, *file_.now, attempt.stand_at(program_, attempt.retraced.stop)).empty();
    }

    std::optional<Loaded> load_from_trail() {
        if (std::optional<Attempt> restored = attempts_.from_snapshot(last_)) {
            for (std::optional<Attempt>* one : {&whole_, &part_}) {
                if (*one && stops_for_new_question(**one)) return finish(**one, Outcome::rewound);
            }
            return finish(*restored, Outcome::restored);
        }
        for (std::size_t pause = last_; pause-- > 0;) {
            for (std::optional<Attempt>* one : {&whole_, &part_}) {
                if (*one && goes_as_far_as(**one, pause)) return finish(**one, Outcome::rewound);
            }
            if (std::optional<Attempt> restored = attempts_.from_snapshot(pause))
                return finish(*restored, Outcome::rewound);
        }
        return {};
    }

    Loaded load_furthest() {
        // Format 1 has nothing better than a replay that rolled a draw again, so that is taken, and reported.
        if (!file_.now && part_ && part_->retraced.arrived && !(whole_ && whole_->retraced.arrived))
            return finish(*part_, Outcome::checkpoint);
        if (!file_.now && whole_ && whole_->retraced.arrived) return finish(*whole_, Outcome::recomputed);
        const bool by_part = part_ && (!whole_ || part_->retraced.progress > whole_->retraced.progress);
        // With neither, every scene that the save could start from is gone.
        Attempt anew;
        anew.history.journal.seed = file_.seed;
        Attempt& furthest = by_part ? *part_ : whole_ ? *whole_ : anew;
        const State& state = furthest.stand_at(program_, furthest.retraced.stop);
        if (file_.now) Attempts::rebase(program_, furthest, kept_values(program_, names_, *file_.now, state));
        return finish(furthest, Outcome::rewound);
    }

    Changes changes_of(Attempt& attempt, const State& state, Outcome outcome) {
        Changes changes;
        if (const std::optional<Snapshot>& saved = latest()) {
            const bool worked_out = outcome == Outcome::recomputed;
            const std::optional<State>& origin = attempt.history.journal.origin;
            changes = list_changes(program_, names_, *finder_, *saved,
                                   file_.now || worked_out || !origin ? state : *origin, worked_out);
        }
        // Since a checkpoint, any value may have changed in play.
        const auto is_unknown = [&](const LoadResult::Change& one) {
            return one.kind == LoadResult::Change::Kind::changed;
        };
        if (!file_.now) std::erase_if(changes, is_unknown);
        changes.insert(changes.end(), attempt.lost.begin(), attempt.lost.end());
        if (outcome != Outcome::rewound && attempts_.flaw_of(attempt, last_) == Flaw::other_draws)
            changes.push_back({LoadResult::Change::Kind::lost, "the result of a `random`"});
        return changes;
    }

    // The player may have walked on since the last decision.
    void restore_cell(const Snapshot& saved, State& state) {
        if (!can_walk(program_, state)) return;
        const std::string& name = state.scenery.stage.maps.current;
        for (const SavedScenery& one : saved.sceneries) {
            const MapState* map = one.stage.maps.find(name);
            if (one.scene == 0 && map != nullptr && map->player) walk_to(program_, state, *map->player);
        }
    }

    Loaded finish(Attempt& attempt, Outcome outcome) {
        State state = attempt.stand_at(program_, attempt.retraced.stop);
        if (outcome != Outcome::rewound && file_.now) restore_view(program_, names_, *file_.now, state);
        if (outcome != Outcome::rewound && file_.now) restore_cell(*file_.now, state);
        LoadResult result{outcome};
        if (outcome != Outcome::exact) {
            result.changes = changes_of(attempt, state, outcome);
            result.notices = notices_of(result);
            if (whole_) result.obstacle = whole_->retraced.obstacle;
        }
        // What was drawn after this pause stays in the journal, so that the same comes again.
        std::vector<DrawLog> draws = std::move(attempt.history.journal.draws);
        attempt.history.cut(state);
        attempt.history.journal.draws = std::move(draws);
        return {std::move(attempt.history), std::move(state), std::move(result)};
    }

    Program& program_;
    const SaveFile& file_;
    Names names_;
    const std::unique_ptr<Finder> finder_;
    Attempts attempts_;
    const std::size_t last_;  // Of the trail: the saved pause.
    std::optional<Attempt> whole_, part_;
};

}  // namespace

Loaded load_save(Program& program, const SaveFile& file, Provenance provenance) {
    return Loader(program, file).load(provenance);
}

}  // namespace ssf::core
