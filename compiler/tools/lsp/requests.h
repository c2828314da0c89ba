#pragma once

// The protocol's JSON for each feature.

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

#include "compiler/tools/lsp/workspace.h"

namespace ssf::lsp {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Position, line, character)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, uri, range)

Json capabilities();

// Nothing if there is no such method. The projects must be fresh.
std::optional<Json> answer(Workspace& workspace, std::string_view method, const Json& params);

Json diagnostic_json(const Diagnostic& diagnostic, Range range, const Project& project);

}  // namespace ssf::lsp
