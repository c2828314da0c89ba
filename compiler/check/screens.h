#pragma once

// Screens and styles as a whole, and the statements that put them up.
//
// A screen becomes up to three actions. Its view makes the elements, beside the story. Another holds the blocks of all
// its controls, as the options of one choice. A third, under the screen's own name, runs it as a pause.

#include <ssf/elements.h>
#include "compiler/check/context.h"
#include "compiler/check/loops.h"

namespace ssf::checking {

// A control whose block is still to be lowered.
struct PendingPress {
    struct Capture {
        ast::Name name;
        Resolver::Sort sort;
        Typed slot;
        Word view = kNone;
        bool names_control = false;  // A save tells the control from its like by this value. These come first.
    };

    const ast::Element* node = nullptr;
    abi::Str words = 0;
    std::vector<Capture> captures{};
    TypeId value = kWrong;              // Of a toggle, slider or field,
    const ast::Expr* target = nullptr;  // and the variable that takes it.
};

// What is known of a screen while its view, and then its presses, are lowered.
struct ScreenDraft {
    Word row = kNone;
    std::vector<PendingPress> presses{};
    std::vector<LoopVariable> loops{};                 // Those around the element at hand.
    std::vector<const ast::Element*> unconditional{};  // The parts with no `if`, `match` or `for` around them.
    Word elements = 0;
    Typed instance{};  // In a press.
};

// The parameters of each are declared already.
void lower_view(Context& context, RunSymbol& symbol);
void lower_running(Context& context, RunSymbol& symbol);

// What `[link=…]` opens. It reports a screen that will not do.
std::string link_to_screen(Context& context, std::string_view written, Span span);
// Those that take the place of the player's own; or for the window, all of the player's.
void queue_player_screens(World& world);
// Whether it is one of the player's own, which no story carries.
bool is_standard(const World& world, const RunSymbol& symbol);
void refuse_standard(Context& context, const RunSymbol& symbol, Span span);
// The screen or style that a use of `found` means. Null if that is the player's, which is then borrowed by name.
RunSymbol* compiled_screen(Context& context, RunSymbol& found);

// Reports a statement that cannot stand among elements or properties.
bool report_stray_statement(Context& context, const ast::Statement& statement);
void lower_view_state(Context& context, const ast::Let& node);
// `show_screen` and its like.
void lower_mounting(Context& context, RunSymbol& command, Arguments arguments, Span span);
Typed lower_player_call(Context& context, RunSymbol& symbol, Arguments arguments, Span span);

}  // namespace ssf::checking
