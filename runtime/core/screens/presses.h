#pragma once

// A press as a decision.

#include "runtime/core/machine/answers.h"
#include "runtime/core/screens/viewing.h"

namespace ssf::core {

// Where the control is. Answer has which one, and the value that it is given.
struct Press {
    Word screen = kNone;
    Use use = Use::shown;
    Word presses = kNone;        // An action.
    std::optional<View> view{};  // As the player had left it; nothing for as it is.
};

// Nothing if that element does not take the value, which is as `${}` prints it. A toggle needs none.
std::optional<Control> control_with(PageView page, const Element& element, std::string_view value);
const abi::Option& option_of(const Program& program, const Control& control);
Answer answer_for(const Program& program, const Root& root, PageView page, const Element& element, std::string value);

// Makes the main task ready to run the press. False, with nothing changed, if it is not on offer.
bool take_press(Context& context, const Answer& answer);
// Runs a press that is no decision.
std::optional<StoryError> look(const Standing& standing, const Answer& answer);
// The words of the control, or none if it is not there.
std::string words_of(Program& program, State state, const Answer& answer);

// For a state that is only looked at: its own copy of each persistent variable will do.
struct NothingOutside : Outside {
    std::int64_t draw(Word /*site*/, std::int64_t low, std::int64_t /*high*/) override { return low; }
};

// A control that can be pressed, and how a headless game is told to.
struct Pressable {
    Element element;
    Answer answer;
    std::string input;

    // With that value.
    std::pair<Answer, std::string> with(const std::string& value) const;
};
struct Pressables {
    std::vector<Pressable> all;
    std::optional<StoryError> failure{};
};
Pressables pressables(const Standing& standing);

// The inputs that take a headless game from this state's view to that press, ending with its own.
std::vector<std::string> inputs_for(Program& program, State state, const Answer& answer);

}  // namespace ssf::core
