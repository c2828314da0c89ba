// Finds the statements of a format 1 save. What it does is fixed by the saves that are out there.

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "runtime/core/saves/format_1/references.h"

namespace ssf::core::format_1 {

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
    // The twin that stands where the saved one did wins a tie.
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

class KeyFinder : public Finder {
public:
    KeyFinder(Program& program, Names& names, const References& references)
        : program_(program),
          story_(program.story),
          names_(names),
          references_(references),
          found_(references.statements.size()) {}

    Word statement(Ref ref) override {
        std::optional<Word>& found = found_[ref];
        return found ? *found : found.emplace(find(references_.statements[ref]));
    }
    // What is not the same is not found.
    bool asks_the_same(std::span<const Ref> /*path*/) override { return true; }
    Word option(Ref choice, Word option) override {
        return find_option(references_.statements[choice], option, statement(choice));
    }
    Word draw(Ref ref) override;
    bool knew(Word /*op*/) override { return true; }
    bool reads_alike(Ref /*ref*/) override { return false; }

private:
    // A statement that has a key.
    struct Entry {
        Word op;
        Word words;  // A hash of its kind and of all that it says.
        Word block;
        Word before = 0, after = 0;
        Word line_before = 0;  // Like `before`, but past other choices.
        abi::OpKind kind;
    };
    struct Outline {
        std::vector<Entry> entries;
        std::vector<Word> choices;
        // For a long action: the entries in order of `words` and of `before`.
        std::vector<std::pair<Word, Word>> by_words, by_before;
    };

    const Outline& outline(Word action);
    void list_entries(Word action, std::vector<Entry>& entries) const;
    static std::vector<const Entry*> having(const Outline& outline, Word Entry::*field, Word value);
    static std::vector<const Entry*> between(const Outline& outline, const StatementKeys& saved, abi::OpKind kind,
                                             bool in_any_block);
    Word words_of(Word op) const;
    std::vector<Word> options_of(Word op) const;

