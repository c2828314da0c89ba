// The layout of a save. A tag keeps its meaning for ever. What is added takes a new tag; once that is released, so
// that older games can refuse it by name, it also takes a new version and a fixture.

#include "runtime/core/saves/save_file.h"

#include "runtime/core/saves/format_1/layout.h"
#include "runtime/core/saves/stage_layout.h"
#include "runtime/value/hash.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

constexpr std::array kPauseTags = {Pause::Kind::line,     Pause::Kind::blank, Pause::Kind::popup,
                                   Pause::Kind::choice,   Pause::Kind::ask,   Pause::Kind::prompt,
                                   Pause::Kind::external, Pause::Kind::end,   Pause::Kind::screen};
constexpr std::array kAnswerTags = {Answer::Kind::option, Answer::Kind::timeout, Answer::Kind::typed,
                                    Answer::Kind::result, Answer::Kind::action,  Answer::Kind::press};
constexpr std::array kUseTags = {ScreenTree::Use::shown, ScreenTree::Use::run, ScreenTree::Use::opened};
constexpr std::array kSideTags = {Side::unrelated, Side::before, Side::after};
constexpr std::array kAxisTags = {MotionKey::Axis::none, MotionKey::Axis::move, MotionKey::Axis::across,
                                  MotionKey::Axis::down};

class SaveLayout : public Archive {
public:
    using Archive::Archive;

    // The same in every version.
    void info(SaveInfo& one) {
        integer(one.time);
        text(one.scene);
        text(one.line);
        bytes(one.thumbnail);
    }

    void file(SaveFile& one, const EncodedDecisions& first = {}) {
        Fields fields(*this);
        if (fields.has(0, true)) story(one.story);
        fields.list(1, one.outlines, [&](Outline& each) { outline(each); });
        if (fields.has(2, true)) number(one.seed);
        fields.key(3, one.start_scene);
        fields.list(4, one.set, [&](SavedValue& each) { value(each); });
        fields.optional(5, one.origin, [&](Snapshot& each) { snapshot(each); });
        fields.list(6, one.positions, [&](SavedPosition& each) { position(each); });
        if (first.end.answers > 0) last_ref_ = first.end.ref;
        go_on_from(first.end);
        list_after(fields, 7, first.answers, first.end.answers, one.answers, [&](SavedAnswer& each) { answer(each); });
        list_after(fields, 8, first.decisions, first.end.decisions, one.decisions, [&](SavedDecision& each) {
            decision(each, one.positions.size(), first.end.answers + one.answers.size());
        });
        fields.list(9, one.draws, [&](auto& each) { draws(each.first, each.second); });
        fields.list(10, one.recalls, [&](auto& each) { recalls(each.first, each.second); });
        fields.integer(11, one.pause, 0, kMostPauses);
        fields.list(12, one.trail, [&](SavedPause& each) { pause(each, one); });
        fields.optional(13, one.now, [&](Snapshot& each) { snapshot(each); });
        fields.optional(14, one.checkpoint, [&](Snapshot& each) { snapshot(each); });
        if (fields.has(15,
                       std::ranges::any_of(one.draws, [](const auto& each) { return !each.second.picked.empty(); }))) {
            for (auto& each : one.draws) list(each.second.picked, [&](Stored& picked) { stored(picked); });
        }
        fields.end();
        require(one.trail.size() <= kLongestTrail && one.now.has_value() != one.trail.empty());
        require((!one.now || !one.now->entering) && (!one.checkpoint || one.checkpoint->entering));
    }

    void append(SaveFile& part, EncodedDecisions& all) {
        EncodedDecisions::End& end = all.end;
        refs_ = kNone;
        last_ref_ = end.ref;
        go_on_from(end);
        forget_keys();
        for (SavedAnswer& each : part.answers) answer(each);
        const std::size_t answer_bytes = written().size();
        all.answers += written();
        for (SavedDecision& each : part.decisions) decision(each, kNone, kNone);
        all.decisions.append(written(), answer_bytes);
        end = {static_cast<Word>(end.decisions + part.decisions.size()),
               static_cast<Word>(end.answers + part.answers.size()),
               all.decisions.size(),
               all.answers.size(),
               last_position_,
               last_answer_,
               last_ref_,
               next_pause_};
    }

private:
    void go_on_from(const EncodedDecisions::End& end) {
        last_position_ = end.position;
        last_answer_ = end.answer;
        next_pause_ = end.pause;
    }

