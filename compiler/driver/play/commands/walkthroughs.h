#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "runtime/explore/explore.h"

namespace ssf::driver {

// The file of each of a report's routes.
using WalkthroughPaths = std::map<const explore::Route*, std::string>;

// Also removes the numbered files that an earlier run wrote there and this one does not.
WalkthroughPaths write_walkthroughs(const abi::Story& story, const explore::Report& report,
                                    const std::filesystem::path& folder);

}  // namespace ssf::driver
