// The layout of a save. A change here needs a new version, a way to read the old ones, and a fixture.

#include "runtime/core/saves/save_file.h"

#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

constexpr std::int64_t kMostDraws = std::int64_t{1} << 62U;
constexpr std::size_t kLongestTrail = 1000;

class Layout : public Archive {
public:
    using Archive::Archive;

    void info(SaveInfo& one) {
        integer(one.time);
        text(one.scene);
        text(one.line);
        bytes(one.thumbnail);
    }

    void file(SaveFile& one) {
        info(one.info);
        number(one.hash);
        text(one.story_id);
        text(one.title);
        keys(one.sample);
        journal(one);
        number(one.pause, kMostPauses);
        list(one.trail, [&](SavedPause& pause) {
            number(pause.site);
            number(pause.decisions);
            number(pause.occurrence, kMostPauses);
            number(pause.since_checkpoint, kMostPauses);
            require(pause.site < one.sites.size());
        });
        require(one.trail.size() <= kLongestTrail);
        optional(one.checkpoint, [&](Checkpoint& each) { checkpoint(each); });
    }

private:
    void keys(std::vector<Word>& all) {
        list(all, [&](Word& each) { key(each); });
    }

    // A number and a flag in one.
    void flagged(Word& count, bool& flag) {
        std::uint64_t both = std::uint64_t{count} << 1U | (flag ? 1U : 0U);
        number(both, std::uint64_t{kNone} << 1U | 1U);
        count = static_cast<Word>(both >> 1U);
        flag = (both & 1U) != 0;
    }

    void name(Name& one) {
        key(one.scene);
        key(one.name);
    }

    void values(std::vector<SavedValue>& all) {
        list(all, [&](SavedValue& one) {
            name(one.name);
            number(one.is_tag);
            stored(one.value);
        });
    }

    void draw_name(DrawName& one) {
        name(one.action);
        key(one.key);
        key(one.placed_key);
    }

    void landmark(Landmark& one, bool is_choice) {
        name(one.action);
        for (Word* each : {&one.key, &one.block, &one.before, &one.after}) key(*each);
        Word twins = one.twins << 2U | (one.only_neighbours ? 2U : 0U) | (one.only_place ? 1U : 0U);
        flagged(twins, one.only_words);
        one.twins = twins >> 2U;
        one.only_neighbours = (twins & 2U) != 0;
        one.only_place = (twins & 1U) != 0;
        if (one.twins > 1) number(one.ordinal);
        if (is_choice) keys(one.options);
    }

    void site(Site& one) {
        constexpr unsigned kKinds = 8, kLongestPath = 15;
        auto both = static_cast<unsigned>(one.path.size()) * kKinds + static_cast<unsigned>(one.kind);
        number(both, (kLongestPath + 1) * kKinds - 1);
        one.kind = static_cast<Pause::Kind>(both % kKinds);
        one.path.resize(both / kKinds);
        for (Landmark& each : one.path) landmark(each, one.kind == Pause::Kind::choice && &each == one.path.data());
        require(!one.path.empty() || one.kind == Pause::Kind::prompt || one.kind == Pause::Kind::end);
        if (one.path.empty() || one.path.back().action.scene == 0) key(one.scene);
        key(one.lead);
    }

    // Sites are numbered as decisions first use them, so the distance from the latest is small.
    void decision(SavedDecision& one, std::int64_t& next_pause, Word& next_site) {
        constexpr unsigned kKinds = 5;
        Answer& answer = one.answer;
        std::uint64_t both = std::uint64_t{next_site - one.site} * kKinds + static_cast<unsigned>(answer.kind);
        number(both, (std::uint64_t{next_site} + 1) * kKinds - 1);
        answer.kind = static_cast<Answer::Kind>(both % kKinds);
        one.site = next_site - static_cast<Word>(both / kKinds);
        if (one.site == next_site) ++next_site;
        std::int64_t gap = one.pause - next_pause;
        number(gap, kMostPauses);
        one.pause = next_pause + gap;
        next_pause = one.pause + 1;
        if (answer.kind == Answer::Kind::timeout) return;
        if (answer.kind == Answer::Kind::result) return text(answer.text);
        Word index = answer.index + 1;
        number(index);
        answer.index = index - 1;
        if (answer.kind == Answer::Kind::option) return;
        name(one.name);
        if (answer.kind == Answer::Kind::action) return number(one.occurrence, kMostPauses);
        text(answer.text);
        list(answer.captures, [&](match::Capture& capture) {
            text(capture.name);
            text(capture.text);
        });
    }

    void draw_log(DrawLog& log) {
        optional(log.salt, [&](std::uint64_t& salt) { number(salt); });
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

    void journal(SaveFile& one) {
        number(one.seed);
        key(one.start_scene);
        values(one.set);
        optional(one.origin, [&](Checkpoint& each) { checkpoint(each); });
        list(one.sites, [&](Site& each) { site(each); });
        std::int64_t next_pause = 0;
        Word next_site = 0;
        list(one.decisions, [&](SavedDecision& each) { decision(each, next_pause, next_site); });
        require(next_site <= one.sites.size());
        list(one.draws, [&](auto& each) {
            draw_name(each.first);
            draw_log(each.second);
        });
        list(one.recalls, [&](auto& each) {
            key(each.first);
            list(each.second, [&](SavedRecall& recall) {
                number(recall.decision);
                number(recall.read);
                stored(recall.value);
            });
        });
    }

    void words(Stored& one, std::size_t depth = 0) {
        require(depth <= kDeepestText + 1);
        bool is_message = one.tag == Stored::Tag::message;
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
                stored(argument);
                if (argument.tag == Stored::Tag::words || argument.tag == Stored::Tag::message) words(argument);
            });
        });
    }

    void checkpoint(Checkpoint& one) {
        name(one.entering);
        number(one.decisions, kMostPauses);
        key(one.lead);
        values(one.values);
        list(one.visits, [&](Checkpoint::Visits& visits) {
            key(visits.scene);
            flagged(visits.count, visits.has_come);
        });
        list(one.dialogs, [&](Checkpoint::Dialog& dialog) {
            name(dialog.name);
            key(dialog.regex);
            key(dialog.action);
            number(dialog.enabled);
        });
        list(one.once, [&](auto& mark) {
            landmark(mark.first, true);
            number(mark.second);
        });
        list(one.draws, [&](auto& each) {
            draw_name(each.first);
            number(each.second, kMostDraws);
        });
        list(one.recalls, [&](auto& each) {
            key(each.first);
            for (Word* count : {&each.second.used, &each.second.decision, &each.second.reads}) number(*count);
        });
        list(one.sceneries, [&](SavedScenery& each) { scenery(each); });
        text(one.music.audio);
        real(one.music.volume);
        number(one.music.fade_ms, kLongestWaitMs);
    }
};

}  // namespace

std::string encode(SaveFile file) {
    Layout layout;
    layout.file(file);
    return seal(kSaveFile, layout.written());
}

SaveFile decode(std::string_view bytes) {
    Layout layout(unseal(kSaveFile, bytes));
    SaveFile file;
    layout.file(file);
    layout.finish();
    return file;
}

SaveInfo decode_info(std::string_view bytes) {
    SaveInfo info;
    Layout(unseal(kSaveFile, bytes)).info(info);
    return info;
}

}  // namespace ssf::core
