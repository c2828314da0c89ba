#include "runtime/core/saves/retrace.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/dialogs.h"

namespace ssf::core {
namespace {

class Retracer {
public:
    Retracer(Program& program, Names& names, Atlas& atlas, const SaveFile& file, History& history, bool from_checkpoint)
        : program_(program),
          names_(names),
          atlas_(atlas),
          file_(file),
          history_(history),
          replay_(program, history),
          state_(replay_.state),
          found_(file.sites.size()),
          watched_(program.story.ops.count),
          checkpoint_decisions_(from_checkpoint ? file.checkpoint->decisions : kNone) {}

    Retraced run() {
        if (file_.checkpoint) replay_.feed.on_checkpoint = [this] { note_scene_change(*file_.checkpoint); };
        replay_.start();
        if (file_.trail.empty()) return {true, 0, {}};
        lay_out_trail();
        began_in_saved_scene_ = saved_scene_change_ == state_.scene_changes;
        // A patch may lengthen a route a great deal, but a replay has to end.
        const std::int64_t most_pauses = 16 * file_.pause + 4 * std::int64_t{program_.story.ops.count} + 100'000;
        for (begin_stretch(); state_.pause != Pause::Kind::error && state_.pause_number < most_pauses;) {
            history_.note(state_);
            const Spot spot = spot_of(program_, state_);
            if (arrives_at(spot)) return result(state_.pause_number, true);
            if (answers_at(spot)) continue;
            if (state_.needs_decision() && next_ != nullptr && !may_be_past_the_save())
                return result(state_.pause_number, false);
            if (state_.needs_decision() || state_.is_over()) break;
            go_on(most_pauses - state_.pause_number);
        }
        if (counted_) return result(*counted_, true);
        return result(past_.value_or(last_recorded_), false);
    }

private:
    // One of the save's last pauses.
    struct Mark {
        const Spot* spot;  // Null if it is gone.
        Word decisions;
        std::int64_t occurrence;  // 0 if it came before this replay's start.
        bool repeats;
        std::int64_t passes = 0;  // In this replay, since the last decision.
    };

    Retraced result(std::int64_t stop, bool arrived) const {
        // From a checkpoint whose scene has no pause left, even the first one lies beyond the save.
        if (!arrived && checkpoint_decisions_ != kNone && !began_in_saved_scene_ && stop == 0) return {};
        return {arrived, stop, {state_.decisions, reached_}};
    }

    std::optional<Spot> find(const Site& site) {
        Spot spot{site.kind, kNone, {}, names_.scene(site.scene)};
        if (site.scene != 0 && spot.scene == kNone) return {};
        for (const Landmark& landmark : site.path) {
            const bool is_call = spot.op != kNone;
            const Word op = atlas_.find(landmark, is_call ? abi::OpKind::call : op_kind_of(site.kind), site.lead);
            if (op == kNone) return {};
            (is_call ? spot.calls.emplace_back() : spot.op) = op;
        }
        if (spot.op != kNone) watched_[spot.op] = true;
        return spot;
    }

    const Spot* spot_for(Word site) {
        auto& [looked, spot] = found_[site];
        if (!std::exchange(looked, true)) spot = find(file_.sites[site]);
        return spot ? &*spot : nullptr;
    }

    // A patch may have put more calls in between.
    bool fits(const Spot* wanted, const Spot& here) const {
        if (wanted == nullptr || wanted->op != here.op || wanted->kind != here.kind) return false;
        auto next = wanted->calls.begin();
        for (const Word call : here.calls) next += next != wanted->calls.end() && *next == call ? 1 : 0;
        return next == wanted->calls.end() && (wanted->scene == kNone || wanted->scene == state_.scene);
    }

