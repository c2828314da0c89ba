#include <ssf/headless.h>

#include "runtime/explore/explore.h"

namespace ssf::explore {

std::string walkthrough(const abi::Story& story, const Route& route) {
    // Played to its next decision, an endless route would never stop.
    std::string flags = route.endless || !route.waits.empty() ? " --step" : "";
    for (std::size_t at = 0; at < route.draws.size(); ++at) {
        flags.append(at == 0 ? " --random " : ",") += std::to_string(route.draws[at]);
    }
    if (!flags.empty()) flags = "// flags:" + flags + '\n';
    std::string inputs;
    for (std::size_t at = 0; at <= route.inputs.size(); ++at) {
        for (std::int64_t left = route.waits.empty() ? 0 : route.waits[at]; left > 0; --left) inputs += ">\n";
        if (at == route.inputs.size()) break;
        inputs.append(route.endless && route.waits.empty() ? "> :skip\n> " : "> ").append(route.inputs[at]) += '\n';
    }
    constexpr int kPausesShown = 20;
    for (int count = 0; route.endless && count < kPausesShown; ++count) inputs += ">\n";
    return flags + play_transcript(story, flags + inputs).printed;
}

}  // namespace ssf::explore
