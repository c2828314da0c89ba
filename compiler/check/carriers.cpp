#include "compiler/check/carriers.h"

namespace ssf::checking {

Word Carriers::add() {
    all_.emplace_back();
    return count_of(all_) - 1;
}

void Carriers::flow(Word from, Word to) {
    if (from != to) all_[to].sources.push_back(from);
}

std::optional<std::vector<Word>> Carriers::members(Word carrier, TypeId type) const {
    std::set<Word> found, seen = {carrier};
    for (std::vector<Word> open = {carrier}; !open.empty();) {
        const Word next = open.back();
        open.pop_back();
        if (next == kNone) return {};
        for (const auto& [of_type, member] : all_[next].own) {
            if (of_type == type) found.insert(member);
        }
        for (const Word source : all_[next].sources) {
            if (seen.insert(source).second) open.push_back(source);
        }
    }
    return std::vector(found.begin(), found.end());
}

}  // namespace ssf::checking
