#include "runtime/core/saves/retrace.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/dialogs.h"
#include "runtime/core/saves/screens.h"
#include "runtime/core/saves/story_marks.h"

namespace ssf::core {
namespace {

class Retracer {
public:
    Retracer(Program& program, Names& names, Finder& finder, const SaveFile& file, History& history,
             bool from_checkpoint)
        : program_(program),
          names_(names),
          finder_(finder),
          file_(file),
          history_(history),
          replay_(program, history),
          state_(replay_.state),
          found_(file.positions.size()),
          watched_(program.story.ops.count),
          checkpoint_decisions_(from_checkpoint ? file.checkpoint->decisions : kNone) {}

    Retraced run() {
        if (file_.checkpoint) replay_.feed.on_checkpoint = [this] { note_scene_change(*file_.checkpoint); };
        replay_.start();
        if (file_.trail.empty()) return result(0, true);
        lay_out_trail();
        began_in_saved_scene_ = saved_scene_change_ == state_.scene_changes;
        // A patch may lengthen a route a great deal, but a replay has to end.
        const std::int64_t most_pauses = 16 * file_.pause + 4 * std::int64_t{program_.story.ops.count} + 100'000;
        for (begin_stretch(); state_.pause != Pause::Kind::error && state_.pause_number < most_pauses;) {
            history_.note(state_);
            const Position position = position_of(program_, state_);
            if (arrives_at(position)) return result(state_.pause_number, true);
            if (answers_at(position)) continue;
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
        const Position* position;  // Null if it is gone.
        Word decisions;
        std::int64_t occurrence;  // 0 if it came before this replay's start.
        bool repeats;
        std::int64_t passes = 0;  // In this replay, since the last decision.
    };

    Retraced result(std::int64_t stop, bool arrived) {
        // From a checkpoint whose scene has no pause left, even the first one lies beyond the save.
        if (!arrived && checkpoint_decisions_ != kNone && !began_in_saved_scene_ && stop == 0) return {};
        Retraced made{arrived, stop, {state_.decisions, reached_}, reached_at_, replay_.feed.redrawn_at};
        if (!arrived && state_.op != kNone) made.obstacle = program_.place(state_.op);
        if (!arrived && asks_new_question()) made.new_question = state_.pause_number;
        if (stop == state_.pause_number) made.state = std::move(replay_.state);
        return made;
    }

    // Whether all that stands between the last decision and the saved pause is a question that the patch added.
    bool asks_new_question() {
        const bool asks = state_.pause == Pause::Kind::choice || state_.pause == Pause::Kind::ask;
        if (!asks || next_ != nullptr || trail_.back().position == nullptr || finder_.knew(state_.op)) return false;
        const Side side = side_of(program_, position_of(program_, state_), *trail_.back().position);
        return side == Side::before ||
               (side == Side::unrelated && state_.scene_changes == saved_scene_change_.value_or(1));
    }

    std::optional<Position> find(const SavedPosition& saved) {
        Position position{saved.kind, kNone, {}, names_.scene(saved.scene)};
        if (saved.scene != 0 && position.scene == kNone) return {};
        for (const Ref ref : saved.path) {
            const Word op = finder_.statement(ref);
            if (op == kNone) return {};
            (position.op != kNone ? position.calls.emplace_back() : position.op) = op;
        }
        if (position.op != kNone) watched_[position.op] = 1;
        return position;
    }

    const Position* position_for(Word index) {
        auto& [looked, position] = found_[index];
        if (!std::exchange(looked, true)) position = find(file_.positions[index]);
        return position ? &*position : nullptr;
    }

    // A patch may have put more calls in between.
    bool fits(const Position* wanted, const Position& here) const {
        if (wanted == nullptr || wanted->op != here.op || wanted->kind != here.kind) return false;
        auto next = wanted->calls.begin();
        for (const Word call : here.calls) next += next != wanted->calls.end() && *next == call ? 1 : 0;
        return next == wanted->calls.end() && (wanted->scene == kNone || wanted->scene == state_.scene);
    }

    void lay_out_trail() {
        for (const SavedPause& pause : file_.trail) {
            const bool cut_short = pause.decisions == checkpoint_decisions_;
            const std::int64_t occurrence = cut_short ? pause.since_checkpoint : pause.occurrence;
            trail_.push_back({position_for(pause.position), pause.decisions, occurrence, pause.occurrence > 1});
            if (pause.decisions < state_.decisions || occurrence == 0) reached_ = trail_.size();
        }
        const auto same = [](const Mark& a, const Mark& b) {
            return a.position != nullptr && b.position != nullptr && *a.position == *b.position;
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
            } else if (one->position != nullptr && !one->repeats && one->occurrence == 1) {
                anchor_ = &*one;
                return;
            }
        }
    }

