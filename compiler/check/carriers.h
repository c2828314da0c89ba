#pragma once

// Which scenes, actions and characters can get where. Each variable, parameter, field and result that may hold one,
// by itself or in a collection, is a carrier.

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "compiler/check/typed.h"

namespace ssf::checking {

class Carriers {
public:
    Word add();
    // `from` is kNone for a value that may be any.
    void flow(Word from, Word to);
    void put(TypeId type, Word member, Word into) { all_[into].own.emplace(type, member); }

    // In order; nothing if it may be any.
    std::optional<std::vector<Word>> members(Word carrier, TypeId type) const;

private:
    struct Carrier {
        std::set<std::pair<TypeId, Word>> own;
        std::vector<Word> sources;
    };
    std::vector<Carrier> all_;
};

}  // namespace ssf::checking
