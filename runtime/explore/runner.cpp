#include "runtime/explore/runner.h"

#include <algorithm>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/screens/presses.h"
#include "runtime/value/limits.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostResults = 10'000;  // Of one draw.
constexpr std::size_t kMostForks = 1'000;     // Draws that matter, between two decisions.
constexpr std::size_t kMostDraws = 100'000;   // The same, of any sort: a walkthrough lists them.
constexpr std::size_t kMostRuns = 100'000;    // Of one move.
constexpr std::int64_t kPausesBeforeWatching = 256, kMostPauses = 200'000;

// An endless loop takes a second to reach its limit, so one that is known is given less.
constexpr int kFullRunsOfLoop = 3;
constexpr std::int64_t kShortFuel = 200'000;
// Thousands of plays may each come to such a loop. What one finds is played again in full.
constexpr std::int64_t kFuelForPlay = 5'000'000;
constexpr std::size_t kMostSoundViews = 4096;
// On a slow machine. With less time left than a full run takes, a move gets no more than would fit.
constexpr double kFuelPerSecond = 1e8;

bool only_shows_constants(const core::Program& program, const op::Command& run) {
    return (program.story.commands[run.command.row()].traits & abi::Command::on_map) == 0 &&
           std::ranges::all_of(run.arguments, &abi::Operand::constant);
}

// Whether nothing that a press could change is read or written between this line and the next pause that offers
// presses. A press here then does just what it would there.
bool leads_straight_to_pause(const core::Program& program, Word op) {
    using enum abi::OpKind;
    const abi::Op* ops = program.story.ops.rows;
    while (!ops[op].last()) {
        const abi::OpKind kind = ops[++op].kind();
        if (kind == line || kind == say || kind == pause) return true;
        if (kind == choice) return !program.read<op::Choice>(op).offers.given();
        const bool only_shows = kind == message || kind == plain || kind == settle || kind == restart ||
                                kind == with_begin ||
                                (kind == command && only_shows_constants(program, program.read<op::Command>(op)));
        if (!only_shows) return false;
    }
    return false;
}

bool has_decisions(const core::Program& program, const abi::Action& action) {
    if (action.presses == 0) return false;
    const abi::Choice& choice = program.choice_at(action.first_op);
    const abi::Option* first = program.story.options.rows + choice.first_option;
    return std::any_of(first, first + choice.option_count,
                       [](const abi::Option& one) { return one.reach != abi::Option::view; });
}

// The action that this op calls, puts up or lets the player press, if any.
Word used_by(const core::Program& program, Word op) {
    const abi::OpKind kind = program.story.ops[op].kind();
    if (kind == abi::OpKind::call) return program.read<op::Call>(op).action.row();
    if (kind == abi::OpKind::mount) return program.read<op::Mount>(op).view.row();
    return kind == abi::OpKind::control ? program.read<op::Control>(op).presses.row() : kNone;
}

// For each action, whether it has a press that is a decision, or leads to one through parts and opened screens.
std::vector<bool> find_deciding(const core::Program& program) {
    if (program.story.screens.count == 0) return {};
    std::vector<bool> deciding(program.story.actions.count);
    std::vector<std::vector<Word>> users(deciding.size());
    std::vector<Word> waiting;
    for (Word at = 0; at < deciding.size(); ++at) {
        const abi::Action& action = program.story.actions[at];
        if (action.broken != 0) continue;
        if (has_decisions(program, action)) waiting.push_back(at);
        for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
            if (const Word used = used_by(program, op); used != kNone) users[used].push_back(at);
        }
    }
    while (!waiting.empty()) {
        const Word at = waiting.back();
        waiting.pop_back();
        if (!deciding[at]) waiting.insert(waiting.end(), users[at].begin(), users[at].end());
        deciding[at] = true;
    }
    return deciding;
}

bool ran_out_of_fuel(const core::State& state) {
    return state.pause == Pause::Kind::error && state.error.find("steps without a pause") != std::string::npos;
}

}  // namespace

