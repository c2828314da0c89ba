#pragma once

// The maps' share of a state's key: what is solid, what can be met, and in which part of a map each walker stands.

#include <string>
#include <string_view>

#include "runtime/core/machine/program.h"

namespace ssf::explore {

class MapKeys {
public:
    explicit MapKeys(const core::Program& program) : program_(program), can_be_met_(program.story.maps.count) {}

    void write(const core::State& state, std::string& key);
    void read(std::string_view& key, core::State& state) const;

private:
    void write(const Maps& maps, std::string& key);
    void write(const MapState& map, std::string& key);
    Maps read(std::string_view& key) const;

    const core::Program& program_;
    std::vector<std::vector<bool>> can_be_met_;  // For each map's objects, once that map has been seen.
};

}  // namespace ssf::explore
