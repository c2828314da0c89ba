// The problem: a patch may have reworded, added, removed and moved statements, all at once, and many are alike.
//
// The idea is that of a diff, on more than words. What the two lists begin and end with is set aside. Of the rest,
// a pair is an *anchor* if each is clearly the other's best match. If the structure is unchanged and no anchor speaks
// against it, every entry stays where it was. Otherwise the best path through both lists pairs what is alike in order,
// anchors off that path have moved, and a stretch with no likeness at all is paired if it has kept its length.
//
//     old   A  B  Hm.  C | D  E          `|` is logic, such as an `if`
//     new   A  x  Hm.  y  z | d  e  F
//
// A and Hm. are on the path. B lies between them and so does x. C may be y or z, so it has no partner; nor have D and
// E, unless d and e are like them.

#include "runtime/core/identity/alignment.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "runtime/core/identity/evidence.h"

namespace ssf::core {
namespace {

using Entries = std::span<const Entry>;
using Pairs = std::vector<std::pair<Word, Word>>;

bool fits_in_place(const Entry& a, const Entry& b) {
    return a.before == b.before && a.options.size() == b.options.size() && effects_of(a) == effects_of(b);
}

class Aligner {
public:
    // `partners` is filled in from `offset` on in the new entries.
    Aligner(Entries old, Entries now, Aligned what, Partner* partners, Word offset)
        : old_(old),
          now_(now),
          rows_(static_cast<Word>(old.size())),
          columns_(static_cast<Word>(now.size())),
          what_(what),
          partners_(partners),
          offset_(offset),
          same_structure_(have_same_structure(old, now)),
          partner_(rows_, kNone),
          owner_(columns_, kNone) {}

    void run() {
        score_pairs();
        const bool has_moves = find_anchors();
        if (what_ != Aligned::options) {
            const Pairs path = best_path();
            if (has_moves || !same_structure_ || is_shifted(path)) follow(path);
        }
        pair_leftovers();
        for (Word row = 0; row < rows_; ++row) {
            if (partner_[row] != kNone) partners_[row] = {offset_ + partner_[row], is_disputed(row)};
        }
    }

private:
    static constexpr int kSameEffects = 50, kKinEffects = 25, kSameBody = 40, kSameLogic = 30;
    static constexpr int kClearLead = 20;  // By which a best match beats the next.

    struct Cell {
        std::uint8_t words, total;
    };
    const Cell& cell(Word row, Word column) const { return cells_[std::size_t{row} * columns_ + column]; }
    bool same_logic(Word row, Word column) const {
        return old_[row].before != 0 && old_[row].before == now_[column].before;
    }
    bool same_effects(Word row, Word column) const { return effects_of(old_[row]) == effects_of(now_[column]); }
    bool same_body(Word row, Word column) const {
        return what_ == Aligned::options && old_[row].after != 0 && old_[row].after == now_[column].after;
    }
    bool are_free(Word row, Word column) const {
        return row < rows_ && column < columns_ && partner_[row] == kNone && owner_[column] == kNone;
    }
    void pair(Word row, Word column) { owner_[partner_[row] = column] = row; }

    // Something more than its place says that this is a pair.
    bool is_firm(Word row, Word column, int words) const {
        return cell(row, column).words >= words || same_body(row, column) ||
               (effects_of(old_[row]) != 0 && same_effects(row, column));
    }

    void score_pairs() {
        cells_.reserve(std::size_t{rows_} * columns_);
        for (Word row = 0; row < rows_; ++row) {
            const Word effects = effects_of(old_[row]);
            for (Word column = 0; column < columns_; ++column) {
                const int words = likeness(old_[row], now_[column]);
                int total = words + (same_logic(row, column) ? kSameLogic : 0);
                if (what_ != Aligned::lines) {
                    const Kinship kin = kinship(effects, effects_of(now_[column]));
                    total += kin == Kinship::same ? kSameEffects : kin != Kinship::unrelated ? kKinEffects : 0;
                    total += same_body(row, column) ? kSameBody : 0;
                }
                cells_.push_back({static_cast<std::uint8_t>(words), static_cast<std::uint8_t>(total)});
            }
        }
    }

