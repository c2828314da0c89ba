#pragma once

// Characters, and what they say.

#include "compiler/tools/import/renpy/look.h"
#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

struct Speech {
    Say say;
    std::string_view speaker;  // Its source.
    std::vector<std::string> paragraphs;
    std::string_view arguments, id;
    bool waits = true;
};
// Nothing if the line is not dialogue.
std::optional<Speech> read_speech(const Line& line);

// Writes it. Or, as a menu's `prompt`, writes all but its last line, and gives that.
std::string write_speech(Context& context, const Speech& speech, bool prompt);
// The literals that one paragraph becomes.
std::vector<std::string> speech_parts(Context& context, const Speech& speech, const std::string& paragraph,
                                      bool parted);
// Every block starts and ends in the text mode that most of the game's characters use.
void restore_text_mode(Context& context);

// Whether its name is an expression in quotes.
bool is_dynamic(const Expr& character);
void add_builtin_characters(Story& story);
// False if the value is no character.
bool survey_character(Context& context, const std::string& name, const Expr& value, const Line& line);
void write_character(Context& context, const std::string& name, const Expr& value, const Line& line);

}  // namespace ssf::import::renpy
