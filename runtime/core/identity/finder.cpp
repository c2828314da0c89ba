#include "runtime/core/identity/finder.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/core/identity/alignment.h"
#include "runtime/core/identity/evidence.h"
#include "runtime/core/identity/outliner.h"

namespace ssf::core {
namespace {

using Sort = Outline::Sort;

// A saved outline beside a family of the story as it is now.
struct Comparison {
    const Word* members = nullptr;  // Of `entries`.
    std::vector<Entry> entries;
    std::vector<Partner> partners;
    bool same_structure = false;
};

struct Match {
    bool looked = false;
    Word member = kNone;
    const Entry* old = nullptr;
    const Entry* now = nullptr;
    Sort sort = Sort::line;
    bool disputed = false;
    std::optional<bool> same_question;
    std::vector<Partner> options;

    bool is_firm() const { return now != nullptr && likeness(*old, *now) >= kSomeLikeness; }
};

class OutlineFinder : public Finder {
public:
    OutlineFinder(Program& program, Names& names, const std::vector<Outline>& outlines)
        : names_(names), outlines_(outlines), outliner_(program) {
        Ref count = 0;
        for (const Outline& outline : outlines) starts_.push_back(std::exchange(count, count + outline.entries.size()));
        matches_.resize(count);
    }

    Word statement(Ref ref) override {
        const Match& found = match(ref);
        return found.sort != Sort::draw ? found.member : kNone;
    }

    bool asks_the_same(std::span<const Ref> path) override {
        // A shared action may ask Yes or No for its callers, so each call is part of the question.
        return std::ranges::all_of(path, [&](Ref ref) { return is_same(match(ref)); });
    }

    Word option(Ref choice, Word option) override {
        Match& found = match(choice);
        if (found.now == nullptr || option >= found.old->options.size()) return kNone;
        if (found.options.empty()) found.options = align(found.old->options, found.now->options, Aligned::options);
        const Partner partner = found.options[option];
        if (partner.index == kNone || partner.disputed) return kNone;
        return is_same_option(found.old->options[option], found.now->options[partner.index]) ? partner.index : kNone;
    }

    Word draw(Ref ref) override {
        const Match& found = match(ref);
        return found.sort == Sort::draw && found.now != nullptr && found.old->effects == found.now->effects
                   ? found.member
                   : kNone;
    }

    bool knew(Word op) override {
        const Family family = outliner_.family_of(op);
        for (Word at = 0; at < outlines_.size(); ++at) {
            if (outlines_[at].sort != family.sort || names_.action(outlines_[at].action) != family.action) continue;
            for (Word entry = 0; entry < outlines_[at].entries.size(); ++entry) {
                if (Match& found = match(starts_[at] + entry); found.member == op && is_same(found)) return true;
            }
        }
        return false;
    }

    bool reads_alike(Ref ref) override {
        const Match& found = match(ref);
        return found.now != nullptr && found.old->words.weight() > 0 && likeness(*found.old, *found.now) >= kCloseWords;
    }

private:
    bool is_same(Match& found) {
        if (found.now == nullptr || found.disputed) return false;
        if (!found.same_question) {
            found.same_question =
                is_same_question(*found.old, *found.now, false) ||
                (is_same_question(*found.old, *found.now, true) && outliner_.follows(found.member, found.old->words));
        }
        return *found.same_question;
    }

    Match& match(Ref ref) {
        Match& found = matches_[ref];
        if (found.looked) return found;
        const auto outline = static_cast<Word>(std::ranges::upper_bound(starts_, ref) - starts_.begin() - 1);
        const Word entry = ref - starts_[outline], home = names_.action(outlines_[outline].action);
        found = match_in(outline, entry, home);
        if (found.is_firm() || (found.now != nullptr && compare(outline, home).same_structure)) return found;
        // It has gone where the nearest of its neighbours went, or else it stayed as they did.
        constexpr Word kReach = 16;
        for (Word step = 0; step <= 2 * kReach; ++step) {
            const Word neighbour = step % 2 == 0 ? entry + step / 2 : entry - (step + 1) / 2;
            const Word action =
                neighbour < outlines_[outline].entries.size() ? destination(outline, neighbour, home) : kNone;
            if (action == kNone) continue;
            Match moved = match_in(outline, entry, action);
            if (moved.is_firm() || (moved.now != nullptr && found.now == nullptr)) return found = std::move(moved);
        }
        return found;
    }

    Match match_in(Word outline, Word entry, Word action) {
        Match found;
        found.looked = true;
        found.old = &outlines_[outline].entries[entry];
        found.sort = outlines_[outline].sort;
        const Comparison& comparison = compare(outline, action);
        if (const Partner partner = comparison.partners[entry]; partner.index != kNone) {
            found.member = comparison.members[partner.index];
            found.now = &comparison.entries[partner.index];
            found.disputed = partner.disputed;
        }
        return found;
    }