    Word find(const StatementKeys& saved);
    static Word find_among_twins(const Outline& outline, const StatementKeys& saved, Word words);
    Word find_choice(const Outline& outline, const StatementKeys& saved, Word lead) const;
    int choice_score(const Entry& entry, const StatementKeys& saved, bool after_lead) const;
    Word find_moved(const StatementKeys& saved, Word words);
    Word find_option(const StatementKeys& saved, Word option, Word op) const;

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    const References& references_;
    std::vector<std::optional<Word>> found_;
    std::unordered_map<Word, Outline> long_outlines_;
    Outline short_outline_;
    Word short_action_ = kNone;
    std::vector<std::pair<Word, Word>> story_by_words_;
    std::unordered_map<std::uint64_t, Word> draws_;
};

std::vector<Word> KeyFinder::options_of(Word op) const {
    const abi::Choice& choice = program_.choice_at(op);
    std::vector<Word> keys(choice.option_count);
    for (Word at = 0; at < choice.option_count; ++at) keys[at] = story_.options[choice.first_option + at].key;
    return keys;
}

inline Word KeyFinder::words_of(Word op) const {
    const OpKind kind = plain_kind(story_.ops[op].kind());
    if (kind != OpKind::choice) return combined_words(kind, story_.ops[op].key, {});
    return combined_words(kind, program_.choice_at(op).line_key, options_of(op));
}

void KeyFinder::list_entries(Word action, std::vector<Entry>& entries) const {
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

const KeyFinder::Outline& KeyFinder::outline(Word action) {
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

std::vector<const KeyFinder::Entry*> KeyFinder::having(const Outline& outline, Word Entry::*field, Word value) {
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

std::vector<const KeyFinder::Entry*> KeyFinder::between(const Outline& outline, const StatementKeys& saved, OpKind kind,
                                                        bool in_any_block) {
    std::vector<const Entry*> found = having(outline, &Entry::before, saved.before);
    std::erase_if(found, [&](const Entry* one) {
        return one->kind != kind || (one->block != saved.block && !in_any_block) || one->after != saved.after;
    });
    return found;
}

Word KeyFinder::find(const StatementKeys& saved) {
    const OpKind kind = saved.kind;
    const Word words = combined_words(kind, saved.key, saved.options);
    const Word action = names_.action(saved.action);
    if (action != kNone) {
        const Outline& all = outline(action);
        const bool has_twins = !having(all, &Entry::words, words).empty();
        const Word found =
            kind == OpKind::choice ? find_choice(all, saved, saved.lead) : find_among_twins(all, saved, words);
        if (found != kNone || (has_twins && saved.twins == 1)) return found;
    }
    if (const Word moved = saved.only_words ? find_moved(saved, words) : kNone; moved != kNone) return moved;
    // These are known by a name, which rewording does not change.
    const bool has_words = kind != OpKind::choice && kind != OpKind::external;
    if (action == kNone || !saved.only_place || !has_words) return kNone;
    // A block's key changes with the option or condition that heads it.
    const bool block_changed =
        saved.only_neighbours && std::ranges::count(outline(action).entries, saved.block, &Entry::block) == 0;
    const std::vector<const Entry*> reworded = between(outline(action), saved, kind, block_changed);
    if (reworded.size() != 1) return kNone;
    // A neighbour with a twin moves into the gap that a deletion leaves.
    const Word key = story_.ops[reworded[0]->op].key;
    return key == saved.before || key == saved.after ? kNone : reworded[0]->op;
}

Word KeyFinder::find_among_twins(const Outline& outline, const StatementKeys& saved, Word words) {
    const std::vector<const Entry*> twins = having(outline, &Entry::words, words);
    const bool same_count = twins.size() == saved.twins;
    Best best;
    for (std::size_t at = 0; at < twins.size(); ++at) {
        const Entry& entry = *twins[at];
        const bool same_block = entry.block == saved.block;
        // The ends of two different blocks are no likeness.
        const auto same = [&](Word own, Word wanted) { return own == wanted && (own != 0 || same_block) ? 1 : 0; };
        const int neighbours = same(entry.before, saved.before) + same(entry.after, saved.after);
        // With fewer twins than before, this very one may be gone, and another next to where it was.
        const int needed = same_count ? 0 : twins.size() > saved.twins ? 1 : 2;
        if (neighbours < needed) continue;
        best.consider(entry.op, 1 + 2 * neighbours + (same_block ? 3 : 0), same_count && at == saved.ordinal);
    }
    return best.winner();
}

int KeyFinder::choice_score(const Entry& entry, const StatementKeys& saved, bool after_lead) const {
    const std::vector<Word> options = options_of(entry.op);
    const auto shared = static_cast<std::size_t>(
        std::count_if(options.begin(), options.end(), [&](Word key) { return holds_key(saved.options, key); }));
    const bool same_options = shared == options.size() && shared == saved.options.size();
    const bool same_line = program_.choice_at(entry.op).line_key == saved.key;
    const bool same_block = entry.block == saved.block;
    const bool before = entry.line_before == saved.before && (saved.before != 0 || same_block);
    const bool after = entry.after == saved.after && (saved.after != 0 || same_block);
    const bool named = same_line && saved.key != 0;
    const bool in_place = same_block && before && after;
    const bool near = before || after || after_lead;
    const bool fits = in_place || (named && (shared > 0 || near)) || (same_line && shared > 0 && near) ||
                      (same_options && (same_line ? saved.twins == 1 : before));
    if (!fits) return 0;
    const int place = (before && saved.before != 0 ? 3 : before || after_lead ? 2 : 0) + (after ? 2 : 0);
    return 1 + (named ? 16 : 0) + 2 * place + (same_options ? 2 : shared > 0 ? 1 : 0) + (same_block ? 6 : 0);
}

Word KeyFinder::find_choice(const Outline& outline, const StatementKeys& saved, Word lead) const {
    const Word words = combined_words(OpKind::choice, saved.key, saved.options);
    const std::vector<const Entry*> twins = having(outline, &Entry::words, words);
    const Entry* twin = twins.size() == saved.twins && saved.ordinal < twins.size() ? twins[saved.ordinal] : nullptr;
    if (twin != nullptr && twin->block == saved.block && twin->line_before == saved.before &&
        twin->after == saved.after) {
        return twin->op;
    }
    const std::vector<const Entry*> leads = having(outline, &Entry::words, combined_words(OpKind::line, lead, {}));
    Best best;
    Word previous = 0;
    for (const Word at : outline.choices) {
        const Entry& entry = outline.entries[at];
        const auto is_between = [&](const Entry* one) { return one->op >= previous && one->op < entry.op; };
        best.consider(entry.op, choice_score(entry, saved, std::any_of(leads.begin(), leads.end(), is_between)),
                      &entry == twin);
        previous = entry.op;
    }
    return best.winner();
}

Word KeyFinder::find_moved(const StatementKeys& saved, Word words) {
    if (story_by_words_.empty()) {
        for (Word op = 0; op < story_.ops.count; ++op) {
            if (is_statement(story_.ops[op])) story_by_words_.emplace_back(words_of(op), op);
        }
        std::sort(story_by_words_.begin(), story_by_words_.end());
    }
    const auto first = std::lower_bound(story_by_words_.begin(), story_by_words_.end(), std::pair(words, Word{0}));
    if (std::upper_bound(first, story_by_words_.end(), std::pair(words, kNone)) - first != 1) return kNone;
    Entry found = *having(outline(program_.action_of(first->second)), &Entry::words, words)[0];
    if (found.kind == OpKind::choice) found.before = found.line_before;
    const auto same = [](Word own, Word wanted) { return own == wanted && own != 0; };
    const bool with_neighbour = same(found.before, saved.before) || same(found.after, saved.after);
    const bool whole_action = names_.action(saved.action) == kNone && found.block == saved.block &&
                              found.before == saved.before && found.after == saved.after;
    return with_neighbour || whole_action ? first->second : kNone;
}

Word KeyFinder::find_option(const StatementKeys& saved, Word option, Word op) const {
    const std::vector<Word>& old = saved.options;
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

Word KeyFinder::draw(Ref ref) {
    const auto owned = [](Word action, Word key) { return std::uint64_t{action} << 32U | key; };
    for (Word row = draws_.empty() ? 0 : kNone; row < story_.draws.count; ++row) {
        const abi::Draw& one = story_.draws[row];
        draws_[owned(one.action, one.key)] = draws_[owned(one.action, one.placed_key)] = row;
    }
    const DrawKeys& keys = references_.draws[ref];
    for (const Word key : {keys.placed_key, keys.key}) {
        const auto found = draws_.find(owned(names_.action(keys.action), key));
        if (found != draws_.end()) return found->second;
    }
    return kNone;
}

}  // namespace

std::unique_ptr<Finder> key_finder(Program& program, Names& names, const References& references) {
    return std::make_unique<KeyFinder>(program, names, references);
}

}  // namespace ssf::core::format_1
