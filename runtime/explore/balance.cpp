#include "runtime/explore/balance.h"

#include <algorithm>
#include <utility>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/items.h"
#include "runtime/explore/missed.h"
#include "runtime/explore/players.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostNumbers = 200, kMoments = 24, kTrialPlays = 32;
constexpr std::int64_t kLongestPlay = 2000, kMovesPerChoice = 4;

using Numbers = std::vector<std::pair<std::string, double>>;

void add_numbers(const core::Program& program, const std::string& name, abi::TypeId type, const core::Datum& value,
                 Numbers& out) {
    const abi::Type kind = abi::kind_of(type);
    if (out.size() == kMostNumbers) return;
    if (kind == abi::Type::integer) out.emplace_back(name, static_cast<double>(value.scalar.i));
    if (kind == abi::Type::real) out.emplace_back(name, value.scalar.f);
    if (kind != abi::Type::record && kind != abi::Type::map) return;
    const abi::Table<abi::TypePart> parts = program.story.parts_of(type);
    const std::size_t count = std::min(value.box.count(), 2 * kMostNumbers);
    for (Word at = 0; kind == abi::Type::record && at < count; ++at)
        add_numbers(program, (name + '.').append(program.str(parts[at].name)), parts[at].type,
                    core::items::at(value.box, at), out);
    for (Word at = 0; kind == abi::Type::map && at < count; at += 2) {
        add_numbers(program, name + '[' + core::print(program, parts[0].type, core::items::at(value.box, at)) + ']',
                    parts[1].type, core::items::at(value.box, at + 1), out);
    }
}

Numbers numbers_in(const core::Program& program, const core::State& state) {
    Numbers numbers;
    for (const abi::Variable& row : program.story.variables) {
        if (core::is_declared(row))
            add_numbers(program, program.full_name(row.scene, row.name), row.type, core::get(state, row), numbers);
    }
    return numbers;
}

Spread spread_of(std::vector<double> values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    const auto at = [&](std::size_t percent) { return values[((values.size() - 1) * percent + 50) / 100]; };
    return {at(0), at(10), at(50), at(90), at(100)};
}

// What some plays came to. It is only counts and lists to be sorted, so the order of adding does not matter.
struct Tally {
    std::map<std::pair<Balance::Outcome::Kind, std::string>, std::size_t> outcomes;
    std::vector<double> lengths;
    std::map<std::string, std::map<std::int64_t, std::vector<double>>> numbers;  // By decisions; at -1, at the end.
    std::map<std::int64_t, std::size_t> lasted;
    std::map<Word, std::size_t> visits;  // By a choice's op.
    std::set<Word> offered;

    void note(const Numbers& now, std::int64_t decisions) {
        ++lasted[decisions];
        for (const auto& [name, value] : now) numbers[name][decisions].push_back(value);
    }

    void add(const Tally& other) {
        for (const auto& [outcome, count] : other.outcomes) outcomes[outcome] += count;
        lengths.insert(lengths.end(), other.lengths.begin(), other.lengths.end());
        for (const auto& [name, moments] : other.numbers) {
            for (const auto& [moment, values] : moments) {
                std::vector<double>& own = numbers[name][moment];
                own.insert(own.end(), values.begin(), values.end());
            }
        }
        for (const auto& [moment, count] : other.lasted) lasted[moment] += count;
        for (const auto& [op, count] : other.visits) visits[op] += count;
        offered.insert(other.offered.begin(), other.offered.end());
    }
};

