#pragma once

// The state of checking one action's body and laying it out. Each construct is a free function over it.

#include <optional>
#include <span>

#include "compiler/check/builder.h"
#include "compiler/check/fingerprints.h"
#include "compiler/check/resolver.h"

namespace ssf::checking {

using Arguments = std::span<const ast::Argument>;

// What may have happened on the way to the statement at hand.
struct Flow {
    bool reachable = true;
    std::vector<Scope*> gotos;
    bool acted = false;  // It has done more than test.
};
void merge_flow(Flow& into, const Flow& other);

struct Loop {
    ir::BlockId exit;
    std::optional<ir::BlockId> next;  // The end of a turn, once a `continue` goes there.
    std::size_t withs;
    Flow after;
    Flow at_next{false, {}};
};

// What is being written, for translators.
struct Prose {
    ir::Message::Role role = ir::Message::Role::other;
    Word character = kNone;
    std::string voice;
    std::string subject{};  // These two as in ir::Message.
    bool can_take_voice = false;
};

struct ScreenDraft;

// A local of a screen, as one of its presses has it; or in the screen itself, a `var`.
struct Captured {
    Typed slot;
    Word view = kNone;  // Its variable, if it is view state.
};

struct Context {
    // With no action, it can only work out constants.
    Context(World& known, Scope& runs_in, Word row = kNone);
    // For code that sees the locals of `outer`: the body of a fork or spawn, or a constant.
    Context(Context& outer, Word row, Builder::Slots taken);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    World& world;
    Diagnostics& diagnostics;
    Scope& scope;
    const Word action;
    Context* const parent = nullptr;

    Builder out;
    Fingerprints fingerprints;
    Flow flow;
    Resolver names;
    ActionSummary summary;

    bool warned_of_goto = false;
    std::vector<Loop> loops;
    std::vector<std::array<Typed, 3>> withs;  // The time, mask and transition of each open `with`.
    std::vector<const Rule*> rules;
    std::unordered_map<Word, Word> key_counts;
    std::uint32_t draw_context = UINT32_MAX;  // Where the words that name the next `random` begin.
    Prose prose;
    std::map<std::string, std::string> targets;  // As in ir::Message, until that is listed.
    RunSymbol* routine = nullptr;                // Null in a task.
    std::string_view unvarying;  // What is being lowered, if `sequence` and its like may not stand there.
    std::vector<Span> passes;

    // In a screen, a style or a press.
    enum class Making : std::uint8_t { story, elements, properties, presses };
    Making making = Making::story;
    ScreenDraft* screen = nullptr;
    std::vector<Captured> captured;
    Effects recent = 0;    // Since it was last cleared.
    bool is_look = false;  // What is being lowered only reaches the player.
};

// While it lives, `sequence` and its like are refused.
class Unvarying {
public:
    Unvarying(Context& context, std::string_view place)
        : context_(context), outer_(std::exchange(context.unvarying, place)) {}
    Unvarying(const Unvarying&) = delete;
    Unvarying& operator=(const Unvarying&) = delete;
    ~Unvarying() { context_.unvarying = outer_; }

private:
    Context& context_;
    std::string_view outer_;
};

// Each reports the effect if a rule in force forbids it, and otherwise adds it to the summary.
void note_effect(Context& context, Effect effect, Span span, std::string_view verb, std::string_view subject = {});
void note_pause(Context& context, Span span, std::string_view verb);
Edge& add_edge(Context& context, Edge::How how, Word target, Span span);

// A key that differs from those of earlier things with the same text in this action.
Word unique_key(Context& context, Word key);

// The op just added leaves the action, so nothing reaches what follows.
void leave_action(Context& context);
// Ends the action, and moves it and its summary into the world.
void finish_action(Context& context, const Typed& result = {});

}  // namespace ssf::checking
