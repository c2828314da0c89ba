#include "runtime/core/host/externs.h"

#include <algorithm>
#include <utility>

namespace ssf::core {

void HostCommands::start(Word command, Arguments arguments, std::int64_t ms, bool ambient, bool fast_forward) {
    bound_[command](arguments, {ms == 0 ? 1.0 : 0.0, true, ms == 0, ms == 0 && fast_forward});
    if (ms > 0) running_.push_back({command, std::move(arguments), ms, 0, ambient});
}

void HostCommands::pass(std::int64_t ms, bool rushed) {
    for (Running& one : running_) {
        if (ms == 0 || (rushed && one.ambient)) continue;
        one.elapsed = std::min(one.ms, one.elapsed + ms);
        const bool done = one.elapsed == one.ms;
        const double fraction = static_cast<double>(one.elapsed) / static_cast<double>(one.ms);
        if (done || !rushed) bound_[one.command](one.arguments, {fraction, false, done, rushed});
    }
    std::erase_if(running_, [](const Running& one) { return one.elapsed == one.ms; });
}

void HostCommands::cut_short() {
    for (const Running& one : std::exchange(running_, {})) bound_[one.command](one.arguments, {1, false, true, true});
}

FuncHandler* HostFuncs::handler_to_ask(Word func) {
    const auto found = bound_.find(func);
    return found == bound_.end() || std::exchange(was_asked_, true) ? nullptr : &found->second;
}

}  // namespace ssf::core
