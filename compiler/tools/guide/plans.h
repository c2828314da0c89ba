#pragma once

// Which values a proof should keep apart. Nearly every count in a sim is bounded only by its calendar.

#include "compiler/tools/guide/ledger.h"

namespace ssf::guide {

class Planner {
public:
    explicit Planner(const Model& model);

    // The likeliest to help come first.
    std::vector<Plan> by_clocks() const;
    std::vector<Plan> for_region(const Region& region) const;
    std::vector<Plan> by_each_number() const;

private:
    std::optional<Plan::Axis> axis_of(Word cell) const;
    void find_loops();

    const Model& model_;
    std::vector<Plan::Axis> clocks_;
};

}  // namespace ssf::guide
