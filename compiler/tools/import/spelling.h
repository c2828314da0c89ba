#pragma once

// How another engine's words and names are written in SSF.

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace ssf::import {

// A script with no BOM, and `\n` for each line end. Throws BadInput, under `name`, if it is not UTF-8.
std::string script_from(std::string_view bytes, const std::string& name);

// The inside of a string literal that means just these characters: no values, and no markup. It is safe beside
// any other part of a literal.
std::string escaped(std::string_view words);
// The same, in quotes.
std::string literal(std::string_view words);

// Gives out valid names that are not reserved, and differ from one another. Foreign names must be UTF-8.
class Names {
public:
    // The same each time for one foreign name.
    const std::string& of(const std::string& foreign);
    // A new one each time, as near to `wanted` as may be.
    std::string fresh(std::string_view wanted);
    // Keeps a name from being given out.
    void reserve(const std::string& name) { taken_.insert(name); }

private:
    std::unordered_map<std::string, std::string> given_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::size_t> last_number_;
};

}  // namespace ssf::import
