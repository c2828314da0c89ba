#include "compiler/driver/play/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "runtime/core/host/lines.h"

namespace ssf::driver {

std::string coverage_report(const abi::Story& story, const std::vector<bool>& reached, const std::string& folder) {
    std::string report;
    const core::PlayedLines files = core::played_lines(story, reached);
    const auto [played, all] = core::count_lines(files);
    const auto was_played = [](const auto& line) { return line.second; };
    for (const auto& [file, lines] : files) {
        const std::string path = (std::filesystem::path(folder) / file).lexically_normal().generic_string();
        for (auto first = std::ranges::find_if_not(lines, was_played); first != lines.end();) {
            const auto end = std::find_if(first, lines.end(), was_played);
            const abi::Word last = std::prev(end)->first;
            report += fmt::format("{}:{}: never played{}\n", path, first->first,
                                  last == first->first ? "" : fmt::format(", to line {}", last));
            first = std::find_if_not(end, lines.end(), was_played);
        }
    }
    return report + fmt::format("played {} of {} lines ({}%)\n", played, all, all == 0 ? 100 : 100 * played / all);
}

}  // namespace ssf::driver
