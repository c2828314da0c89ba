// Reads a save of format 1, whose layout never changes.

#include "runtime/core/saves/format_1/layout.h"

#include <map>

#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core::format_1 {
namespace {

class Reader : public Archive {
public:
    Reader(Archive archive, References& references) : Archive(std::move(archive)), references_(references) {}

    void file(SaveFile& one) {
        number(one.story.hash);
        text(one.story.id);
        text(one.story.title);
        keys(one.story.lines);
        journal(one);
        number(one.pause, kMostPauses);
        list(one.trail, [&](SavedPause& pause) {
            number(pause.position);
            number(pause.decisions);
            number(pause.occurrence, kMostPauses);
            number(pause.since_checkpoint, kMostPauses);
            require(pause.position < one.positions.size());
        });
        require(one.trail.size() <= kLongestTrail);
        optional(one.checkpoint, [&](Snapshot& each) { checkpoint(each); });
    }

private:
    void keys(std::vector<Word>& all) {
        list(all, [&](Word& each) { key(each); });
    }

    // A number and a flag in one.
    void flagged(Word& count, bool& flag) {
        std::uint64_t both = 0;
        number(both, std::uint64_t{kNone} << 1U | 1U);
        count = static_cast<Word>(both >> 1U);
        flag = (both & 1U) != 0;
    }

    void value(Stored& one) { one = read_value(*this); }

    void name(Name& one) {
        key(one.scene);
        key(one.name);
    }

    void values(std::vector<SavedValue>& all) {
        list(all, [&](SavedValue& one) {
            name(one.name.keys);
            number(one.name.is_tag);
            value(one.value);
        });
    }

    Ref draw() {
        DrawKeys one;
        name(one.action);
        key(one.key);
        key(one.placed_key);
        const auto [entry, added] = draws_.emplace(one, static_cast<Ref>(references_.draws.size()));
        if (added) references_.draws.push_back(one);
        return entry->second;
    }

    Ref statement(abi::OpKind kind) {
        StatementKeys& one = references_.statements.emplace_back();
        one.kind = kind;
        name(one.action);
        for (Word* each : {&one.key, &one.block, &one.before, &one.after}) key(*each);
        Word twins = 0;
        flagged(twins, one.only_words);
        one.twins = twins >> 2U;
        one.only_neighbours = (twins & 2U) != 0;
        one.only_place = (twins & 1U) != 0;
        if (one.twins > 1) number(one.ordinal);
        if (kind == abi::OpKind::choice) keys(one.options);
        return static_cast<Ref>(references_.statements.size() - 1);
    }

    void position(SavedPosition& one) {
        using abi::OpKind;
        using Kind = Pause::Kind;
        constexpr std::array<std::pair<Kind, OpKind>, 8> kKinds = {{{Kind::line, OpKind::line},
                                                                    {Kind::blank, OpKind::pause},
                                                                    {Kind::popup, OpKind::popup},
                                                                    {Kind::choice, OpKind::choice},
                                                                    {Kind::ask, OpKind::ask},
                                                                    {Kind::prompt, OpKind::fail},
                                                                    {Kind::external, OpKind::external},
                                                                    {Kind::end, OpKind::ending}}};
        constexpr std::size_t kLongestPath = 15;
        std::size_t both = 0;
        number(both, (kLongestPath + 1) * kKinds.size() - 1);
        const auto [pause, op] = kKinds[both % kKinds.size()];
        one.kind = pause;
        while (one.path.size() < both / kKinds.size())
            one.path.push_back(statement(one.path.empty() ? op : OpKind::call));
        require(!one.path.empty() || pause == Kind::prompt || pause == Kind::end);
        if (one.path.empty() || references_.statements.back().action.scene == 0) key(one.scene);
        key(one.lead);
        for (const Ref ref : one.path) references_.statements[ref].lead = one.lead;
    }

    // Positions are numbered as decisions first use them, and each is counted back from the latest.
    void decision(SavedDecision& one, std::vector<SavedAnswer>& answers, std::int64_t& next_pause,
                  Word& next_position) {
        using Kind = Answer::Kind;
        constexpr std::array kKinds = {Kind::option, Kind::timeout, Kind::typed, Kind::result, Kind::action};
        std::uint64_t both = 0;
        number(both, (std::uint64_t{next_position} + 1) * kKinds.size() - 1);
        one.kind = kKinds[both % kKinds.size()];
        one.position = next_position - static_cast<Word>(both / kKinds.size());
        if (one.position == next_position) ++next_position;
        number(one.pause, kMostPauses);
        one.pause += next_pause;
        next_pause = one.pause + 1;
        if (one.kind == Kind::timeout) return;
        if (one.kind != Kind::result) {
            number(one.index);
            --one.index;
        }
        if (one.kind == Kind::option) return;
        one.details = static_cast<Word>(answers.size());
        SavedAnswer& answer = answers.emplace_back();
        if (one.kind == Kind::result) return text(answer.value.text);
        name(one.kind == Kind::action ? answer.action : answer.dialog);
        if (one.kind == Kind::action) return number(answer.occurrence, kMostPauses);
        text(answer.value.text);
        list(answer.captures, [&](match::Capture& capture) {
            text(capture.name);
            text(capture.text);
        });
    }

