#pragma once

// What each action does, directly and through what it calls, and where that is not allowed.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/diagnostics.h"
#include "compiler/check/typed.h"
#include "compiler/ir/ir.h"

namespace ssf::checking {

enum class Effect : std::uint8_t {
    pauses,
    leaves,
    writes,
    queues,
    spawns,
    texts,
    draws,
    waits,
    rolls,
    remembers,  // It writes a persistent variable.
    returns,    // From a screen.
    steers,     // It changes view state, or tells the player something.
    senses,     // It asks the player something.
};
inline constexpr std::size_t kEffectCount = 13;

using Effects = std::uint32_t;
template <class... Each>
constexpr Effects effects(Each... each) {
    return (0U | ... | (1U << static_cast<unsigned>(each)));
}

// A kind of place, and what may not happen in it.
struct Rule {
    Kind kind;
    std::string_view place;
    Effects forbidden;
    std::string_view hint;
    bool follows_callbacks = false;  // A motion's callback runs in this place too.
};
extern const Rule kInitRule, kForkRule, kSpawnRule, kWithRule, kFuncRule, kFuncBodyRule, kScreenRule, kStyleRule,
    kActionRule, kHookRule;

// The statement behind an effect, and what it does: "writes" and "n".
struct Cause {
    Span span;
    std::string_view verb;
    std::string subject;
};

struct Edge {
    enum class How : std::uint8_t { call, scene_handler, fork, spawn, motion, later };
    How how = How::call;
    Word target = kNone;
    Span span;
    std::vector<const Rule*> rules;  // Those in force at the statement.
    Word motion = kNone;             // For a motion: its op, which records whether the callback is ambient.
    bool after_goto = false;
};

// What one action does by itself, and what it runs.
struct ActionSummary {
    std::string title;  // What the writer calls it.
    Effects direct = 0;
    std::vector<std::pair<Effect, Cause>> causes;  // The first of each effect.
    std::vector<Edge> edges;
    std::vector<std::pair<Word, Span>> popups;  // Each `show`, by its op in the action.
    std::vector<abi::Str> assets;
    bool is_send = false;  // It calls a message's handlers.
};

void report_breach(const Rule& rule, const Cause& cause, Diagnostics& diagnostics);
void report_pause_after_goto(Span span, Diagnostics& diagnostics);

// Enforces the rules across calls, finds handlers that re-send, and marks ambient motions in `story`.
// Returns each action's effects, with those of all that it calls.
std::vector<Effects> check_effects(const std::vector<ActionSummary>& actions, ir::Story& story,
                                   Diagnostics& diagnostics);

}  // namespace ssf::checking
