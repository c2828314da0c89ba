#include "runtime/core/identity/describer.h"

#include <algorithm>
#include <unordered_map>

namespace ssf::core {
namespace {

// The part of a family of that size that holds the member, with a margin on each side.
std::pair<Word, Word> part_around(Outline::Sort sort, Word member, Word size) {
    const bool lines = sort == Outline::Sort::line;
    const Word length = lines ? 256 : 128, margin = lines ? 128 : 16;
    if (size <= length + 2 * margin) return {0, size};
    const Word start = member / length * length;
    return {start > margin ? start - margin : 0, std::min(size, start + length + margin)};
}

}  // namespace

Ref Describer::refer(const Family& family, Word member) {
    const std::vector<Word>& members = outliner_.members(family);
    const auto size = static_cast<Word>(members.size());
    const auto index =
        static_cast<Word>(std::lower_bound(members.begin(), members.end() - 1, member) - members.begin());
    const auto [first, end] = part_around(family.sort, index, size);
    const auto [part, added] = parts_.try_emplace({family, first}, static_cast<Ref>(keys_.size()));
    if (added) {
        const Name subject = family.sort == Outline::Sort::external
                                 ? names_.name(kNone, program_.story.commands[family.subject].name)
                                 : names_.action_name(family.subject);
        outlines_.push_back({names_.action_name(family.action), family.sort, subject, first, size - end,
                             outliner_.entries(family, first, end)});
        for (Word at = first; at < end; ++at) keys_.push_back(outliner_.key(family.sort, members[at]));
    }
    return part->second + index - first;
}

void Describer::include_questions(Word op) {
    for (const Outline::Sort sort : {Outline::Sort::choice, Outline::Sort::ask}) {
        const Family family{program_.action_of(op), sort};
        if (!outliner_.members(family).empty()) refer(family, op);
    }
}

std::vector<Outline> Describer::finish(std::span<Word* const> line_keys) {
    std::unordered_map<Word, Word> counts;
    // Spares most of the story's statements a search.
    std::vector<std::uint8_t> may_count(1U << 16U);
    const auto watch = [&](Word key) { may_count[counts.emplace(key, 0).first->first % may_count.size()] = 1; };
    for (const Word key : keys_) watch(key);
    for (const Word* key : line_keys) watch(*key);
    outliner_.each_member([&](Outline::Sort /*sort*/, Word /*member*/, Word key) {
        const auto found = may_count[key % (1U << 16U)] != 0 ? counts.find(key) : counts.end();
        if (found != counts.end()) ++found->second;
    });
    auto key = keys_.begin();
    for (Outline& outline : outlines_) {
        for (Entry& entry : outline.entries) {
            entry.only_one = *key != 0 && counts[*key] == 1;
            entry.key = static_cast<std::uint16_t>(*key++);
        }
    }
    for (Word* line : line_keys) *line = counts[*line] == 1 ? *line : 0;
    return std::move(outlines_);
}

}  // namespace ssf::core
