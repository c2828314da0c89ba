#include "compiler/tools/strings/merge.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/tools/strings/keys.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

using Matches = std::vector<const po::Entry*>;
using Bigrams = std::bitset<1024>;

// An edited line is sought only this far from where it is expected, which keeps merging linear.
constexpr std::size_t kReach = 16;
constexpr double kAlikeEnough = 0.5;

// A pattern's translation is no use to a line, nor the player's word to the story.
bool same_sort(const Key& left, const Key& right) {
    const auto sort = [](const Key& one) {
        return std::pair(one.context == kPlayerContext, one.context.find(": pattern") != std::string::npos);
    };
    return left.is_plural == right.is_plural && (right.context.empty() || sort(left) == sort(right));
}

// Each pair of neighbouring characters sets one bit.
Bigrams bigrams_of(std::string_view text) {
    const std::string lower = to_lower(text);
    Bigrams bigrams;
    std::uint64_t pair = 0;
    const auto add = [&](char32_t next) { bigrams.set(((pair = pair << 32U | next) * 0x9E3779B97F4A7C15U) >> 54U); };
    for (std::string_view rest = lower; !rest.empty();) add(take_character(rest));
    add(0);
    return bigrams;
}

// Dice's coefficient, from 0 to 1.
double likeness(const Bigrams& left, const Bigrams& right) {
    return 2.0 * static_cast<double>((left & right).count()) / static_cast<double>(left.count() + right.count());
}

// Pairs lines that have no translation with translations that have no line.
class EditFinder {
public:
    EditFinder(const po::Catalog& wanted, const po::Catalog& old, const Matches& unchanged)
        : wanted_(wanted), old_(old), unchanged_(unchanged), spare_(old.size()) {
        const std::unordered_set<const po::Entry*> taken(unchanged.begin(), unchanged.end());
        for (std::size_t at = 0; at < old.size(); ++at) {
            if (taken.contains(&old[at]) || !old[at].holds_work()) continue;
            spare_[at] = bigrams_of(old[at].id);
            spare_in_context_[old[at].context].push_back(at);
        }
    }

    Matches find() {
        std::size_t expected = 0;
        for (std::size_t at = 0; at < wanted_.size(); ++at, ++expected) {
            if (unchanged_[at] == nullptr) {
                consider_near(at, expected);
            } else if (!unchanged_[at]->obsolete) {
                expected = static_cast<std::size_t>(unchanged_[at] - old_.data());
            }
        }
        std::stable_sort(pairs_.begin(), pairs_.end(),
                         [](const Pair& left, const Pair& right) { return left.score > right.score; });
        Matches edited(wanted_.size());
        for (const Pair& pair : pairs_) {
            if (edited[pair.line] != nullptr || spare_[pair.entry].none()) continue;
            edited[pair.line] = &old_[pair.entry];
            spare_[pair.entry].reset();
        }
        return edited;
    }

private:
    struct Pair {
        double score;
        std::size_t line, entry;
    };

    void consider_near(std::size_t line, std::size_t expected) {
        const Bigrams bigrams = bigrams_of(wanted_[line].id);
        const auto consider = [&](std::size_t entry) {
            if (spare_[entry].none() || !same_sort(wanted_[line].key(), old_[entry].key())) return;
            const bool same_context = wanted_[line].context == old_[entry].context;
            const bool same_spot = same_context && entry == expected && !old_[entry].obsolete;
            const double score = likeness(bigrams, spare_[entry]);
            if (score < kAlikeEnough && !same_spot) return;
            pairs_.push_back({score + (same_context ? 0.05 : 0) + (same_spot ? 0.05 : 0), line, entry});
        };
        for (std::size_t at = expected - std::min(expected, kReach); at < std::min(old_.size(), expected + kReach);
             ++at)
            consider(at);
        // The file may have been sorted, or the action moved.
        const auto& same = spare_in_context_[wanted_[line].context];
        const std::size_t nth = lines_in_context_[wanted_[line].context]++;
        for (std::size_t at = nth - std::min(nth, kReach); at < std::min(same.size(), nth + kReach); ++at)
            consider(same[at]);
    }

    const po::Catalog &wanted_, &old_;
    const Matches& unchanged_;
    std::vector<Bigrams> spare_;  // For each old entry; empty unless it is to be had.
    std::unordered_map<std::string_view, std::vector<std::size_t>> spare_in_context_;
    std::unordered_map<std::string_view, std::size_t> lines_in_context_;
    std::vector<Pair> pairs_;
};