    // A list whose first `count` items are encoded already.
    template <class T, class Each>
    void list_after(Fields& fields, unsigned tag, std::string_view encoded, std::size_t count, std::vector<T>& items,
                    const Each& each) {
        if (count == 0) return fields.list(tag, items, each);
        fields.has(tag, true);
        number(count += items.size());
        splice(encoded);
        for (T& item : items) each(item);
    }

    // As the step from the one before, which is as a rule small.
    void index(Word& value, Word& last, std::size_t count) {
        std::int64_t step = std::int64_t{value} - last;
        integer(step);
        require(step >= -std::int64_t{last} && step < static_cast<std::int64_t>(count) - last);
        value = last = static_cast<Word>(last + step);
    }
    void ref(Ref& value) { index(value, last_ref_, refs_); }

    void name(Fields& fields, unsigned tag, Name& one) {
        if (!fields.has(tag, one != Name{})) return;
        key(one.scene);
        key(one.name);
    }

    void spelt(Fields& fields, SpeltName& one) {
        fields.text(0, one.own);
        fields.text(1, one.scene);
        fields.flag(2, one.is_tag);
        if (reading()) one.keys = {one.scene.empty() ? 0 : key_of(one.scene), key_of(one.own)};
    }

    void values(Fields& fields, unsigned tag, std::vector<Stored>& all) {
        fields.list(tag, all, [&](Stored& each) { stored(each); });
    }

    void story(StoryMarks& one) {
        Fields fields(*this);
        if (fields.has(0, true)) fixed(one.hash);
        fields.text(1, one.id);
        fields.text(2, one.title);
        fields.key(3, one.structure);
        fields.list(4, one.lines, [&](Word& each) { key(each); });
        fields.list(5, one.names, [&](Word& each) { key(each); });
        fields.end();
    }

    void entry(Entry& one, bool is_option) {
        Fields fields(*this);
        if (fields.has(0, !one.words.empty())) fixed(one.words.bits);
        fields.key(1, one.effects);
        if (fields.has(2, one.before != 0)) fixed(one.before);
        if (fields.has(3, one.after != 0)) fixed(one.after);
        fields.flag(4, one.only_one);
        if (one.only_one) fixed(one.key);
        if (!is_option) fields.list(5, one.options, [&](Entry& each) { entry(each, true); });
        fields.number(6, one.version);
        fields.end();
    }

    void outline(Outline& one) {
        number(one.sort, Outline::kLastSort);
        Fields fields(*this);
        name(fields, 0, one.action);
        name(fields, 1, one.subject);
        fields.number(2, one.skipped);
        fields.number(3, one.rest);
        fields.list(4, one.entries, [&](Entry& each) { entry(each, false); });
        fields.end();
        refs_ += one.entries.size();
    }

    void position(SavedPosition& one) {
        tagged(one.kind, kPauseTags);
        Fields fields(*this);
        fields.list(0, one.path, [&](Ref& each) { ref(each); });
        fields.key(1, one.scene);
        fields.key(2, one.lead);
        fields.end();
        require(!one.path.empty() || one.kind == Pause::Kind::prompt || one.kind == Pause::Kind::end);
    }

    void answer(SavedAnswer& one) {
        Fields fields(*this);
        if (fields.has(0, one.value.tag != Stored::Tag::none)) stored(one.value);
        fields.list(1, one.captures, [&](match::Capture& capture) {
            text(capture.name);
            text(capture.text);
        });
        name(fields, 2, one.dialog);
        name(fields, 3, one.action);
        fields.integer(4, one.occurrence, 0, kMostPauses);
        if (fields.has(5, one.turn.tag != Stored::Tag::none)) stored(one.turn);
        fields.optional(6, one.press, [&](SavedPress& each) { press(each); });
        fields.optional(7, one.spot, [&](Spot& each) {
            optional(each.cell, [&](Cell& cell) { transfer(*this, cell); });
            text(each.member);
        });
        fields.end();
    }

    void press(SavedPress& one) {
        ref(one.choice);
        tagged(one.use, kUseTags);
        Fields fields(*this);
        name(fields, 0, one.view);
        name(fields, 1, one.presses);
        fields.text(2, one.value);
        fields.number(3, one.twin);
        mounts(fields, 4, one.opened);
        fields.list(5, one.values, [&](SavedValue& each) { value(each); });
        fields.end();
    }

