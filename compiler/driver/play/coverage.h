#pragma once

#include <ssf/abi.h>

#include <string>
#include <vector>

namespace ssf::driver {

// Lists the stretches of a story's files that were never played, and ends with the share of lines that were.
// `reached` is as Game::record_coverage() fills it. `folder` is put before each file's name.
std::string coverage_report(const abi::Story& story, const std::vector<bool>& reached, const std::string& folder);

}  // namespace ssf::driver
