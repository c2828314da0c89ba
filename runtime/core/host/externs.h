#pragma once

// What a host has bound to a story's externs. Both go by the extern's row among the commands.

#include <ssf/game.h>

#include <map>
#include <set>
#include <vector>

#include "runtime/core/machine/state.h"

namespace ssf::core {

// The `extern command`s, and those of them that have time left.
class HostCommands {
public:
    void bind(Word command, CommandHandler handler) { bound_[command] = std::move(handler); }
    bool has(Word command) const { return bound_.contains(command); }

    void start(Word command, Arguments arguments, std::int64_t ms, bool ambient, bool fast_forward);
    // A rush moves on only the story's own, and tells them of nothing but their end.
    void pass(std::int64_t ms, bool rushed);
    // Tells each that it is done.
    void cut_short();
    bool any_running() const { return !running_.empty(); }

private:
    struct Running {
        Word command;
        Arguments arguments;
        std::int64_t ms, elapsed;
        bool ambient;
    };

    std::map<Word, CommandHandler> bound_;
    std::vector<Running> running_;
};

// The `extern func`s. A host is asked once for each call, and may let the call wait.
class HostFuncs {
public:
    void bind(Word func, FuncHandler handler) { bound_[func] = std::move(handler); }
    bool has(Word func) const { return bound_.contains(func); }

    // Null if there is none, or if it was given out since the last forget_call().
    FuncHandler* handler_to_ask(Word func);
    void forget_call() { was_asked_ = false; }
    void note_waiting(Word func) { have_waited_.insert(func); }
    bool answers_at_once(Word func) const { return has(func) && !have_waited_.contains(func); }

private:
    std::map<Word, FuncHandler> bound_;
    std::set<Word> have_waited_;
    bool was_asked_ = false;
};

}  // namespace ssf::core
