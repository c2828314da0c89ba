#include "runtime/explore/plays.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/core/history/draws.h"
#include "runtime/value/hash.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostTakenBack = 8;
constexpr Word kLongestWait = 30;
constexpr std::int64_t kWorkPerMove = 1000;
// Luck that never changes would keep a loop of draws going for ever.
constexpr std::int64_t kMostRiggedDraws = 200;

std::uint64_t mixed(std::uint64_t seed, std::uint64_t value) {
    return hash_bytes({reinterpret_cast<const char*>(&value), sizeof value}, seed);
}

double fraction(std::uint64_t bits) { return static_cast<double>(bits >> 11U) * 0x1p-53; }

std::uint64_t meaning_of(const Move& move) {
    const core::Answer& answer = move.answer;
    if (answer.spot && !answer.spot->member.empty() && !answer.values)
        return hash_bytes(answer.spot->member, move.option) | 1U;
    if (answer.values)
        return hash_bytes(core::print(*answer.values), std::uint64_t{answer.twin} << 32U | move.option) | 1U;
    return (move.option != kNone && !answer.press ? mixed(0, move.option) : hash_bytes(move.input, move.option)) | 1U;
}

Word place_of(const core::State& state) { return state.pause == Pause::Kind::prompt ? ~state.scene : state.op; }

const Outcome& make_move(Player& player, const Move& move, const Fortune& fortune, Word depth,
                         std::vector<Word>* drawn_at) {
    using Kind = Fortune::Kind;
    std::int64_t draws = 0;
    const auto luck = [&](Word op, const Interest& interest, std::int64_t low, std::int64_t high) {
        if (drawn_at != nullptr && interest.matters && std::ranges::count(*drawn_at, op) == 0) drawn_at->push_back(op);
        const auto own = fortune.at_op.find(op);
        Kind kind = own != fortune.at_op.end() ? own->second : fortune.kind;
        if (kind == Kind::mixed)
            kind = static_cast<Kind>(mixed(fortune.seed, op) % static_cast<std::uint64_t>(Kind::mixed));
        if (++draws > kMostRiggedDraws) kind = Kind::even;
        if (kind == Kind::least || kind == Kind::most) return kind == Kind::least ? low : high;
        const std::uint64_t salt = mixed(fortune.seed, depth);
        if (kind == Kind::even) return core::roll(salt, draws, low, high);
        const std::vector<std::int64_t> marks = sample_numbers(interest, low, high);
        return marks.empty() ? low : marks[static_cast<std::size_t>(core::roll(salt, draws, 0, std::ssize(marks) - 1))];
    };
    return player.runner.play(move, std::ref(luck));
}

class Playing {
public:
    Playing(Player& player, const Plan& plan, Dice& dice) : player_(player), plan_(plan), dice_(dice), play_{plan} {
        play_.plan.genes.clear();
        for (auto gene = plan.genes.rbegin(); gene != plan.genes.rend(); ++gene)
            queues_[gene->place].moves.push_back(gene->move);
    }

    Play run(std::int64_t most_moves) {
        player_.gauge->begin_play();
        Outcome::Kind kind = attempt({}, {});
        for (Word restarts = plan_.restarts;
             kind == Outcome::Kind::decision || (kind == Outcome::Kind::end && restarts-- > 0);) {
            const bool is_stale =
                play_.plan.genes.size() > plan_.genes.size() &&
                play_.tries.size() - std::max(player_.gauge->last_gain(), last_news_) > plan_.patience;
            if (is_stale || play_.cost >= most_moves || player_.runner.deadline.passed()) break;
            const std::vector<Move>& moves = player_.lister.at(player_.runner.state()).all;
            if (moves.empty()) break;
            kind = decide(moves, restarts > 0);
        }
        return std::move(play_);
    }

private:
    struct Queue {
        std::vector<std::uint64_t> moves;  // The last is next.
        Word waited = 0;
    };
    struct Liked {
        double liking;
        std::uint64_t meaning;
        const Move* move;
    };

