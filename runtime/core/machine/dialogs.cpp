#include "runtime/core/machine/dialogs.h"

#include <algorithm>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

std::optional<std::vector<match::Capture>> try_pattern(Program& program, abi::Str regex, match::Line& line,
                                                       match::Fit fit) {
    const match::Pattern* pattern = program.pattern(regex);
    return pattern != nullptr ? pattern->match(line, fit) : std::nullopt;
}

}  // namespace

bool has_enabled_dialog(Program& program, const State& state) {
    const auto any_in = [&](Word scene) {
        const std::vector<Word>& dialogs = program.dialogs_of(scene);
        return std::any_of(dialogs.begin(), dialogs.end(), [&](Word dialog) { return state.dialogs[dialog].enabled; });
    };
    return any_in(state.scene) || any_in(kNone);
}

bool is_enabled(const Program& program, const State& state, Word pattern) {
    const Word dialog = pattern < program.story.patterns.count ? program.story.patterns[pattern].dialog : kNone;
    if (dialog == kNone || !state.dialogs[dialog].enabled || state.dialogs[dialog].pattern != pattern) return false;
    const Word scene = program.story.dialogs[dialog].scene;
    return scene == kNone || scene == state.scene;
}

std::vector<Word> enabled_patterns(Program& program, const State& state) {
    std::vector<Word> found;
    const auto earlier = [&](Word a, Word b) { return state.dialogs[a].order < state.dialogs[b].order; };
    for (const Word scene : {state.scene, kNone}) {
        const auto first = static_cast<std::ptrdiff_t>(found.size());
        for (const Word dialog : program.dialogs_of(scene)) {
            if (state.dialogs[dialog].enabled) found.push_back(dialog);
        }
        std::sort(found.begin() + first, found.end(), earlier);
    }
    for (Word& one : found) one = state.dialogs[one].pattern;
    return found;
}

Word unmatched_action(const Program& program, const State& state) {
    const Word own = program.story.scenes[state.scene].unmatched;
    return own != kNone ? own : program.story.header.unmatched;
}

bool passes(Program& program, const State& state, const Answer& answer, const Recaller& recall) {
    struct Trial : Outside {
        Trial(State from, const Recaller& source) : state(std::move(from)), recaller(source) {}
        // Only tests come before a `pass`, so these change nothing.
        std::int64_t draw(Word /*site*/, std::int64_t low, std::int64_t high) override {
            return roll(0, draws++, low, high);
        }
        void recall(Word variable) override {
            if (recaller) recaller(state, variable);
        }
        void passed() override { gave_up = true; }
        State state;
        const Recaller& recaller;
        std::int64_t draws = 0;
        bool gave_up = false;
    };
    if (answer.index == kNone || program.story.patterns[answer.index].may_pass == 0) return false;
    Trial trial(state, recall);
    Machine machine(program, trial.state, trial);
    if (machine.decide(answer)) machine.run_for(0);
    return trial.gave_up;
}

std::optional<Answer> understand(Program& program, const State& state, std::string_view typed,
                                 const std::function<bool(const Answer&)>& gives_up) {
    if (typed.size() > 4 * kLongestTypedLine || !is_utf8(typed) || count_characters(typed) > kLongestTypedLine)
        return {};
    if (state.pause == Pause::Kind::ask && trim(typed).empty())
        typed = operands_at_pause(program, state).chars(program.read<op::Ask>(state.op).fallback);
    match::Line line(typed);
    const auto matches = [&](Word pattern, match::Fit fit) {
        return try_pattern(program, program.translated(program.story.patterns[pattern].regex), line, fit);
    };
    if (state.pause == Pause::Kind::ask) {
        const Word pattern = program.read<op::Ask>(state.op).pattern.row();
        if (pattern != kNone && !matches(pattern, match::Fit::exact) && !matches(pattern, match::Fit::loose)) return {};
        return Answer{Answer::Kind::typed, kNone, to_nfc(trim(typed))};
    }
    if (state.pause != Pause::Kind::prompt) return {};
    const std::vector<Word> patterns = enabled_patterns(program, state);
    for (const match::Fit fit : {match::Fit::exact, match::Fit::loose}) {
        for (const Word pattern : patterns) {
            auto captures = matches(pattern, fit);
            if (!captures) continue;
            Answer answer{Answer::Kind::typed, pattern, line.text(), std::move(*captures)};
            if (program.story.patterns[pattern].may_pass == 0) return answer;
            if (!(gives_up ? gives_up(answer) : passes(program, state, answer))) return answer;
        }
    }
    if (line.text().empty() || unmatched_action(program, state) == kNone) return {};
    return Answer{Answer::Kind::typed, kNone, line.text()};
}

std::optional<std::vector<match::Capture>> match_in_any_language(Program& program, Word pattern,
                                                                 std::string_view typed) {
    const abi::Str regex = program.story.patterns[pattern].regex;
    match::Line line(typed);
    std::optional<std::vector<match::Capture>> captures;
    for (const match::Fit fit : {match::Fit::exact, match::Fit::loose}) {
        if (!captures) captures = try_pattern(program, regex, line, fit);
        for (const abi::Language& language : program.story.languages) {
            if (!captures) captures = try_pattern(program, program.translated(regex, language), line, fit);
        }
    }
    return captures;
}

}  // namespace ssf::core
