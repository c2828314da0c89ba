#pragma once

// The lines of a story that a playthrough can be seen to reach, for tools that measure coverage.

#include <ssf/abi.h>

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

namespace ssf::core {

// The writer's statements that are ops, which assignments are not. Those of ambient tasks are left out.
void each_statement(const abi::Story& story, const std::function<void(const abi::Action&, abi::Word op)>& visit);

// For each file and line that can be played, whether it was.
using PlayedLines = std::map<std::string_view, std::map<abi::Word, bool>>;
PlayedLines played_lines(const abi::Story& story, const std::vector<bool>& reached);

struct LineCount {
    std::size_t played = 0, all = 0;
};
LineCount count_lines(const PlayedLines& files);

}  // namespace ssf::core