    // Returns whether any is out of its old place.
    bool find_anchors() {
        struct Best {
            Word index = kNone;
            int score = 0, second = 0;
            void consider(Word candidate, int its_score) {
                second = std::max(second, std::min(score, its_score));
                if (its_score > score) *this = {candidate, its_score, second};
            }
            Word clear() const { return score - second >= kClearLead ? index : kNone; }
        };
        std::vector<Best> of_row(rows_), of_column(columns_);
        for (Word row = 0; row < rows_; ++row) {
            for (Word column = 0; column < columns_; ++column) {
                of_row[row].consider(column, cell(row, column).total);
                of_column[column].consider(row, cell(row, column).total);
            }
        }
        std::vector<Word> found(rows_, kNone);
        for (Word row = 0; row < rows_; ++row) {
            const Word column = of_row[row].clear();
            if (column != kNone && of_column[column].clear() == row && is_firm(row, column, kCloseWords))
                found[row] = column;
        }
        bool has_moves = false;
        for (Word row = 0; row < rows_; ++row) {
            const bool moved = found[row] != row;
            if (found[row] == kNone || (same_structure_ && moved && !outweighs_structure(found, row))) continue;
            pair(row, found[row]);
            has_moves = has_moves || moved;
        }
        return has_moves;
    }

    // A rewording can by chance be like another statement. Seldom do two that swap, or that stay together.
    bool outweighs_structure(const std::vector<Word>& found, Word row) const {
        const Word column = found[row];
        if (!same_effects(row, column)) return false;
        const auto found_at = [&](Word other, Word place) {
            return other < rows_ && place < columns_ && found[other] == place;
        };
        if (found_at(column, row) || found_at(row - 1, column - 1) || found_at(row + 1, column + 1)) return true;
        const int words = cell(row, column).words;
        constexpr int kNearlySame = 85;
        switch (what_) {
            case Aligned::lines:
                return words == kSameWords && old_[row].only_one;
            case Aligned::statements:
                return words >= kNearlySame;
            case Aligned::options:
                break;
        }
        return words >= kCloseWords;
    }

    int gain(Word row, Word column) const {
        constexpr int kAnchor = 100;
        if (partner_[row] == column) return kAnchor;
        if (!are_free(row, column)) return -1;
        const Cell& scores = cell(row, column);
        // Less than a little likeness is noise.
        const int evidence = scores.total - (scores.words < kSomeLikeness ? scores.words : 0);
        return 4 + evidence / 2 + (old_[row].before == now_[column].before ? 4 : 0);
    }

    // Needleman and Wunsch's method. Each entry left out costs what a pair gains.
    Pairs best_path() const {
        const std::size_t width = columns_ + 1;
        std::vector<int> best(width * (rows_ + 1));
        const auto at = [&](Word row, Word column) -> int& { return best[row * width + column]; };
        for (Word row = rows_; row-- > 0;) {
            for (Word column = columns_; column-- > 0;) {
                at(row, column) =
                    std::max({at(row + 1, column + 1) + gain(row, column), at(row + 1, column), at(row, column + 1)});
            }
        }
        Pairs path;
        for (Word row = 0, column = 0; row < rows_ && column < columns_;) {
            if (at(row, column) == at(row + 1, column + 1) + gain(row, column)) {
                path.emplace_back(row++, column++);
            } else {
                ++(at(row, column) == at(row + 1, column) ? row : column);
            }
        }
        return path;
    }