    void rank(const std::vector<Move>& moves, Word place) {
        constexpr double kByGene = 1e6, kByNovelty = 2e6;
        Queue& queue = queues_[place];
        const std::uint64_t wanted = queue.moves.empty() ? Gene::kByTaste : queue.moves.back();
        bool on_offer = wanted == Gene::kByTaste;
        liked_.clear();
        for (const Move& move : moves) {
            const std::uint64_t meaning = meaning_of(move);
            const Taste& taste = plan_.taste;
            double liking = fraction(dice_()) +
                            taste.firmness * fraction(mixed(taste.seed, taste.by_number ? liked_.size() : meaning));
            if (meaning == wanted) liking += kByGene, on_offer = true;
            if (move.option != kNone && !player_.met[player_.program.story.ops.count + move.option])
                liking += kByNovelty;
            liked_.push_back({liking, meaning, &move});
        }
        std::ranges::sort(liked_, std::greater(), &Liked::liking);
        if (queue.moves.empty() || (!on_offer && plan_.insists && ++queue.waited < kLongestWait)) return;
        queue.moves.pop_back();
        queue.waited = 0;
    }

    Outcome::Kind decide(const std::vector<Move>& moves, bool may_end) {
        core::State& state = player_.runner.state();
        const Word place = place_of(state);
        rank(moves, place);
        const std::size_t most = plan_.careful ? std::min(liked_.size(), kMostTakenBack) : 1;
        if (most > 1) before_ = state;
        for (std::size_t at = 0;; ++at) {
            const Gene gene{place, liked_[at].meaning};
            const Outcome::Kind kind = attempt(*liked_[at].move, gene);
            if (kind == Outcome::Kind::decision || (kind == Outcome::Kind::end && may_end) || at + 1 == most) {
                play_.plan.genes.push_back(gene);
                return kind;
            }
            state = before_;
        }
    }

    Outcome::Kind attempt(const Move& move, const Gene& gene) {
        const auto when = static_cast<Word>(play_.tries.size()), depth = static_cast<Word>(play_.plan.genes.size());
        play_.tries.push_back({depth, gene});
        player_.gauge->begin_move(when);
        const Outcome& outcome = make_move(player_, move, plan_.fortune, when == 0 ? kNone : depth, &play_.drawn_at);
        play_.cost += 1 + outcome.work / kWorkPerMove;
        for (const Word goal : outcome.fresh) player_.met[goal] = true;
        if (!outcome.fresh.empty()) last_news_ = when;
        if (!outcome.fresh.empty() || outcome.kind != Outcome::Kind::decision)
            play_.events.push_back({when, outcome.fresh, outcome.kind, outcome.op});
        return outcome.kind;
    }

    Player& player_;
    const Plan& plan_;
    Dice& dice_;
    Play play_;
    std::unordered_map<Word, Queue> queues_;
    std::vector<Liked> liked_;
    core::State before_;
    Word last_news_ = 0;
};

}  // namespace

Play play(Player& player, const Plan& plan, Dice& dice, std::int64_t most_moves) {
    return Playing(player, plan, dice).run(most_moves);
}

std::vector<std::pair<Move, Outcome>> replay(Player& player, const Play& played, Word when) {
    std::vector<std::pair<Move, Outcome>> trail;
    trail.emplace_back(Move{}, make_move(player, {}, played.plan.fortune, kNone, nullptr));
    const Play::Try& last = played.tries[when];
    for (Word depth = 0; when > 0 && depth <= last.depth && Outcome::is_sound(trail.back().second.kind); ++depth) {
        const std::vector<Move>& moves = player.lister.at(player.runner.state()).all;
        const auto move =
            std::ranges::find(moves, (depth == last.depth ? last.gene : played.plan.genes[depth]).move, meaning_of);
        if (move == moves.end()) break;
        trail.emplace_back(*move, make_move(player, *move, played.plan.fortune, depth, nullptr));
    }
    return trail;
}

}  // namespace ssf::explore
