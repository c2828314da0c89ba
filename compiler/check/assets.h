#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/base/source.h"
#include "compiler/check/typed.h"

namespace ssf::checking {

class World;
struct Scope;

// The files under graphics/ and audio/.
class Assets {
public:
    explicit Assets(const std::vector<std::string>& files);

    // The path of the file, or the colour, that `name` stands for. If there is none, says so and returns a
    // stand-in. Names declared in `scope` are among the suggestions.
    std::string resolve(World& world, TypeId type, std::string_view name, Span span, Scope* scope = nullptr);

    std::vector<std::string> used() const;
    const std::map<std::string_view, Span>& first_uses() const { return used_; }

private:
    void report_missing(World& world, TypeId type, const std::string& path, Span span, Scope* scope);

    // By path in NFC, with and without the extension.
    std::unordered_map<std::string, std::vector<const std::string*>> files_;
    std::unordered_map<std::string, std::string_view> by_lower_case_;  // Filled at the first miss.
    std::map<std::string_view, Span> used_;
};

}  // namespace ssf::checking