    void lay_out_trail() {
        for (const SavedPause& pause : file_.trail) {
            const bool cut_short = pause.decisions == checkpoint_decisions_;
            const std::int64_t occurrence = cut_short ? pause.since_checkpoint : pause.occurrence;
            trail_.push_back({spot_for(pause.site), pause.decisions, occurrence, pause.occurrence > 1});
            if (pause.decisions < state_.decisions || occurrence == 0) reached_ = trail_.size();
        }
        const auto same = [](const Mark& a, const Mark& b) {
            return a.spot != nullptr && b.spot != nullptr && *a.spot == *b.spot;
        };
        for (Mark& one : trail_) {
            const auto twins =
                std::count_if(trail_.begin(), trail_.end(), [&](const Mark& other) { return same(one, other); });
            one.repeats = one.repeats || twins > 1;
        }
        // A new pass of the saved line, earlier on, would upset a count from the last decision.
        // So it is counted from the last pause that came only once.
        for (auto one = trail_.rbegin(); one != trail_.rend() && one->decisions == trail_.back().decisions; ++one) {
            if (same(*one, trail_.back())) {
                ++passes_after_anchor_;
            } else if (one->spot != nullptr && !one->repeats && one->occurrence == 1) {
                anchor_ = &*one;
                return;
            }
        }
    }

    void begin_stretch() {
        const std::size_t at = state_.decisions - (file_.origin ? file_.origin->decisions : 0);
        next_ = at < file_.decisions.size() ? &file_.decisions[at] : nullptr;
        next_spot_ = next_ != nullptr ? spot_for(next_->site) : nullptr;
        const bool has_lead = next_ != nullptr && next_->answer.kind != Answer::Kind::action;
        awaited_lead_ = has_lead ? file_.sites[next_->site].lead : 0;
        // A checkpoint may stand between that line and the decision.
        const std::optional<State>& origin = history_.journal.origin;
        if (origin && origin->decisions == state_.decisions && origin->lead == awaited_lead_) awaited_lead_ = 0;
        next_passes_ = 0;
        past_.reset();
        for (Mark& mark : trail_) mark.passes = 0;
    }

    // Notes which recorded pauses this is, and returns whether it is the saved one.
    bool arrives_at(const Spot& spot) {
        if (state_.lead == awaited_lead_) awaited_lead_ = 0;
        if (spot.op != kNone && !watched_[spot.op]) return false;
        for (Mark& mark : trail_) {
            if (!fits(mark.spot, spot)) continue;
            ++mark.passes;
            if (mark.decisions == state_.decisions && mark.passes == mark.occurrence) {
                reached_ = std::max(reached_, static_cast<std::size_t>(&mark - trail_.data()) + 1);
                last_recorded_ = state_.pause_number;
                if (&mark == anchor_) passes_at_anchor_ = trail_.back().passes;
            } else if (mark.decisions > state_.decisions && mark.passes == 1 &&
                       (!mark.repeats || next_spot_ == nullptr)) {
                past_ = state_.pause_number;
            }
        }
        const Mark& saved = trail_.back();
        if (next_ != nullptr || !fits(saved.spot, spot)) return false;
        if (saved.passes == saved.occurrence) counted_ = state_.pause_number;
        if (anchor_ == nullptr) return counted_.has_value();
        return passes_at_anchor_ && saved.passes - *passes_at_anchor_ == passes_after_anchor_;
    }

    void note_scene_change(const Checkpoint& checkpoint) {
        const bool same =
            state_.decisions == checkpoint.decisions && state_.entering == names_.scene(checkpoint.entering.scene);
        if (same) saved_scene_change_ = state_.scene_changes + 1;
    }

    // Whether what is running stands after that spot in the source of an action that both are in.
    bool stands_after(const Spot& spot) const {
        std::vector<Word> path(spot.calls.rbegin(), spot.calls.rend());
        path.push_back(spot.op);
        for (const Frame& frame : state_.main().frames) {
            const abi::Action& action = program_.story.actions[frame.action];
            for (const Word op : path) {
                if (op - action.first_op < action.op_count && op != frame.op) return op < frame.op;
            }
        }
        return false;
    }

    // At a decision that the journal cannot answer: a new one, or one that the player had yet to reach?
    bool may_be_past_the_save() const {
        if (past_ || (saved_scene_change_ && state_.scene_changes > *saved_scene_change_)) return true;
        const auto latest = std::find_if(trail_.rbegin(), trail_.rend(), [&](const Mark& mark) {
            return mark.spot != nullptr && mark.decisions > state_.decisions;
        });
        if (latest == trail_.rend()) return next_spot_ == nullptr || (saved_scene_change_ && stands_after(*next_spot_));
        return saved_scene_change_ && !latest->repeats && stands_after(*latest->spot);
    }

