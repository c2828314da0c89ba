#pragma once

// Which blocks of a function are written out, and in what order. A C++ compiler's time goes by the block, so those
// that only return are folded into whatever leads to them.

#include <vector>

#include "compiler/ir/ir.h"

namespace ssf::emitting {

inline std::size_t index_of(ir::BlockId block) { return static_cast<std::size_t>(block); }

class Placement {
public:
    explicit Placement(const std::vector<ir::Block>& blocks);

    // The first is where the function starts.
    const std::vector<std::size_t>& order() const { return order_; }
    // The values of `resume` that go on at this block.
    const std::vector<ir::OpId>& resumed_by(std::size_t block) const { return resumed_by_[block]; }
    // What the block returns, if that is all it does; else null.
    const ir::OpId* only_returns(std::size_t block) const;

private:
    std::vector<std::size_t> successors(std::size_t block);

    const std::vector<ir::Block>& blocks_;
    std::vector<std::vector<ir::OpId>> resumed_by_;
    std::vector<std::size_t> order_;
};

}  // namespace ssf::emitting
