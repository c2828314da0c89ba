#pragma once

// What a choice offers: its options, and the `for` and `if` around them.

#include "compiler/check/loops.h"

namespace ssf::checking {

struct Offers {
    struct Option {
        std::vector<LoopVariable> variables;  // Of its loops. Those that name the turn come first.
        TypeId values = kWrong;               // A record of those.
        Typed used{};                         // For `once` in a loop: a set of such records.
    };
    std::vector<Option> options;
    std::vector<abi::Operand> operands;  // Of op::Choice::options.
    Typed list, labels, taken;           // Absent unless the choice is listed.
    Typed met;                           // Absent unless some option has `met=`.
    bool is_sure = false;                // Some option can always be picked.
};

// Whether its options are put in a list as the story runs.
bool is_listed(const ast::Choice& node);

// Adds their rows too. `taken` is for op::Choice::taken.
Offers offer_options(Context& context, const ast::Choice& node, const Typed& taken);

// At the start of an option's block: gives its loops' variables the values that it was offered with.
void take_option(Context& context, const Offers& offers, Word option);

}  // namespace ssf::checking