    // A press on a screen that is only up at a pause is no answer to that pause.
    bool is_aside(const SavedDecision& decision) const {
        const SavedAnswer* saved = decision.details != kNone ? &file_.answers[decision.details] : nullptr;
        return saved != nullptr && saved->press && saved->press->use != Use::run;
    }

    void begin_stretch() {
        const std::size_t at = state_.decisions - (file_.origin ? file_.origin->decisions : 0);
        next_ = at < file_.decisions.size() ? &file_.decisions[at] : nullptr;
        next_position_ = next_ != nullptr ? position_for(next_->position) : nullptr;
        const bool has_lead = next_ != nullptr && next_->kind != Answer::Kind::action && !is_aside(*next_);
        if (has_lead && next_position_ != nullptr && !finder_.asks_the_same(file_.positions[next_->position].path))
            next_position_ = nullptr;
        awaited_lead_ = has_lead ? file_.positions[next_->position].lead : 0;
        // A checkpoint may stand between that line and the decision.
        const std::optional<State>& origin = history_.journal.origin;
        if (origin && origin->decisions == state_.decisions && origin->lead == awaited_lead_) awaited_lead_ = 0;
        next_passes_ = 0;
        past_.reset();
        for (Mark& mark : trail_) mark.passes = 0;
    }

    // Notes which recorded pauses this is, and returns whether it is the saved one.
    bool arrives_at(const Position& position) {
        if (state_.lead == awaited_lead_) awaited_lead_ = 0;
        if (position.op != kNone && watched_[position.op] == 0) return false;
        for (Mark& mark : trail_) {
            if (!fits(mark.position, position)) continue;
            ++mark.passes;
            if (mark.decisions == state_.decisions && mark.passes == mark.occurrence) {
                const auto count = static_cast<std::size_t>(&mark - trail_.data()) + 1;
                if (count > reached_) reached_at_ = state_.pause_number;
                reached_ = std::max(reached_, count);
                last_recorded_ = state_.pause_number;
                if (&mark == anchor_) passes_at_anchor_ = trail_.back().passes;
            } else if (mark.decisions > state_.decisions && mark.passes == 1 &&
                       (!mark.repeats || next_position_ == nullptr)) {
                past_ = state_.pause_number;
            }
        }
        const Mark& saved = trail_.back();
        if (next_ != nullptr || !fits(saved.position, position)) return false;
        if (saved.passes == saved.occurrence) counted_ = state_.pause_number;
        if (anchor_ == nullptr) return counted_.has_value();
        return passes_at_anchor_ && saved.passes - *passes_at_anchor_ == passes_after_anchor_;
    }

    void note_scene_change(const Snapshot& checkpoint) {
        const bool same = state_.decisions == checkpoint.decisions && checkpoint.entering &&
                          state_.entering == names_.scene(checkpoint.entering->target.scene);
        if (same) saved_scene_change_ = state_.scene_changes + 1;
    }

    bool stands_after(const Position& position) const {
        return side_of(program_, position_of(program_, state_), position) == Side::after;
    }

    // At a decision that the journal cannot answer: a new one, or one that the player had yet to reach?
    bool may_be_past_the_save() const {
        if (past_ || (saved_scene_change_ && state_.scene_changes > *saved_scene_change_)) return true;
        const auto latest = std::find_if(trail_.rbegin(), trail_.rend(), [&](const Mark& mark) {
            return mark.position != nullptr && mark.decisions > state_.decisions;
        });
        if (latest == trail_.rend())
            return next_position_ == nullptr || (saved_scene_change_ && stands_after(*next_position_));
        return saved_scene_change_ && !latest->repeats && stands_after(*latest->position);
    }

    std::optional<Answer> typed_answer(Answer answer, const SavedAnswer& saved) {
        answer.index = kNone;
        if (state_.pause == Pause::Kind::ask) {
            const Word pattern = program_.read<op::Ask>(state_.op).pattern.row();
            if (pattern != kNone && !match_in_any_language(program_, pattern, answer.text)) return {};
        }
        if (state_.pause != Pause::Kind::prompt || saved.dialog.name == 0) return answer;
        // Of the dialog's name, its pattern and its action, any one may change. Format 1 does not name the action.
        const auto same_action = [&](Word pattern) {
            return saved.action.name == 0 || program_.story.patterns[pattern].action == names_.action(saved.action);
        };
        const Word dialog = names_.dialog(saved.dialog);
        if (dialog != kNone) answer.index = state_.dialogs[dialog].pattern;
        const std::vector<Word> patterns =
            dialog == kNone ? enabled_patterns(program_, state_) : std::vector{answer.index};
        for (const Word pattern : patterns) {
            if (pattern == kNone || (dialog == kNone && !same_action(pattern))) continue;
            auto captures = match_in_any_language(program_, pattern, answer.text);
            if (captures) return Answer{answer.kind, pattern, answer.text, std::move(*captures)};
        }
        return answer.index != kNone && same_action(answer.index) ? std::optional(answer) : std::nullopt;
    }