void take_over(po::Entry& entry, const po::Entry& old) {
    entry.comments = old.comments;
    entry.flags = old.flags;
    if (!entry.plural_id.empty() && !old.plural_id.empty()) entry.more_forms = old.more_forms;
    if (old.translation.empty()) return;
    entry.translation = old.translation;
    entry.previous_id = old.fuzzy && !old.previous_id.empty() ? old.previous_id : old.id;
    // An edit that is taken back needs no second look.
    const bool taken_back = entry.id != old.id && entry.id == entry.previous_id;
    entry.fuzzy = ((old.fuzzy || entry.id != old.id) && !taken_back) || entry.plural_id != old.plural_id;
    if (entry.previous_id == entry.id) entry.previous_id.clear();
}

// A file that `ssfc strings` wrote is in the story's order, so most lines need no search.
void match_in_order(const Keys& wanted, const std::vector<po::Brief>& old, std::vector<const po::Brief*>& matches,
                    std::vector<bool>& taken) {
    for (std::size_t line = 0, next = 0; line < wanted.count; ++line) {
        const Key key = wanted.at(line);
        for (std::size_t at = next; at < std::min(old.size(), next + kReach); ++at) {
            if (old[at].obsolete || old[at].key() != key) continue;
            matches[line] = &old[at];
            taken[at] = true;
            next = at + 1;
            break;
        }
    }
}

void match_the_rest(const Keys& wanted, const std::vector<po::Brief>& old, std::vector<const po::Brief*>& matches,
                    std::vector<bool>& taken) {
    std::vector<std::size_t> lines, entries;
    for (std::size_t at = 0; at < wanted.count; ++at) {
        if (matches[at] == nullptr) lines.push_back(at);
    }
    for (std::size_t at = 0; at < old.size(); ++at) {
        if (!taken[at]) entries.push_back(at);
    }
    const std::vector<std::uint32_t> firsts =
        first_equals(joined({lines.size(), [&](std::size_t at) { return wanted.at(lines[at]); }},
                            {entries.size(), [&](std::size_t at) { return old[entries[at]].key(); }}));
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const std::size_t first = firsts[lines.size() + at];
        if (first >= lines.size()) continue;
        taken[entries[at]] = true;
        const po::Brief*& match = matches[lines[first]];
        if (match == nullptr || !old[entries[at]].obsolete) match = &old[entries[at]];
    }
}

}  // namespace

std::vector<const po::Brief*> find_unchanged(const Keys& wanted, const std::vector<po::Brief>& old) {
    std::vector<const po::Brief*> matches(wanted.count);
    std::vector<bool> taken(old.size());
    match_in_order(wanted, old, matches, taken);
    match_the_rest(wanted, old, matches, taken);
    struct Strays {
        std::vector<const po::Brief*> entries;
        std::size_t next = 0;
    };
    std::unordered_map<std::string_view, Strays> strays;
    for (std::size_t at = 0; at < old.size(); ++at) {
        if (!taken[at] && old[at].holds_work) strays[old[at].id].entries.push_back(&old[at]);
    }
    for (std::size_t at = 0; at < wanted.count && !strays.empty(); ++at) {
        const auto found = matches[at] == nullptr ? strays.find(wanted.at(at).id) : strays.end();
        if (found == strays.end()) continue;
        // Equal lines take them in order, and the last serves for any more.
        auto& [entries, next] = found->second;
        const po::Brief* stray = entries[std::min(next, entries.size() - 1)];
        if (!same_sort(wanted.at(at), stray->key())) continue;
        matches[at] = stray;
        ++next;
    }
    return matches;
}

po::Catalog merge(po::Catalog wanted, const po::Catalog& old) {
    std::vector<po::Brief> briefs(old.size());
    std::ranges::transform(old, briefs.begin(), po::brief_of);
    Matches unchanged(wanted.size());
    std::ranges::transform(find_unchanged(keys_of(wanted), briefs), unchanged.begin(), [&](const po::Brief* one) {
        return one != nullptr ? old.data() + (one - briefs.data()) : nullptr;
    });
    const Matches edited = EditFinder(wanted, old, unchanged).find();
    std::vector<bool> taken(old.size());
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const po::Entry* match = unchanged[at] != nullptr ? unchanged[at] : edited[at];
        if (match == nullptr) continue;
        take_over(wanted[at], *match);
        taken[static_cast<std::size_t>(match - old.data())] = true;
    }
    const std::vector<std::uint32_t> firsts = first_equals(joined(keys_of(wanted), keys_of(old)));
    for (std::size_t at = 0, key = wanted.size(); at < old.size(); ++at, ++key) {
        // gettext refuses a file that has a key twice, even as an obsolete entry.
        if (!taken[at] && old[at].holds_work() && firsts[key] == key) wanted.emplace_back(old[at]).obsolete = true;
    }
    return wanted;
}

}  // namespace ssf::strings