void play_once(Player& player, std::uint64_t seed, std::int64_t interval, Tally& tally) {
    const core::Program& program = player.program;
    const core::State& state = player.runner.state();
    std::int64_t draws = 0, decisions = 0;
    const Runner::Luck luck = [&](Word, const Interest&, std::int64_t low, std::int64_t high) {
        return core::roll(seed, draws++, low, high);
    };
    Outcome::Kind kind = player.runner.play({}, luck).kind;
    for (std::int64_t moves = 0, noted = -1;
         kind == Outcome::Kind::decision && moves < kLongestPlay + kMovesPerChoice * program.story.choices.count;
         ++moves) {
        if (player.runner.deadline.passed()) return;
        const bool is_due = decisions % interval == 0 && decisions <= 2 * interval * std::int64_t{kMoments};
        if (is_due && std::exchange(noted, decisions) != decisions) tally.note(numbers_in(program, state), decisions);
        const std::vector<Move>& all = player.lister.at(state).all;
        if (all.empty()) break;
        if (state.pause == Pause::Kind::choice) ++tally.visits[state.op];
        for (const Move& move : all) tally.offered.insert(move.option);
        const Move& move = all[static_cast<std::size_t>(core::roll(seed, draws++, 0, std::ssize(all) - 1))];
        decisions += move.kind == Move::Kind::answer ? 1 : 0;
        kind = player.runner.play(move, luck).kind;
    }
    using Kind = Balance::Outcome::Kind;
    const std::string name(kind == Outcome::Kind::end ? ending_name(program, state.op) : "");
    ++tally.outcomes[{kind == Outcome::Kind::end     ? Kind::ending
                      : kind == Outcome::Kind::error ? Kind::error
                                                     : Kind::unfinished,
                      name}];
    tally.lengths.push_back(static_cast<double>(decisions));
    tally.note(numbers_in(program, state), -1);
}

Tally play_all(Players& players, std::size_t plays, std::int64_t interval) {
    std::vector<Tally> tallies(Players::kMost);
    players.run(tallies.size(), [&](Player& player, std::size_t lane) {
        for (std::size_t number = lane; number < plays && !player.runner.deadline.passed(); number += tallies.size())
            play_once(player,
                      static_cast<std::uint64_t>(core::roll(0, static_cast<std::int64_t>(number), 0, INT64_MAX)),
                      interval, tallies[lane]);
    });
    for (std::size_t lane = 1; lane < tallies.size(); ++lane) tallies[0].add(std::exchange(tallies[lane], {}));
    return std::move(tallies[0]);
}

void list_numbers(Tally& tally, Balance& made) {
    for (auto& [name, moments] : tally.numbers) {
        Balance::Number number{name};
        std::set<double> ends;
        for (const auto& [decisions, plays] : tally.lasted) {
            // A map may not have had the key yet.
            std::vector<double>& values = moments[decisions];
            values.resize(plays);
            const Spread spread = spread_of(std::move(values));
            ends.insert({spread.front(), spread.back()});
            decisions < 0 ? void(number.at_end = spread) : number.over_time.push_back({decisions, plays, spread});
        }
        if (ends.size() > 1) made.numbers.push_back(std::move(number));
    }
}

}  // namespace

Balance balance(const abi::Story& story, const Facts& facts, Guide& guide, std::size_t plays, double seconds) {
    Players players(story, facts, Deadline(seconds), nullptr);
    const double usual = spread_of(play_all(players, std::min(plays, kTrialPlays), INT32_MAX).lengths).back();
    Tally tally = play_all(players, plays, static_cast<std::int64_t>(usual) / std::int64_t{kMoments} + 1);
    Balance made;
    made.plays = tally.lengths.size();
    made.length = spread_of(tally.lengths);
    for (const double length : tally.lengths) ++made.lengths[static_cast<std::int64_t>(length)];
    core::Program& program = players.all[0].program;
    for (const abi::Str name : story.endings)
        tally.outcomes.try_emplace({Balance::Outcome::Kind::ending, std::string(program.str(name))});
    for (const auto& [outcome, count] : tally.outcomes) made.outcomes.push_back({outcome.first, outcome.second, count});
    std::ranges::stable_sort(made.outcomes, std::greater(), &Balance::Outcome::plays);
    list_numbers(tally, made);
    for (const abi::Choice& choice : story.choices) {
        const auto visits = tally.visits.find(choice.op);
        for (Word at = choice.first_option;
             visits != tally.visits.end() && at < choice.first_option + choice.option_count; ++at) {
            if (!tally.offered.contains(at))
                made.unaffordable.push_back(
                    {{program.place(choice.op).file, story.options[at].line}, guide.conditions_of(at), visits->second});
        }
    }
    return made;
}

}  // namespace ssf::explore
