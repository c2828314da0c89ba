// Printing a run of lines. It is a file of its own so that it alone is built for speed.

#include <ssf/game.h>

#include "runtime/core/host/parts.h"
#include "runtime/core/machine/words.h"

namespace ssf {

std::int64_t Game::skim(std::int64_t most, const PrintLine& print) {
    Parts& parts = *parts_;
    const bool watched =
        parts.presenter.screen || parts.machine.coverage != nullptr || parts.presenter.listeners.size() > 1;
    if (watched || acting() || parts.state.pause != Pause::Kind::line) return 0;
    const core::Program& program = parts.program;
    const abi::Word action = parts.state.main().frames.back().action;
    const std::int64_t from = parts.state.pause_number;
    bool read = false;
    std::string name, words;
    const bool translated = !program.language().empty();
    const auto worded = [&](abi::Str message, std::string& scratch) {
        return translated ? core::render_message(program, message, parts.state, scratch) : program.str(message);
    };
    const bool moved = parts.machine.skip_lines(most, [&](abi::Word op) {
        const auto line = program.read<op::PlainLine>(op);
        const abi::Str speaker = line.character != abi::kNone ? program.story.characters[line.character].shown : 0;
        read = parts.persistent.mark_read(action, op);
        print(worded(speaker, name), worded(line.message, words));
        return false;
    });
    if (moved) parts.presenter.refresh_pause(read);
    return parts.state.pause_number - from;
}

}  // namespace ssf
