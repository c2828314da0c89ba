#include "runtime/core/identity/evidence.h"

#include <algorithm>

namespace ssf::core {
namespace {

constexpr Word kExactPart = (1U << abi::kExactEffectBits) - 1;

struct Labels {
    int likeness = 0;  // The mean of each old label's best.
    int kept = 0;      // The weight of those that are unchanged.
};

Labels compare_labels(const Entry& old, const Entry& now) {
    if (old.options.empty()) return {kSameWords, 0};
    Labels labels;
    for (const Entry& option : old.options) {
        int best = 0;
        for (const Entry& other : now.options) best = std::max(best, likeness(option.words, other.words));
        labels.likeness += best;
        if (best == kSameWords) labels.kept += option.words.weight();
    }
    labels.likeness /= static_cast<int>(old.options.size());
    return labels;
}

}  // namespace

Word effects_of(const Entry& entry) {
    Word kinds = entry.effects, exact = entry.effects;
    for (const Entry& option : entry.options) {
        kinds |= option.effects;
        exact += option.effects;
    }
    return (kinds & ~kExactPart) | (exact & kExactPart);
}

Kinship kinship(Word effects, Word others) {
    if (effects == others) return Kinship::same;
    const Word own = effects & ~kExactPart, theirs = others & ~kExactPart, shared = own & theirs;
    if (own == theirs) return Kinship::amounts;
    return shared != 0 && (shared == own || shared == theirs) ? Kinship::overlap : Kinship::unrelated;
}

int likeness(const Entry& a, const Entry& b) {
    const int words = likeness(a.words, b.words);
    if (a.options.empty()) return words;
    const int labels = compare_labels(a, b).likeness;
    return a.words.empty() && b.words.empty() ? labels : (words + labels) / 2;
}

// Either the words or the effects may change. If both do, it may be another question in the old one's place.
bool is_same_question(const Entry& old, const Entry& now, bool lead_stays) {
    // "Yes" and "No" weigh 5, and say nothing of what was asked.
    constexpr int kTellingLabels = 8, kLabelsAlone = 16;
    if (old.version != now.version) return false;
    const int words = likeness(old.words, now.words);
    const Labels labels = compare_labels(old, now);
    const Word effects = effects_of(old);
    const Kinship kin = kinship(effects, effects_of(now));
    if (words == kSameWords && !old.words.empty()) return true;
    if (labels.likeness == kSameWords && labels.kept >= (words == kSameWords ? kTellingLabels : kLabelsAlone))
        return true;
    const bool same_sequel = old.after == now.after;
    if (kin == Kinship::same && same_sequel && (effects != 0 || old.before == now.before)) return true;
    const bool only_amounts = kin == Kinship::same || kin == Kinship::amounts;
    if (only_amounts && same_sequel && words >= kCloseWords) return true;
    const bool telling = labels.kept >= kTellingLabels;
    const bool related =
        kin != Kinship::unrelated || ((telling || words == kSameWords) && (effects == 0 || effects_of(now) == 0));
    return related && labels.likeness >= kSameWords / 2 && (lead_stays || telling || words == kSameWords);
}

bool is_same_option(const Entry& old, const Entry& now) {
    const int words = likeness(old.words, now.words);
    const Kinship kin = kinship(old.effects, now.effects);
    return old.version == now.version &&
           (words == kSameWords || kin == Kinship::same || (kin == Kinship::amounts && words >= kCloseWords));
}

}  // namespace ssf::core
