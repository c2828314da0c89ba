#pragma once

// Runs a story on ranges, to learn what no playthrough can do.

#include "compiler/tools/guide/ledger.h"

namespace ssf::guide {

// What a branch that can be reached compares.
struct Compared {
    Range left{}, right{};
    std::array<bool, 2> taken{};
};

struct Findings {
    Proof proof;
    std::map<Word, Compared> branches;  // By block.
    Ranges anywhere{};                  // By cell.
    bool may_fail = false;
};

// Nothing if it gave up. Without `for_harm`, it does not try to show that the story is harmless.
std::optional<Findings> prove(const Model& model, const Plan& plan, bool for_harm, Guide::Effort& effort);

}  // namespace ssf::guide