    // Among lines that repeat there are no anchors, and one added and one removed leave the structure as it was.
    bool is_shifted(const Pairs& path) const {
        constexpr Word kLeastGain = 6;
        Word on_path = 0, in_place = 0;
        for (const auto& [row, column] : path) on_path += cell(row, column).words == kSameWords ? 1 : 0;
        for (Word row = 0; row < rows_; ++row) in_place += cell(row, row).words == kSameWords ? 1 : 0;
        return on_path >= in_place + kLeastGain && 10 * on_path >= 9 * rows_;
    }

    void follow(const Pairs& path) {
        Pairs bounds;  // Where each stretch starts.
        const std::vector<Word> anchors = partner_;
        for (const auto& [row, column] : path) {
            const bool firm = partner_[row] == column || is_firm(row, column, kSomeLikeness);
            if (firm) pair(row, column);
            if (firm || same_logic(row, column)) bounds.emplace_back(row, column);
        }
        for (Word row = 0; row < rows_; ++row) {
            if (anchors[row] != kNone) extend(row, anchors[row]);
        }
        bounds.emplace_back(rows_, columns_);
        std::pair<Word, Word> from;
        for (const auto& to : bounds) pair_stretch(std::exchange(from, to), to);
        same_structure_ = false;
    }

    // A passage that has moved brings its repeated lines along.
    void extend(Word row, Word column) {
        const auto goes_on = [&](Word r, Word c) { return are_free(r, c) && cell(r, c).words >= kCloseWords; };
        for (Word step = 1; goes_on(row + step, column + step); ++step) pair(row + step, column + step);
        for (Word step = 1; goes_on(row - step, column - step); ++step) pair(row - step, column - step);
    }

    void pair_stretch(std::pair<Word, Word> from, std::pair<Word, Word> to) {
        std::vector<Word> rows, columns;
        for (Word row = from.first; row < to.first; ++row) {
            if (partner_[row] == kNone) rows.push_back(row);
        }
        for (Word column = from.second; column < to.second; ++column) {
            if (owner_[column] == kNone) columns.push_back(column);
        }
        if (rows.size() != columns.size()) return;
        const auto logic = [](Entries entries, Word at) { return at < entries.size() ? entries[at].before : 0; };
        for (std::size_t at = 0; at < rows.size(); ++at) {
            const Word row = rows[at], column = columns[at];
            const auto agrees = [&](Word step) { return logic(old_, row + step) == logic(now_, column + step); };
            if (agrees(0) || agrees(1)) pair(row, column);
        }
    }

    void pair_leftovers() {
        const bool in_place = what_ == Aligned::options ? rows_ == columns_ : same_structure_;
        for (Word row = 0; in_place && row < rows_; ++row) {
            if (are_free(row, row) && (same_effects(row, row) || cell(row, row).words >= kCloseWords)) pair(row, row);
        }
        // With nothing else left, less will do.
        const auto only_free = [](const std::vector<Word>& all) {
            const auto first = std::ranges::find(all, kNone);
            return std::count(first, all.end(), kNone) == 1 ? static_cast<Word>(first - all.begin()) : kNone;
        };
        const Word row = only_free(partner_), column = only_free(owner_);
        constexpr int kFaintLikeness = 35;
        if (are_free(row, column) && is_firm(row, column, what_ == Aligned::options ? kFaintLikeness : kCloseWords))
            pair(row, column);
    }