    std::optional<Answer> typed_answer() {
        Answer answer = next_->answer;
        answer.index = kNone;
        if (state_.pause == Pause::Kind::ask) {
            const Word pattern = program_.read<op::Ask>(state_.op).pattern.row();
            if (pattern != kNone && !match_in_any_language(program_, pattern, answer.text)) return {};
        }
        if (state_.pause != Pause::Kind::prompt || next_->name.name == 0) return answer;
        // It is the dialog that counts. Its pattern may no longer take the line.
        const Word dialog = names_.dialog(next_->name);
        if (dialog != kNone) answer.index = state_.dialogs[dialog].pattern;
        const std::vector<Word> patterns =
            dialog == kNone ? enabled_patterns(program_, state_) : std::vector{answer.index};
        for (const Word pattern : patterns) {
            auto captures = pattern != kNone ? match_in_any_language(program_, pattern, answer.text) : std::nullopt;
            if (captures) return Answer{answer.kind, pattern, answer.text, std::move(*captures)};
        }
        return answer.index != kNone ? std::optional(answer) : std::nullopt;
    }

    std::optional<Answer> translated_answer() {
        Answer answer = next_->answer;
        switch (answer.kind) {
            case Answer::Kind::option:
                if (state_.pause != Pause::Kind::choice) return {};
                answer.index = atlas_.find_option(file_.sites[next_->site].path[0], answer.index, state_.op);
                break;
            case Answer::Kind::typed:
                return typed_answer();
            case Answer::Kind::action:
                if (next_passes_ != next_->occurrence) return {};
                answer.index = names_.action(next_->name);
                break;
            case Answer::Kind::timeout:
            case Answer::Kind::result:
                break;
        }
        return answer;
    }

    bool answers_at(const Spot& spot) {
        if (!fits(next_spot_, spot)) return false;
        ++next_passes_;
        if (awaited_lead_ != 0 && atlas_.has_line(awaited_lead_)) return false;
        std::optional<Answer> answer = translated_answer();
        if (!answer) return false;
        Decision decision = decision_at(program_, state_, std::move(*answer));
        decision.occurrence = next_passes_;
        if (!replay_.machine.decide(decision.answer)) return false;
        last_recorded_ = decision.pause;
        history_.journal.decisions.push_back(std::move(decision));
        replay_.machine.finish_act();
        begin_stretch();
        return true;
    }

    void go_on(std::int64_t most) {
        const abi::Op* ops = program_.story.ops.rows;
        if (replay_.machine.skip_lines(most, [&](Word op) { return ops[op].key == awaited_lead_ || watched_[op]; }))
            return;
        replay_.machine.advance();
        replay_.machine.finish_act();
    }

    Program& program_;
    Names& names_;
    Atlas& atlas_;
    const SaveFile& file_;
    History& history_;
    Replay replay_;
    const State& state_;
    std::vector<std::pair<bool, std::optional<Spot>>> found_;  // For each site, once it has been looked for.
    std::vector<bool> watched_;
    Word checkpoint_decisions_;

    // The decision that is to be answered next.
    const SavedDecision* next_ = nullptr;
    const Spot* next_spot_ = nullptr;
    Word awaited_lead_ = 0;
    std::int64_t next_passes_ = 0;

    std::vector<Mark> trail_;
    const Mark* anchor_ = nullptr;
    std::int64_t passes_after_anchor_ = 0;
    std::optional<std::int64_t> passes_at_anchor_;
    std::size_t reached_ = 0;
    std::optional<std::int64_t> saved_scene_change_;  // Which of this replay's led to the scene of the save.
    bool began_in_saved_scene_ = false;

    // Pause numbers.
    std::int64_t last_recorded_ = 0;
    std::optional<std::int64_t> counted_;  // The saved pause, if the anchor turns out not to lead to it.
    std::optional<std::int64_t> past_;     // A recorded pause from after `next_`, which was therefore never asked.
};

}  // namespace

Retraced retrace(Program& program, Names& names, Atlas& atlas, const SaveFile& file, History& history,
                 bool from_checkpoint) {
    return Retracer(program, names, atlas, file, history, from_checkpoint).run();
}

}  // namespace ssf::core
