#pragma once

// The standard streams on Windows. Before main() they are made to carry UTF-8 bytes unchanged, as they do elsewhere,
// and a game with no console of its own is joined to the one that it was started from.
// manifest.xml does the same for arguments and paths.

#include <string>

namespace ssf::windows {

// Returns whether standard input is a keyboard. A shell does not wait for a program with a window, and would take
// every other line that is typed, so such a program gets a console of its own now.
bool claim_keyboard();

// Waits for some of standard input. Empty at its end.
std::string read_input(unsigned most);

}  // namespace ssf::windows