    bool is_disputed(Word row) const {
        if (what_ == Aligned::lines) return false;
        const Word own = partner_[row];
        const Word effects = effects_of(old_[row]);
        const bool is_estranged = effects != 0 && kinship(effects, effects_of(now_[own])) == Kinship::unrelated;
        const auto is_better = [&](Word r, Word c, Word than) {
            return cell(r, c).words >= kCloseWords && cell(r, c).words >= cell(r, than).words + kClearLead + 10;
        };
        for (Word column = 0; column < columns_; ++column) {
            const Word other = owner_[column];
            if (column == own) continue;
            if (what_ == Aligned::statements) {
                if (other == kNone && is_estranged && same_effects(row, column)) return true;
                if (other != kNone && is_better(row, column, own) && is_better(other, own, column)) return true;
                continue;
            }
            const bool claimed = other != kNone && cell(other, column).words >= cell(row, column).words;
            if (is_better(row, column, own) && !claimed) return true;
            if (other == kNone) continue;
            if (is_better(other, own, column) && cell(other, own).words > cell(row, own).words) return true;
            const bool bodies_swapped = !same_body(row, own) && same_body(row, column) && same_body(other, own);
            const bool effects_swapped =
                !same_effects(row, own) && same_effects(row, column) && same_effects(other, own);
            if (effects_swapped || (bodies_swapped && effects_of(old_[row]) == 0)) return true;
        }
        return false;
    }

    const Entries old_, now_;
    const Word rows_, columns_;
    const Aligned what_;
    Partner* const partners_;
    const Word offset_;
    bool same_structure_;
    std::vector<Cell> cells_;
    std::vector<Word> partner_, owner_;
};

// A pair near the middle whose words nothing else in either list has.
std::pair<Word, Word> dividing_pair(Entries old, Entries now) {
    std::unordered_map<std::uint64_t, std::pair<Word, Word>> places;
    const auto note = [&](Entries entries, Word std::pair<Word, Word>::*side) {
        for (Word at = 0; at < entries.size(); ++at) {
            Word& place = places[entries[at].words.bits].*side;
            place = place == 0 ? at + 1 : kNone;
        }
    };
    note(old, &std::pair<Word, Word>::first);
    note(now, &std::pair<Word, Word>::second);
    for (std::size_t step = 0; step < old.size() / 2; ++step) {
        const auto [row, column] =
            places[old[step % 2 == 0 ? old.size() / 2 + step / 2 : old.size() / 2 - step / 2].words.bits];
        if (row != kNone && column != kNone && column != 0) return {row - 1, column - 1};
    }
    return {kNone, kNone};
}

void align_part(Entries old, Entries now, Aligned what, Partner* partners, Word offset) {
    const auto unchanged = [](const Entry& a, const Entry& b) {
        return fits_in_place(a, b) && likeness(a, b) == kSameWords;
    };
    // Options have no order, and an unchanged one is evidence about the others.
    const auto is_settled = [&](const Entry& a, const Entry& b) { return unchanged(a, b) && a.after == b.after; };
    if (what != Aligned::options || std::ranges::equal(old, now, is_settled)) {
        for (; !old.empty() && !now.empty() && unchanged(old.front(), now.front()); ++partners) {
            partners->index = offset++;
            old = old.subspan(1);
            now = now.subspan(1);
        }
        while (!old.empty() && !now.empty() && unchanged(old.back(), now.back())) {
            old = old.first(old.size() - 1);
            now = now.first(now.size() - 1);
            partners[old.size()].index = offset + static_cast<Word>(now.size());
        }
    }
    if (old.empty() || now.empty()) return;
    constexpr std::size_t kMostPairs = 1 << 19;
    if (old.size() * now.size() <= kMostPairs) return Aligner(old, now, what, partners, offset).run();
    const auto [row, column] = dividing_pair(old, now);
    if (row != kNone) {
        align_part(old.first(row), now.first(column), what, partners, offset);
        align_part(old.subspan(row), now.subspan(column), what, partners + row, offset + column);
    } else if (have_same_structure(old, now)) {
        for (Word at = 0; at < old.size(); ++at) partners[at].index = offset + at;
    }
}

}  // namespace

bool have_same_structure(Entries old, Entries now) { return std::ranges::equal(old, now, fits_in_place); }

std::vector<Partner> align(Entries old, Entries now, Aligned what) {
    std::vector<Partner> partners(old.size());
    align_part(old, now, what, partners.data(), 0);
    return partners;
}

}  // namespace ssf::core