    void draw_log(DrawLog& log) {
        optional(log.salt, [&](std::uint64_t& salt) { number(salt); });
        std::int64_t end = 0;
        list(log.runs, [&](DrawLog::Run& run) {
            std::int64_t count = 0;
            number(count, kMostDraws - end);
            run.end = end += count;
            integer(run.low);
            integer(run.high);
            require(run.low <= run.high);
        });
    }

    void journal(SaveFile& one) {
        number(one.seed);
        key(one.start_scene);
        values(one.set);
        optional(one.origin, [&](Snapshot& each) { checkpoint(each); });
        list(one.positions, [&](SavedPosition& each) { position(each); });
        std::int64_t next_pause = 0;
        Word next_position = 0;
        list(one.decisions, [&](SavedDecision& each) { decision(each, one.answers, next_pause, next_position); });
        require(next_position <= one.positions.size());
        list(one.draws, [&](auto& each) {
            each.first = draw();
            draw_log(each.second);
        });
        list(one.recalls, [&](auto& each) {
            key(each.first);
            list(each.second, [&](SavedRecall& recall) {
                number(recall.decision);
                number(recall.read);
                value(recall.value);
            });
        });
    }

    void words(Stored& one, std::size_t depth = 0) {
        require(depth <= kDeepestText + 1);
        bool is_message = false;
        number(is_message);
        one.tag = is_message ? Stored::Tag::message : Stored::Tag::words;
        bytes(one.text);
        require(is_utf8(Text{one.text}.plain()));
        list(one.children, [&](Stored& hole) { words(hole, depth + 1); });
    }

    void sprite(Sprite& one) {
        constexpr std::int64_t kHighestZ = std::int64_t{1} << 40U;
        for (std::string* each : {&one.name, &one.image, &one.parent}) text(*each);
        number(one.fit, Sprite::Fit::width);
        for (double* each : {&one.x, &one.y, &one.width, &one.scale, &one.alpha, &one.rotate}) real(*each);
        integer(one.z);
        require(one.z > -kHighestZ && one.z < kHighestZ);
        for (Swing& swing : one.swing) {
            real(swing.amplitude);
            number(swing.ms, kLongestWaitMs);
            number(swing.loops);
        }
    }

    void stage(Stage& one) {
        list(one.sprites, [&](Sprite& each) { sprite(each); });
        list(one.loops, [&](Sound& sound) {
            text(sound.audio);
            text(sound.channel);
            for (double* each : {&sound.volume, &sound.pan, &sound.pitch}) real(*each);
            number(sound.of_scene);
            require(sound.pitch >= Sound::kLowestPitch && sound.pitch <= Sound::kHighestPitch);
        });
        real(one.camera_x);
        real(one.camera_y);
        number(one.nvl);
        number(one.text_box);
    }

    void scenery(SavedScenery& one) {
        key(one.scene);
        stage(one.stage);
        words(one.standing_text);
        list(one.spawns, [&](SavedSpawn& each) {
            text(each.spawn.name);
            text(each.spawn.motion.sprite);
            number(each.spawn.motion.axis, MotionKey::Axis::down);
            number(each.spawn.delay_ms, kLongestWaitMs);
            name(each.action);
            list(each.arguments, [&](Stored& argument) {
                value(argument);
                if (argument.tag == Stored::Tag::words) words(argument);
            });
        });
    }

    void checkpoint(Snapshot& one) {
        name(one.entering.emplace().target);
        number(one.decisions, kMostPauses);
        key(one.lead);
        values(one.values);
        list(one.visits, [&](SavedVisits& visits) {
            key(visits.scene);
            flagged(visits.count, visits.has_come);
        });
        list(one.dialogs.emplace(), [&](SavedDialog& dialog) {
            name(dialog.name.keys);
            key(dialog.regex);
            key(dialog.action);
            number(dialog.enabled);
        });
        list(one.once, [&](SavedOnce& once) {
            once.choice = statement(abi::OpKind::choice);
            number(once.option);
        });
        list(one.draws, [&](auto& each) {
            each.first = draw();
            number(each.second, kMostDraws);
        });
        list(one.recalls, [&](auto& each) {
            key(each.first);
            for (Word* count : {&each.second.used, &each.second.decision, &each.second.reads}) number(*count);
        });
        list(one.sceneries, [&](SavedScenery& each) { scenery(each); });
        Music& music = one.music.emplace();
        text(music.audio);
        real(music.volume);
        number(music.fade_ms, kLongestWaitMs);
    }

    References& references_;
    std::map<DrawKeys, Ref> draws_;
};

}  // namespace

void read_save(Archive archive, SaveFile& file) {
    Reader reader(std::move(archive), file.references.emplace());
    reader.file(file);
    reader.finish();
}

Stored read_value(Archive& archive) {
    using Tag = Stored::Tag;
    Tag tag = Tag::none;
    std::string printed;
    archive.number(tag, Tag::audio);
    archive.text(printed);
    if (const auto whole = tag == Tag::integer ? parse_int(printed) : std::nullopt) return {tag, {.i = *whole}};
    if (const auto fraction = tag == Tag::real ? parse_float(printed) : std::nullopt) return {tag, {.f = *fraction}};
    if (const auto flag = tag == Tag::boolean ? parse_bool(printed) : std::nullopt) return {tag, {.i = *flag ? 1 : 0}};
    const bool is_number = tag == Tag::integer || tag == Tag::real || tag == Tag::boolean;
    return is_number ? Stored{} : Stored{tag, {}, std::move(printed)};
}

}  // namespace ssf::core::format_1