    // The other action that an entry has moved to, unchanged.
    Word destination(Word outline, Word entry, Word home) {
        const Sort sort = outlines_[outline].sort;
        const Entry& old = outlines_[outline].entries[entry];
        if (!old.only_one || match_in(outline, entry, home).is_firm()) return kNone;
        if (by_key_.empty()) {
            by_key_.resize(1U << 16U, kNone);
            outliner_.each_member([&](Sort its_sort, Word member, Word key) {
                chain_.push_back({member, by_key_[key % (1U << 16U)], its_sort});
                by_key_[key % (1U << 16U)] = static_cast<Word>(chain_.size() - 1);
            });
        }
        Word action = kNone;
        for (Word link = by_key_[old.key]; link != kNone; link = chain_[link].next) {
            const Word member = chain_[link].member;
            if (chain_[link].sort != sort) continue;
            const Family family = sort == Sort::draw ? outliner_.family_of_draw(member) : outliner_.family_of(member);
            const std::vector<Word>& members = outliner_.members(family);
            const auto index = static_cast<Word>(std::ranges::lower_bound(members, member) - members.begin());
            const Entry now = outliner_.entries(family, index, index + 1)[0];
            if (sort == Sort::draw || sort == Sort::call ? now.effects != old.effects
                                                         : likeness(old, now) != kSameWords)
                continue;
            if (action != kNone) return kNone;
            action = family.action;
        }
        return action != home ? action : kNone;
    }

    const Comparison& compare(Word outline, Word action) {
        const auto [kept, added] = comparisons_.try_emplace({outline, action});
        Comparison& made = kept->second;
        if (!added) return made;
        const Outline& old = outlines_[outline];
        Family family{action, old.sort};
        if (old.sort == Sort::call) family.subject = names_.action(old.subject);
        if (old.sort == Sort::external) family.subject = names_.extern_func(old.subject.name);
        if (action != kNone) {
            const auto [first, end] = part_like(old, family);
            made.members = outliner_.members(family).data() + first;
            made.entries = outliner_.entries(family, first, end);
        }
        made.partners = align(old.entries, made.entries, old.sort == Sort::line ? Aligned::lines : Aligned::statements);
        made.same_structure = have_same_structure(old.entries, made.entries);
        return made;
    }

    // Where a part of a long family lies now. The entries that are one of a kind vote on how far each half has shifted.
    std::pair<Word, Word> part_like(const Outline& old, const Family& family) {
        const std::vector<Word>& members = outliner_.members(family);
        const std::int64_t size = static_cast<std::int64_t>(members.size()), length = std::ssize(old.entries);
        if ((old.skipped == 0 && old.rest == 0) || size <= length) return {0, static_cast<Word>(size)};
        std::unordered_map<std::uint16_t, std::int64_t> places;
        for (std::int64_t at = 0; at < length; ++at) {
            if (old.entries[at].only_one) places.emplace(old.entries[at].key, at);
        }
        std::array<std::map<std::int64_t, int>, 2> votes;
        std::array<std::int64_t, 2> starts{old.skipped, old.skipped};
        std::array<int, 2> most{2, 2};  // Fewer may be chance.
        for (std::int64_t at = 0; at < size; ++at) {
            const auto found = places.find(static_cast<std::uint16_t>(outliner_.key(family.sort, members[at])));
            if (found == places.end()) continue;
            const std::size_t half = 2 * found->second < length ? 0 : 1;
            if (++votes[half][at - found->second] <= most[half]) continue;
            ++most[half];
            starts[half] = at - found->second;
        }
        if (most[0] == 2) starts[0] = starts[1];
        if (most[1] == 2) starts[1] = starts[0];
        const auto [early, late] = std::minmax(starts[0], starts[1]);
        const std::int64_t first = old.skipped == 0 ? 0 : std::clamp<std::int64_t>(early, 0, size);
        return {static_cast<Word>(first),
                static_cast<Word>(old.rest == 0 ? size : std::clamp(late + length, first, size))};
    }

    struct Link {
        Word member, next;
        Sort sort;
    };

    Names& names_;
    const std::vector<Outline>& outlines_;
    Outliner outliner_;
    std::vector<Ref> starts_;
    std::vector<Match> matches_;
    std::map<std::pair<Word, Word>, Comparison> comparisons_;
    // Every member of the story, by the low half of its key.
    std::vector<Word> by_key_;
    std::vector<Link> chain_;
};

}  // namespace

std::unique_ptr<Finder> outline_finder(Program& program, Names& names, const std::vector<Outline>& outlines) {
    return std::make_unique<OutlineFinder>(program, names, outlines);
}

}  // namespace ssf::core
