#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// Finds the known name that a misspelt one most likely means.
class Nearest {
public:
    explicit Nearest(std::string_view misspelt);

    void consider(std::string_view known);
    // Empty when nothing was close enough to suggest.
    const std::string& best() const { return best_; }

private:
    std::u32string wanted_;
    std::u32string known_;
    std::vector<std::size_t> rows_;
    std::string best_;
    std::size_t distance_;
};

}  // namespace ssf