    void mounts(Fields& outer, unsigned tag, std::vector<SavedMount>& all) {
        outer.list(tag, all, [&](SavedMount& one) {
            Fields fields(*this);
            name(fields, 0, one.view);
            values(fields, 1, one.arguments);
            fields.flag(2, one.pressed);
            fields.end();
        });
    }

    void decision(SavedDecision& one, std::size_t positions, std::size_t answers) {
        index(one.position, last_position_, positions);
        std::int64_t gap = one.pause - next_pause_;
        number(gap, kMostPauses);
        next_pause_ = (one.pause = next_pause_ + gap) + 1;
        Fields fields(*this);
        if (fields.has(0, one.kind != Answer::Kind::option)) tagged(one.kind, kAnswerTags);
        fields.number(1, one.index);
        if (fields.has(2, one.details != kNone)) index(one.details, last_answer_, answers);
        fields.end();
    }

    void draws(Ref& draw, DrawLog& log) {
        ref(draw);
        optional(log.salt, [&](std::uint64_t& salt) { fixed(salt); });
        std::int64_t end = 0;
        list(log.runs, [&](DrawLog::Run& run) {
            std::int64_t count = run.end - end;
            number(count, kMostDraws - end);
            run.end = end += count;
            integer(run.low);
            integer(run.high);
            require(run.low <= run.high);
        });
    }

    void recalls(Word& variable, std::vector<SavedRecall>& all) {
        key(variable);
        list(all, [&](SavedRecall& each) {
            number(each.decision);
            number(each.read);
            stored(each.value);
        });
    }

    void pause(SavedPause& one, const SaveFile& file) {
        index(one.position, last_position_, file.positions.size());
        Fields fields(*this);
        fields.number(0, one.decisions);
        fields.integer(1, one.occurrence, 0, kMostPauses, 1);
        fields.integer(2, one.since_checkpoint, 0, kMostPauses, 1);
        if (fields.has(3, one.last_decision != Side::unrelated)) tagged(one.last_decision, kSideTags);
        fields.optional(4, one.snapshot, [&](Snapshot& each) { snapshot(each); });
        fields.end();
        require(!one.snapshot || !one.snapshot->entering);
    }

    void value(SavedValue& one) {
        Fields fields(*this);
        spelt(fields, one.name);
        if (fields.has(3, true)) stored(one.value);
        fields.end();
    }

    void jump(SavedJump& one) {
        Fields fields(*this);
        name(fields, 0, one.target);
        values(fields, 1, one.arguments);
        fields.end();
    }

    void frame(SavedFrame& one) {
        ref(one.statement);
        Fields fields(*this);
        name(fields, 0, one.action);
        fields.flag(1, one.interrupted);
        fields.list(2, one.locals, [&](SavedLocal& each) {
            text(each.name);
            stored(each.value);
        });
        fields.end();
    }

    void queued(SavedQueued& one) {
        Fields fields(*this);
        if (fields.has(0, one.popup != kNone)) ref(one.popup);
        name(fields, 1, one.callback);
        if (fields.has(2, true)) stored(one.text);
        fields.text(3, one.image);
        fields.end();
    }

    void spawn(SavedSpawn& one) {
        Fields fields(*this);
        fields.text(0, one.spawn.name);
        name(fields, 1, one.action);
        values(fields, 2, one.arguments);
        fields.text(3, one.spawn.motion.sprite);
        if (fields.has(4, one.spawn.motion.axis != MotionKey::Axis::none)) tagged(one.spawn.motion.axis, kAxisTags);
        fields.integer(5, one.spawn.delay_ms, 0, kLongestWaitMs);
        fields.end();
    }

    void scenery(SavedScenery& one) {
        Fields fields(*this);
        fields.key(0, one.scene);
        if (fields.has(1, true)) transfer(*this, one.stage);
        if (fields.has(2, true)) stored(one.standing_text);
        fields.list(3, one.spawns, [&](SavedSpawn& each) { spawn(each); });
        mounts(fields, 4, one.screens);
        fields.list(5, one.words, [&](auto& each) {
            text(each.first);
            stored(each.second);
        });
        fields.end();
    }

    void dialog(SavedDialog& one) {
        Fields fields(*this);
        spelt(fields, one.name);
        fields.key(3, one.regex);
        fields.key(4, one.action);
        fields.flag(5, one.enabled);
        fields.end();
    }

    void visits(SavedVisits& one) {
        key(one.scene);
        Fields fields(*this);
        fields.number(0, one.count, 1);
        fields.flag(1, one.has_come, true);
        fields.end();
    }

