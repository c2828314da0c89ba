// New plans, and small changes to one.

#include <algorithm>

#include "runtime/explore/plays.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostGenes = 20'000;

std::size_t below(Dice& dice, std::size_t count) {
    return static_cast<std::size_t>(dice() % std::max<std::size_t>(count, 1));
}

// Mostly small, and now and then up to `most`.
std::size_t some(Dice& dice, std::size_t most) {
    std::size_t limit = 1;
    while (limit < most && below(dice, 3) != 0) limit *= 2;
    return 1 + below(dice, std::min(limit, most));
}

Taste new_taste(Dice& dice) {
    constexpr double kFirmness[] = {0, 0.7, 2, 5, 1000, 1000};
    const std::uint64_t seed = dice();
    const double firmness = kFirmness[below(dice, std::size(kFirmness))];
    return {seed, firmness, below(dice, 5) == 0};
}

Fortune::Kind any_fortune(Dice& dice) {
    return static_cast<Fortune::Kind>(below(dice, 1 + static_cast<std::size_t>(Fortune::Kind::mixed)));
}

class Changer {
public:
    Changer(const Play& played, Word when, const Play& other, Dice& dice)
        : plan(played.plan),
          played_(played),
          other_(other.plan.genes),
          dice_(dice),
          genes_(plan.genes),
          reach_(std::min<std::size_t>(played.tries[when].depth + 1, genes_.size())) {
        genes_.resize(reach_);
        // It may have come nearest by a move that it took back.
        if (when > 0 && reach_ > 0) genes_[reach_ - 1] = played.tries[when].gene;
    }

    Plan plan;

    void change() {
        reach_ = std::min(reach_, genes_.size());
        const std::size_t way = below(dice_, 20);
        if (way < 2 || reach_ == 0) return change_ways();
        if (way < 4) return go_on_anew();
        if (way < 8) return leave_to_taste();
        if (way < 13) return trade();
        if (way < 16) return repeat();
        if (way < 18) return drop();
        borrow();
    }

private:
    auto at(std::size_t index) { return genes_.begin() + static_cast<std::ptrdiff_t>(std::min(index, genes_.size())); }
    std::size_t anywhere() { return below(dice_, 3) == 0 ? reach_ - some(dice_, reach_) : below(dice_, reach_); }

    void change_ways() {
        const std::size_t way = below(dice_, 6);
        if (way < 3 && !played_.drawn_at.empty()) {
            const Word op = played_.drawn_at[below(dice_, played_.drawn_at.size())];
            plan.fortune.at_op[op] = any_fortune(dice_);
            return;
        }
        Plan other = new_plan(dice_);
        other.genes = std::move(genes_);
        if (way != 3) other.fortune = std::move(plan.fortune);
        if (way == 4) other.fortune.seed = dice_();
        plan = std::move(other);
    }

    void go_on_anew() {
        genes_.erase(at(anywhere() + 1), genes_.end());
        plan.taste = new_taste(dice_);
    }

    // A run of moves, or some of those at one place.
    void leave_to_taste() {
        const std::size_t first = anywhere(), count = some(dice_, reach_);
        const Gene like = genes_[first];
        const bool only_like = below(dice_, 2) == 0;
        std::size_t left = count;
        for (auto gene = at(first); gene != genes_.end() && left > 0; ++gene) {
            if (!only_like || gene->move == like.move) gene->move = Gene::kByTaste, --left;
        }
        plan.taste = new_taste(dice_);
    }

    // Does less of one thing and more of another.
    void trade() {
        const std::size_t first = anywhere();
        const Gene less = genes_[first];
        const std::vector<Gene>& source = below(dice_, 4) == 0 && !other_.empty() ? other_ : genes_;
        Gene more = less;
        for (int tries = 0; tries < 16 && (more.place != less.place || more.move == less.move); ++tries)
            more = source[below(dice_, source.size())];
        if (more.place != less.place) return;
        const std::size_t stride = some(dice_, 8), count = some(dice_, reach_);
        std::size_t seen = 0;
        for (auto gene = at(first); gene != genes_.end() && seen < count * stride; ++gene) {
            if (gene->place == less.place && gene->move == less.move && seen++ % stride == 0) *gene = more;
        }
    }

    void insert(const std::vector<Gene>& source, std::size_t first, std::size_t to) {
        const std::size_t count = some(dice_, source.size() - first);
        const auto begin = source.begin() + static_cast<std::ptrdiff_t>(first);
        const std::vector<Gene> run(begin, begin + static_cast<std::ptrdiff_t>(count));
        for (std::size_t times = some(dice_, 64 / count + 1); times > 0 && genes_.size() < kMostGenes; --times)
            genes_.insert(at(to), run.begin(), run.end());
    }

    void repeat() {
        const std::size_t first = anywhere();
        insert(genes_, first, below(dice_, 2) == 0 ? first : anywhere());
    }

    void drop() {
        const std::size_t first = anywhere();
        genes_.erase(at(first), at(first + some(dice_, reach_)));
    }

    void borrow() {
        if (other_.empty()) return;
        const std::size_t own = anywhere(), theirs = below(dice_, 2) == 0 ? 0 : below(dice_, other_.size());
        if (below(dice_, 2) == 0) return insert(other_, theirs, own);
        genes_.erase(at(own), genes_.end());
        genes_.insert(genes_.end(), other_.begin() + static_cast<std::ptrdiff_t>(theirs), other_.end());
    }

    const Play& played_;
    const std::vector<Gene>& other_;
    Dice& dice_;
    std::vector<Gene>& genes_;
    std::size_t reach_;  // Genes after these did not count.
};

}  // namespace

Plan new_plan(Dice& dice) {
    constexpr Word kLeastPatience = 64;
    constexpr std::size_t kMostTimesPatience = 64, kMostRestarts = 8;
    Plan plan;
    plan.taste = new_taste(dice);
    plan.fortune.kind = any_fortune(dice);
    plan.fortune.seed = dice();
    plan.careful = below(dice, 4) != 0;
    plan.insists = below(dice, 3) == 0;
    plan.restarts = static_cast<Word>(some(dice, kMostRestarts) - 1);
    plan.patience = kLeastPatience * static_cast<Word>(some(dice, kMostTimesPatience));
    return plan;
}

Plan changed(const Play& played, Word when, const Play& other, Dice& dice) {
    Changer changer(played, when, other, dice);
    do changer.change();
    while (below(dice, 4) == 0);
    return std::move(changer.plan);
}

}  // namespace ssf::explore
