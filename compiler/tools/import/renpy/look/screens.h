#pragma once

// What the files that convert screen language share.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {

struct Parameter {
    // What the screen does with it. Ren'Py has only strings for all but the first.
    enum class Role : std::uint8_t { value, text, image, font };
    std::string name;
    std::optional<Expr> usual{};
    Role role = Role::value;
    Type type{};
    std::string own_name{};  // In SSF.
};

struct Screen {
    const Line* line = nullptr;
    std::string name{};  // In SSF. Empty unless the story can reach it, and it can be converted.
    std::vector<Parameter> parameters{};
    std::vector<Expr> uses{};  // The arguments of each.
    std::set<std::string> parts{};
    Output code{};
    Losses losses{};
    bool reached = false, modal = false, is_inexact = false;
    bool ends = false;  // A press returns or jumps.
};

// A statement of screen language, with the properties on its line and in its block.
struct Element {
    const Line* line = nullptr;
    std::string kind{};
    std::vector<Expr> arguments{};
    std::map<std::string, Expr> properties{};
    std::vector<const Line*> children{};
    std::string layout{};  // What follows `has`.

    // Removes it, so that what is left at the end is known to be lost.
    std::optional<Expr> take(const std::string& name);
};

// One screen's conversion.
struct Sheet {
    Studio& studio;
    Screen& screen;
    std::string own_name;  // In Ren'Py.
    Bindings locals{};     // Each stands for itself, so that it hides a `define`.
    std::map<std::string, const Parameter*> parameters{};
    std::string prefix{};  // Of styles.

    void lose(const Line& line, std::string_view what) {
        screen.losses.insert(studio.lose(line, what));
        if (!std::exchange(screen.is_inexact, true)) studio.definitions.push_back(screen.line);
    }
    void stub(const Line& line, Loss::Weight weight, std::string_view what) {
        screen.losses.insert(studio.context.stub(line, weight, what));
    }
    // Folded, unless it changes in play.
    Expr known(const Expr& expr) const;
    // The SSF name of the parameter that this is, if it has that role.
    std::optional<std::string> parameter(const Expr& expr, Parameter::Role role) const;
};

// screens.cpp. With a blank before each. Nothing if one cannot be converted.
std::optional<std::string> screen_arguments(Sheet* within, Studio& studio, const Screen& screen, const Expr& call,
                                            const Line& line);
Screen* screen_named(const Studio& studio, const std::string& name);
std::optional<std::string> words_for(Sheet* within, Studio& studio, const Expr& expr, const Line& line);
std::string font_for(Studio& studio, const Expr& file, const Line& line);

// screen_syntax.cpp. The kind is empty for a line that is no element.
Element read_element(const Line& line);
void read_block(const Line& owner, Element& element);

// elements.cpp
void write_elements(Sheet& sheet);

// properties.cpp. Each gives SSF properties with a blank before each, and takes those that it has used.
enum class Within : std::uint8_t { fixed, frame, row, column };
struct Position {
    std::string properties;
    std::string across{}, down{};  // The shares of the room before it, if it needs spacers to be aligned.
};
void add_styles(Sheet& sheet, Element& element);
Position position_of(Sheet& sheet, Element& element, Within within, const Displayable* picture);
std::string text_properties(Sheet& sheet, Element& element, const std::string& prefix);
std::string box_properties(Sheet& sheet, Element& element);
std::optional<std::string> image_for(Sheet& sheet, const Expr& expr, const Line& line, Displayable& read);
std::optional<std::string> number_for(Sheet& sheet, const Expr& expr, double factor);

// actions.cpp
void note_actions(Studio& studio, const Expr& expr, std::vector<ScreenUse>& uses);
// Writes what a press does.
void write_actions(Sheet& sheet, const Expr& action, const Line& line);

}  // namespace ssf::import::renpy::looks