std::vector<std::int64_t> sample_numbers(const Interest& interest, std::int64_t low, std::int64_t high) {
    std::vector<std::int64_t> marks = interest.hints;
    if (interest.number) {
        for (const NumbersApart::Span& span : interest.number->spans) marks.insert(marks.end(), {span.low, span.high});
    }
    marks.insert(marks.end(), {0, 2, 5, 10, 100});
    std::vector<std::int64_t> numbers;
    const auto add = [&](std::int64_t one) {
        const bool known = std::ranges::find(numbers, one) != numbers.end();
        if (!known && one >= low && one <= high) numbers.push_back(one);
    };
    for (const std::int64_t mark : marks) {
        if (mark == NumbersApart::kLowest || mark == NumbersApart::kHighest) continue;
        for (const std::int64_t near : {mark, mark + 1, mark - 1}) add(near);
    }
    if (low == NumbersApart::kLowest && high == NumbersApart::kHighest) return numbers;
    constexpr int kSpread = 16;
    for (const std::int64_t end : {low, high}) add(end);
    for (int count = 0; count < kSpread; ++count) add(core::roll(0, count, low, high));
    return numbers;
}

Runner::Runner(core::Program& program, const Facts& facts, Samplings& samplings)
    : keys(program, facts),
      program_(program),
      facts_(facts),
      samplings_(samplings),
      machine_(program, state_, *this),
      deciding_(find_deciding(program)) {
    machine_.newly_covered = &outcome_.fresh;
}

const core::State& Runner::state_of(std::string_view key) {
    keys.read(key, state_);
    return state_;
}

void Runner::sampled(Word op, const std::string& why) {
    left_some_out_ = true;
    samplings_.try_emplace(op, why);
}

void Runner::recall(Word variable) {
    const auto found = carried_.find(variable);
    if (found == carried_.end()) return;
    core::set(state_, program_.story.variables[variable], std::move(found->second));
    carried_.erase(found);
}

std::int64_t Runner::draw(Word /*site*/, std::int64_t low, std::int64_t high) {
    const Word op = machine_.running().frames.back().op;
    const Interest& of_result = facts_.interests[facts_.interest_of_op[op]];
    // The others draw a place, and any two places may hold things that differ.
    static const Interest kEveryPlace{true, true, NumbersApart::all(), {}, {}, {}, {}};
    const abi::OpKind kind = program_.story.ops[op].kind();
    const Interest& interest = kind == abi::OpKind::random || !of_result.matters ? of_result : kEveryPlace;
    const std::size_t count = outcome_.draws.size();
    std::int64_t result = low;
    if (luck_ != nullptr && low < high) {
        real_draws_ += interest.matters ? 1 : 0;
        result = (*luck_)(op, interest, low, high);
    } else if (interest.matters && low < high) {
        ++real_draws_;
        result = given_ != nullptr && count < given_->size() ? (*given_)[count] : choose(op, interest, low, high);
    }
    if (count <= kMostDraws) outcome_.draws.push_back(result);
    return result;
}

std::int64_t Runner::choose(Word op, const Interest& interest, std::int64_t low, std::int64_t high) {
    // A key holds what is read after the op, and those others read more than their range.
    const bool is_random = program_.story.ops[op].kind() == abi::OpKind::random;
    if (forking_ && is_random && depth_ == forks_.size() && depth_ > 0 && Keys::can_write(state_)) {
        // Other draws may have led here already. This is what makes a loop of draws finite.
        std::string key;
        keys.write(state_, key);
        forking_ = keys_at_draws_.insert(std::move(key)).second;
    }
    if (forking_ && depth_ == kMostForks) {
        forking_ = false;
        sampled(op, "this `random` is drawn too often between two decisions, so only some results were tried");
    }
    if (!forking_) return core::roll((*dice_)(), 0, low, high);
    if (depth_ == forks_.size()) {
        std::vector<std::int64_t>& results = forks_.emplace_back().results;
        if (!interest.number->each_sort({low, high}, kMostResults, results)) {
            results = sample_numbers(interest, low, high);
            sampled(op, "this `random` has too many results that differ, so only some were tried");
        }
    }
    const Fork& fork = forks_[depth_++];
    return fork.results[fork.taken];
}

bool Runner::each_outcome(std::string_view key, const Move& move, const Visit& visit) {
    forks_.clear();
    if (!keys_at_draws_.empty()) keys_at_draws_ = {};
    left_some_out_ = false;
    for (std::size_t runs = 1;; ++runs) {
        forking_ = true;
        run(key, move);
        visit(outcome_);
        while (!forks_.empty() && ++forks_.back().taken == forks_.back().results.size()) forks_.pop_back();
        if (forks_.empty()) return !left_some_out_;
        if (runs == kMostRuns || deadline.passed()) break;
    }
    sampled(move.op, "what follows has too many ways for `random` to go, so only some were tried");
    return false;
}