    void snapshot(Snapshot& one) {
        Fields fields(*this);
        if (fields.has(0, !one.entering)) tagged(one.pause, kPauseTags);
        fields.key(1, one.scene);
        fields.list(2, one.frames, [&](SavedFrame& each) { frame(each); });
        fields.number(3, one.decisions);
        fields.key(4, one.lead);
        fields.list(5, one.values, [&](SavedValue& each) { value(each); });
        fields.list(6, one.sceneries, [&](SavedScenery& each) { scenery(each); });
        fields.optional(7, one.entering, [&](SavedJump& each) { jump(each); });
        fields.list(8, one.queue, [&](SavedQueued& each) { queued(each); });
        fields.optional(9, one.jumping, [&](SavedJump& each) { jump(each); });
        if (fields.has(10, one.ending != kNone)) ref(one.ending);
        fields.key(11, one.going_to);
        fields.flag(12, one.come_is_due);
        fields.list(13, one.visits, [&](SavedVisits& each) { visits(each); });
        fields.list(14, one.once, [&](SavedOnce& each) {
            ref(each.choice);
            number(each.option);
            number(each.used);
        });
        const auto count = [&](auto& each) {
            ref(each.first);
            number(each.second, kMostDraws);
        };
        fields.list(15, one.draws, count);
        fields.list(16, one.recalls, [&](auto& each) {
            key(each.first);
            for (Word* count : {&each.second.used, &each.second.decision, &each.second.reads}) number(*count);
        });
        fields.optional(17, one.dialogs, [&](auto& all) { list(all, [&](SavedDialog& each) { dialog(each); }); });
        fields.optional(18, one.music, [&](Music& each) { transfer(*this, each); });
        fields.list(19, one.drawn, count);
        fields.optional(20, one.glued, [&](SavedGlued& each) {
            stored(each.text);
            stored(each.name);
            text(each.character);
        });
        mounts(fields, 21, one.opened);
        fields.end();
        require(one.decisions <= kMostPauses && one.frames.size() <= kDeepestCall + 1);
    }

    std::size_t refs_ = 0;
    Word last_ref_ = 0, last_position_ = 0, last_answer_ = 0;
    std::int64_t next_pause_ = 0;
};

}  // namespace

Answer SaveFile::answer(const SavedDecision& decision) const {
    if (decision.details == kNone) return {decision.kind, decision.index};
    const SavedAnswer& saved = answers[decision.details];
    if (decision.kind != Answer::Kind::option)
        return {decision.kind, decision.index, print(saved.value), saved.captures};
    if (saved.value.tag == Stored::Tag::none) return {decision.kind, decision.index};
    return {decision.kind,
            decision.index,
            {},
            {},
            std::make_shared<Stored>(saved.value),
            static_cast<Word>(saved.occurrence)};
}

void EncodedDecisions::append(SaveFile& file) { SaveLayout().append(file, *this); }

void EncodedDecisions::go_back_to(const End& earlier) {
    end = earlier;
    decisions.resize(end.decision_bytes);
    answers.resize(end.answer_bytes);
}

std::shared_ptr<const Spot> SaveFile::spot(const SavedDecision& decision) const {
    if (decision.details == kNone) return nullptr;
    const std::optional<Spot>& saved = answers[decision.details].spot;
    return saved ? std::make_shared<const Spot>(*saved) : nullptr;
}

std::string encode(SaveFile file, const EncodedDecisions& first) {
    // The encoded answers count their first Ref from 0, so the positions before them have to end on it.
    if (first.end.answers > 0 && !file.outlines.empty()) file.positions.push_back({Pause::Kind::line, {0}});
    SaveLayout layout;
    layout.info(file.info);
    layout.file(file, first);
    return seal(kSaveFile, layout.written());
}

SaveFile decode(std::string_view bytes) {
    const auto [version, contents] = unseal(kSaveFile, bytes);
    SaveLayout layout(contents);
    SaveFile file;
    layout.info(file.info);
    if (version == 1) {
        format_1::read_save(static_cast<Archive&>(layout), file);
    } else {
        layout.file(file);
        layout.finish();
    }
    return file;
}

SaveInfo decode_info(std::string_view bytes) {
    SaveInfo info;
    SaveLayout(unseal(kSaveFile, bytes).contents).info(info);
    return info;
}

}  // namespace ssf::core
