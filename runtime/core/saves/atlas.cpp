#include "runtime/core/saves/atlas.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ssf::core {

using abi::OpKind;

namespace {

constexpr std::size_t kLongAction = 256;

// A line stays the same line when it gains a voice or a face.
OpKind plain_kind(OpKind kind) { return kind == OpKind::say ? OpKind::line : kind; }

bool is_statement(const abi::Op& op) { return abi::has_key(op.kind()) && op.key != 0; }

// The order of the options does not count.
Word combined_words(OpKind kind, Word key, const std::vector<Word>& options) {
    return std::accumulate(options.begin(), options.end(), key * 31 + static_cast<Word>(kind));
}

bool holds_key(const std::vector<Word>& keys, Word key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

// Keeps the best of several, and whether it stands alone.
struct Best {
    Word op = kNone;
    int score = 0;
    // The twin that stands where the landmark did wins a tie.
    Word twin = kNone;

    void consider(Word candidate, int its_score, bool is_twin) {
        if (its_score < score || its_score == 0) return;
        op = its_score > score ? candidate : kNone;
        if (its_score > score) twin = kNone;
        if (is_twin) twin = candidate;
        score = its_score;
    }
    Word winner() const { return op != kNone ? op : twin; }
};

}  // namespace

OpKind op_kind_of(Pause::Kind kind) {
    constexpr std::array kKinds = {OpKind::line, OpKind::pause, OpKind::popup,    OpKind::choice,
                                   OpKind::ask,  OpKind::fail,  OpKind::external, OpKind::ending};
    return kKinds[static_cast<std::size_t>(kind)];
}

std::vector<Word> Atlas::options_of(Word op) const {
    const abi::Choice& choice = program_.choice_at(op);
    std::vector<Word> keys(choice.option_count);
    for (Word at = 0; at < choice.option_count; ++at) keys[at] = story_.options[choice.first_option + at].key;
    return keys;
}

inline Word Atlas::words_of(Word op) const {
    const OpKind kind = plain_kind(story_.ops[op].kind());
    if (kind != OpKind::choice) return combined_words(kind, story_.ops[op].key, {});
    return combined_words(kind, program_.choice_at(op).line_key, options_of(op));
}

void Atlas::list_entries(Word action, std::vector<Entry>& entries) const {
    const abi::Action& row = story_.actions[action];
    const abi::Region* next_region =
        std::partition_point(story_.regions.begin(), story_.regions.end(),
                             [&](const abi::Region& one) { return one.first_op < row.first_op; });
    std::unordered_map<Word, std::size_t> last_in_block;
    std::size_t* last = nullptr;
    Word block = 0;
    for (Word op = row.first_op; op < row.first_op + row.op_count; ++op) {
        if (next_region != story_.regions.end() && next_region->first_op == op) {
            block = (next_region++)->block_key;
            last = &last_in_block[block];
        }
        if (!is_statement(story_.ops[op]) || last == nullptr) continue;
        Entry entry{op, words_of(op), block, 0, 0, 0, plain_kind(story_.ops[op].kind())};
        if (*last != 0) {
            Entry& neighbour = entries[*last - 1];
            neighbour.after = story_.ops[op].key;
            entry.before = story_.ops[neighbour.op].key;
            entry.line_before = neighbour.kind == OpKind::choice ? neighbour.line_before : entry.before;
        }
        entries.push_back(entry);
        *last = entries.size();
    }
}

const Atlas::Outline& Atlas::outline(Word action) {
    const bool is_long = story_.actions[action].op_count > kLongAction;
    Outline& kept = is_long ? long_outlines_[action] : short_outline_;
    if (is_long ? !kept.entries.empty() : std::exchange(short_action_, action) == action) return kept;
    kept.entries.clear();
    kept.choices.clear();
    list_entries(action, kept.entries);
    for (Word at = 0; at < kept.entries.size(); ++at) {
        const Entry& entry = kept.entries[at];
        if (entry.kind == OpKind::choice) kept.choices.push_back(at);
        if (!is_long) continue;
        kept.by_words.emplace_back(entry.words, at);
        kept.by_before.emplace_back(entry.before, at);
    }
    std::sort(kept.by_words.begin(), kept.by_words.end());
    std::sort(kept.by_before.begin(), kept.by_before.end());
    return kept;
}

std::vector<const Atlas::Entry*> Atlas::having(const Outline& outline, Word Entry::*field, Word value) {
    std::vector<const Entry*> found;
    const auto& sorted = field == &Entry::words ? outline.by_words : outline.by_before;
    if (sorted.empty()) {
        for (const Entry& entry : outline.entries) {
            if (entry.*field == value) found.push_back(&entry);
        }
    }
    auto at = std::lower_bound(sorted.begin(), sorted.end(), std::pair(value, Word{0}));
    for (; at != sorted.end() && at->first == value; ++at) found.push_back(&outline.entries[at->second]);
    return found;
}

std::vector<const Atlas::Entry*> Atlas::between(const Outline& outline, const Landmark& landmark, OpKind kind,
                                                bool in_any_block) {
    std::vector<const Entry*> found = having(outline, &Entry::before, landmark.before);
    std::erase_if(found, [&](const Entry* one) {
        return one->kind != kind || (one->block != landmark.block && !in_any_block) || one->after != landmark.after;
    });
    return found;
}

Landmark Atlas::describe(Word op) {
    const Word action = program_.action_of(op);
    const Outline& all = outline(action);
    const std::vector<const Entry*> twins = having(all, &Entry::words, words_of(op));
    const auto own = std::find_if(twins.begin(), twins.end(), [&](const Entry* one) { return one->op == op; });
    const Entry& entry = **own;
    Landmark landmark{names_.action_name(action),
                      story_.ops[op].key,
                      entry.block,
                      entry.before,
                      entry.after,
                      static_cast<Word>(own - twins.begin()),
                      static_cast<Word>(twins.size()),
                      false,
                      false,
                      false,
                      {}};
    landmark.only_place = between(all, landmark, entry.kind).size() == 1;
    landmark.only_neighbours =
        (entry.before != 0 || entry.after != 0) && between(all, landmark, entry.kind, true).size() == 1;
    if (entry.kind == OpKind::choice) {
        landmark.key = program_.choice_at(op).line_key;
        landmark.before = entry.line_before;
        landmark.options = options_of(op);
    }
    return landmark;
}

void Atlas::note_only_words(std::vector<Site>& sites) const {
    std::unordered_map<Word, Word> counts;
    const auto each = [&](const auto& visit) {
        for (Site& site : sites) {
            OpKind kind = op_kind_of(site.kind);
            for (Landmark& one : site.path) {
                visit(one, counts[combined_words(std::exchange(kind, OpKind::call), one.key, one.options)]);
            }
        }
    };
    each([](Landmark& /*one*/, Word /*count*/) {});
    for (Word op = 0; op < story_.ops.count; ++op) {
        const auto found = is_statement(story_.ops[op]) ? counts.find(words_of(op)) : counts.end();
        if (found != counts.end()) ++found->second;
    }
    each([](Landmark& one, Word count) { one.only_words = count == 1; });
}

Word Atlas::find(const Landmark& landmark, OpKind kind, Word lead) {
    const Word words = combined_words(kind, landmark.key, landmark.options);
    const Word action = names_.action(landmark.action);
    if (action != kNone) {
        const Outline& all = outline(action);
        const bool has_twins = !having(all, &Entry::words, words).empty();
        const Word found =
            kind == OpKind::choice ? find_choice(all, landmark, lead) : find_among_twins(all, landmark, words);
        if (found != kNone || (has_twins && landmark.twins == 1)) return found;
    }
    if (const Word moved = landmark.only_words ? find_moved(landmark, words) : kNone; moved != kNone) return moved;
    // These are known by a name, which rewording does not change.
    const bool has_words = kind != OpKind::choice && kind != OpKind::external;
    if (action == kNone || !landmark.only_place || !has_words) return kNone;
    // A block's key changes with the option or condition that heads it.
    const bool block_changed =
        landmark.only_neighbours && std::ranges::count(outline(action).entries, landmark.block, &Entry::block) == 0;
    const std::vector<const Entry*> reworded = between(outline(action), landmark, kind, block_changed);
    if (reworded.size() != 1) return kNone;
    // A neighbour with a twin moves into the gap that a deletion leaves.
    const Word key = story_.ops[reworded[0]->op].key;
    return key == landmark.before || key == landmark.after ? kNone : reworded[0]->op;
}

Word Atlas::find_among_twins(const Outline& outline, const Landmark& landmark, Word words) {
    const std::vector<const Entry*> twins = having(outline, &Entry::words, words);
    const bool same_count = twins.size() == landmark.twins;
    Best best;
    for (std::size_t at = 0; at < twins.size(); ++at) {
        const Entry& entry = *twins[at];
        const bool same_block = entry.block == landmark.block;
        // The ends of two different blocks are no likeness.
        const auto same = [&](Word own, Word wanted) { return own == wanted && (own != 0 || same_block) ? 1 : 0; };
        const int neighbours = same(entry.before, landmark.before) + same(entry.after, landmark.after);
        // With fewer twins than before, this very one may be gone, and another next to where it was.
        const int needed = same_count ? 0 : twins.size() > landmark.twins ? 1 : 2;
        if (neighbours < needed) continue;
        best.consider(entry.op, 1 + 2 * neighbours + (same_block ? 3 : 0), same_count && at == landmark.ordinal);
    }
    return best.winner();
}

int Atlas::choice_score(const Entry& entry, const Landmark& landmark, bool after_lead) const {
    const std::vector<Word> options = options_of(entry.op);
    const auto shared = static_cast<std::size_t>(
        std::count_if(options.begin(), options.end(), [&](Word key) { return holds_key(landmark.options, key); }));
    const bool same_options = shared == options.size() && shared == landmark.options.size();
    const bool same_line = program_.choice_at(entry.op).line_key == landmark.key;
    const bool same_block = entry.block == landmark.block;
    const bool before = entry.line_before == landmark.before && (landmark.before != 0 || same_block);
    const bool after = entry.after == landmark.after && (landmark.after != 0 || same_block);
    const bool named = same_line && landmark.key != 0;
    const bool in_place = same_block && before && after;
    const bool near = before || after || after_lead;
    const bool fits = in_place || (named && (shared > 0 || near)) || (same_line && shared > 0 && near) ||
                      (same_options && (same_line ? landmark.twins == 1 : before));
    if (!fits) return 0;
    const int place = (before && landmark.before != 0 ? 3 : before || after_lead ? 2 : 0) + (after ? 2 : 0);
    return 1 + (named ? 16 : 0) + 2 * place + (same_options ? 2 : shared > 0 ? 1 : 0) + (same_block ? 6 : 0);
}

Word Atlas::find_choice(const Outline& outline, const Landmark& landmark, Word lead) const {
    const Word words = combined_words(OpKind::choice, landmark.key, landmark.options);
    const std::vector<const Entry*> twins = having(outline, &Entry::words, words);
    const Entry* twin =
        twins.size() == landmark.twins && landmark.ordinal < twins.size() ? twins[landmark.ordinal] : nullptr;
    if (twin != nullptr && twin->block == landmark.block && twin->line_before == landmark.before &&
        twin->after == landmark.after) {
        return twin->op;
    }
    const std::vector<const Entry*> leads = having(outline, &Entry::words, combined_words(OpKind::line, lead, {}));
    Best best;
    Word previous = 0;
    for (const Word at : outline.choices) {
        const Entry& entry = outline.entries[at];
        const auto is_between = [&](const Entry* one) { return one->op >= previous && one->op < entry.op; };
        best.consider(entry.op, choice_score(entry, landmark, std::any_of(leads.begin(), leads.end(), is_between)),
                      &entry == twin);
        previous = entry.op;
    }
    return best.winner();
}

Word Atlas::find_moved(const Landmark& landmark, Word words) {
    if (story_by_words_.empty()) {
        for (Word op = 0; op < story_.ops.count; ++op) {
            if (is_statement(story_.ops[op])) story_by_words_.emplace_back(words_of(op), op);
        }
        std::sort(story_by_words_.begin(), story_by_words_.end());
    }
    const auto first = std::lower_bound(story_by_words_.begin(), story_by_words_.end(), std::pair(words, Word{0}));
    if (std::upper_bound(first, story_by_words_.end(), std::pair(words, kNone)) - first != 1) return kNone;
    const Landmark found = describe(first->second);
    const auto same = [](Word own, Word wanted) { return own == wanted && own != 0; };
    const bool with_neighbour = same(found.before, landmark.before) || same(found.after, landmark.after);
    const bool whole_action = names_.action(landmark.action) == kNone && found.block == landmark.block &&
                              found.before == landmark.before && found.after == landmark.after;
    return with_neighbour || whole_action ? first->second : kNone;
}

Word Atlas::find_option(const Landmark& landmark, Word option, Word op) const {
    const std::vector<Word>& old = landmark.options;
    if (option >= old.size()) return kNone;
    const std::vector<Word> now = options_of(op);
    const auto at_or_end = [](const std::vector<Word>& keys, std::size_t at) {
        return at < keys.size() ? keys[at] : 0;
    };
    Word reworded = kNone;
    for (Word at = 0; at < now.size(); ++at) {
        if (now[at] == old[option]) return at;
        const bool in_place = at_or_end(now, at - 1) == at_or_end(old, option - 1) &&
                              at_or_end(now, at + 1) == at_or_end(old, option + 1);
        if (in_place && !holds_key(old, now[at])) reworded = at;
    }
    return reworded;
}

bool Atlas::has_line(Word key) const {
    return std::any_of(story_.ops.begin(), story_.ops.end(), [&](const abi::Op& op) { return op.key == key; });
}

}  // namespace ssf::core