const Outcome& Runner::any_outcome(std::string_view key, const Move& move, std::mt19937_64& dice) {
    forking_ = false;
    dice_ = &dice;
    run(key, move);
    dice_ = &own_dice_;
    return outcome_;
}

const Outcome& Runner::outcome_with(std::string_view key, const Move& move, const std::vector<std::int64_t>& draws) {
    given_ = &draws;
    any_outcome(key, move, own_dice_);
    given_ = nullptr;
    return outcome_;
}

const Outcome& Runner::play(const Move& move, const Luck& luck) {
    luck_ = &luck;
    run_on({}, move, kFuelForPlay);
    luck_ = nullptr;
    return outcome_;
}

bool Runner::changes_nothing(std::string_view key, const Move& move) {
    bool same = true;
    keeps_mark_ = false;
    const bool all = each_outcome(key, move, [&](const Outcome& outcome) { same = same && outcome.key == key; });
    keeps_mark_ = true;
    return all && same;
}

void Runner::run(std::string_view key, const Move& move) {
    const auto is_known = [](const auto& loop) { return loop.second >= kFullRunsOfLoop; };
    if (std::ranges::any_of(endless_loops_, is_known)) {
        run_on(key, move, kShortFuel);
        if (!ran_out_of_fuel(state_)) return;
        if (endless_loops_[state_.op] >= kFullRunsOfLoop) {
            return give_up("this loop was endless on several routes, so on others it was cut short");
        }
        forks_.resize(std::min(forks_.size(), depth_));
    }
    const double in_time = std::max<double>(deadline.seconds_left() * kFuelPerSecond, kShortFuel);
    const bool is_cut = given_ == nullptr && in_time < kMostSteps;
    run_on(key, move, is_cut ? static_cast<std::int64_t>(in_time) : kMostSteps);
    if (!ran_out_of_fuel(state_)) return;
    if (is_cut) return give_up("this may be an endless loop, but --max-time left too little to tell");
    ++endless_loops_[state_.op];
}

void Runner::give_up(const std::string& why) {
    outcome_.kind = Outcome::Kind::unknown;
    outcome_.fresh.clear();
    describe_outcome();
    sampled(state_.op, why);
}

void Runner::run_on(std::string_view key, const Move& move, std::int64_t fuel) {
    outcome_.draws.clear();
    outcome_.fresh.clear();
    depth_ = 0;
    machine_.coverage = met;
    outcome_.at_line = false;
    outcome_.work = 0;
    begin(key, move);
    first_pause_ = state_.pause_number - (move.kind == Move::Kind::advance ? 1 : 0);
    outcome_.kind = read_on(fuel);
    outcome_.passed = program_.story.screens.count > 0 ? state_.pause_number - first_pause_ : 0;
    for (const Word goal : outcome_.fresh) (*met)[goal] = false;
    const bool goes_on = outcome_.kind == Outcome::Kind::decision || outcome_.kind == Outcome::Kind::end;
    if (goes_on && outcome_.draws.size() > kMostDraws) outcome_.kind = Outcome::Kind::unknown;
    if (outcome_.kind != Outcome::Kind::unknown) return describe_outcome();
    give_up("the story goes on for too long here with no decision, so it was not followed");
}

void Runner::begin(std::string_view key, const Move& move) {
    if (move.kind != Move::Kind::start && luck_ == nullptr) keys.read(key, state_);
    if (move.kind == Move::Kind::advance) return machine_.advance();
    if (move.kind == Move::Kind::walk) return core::walk_to(program_, state_, move.answer.spot->cell.value_or(Cell{}));
    if (move.kind == Move::Kind::look) {
        meet(program_.story.ops.count + move.option);
        if (auto error = core::look({program_, state_, *this, met, &outcome_.fresh}, move.answer))
            fail(std::move(*error));
        outcome_.at_line = move.at_line;
        return;
    }
    if (move.kind == Move::Kind::answer) {
        machine_.decide(move.answer);
        if (move.option == kNone) return;
        meet(program_.story.ops.count + move.option);
        if (!keeps_mark_) state_.scalars[program_.story.options[move.option].mark].i = 0;
        return;
    }
    for (Word variable = 0; move.kind == Move::Kind::restart && variable < program_.story.variables.count; ++variable) {
        const abi::Variable& row = program_.story.variables[variable];
        if (row.role == abi::Variable::persistent) carried_[variable] = core::get(state_, row);
    }
    machine_.begin({});
}

