#pragma once

// What `ssfc explore` found, as text and as JSON.

#include <nlohmann/json_fwd.hpp>

#include "compiler/driver/play/commands/walkthroughs.h"
#include "runtime/explore/balance.h"

namespace ssf::driver {

struct Explored {
    const explore::Report& report;
    const std::optional<explore::Balance>& balance;
    bool has_endings;
    std::filesystem::path folder;
    WalkthroughPaths paths;

    std::string path_of(const Place& place) const { return (folder / place.file).lexically_normal().generic_string(); }
};

void print_report(const Explored& explored);

// Each route is given what `add_route` adds, besides the path of its walkthrough.
using AddRoute = std::function<void(nlohmann::ordered_json& entry, const explore::Route& route)>;
nlohmann::ordered_json report_json(const Explored& explored, const AddRoute& add_route = {});

}  // namespace ssf::driver