    std::optional<Answer> result_answer(Answer answer, const Stored& saved) {
        if (state_.pause != Pause::Kind::external) return {};
        // By its type if it can be, which follows a member's old name; else by how it prints.
        const abi::TypeId type = program_.read<op::External>(state_.op).result.type();
        if (const std::optional<Datum> value = restore(program_, type, saved))
            answer.text = literal(program_, type, *value);
        return answer;
    }

    std::optional<Answer> translated_answer() {
        Answer answer = file_.answer(*next_);
        const SavedAnswer nothing;
        const SavedAnswer& saved = next_->details != kNone ? file_.answers[next_->details] : nothing;
        if (!is_at_turn(program_, state_, saved.turn)) return {};
        switch (answer.kind) {
            case Answer::Kind::option:
                if (state_.pause != Pause::Kind::choice) return {};
                answer.index = finder_.option(file_.positions[next_->position].path[0], answer.index);
                break;
            case Answer::Kind::typed:
                return typed_answer(std::move(answer), saved);
            case Answer::Kind::result:
                return result_answer(std::move(answer), saved.value);
            case Answer::Kind::action:
                if (next_passes_ != saved.occurrence) return {};
                answer.index = names_.action(saved.action);
                break;
            case Answer::Kind::press:
                if (!saved.press || (state_.can_advance() && next_passes_ != saved.occurrence)) return {};
                return find_press(program_, names_, finder_, saved, answer.index);
            case Answer::Kind::timeout:
                break;
        }
        return answer;
    }

    // The journal alone has the persistent values of that time, so a dialog that reads one is trusted.
    bool would_pass(const Answer& answer) {
        bool recalled = false;
        return passes(program_, state_, answer, [&](State& /*state*/, Word /*variable*/) { recalled = true; }) &&
               !recalled;
    }

    bool answers_at(const Position& position) {
        if (!fits(next_position_, position)) return false;
        ++next_passes_;
        if (awaited_lead_ != 0 && has_line(program_.story, awaited_lead_)) return false;
        std::optional<Answer> answer = translated_answer();
        if (!answer ||
            (answer->kind == Answer::Kind::typed && state_.pause == Pause::Kind::prompt && would_pass(*answer)))
            return false;
        answer->spot = file_.spot(*next_);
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
        if (replay_.machine.skip_lines(most,
                                       [&](Word op) { return ops[op].key == awaited_lead_ || watched_[op] != 0; }))
            return;
        replay_.machine.advance();
        replay_.machine.finish_act();
    }

    Program& program_;
    Names& names_;
    Finder& finder_;
    const SaveFile& file_;
    History& history_;
    Replay replay_;
    const State& state_;
    std::vector<std::pair<bool, std::optional<Position>>> found_;  // For each saved one, once it has been looked for.
    std::vector<std::uint8_t> watched_;                            // Not bits, which are slow in code built for size.
    Word checkpoint_decisions_;

    // The decision that is to be answered next.
    const SavedDecision* next_ = nullptr;
    const Position* next_position_ = nullptr;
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
    std::optional<std::int64_t> reached_at_;
    std::optional<std::int64_t> counted_;  // The saved pause, if the anchor turns out not to lead to it.
    std::optional<std::int64_t> past_;     // A recorded pause from after `next_`, which was therefore never asked.
};

}  // namespace

Side side_of(Program& program, const Position& one, const Position& other) {
    if (one.op == kNone || other.op == kNone) return Side::unrelated;
    // From the outermost call in.
    const auto op_at = [](const Position& position, std::size_t at) {
        return at == 0 ? position.op : position.calls[at - 1];
    };
    for (std::size_t own = one.calls.size() + 1; own-- > 0;) {
        for (std::size_t theirs = other.calls.size() + 1; theirs-- > 0;) {
            const Word a = op_at(one, own), b = op_at(other, theirs);
            if (a != b && program.action_of(a) == program.action_of(b)) return a < b ? Side::before : Side::after;
        }
    }
    return Side::unrelated;
}

Side side_of_last_decision(Program& program, const Journal& journal, Word decisions, const Position& position) {
    const Word made = decisions - (journal.origin ? journal.origin->decisions : 0);
    return made == 0 ? Side::unrelated : side_of(program, journal.decisions[made - 1].position, position);
}

Retraced retrace(Program& program, Names& names, Finder& finder, const SaveFile& file, History& history,
                 bool from_checkpoint) {
    return Retracer(program, names, finder, file, history, from_checkpoint).run();
}

}  // namespace ssf::core