// Always false, so that skip_lines() goes on.
bool Runner::meet(Word goal) {
    if (!(*met)[goal]) {
        (*met)[goal] = true;
        outcome_.fresh.push_back(goal);
    }
    return false;
}

Outcome::Kind Runner::read_on(std::int64_t fuel) {
    // Brent's way of finding a cycle: each pause is compared with one that is moved up at every power of two.
    std::string watched, now;
    Word watched_op = kNone;
    std::size_t draws_then = 0;
    for (std::int64_t pauses = 1, next_watch = kPausesBeforeWatching;; ++pauses) {
        if (!state_.is_over() || !state_.paused()) {
            machine_.refuel(fuel);
            machine_.finish_act();
            outcome_.work += fuel - machine_.fuel_left();
        }
        if (state_.needs_decision()) return stop_for_screens().value_or(Outcome::Kind::decision);
        if (state_.is_over()) return state_.pause == Pause::Kind::end ? Outcome::Kind::end : Outcome::Kind::error;
        machine_.skip_lines(kMostPauses, [&](Word op) { return meet(op); });
        if (const std::optional<Outcome::Kind> stop = stop_for_screens()) return *stop;
        const bool moves_up = pauses >= next_watch;
        if ((moves_up || (state_.op == watched_op && draws_then == real_draws_)) && Keys::can_write(state_)) {
            const bool may_end = keys.write(state_, now);
            if (now == watched && draws_then == real_draws_) return Outcome::Kind::endless;
            if (!may_end && pauses > kMostPauses / 2 + program_.story.ops.count) return Outcome::Kind::endless;
            if (moves_up)
                std::tie(watched, watched_op, draws_then, next_watch) =
                    std::tuple(now, state_.op, real_draws_, 2 * pauses);
        }
        if (pauses > kMostPauses + 2 * std::int64_t{program_.story.ops.count}) return Outcome::Kind::unknown;
        if ((pauses > kPausesBeforeWatching || outcome_.work > kShortFuel) && is_late()) return Outcome::Kind::unknown;
        machine_.advance();
    }
}

void Runner::fail(core::StoryError error) {
    state_.pause = Pause::Kind::error;
    state_.error = std::move(error.cause);
    if (error.op != kNone) state_.op = error.op;
}

// A screen that is up may fail, and at a line it may offer a press that would matter.
std::optional<Outcome::Kind> Runner::stop_for_screens() {
    if (state_.scenery.screens.empty() && state_.opened.empty()) return {};
    const bool at_line = state_.can_advance();
    if (at_line && (!core::offers_presses(state_.pause) || leads_straight_to_pause(program_, state_.op))) return {};
    const auto decides = [&](const core::Mount& one) { return deciding_[program_.story.screens[one.screen].view]; };
    const bool may_stop = at_line && (std::ranges::any_of(state_.scenery.screens, decides) ||
                                      std::ranges::any_of(state_.opened, decides));
    // Making screens is most of the work of searching a game that keeps one up.
    std::string views;
    keys.write_views(state_, views);
    if (!may_stop && sound_views_.contains(views)) return {};
    core::Pressables found = core::pressables({program_, state_, *this});
    if (sound_views_.size() == kMostSoundViews) sound_views_.clear();
    if (!found.failure) sound_views_.insert(std::move(views));
    if (!found.failure && (!may_stop || found.all.empty())) return {};
    outcome_.at_line = at_line;
    if (!found.failure) return Outcome::Kind::decision;
    fail(std::move(*found.failure));
    return Outcome::Kind::error;
}

void Runner::describe_outcome() {
    outcome_.op = state_.op;
    outcome_.may_end = outcome_.kind != Outcome::Kind::endless;
    if (outcome_.kind == Outcome::Kind::decision || outcome_.kind == Outcome::Kind::end) {
        if (luck_ == nullptr)
            outcome_.may_end = keys.write(state_, outcome_.key) || outcome_.kind == Outcome::Kind::end;
        return;
    }
    if (outcome_.kind == Outcome::Kind::error) outcome_.error = state_.error;
    // No other key starts with a letter.
    outcome_.key = "x" + std::to_string(static_cast<int>(outcome_.kind)) + ' ' + std::to_string(state_.op) + ' ' +
                   std::to_string(state_.scene);
}

}  // namespace ssf::explore
