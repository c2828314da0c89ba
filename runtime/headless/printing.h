#pragma once

// The output lines of a transcript.

#include <ssf/game.h>

#include <string>
#include <string_view>

namespace ssf {

// These two keep to one line: a line break becomes `\n`.
void append_on_one_line(std::string& out, std::string_view text);
void append_plain(std::string& out, std::string_view marked);
void append_line(std::string& out, std::string_view speaker, std::string_view text);

// These append whole lines.
void append_pause(std::string& out, const Pause& pause);
// Its labels as lines, and its controls as options.
void append_screen(std::string& out, const ScreenTree& screen);
void append_command(std::string& out, const Command& command);
void append_echo(std::string& out, std::string_view input);

// What a control is called in a transcript, without its value.
std::string words_of(const Element& control);

// `FILE:LINE`
std::string place_text(const Place& place);

}  // namespace ssf
